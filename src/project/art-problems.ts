import { isPicturePath, pictureName } from '../core/picture-paths.ts';
import type { Problems, Report } from '../core/problems.ts';
import type { Source } from './source.ts';

const nameOf = (path: string) => pictureName(path).toLowerCase();

/** A picture's file is read once for all cards, so what is wrong in it is told here of each card that names it. */
export function reportOnUsers({ deck, files }: Source, problems: Problems): Report {
  return (code, place, message, hint) => {
    // One that is not where the card says was found by its name.
    const mayMean = (path: string) => !files.has(path) && nameOf(path) === nameOf(place.file);
    const isThatFile = (value: unknown) =>
      isPicturePath(value) && (files.label(value.trim()) === place.file || mayMean(value.trim()));
    const users = deck.cards.filter(({ fields }) => Object.values(fields).some(isThatFile));
    for (const report of users.length > 0 ? users.map((card) => problems.about(card)) : [problems.report])
      report(code, place, message, hint);
  };
}
