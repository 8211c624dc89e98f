import type { ParsedPair } from './markup.ts';

/** Reports only the first error, since the others mostly follow from it. One that the source has too is excused. */
export function checkBrokenMarkup({ original, translation, place, report }: ParsedPair): void {
  const excused = original.errors.map(({ message }) => message);
  const error = translation.errors.find(({ message }) => {
    const at = excused.indexOf(message);
    return at < 0 || !excused.splice(at, 1);
  });
  if (error) report('broken-markup', place(error.snippet), error.message, error.hint);
}
