import { diffLines } from 'diff';
import { type Splice, spliceBetween, spliced } from '../base/splice.ts';

/** Comparing takes the square of the lines that differ. Past this many, the whole text counts as changed. */
const MOST_LINES = 2000;

function changedLines(base: string, text: string): Splice[] {
  const parts = diffLines(base, text, { maxEditLength: MOST_LINES });
  if (!parts) return [{ start: 0, end: base.length, text }];
  const splices: Splice[] = [];
  let at = 0;
  for (const { added, removed, value } of parts) {
    const end = added ? at : at + value.length;
    if (added || removed) {
      const last = splices.at(-1)?.end === at ? splices.pop() : undefined;
      splices.push({ start: last?.start ?? at, end, text: (last?.text ?? '') + (added ? value : '') });
    }
    at = end;
  }
  return splices;
}

/** Small splices that turn a text into another, and leave alone the lines that both have. */
export const splicesBetween = (before: string, after: string): Splice[] =>
  changedLines(before, after).map((lines) => {
    const { start, end, text } = spliceBetween(before.slice(lines.start, lines.end), lines.text);
    return { start: lines.start + start, end: lines.start + end, text };
  });

const isSame = (one: Splice, other: Splice) =>
  one.start === other.start && one.end === other.end && one.text === other.text;

const overlaps = (one: Splice, other: Splice) =>
  one.start === other.start || (one.start < other.end && other.start < one.end);

/** A text with two people's changes in it. If both changed the same line it is undefined, unless mine is to win there. */
export function merged(base: string, mine: string, theirs: string, mineWins = false): string | undefined {
  const others = changedLines(base, theirs);
  const own = changedLines(base, mine).filter((splice) => !others.some((other) => isSame(splice, other)));
  const kept = others.filter((other) => !own.some((splice) => overlaps(splice, other)));
  return mineWins || kept.length === others.length ? spliced(base, [...own, ...kept]) : undefined;
}
