import { isPicturePath, pictureName } from '../../base/picture-paths.ts';
import type { Problems, Report } from '../../base/problems.ts';
import type { Source } from '../../template/project.ts';

const nameOf = (path: string) => pictureName(path).toLowerCase();

/** A picture's file is read once for all cards, so what is wrong in it is told here of each card that names it. */
export function reportOnUsers({ game, files }: Source, problems: Problems): Report {
  return (code, place, message, hint) => {
    // One that is not where the card says was found by its name.
    const mayMean = (path: string) => !files.has(path) && nameOf(path) === nameOf(place.file);
    const isThatFile = (value: unknown) =>
      isPicturePath(value) && (files.label(value.trim()) === place.file || mayMean(value.trim()));
    const users = game.cards.filter(({ fields }) => Object.values(fields).some(isThatFile));
    for (const report of users.length > 0 ? users.map((card) => problems.about(card)) : [problems.report])
      report(code, place, message, hint);
  };
}
