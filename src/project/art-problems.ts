import { isPicturePath } from '../core/picture-paths.ts';
import type { Problems, Report } from '../core/problems.ts';
import type { Source } from './source.ts';

/** A picture's file is read once for all cards, so what is wrong in it is told here of each card that names it. */
export function reportOnUsers({ deck, files }: Source, problems: Problems): Report {
  return (code, place, message, hint) => {
    const isThatFile = (value: unknown) => isPicturePath(value) && files.label(value.trim()) === place.file;
    const users = deck.cards.filter(({ fields }) => Object.values(fields).some(isThatFile));
    for (const report of users.length > 0 ? users.map((card) => problems.about(card)) : [problems.report])
      report(code, place, message, hint);
  };
}
