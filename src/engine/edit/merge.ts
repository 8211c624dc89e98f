import { diffLines } from 'diff';
import { type Splice, spliced } from '../base/splice.ts';

function changedLines(base: string, text: string): Splice[] {
  const splices: Splice[] = [];
  let at = 0;
  for (const { added, removed, value } of diffLines(base, text)) {
    const end = added ? at : at + value.length;
    if (added || removed) {
      const last = splices.at(-1)?.end === at ? splices.pop() : undefined;
      splices.push({ start: last?.start ?? at, end, text: (last?.text ?? '') + (added ? value : '') });
    }
    at = end;
  }
  return splices;
}

const isSame = (one: Splice, other: Splice) =>
  one.start === other.start && one.end === other.end && one.text === other.text;

const overlaps = (one: Splice, other: Splice) =>
  one.start === other.start || (one.start < other.end && other.start < one.end);

/** A text with two people's changes in it. Undefined if both changed the same line, each in their own way. */
export function merged(base: string, mine: string, theirs: string): string | undefined {
  const others = changedLines(base, theirs);
  const own = changedLines(base, mine).filter((splice) => !others.some((other) => isSame(splice, other)));
  if (own.some((splice) => others.some((other) => overlaps(splice, other)))) return undefined;
  return spliced(base, [...own, ...others]);
}
