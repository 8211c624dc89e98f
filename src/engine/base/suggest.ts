import { distance } from 'fastest-levenshtein';
import { listed } from './english.ts';

const simplified = (word: string) => word.toLowerCase().replace(/[\s_]+/g, '-');

/** Edit distance, but two swapped neighbours count as one slip. */
function slips(typed: string, known: string): number {
  const edits = distance(typed, known);
  if (edits !== 2 || typed.length !== known.length) return edits;
  const at = [...typed].findIndex((letter, index) => letter !== known[index]);
  return typed.slice(0, at) + typed[at + 1] + typed[at] + typed.slice(at + 2) === known ? 1 : edits;
}

/** The known word that `typed` is most likely a slip for. */
export function closest(typed: string, known: Iterable<string>): string | undefined {
  const wanted = simplified(typed).slice(0, 200);
  let best: string | undefined;
  let fewest = Math.floor(wanted.length / 3) + 1;
  for (const word of known) {
    const count = slips(wanted, simplified(word));
    if (count < fewest) [best, fewest] = [word, count];
  }
  return best;
}

/** A hint that offers the closest known word, else `otherwise`, else the choices. */
export function suggestion(typed: string, known: Iterable<string>, otherwise?: string): string {
  const choices = [...known];
  const begun = () => choices.find((word) => typed.length >= 3 && simplified(word).startsWith(simplified(typed)));
  const match = closest(typed, choices) ?? begun();
  if (match !== undefined) return `did you mean "${match}"?`;
  return otherwise ?? (choices.length > 0 ? `use ${listed(choices)}` : 'take it out');
}
