import type { ReadPair } from './pair.ts';

/** Reports only the first flaw, since the others mostly follow from it. What the source has too is no slip. */
export function hasBrokenMarkup({ original, translation, place, report }: ReadPair): boolean {
  const excused = original.flaws.map(({ message }) => message);
  const flaw = translation.flaws.find(({ message }) => {
    const at = excused.indexOf(message);
    return at < 0 || !excused.splice(at, 1);
  });
  if (flaw) report('broken-markup', place(flaw.snippet), flaw.message, flaw.hint);
  return flaw !== undefined;
}
