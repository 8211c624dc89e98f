import { distance } from 'fastest-levenshtein';

const MOST_LISTED = 12;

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

/** `a, b or c` */
export function listed(words: readonly (string | number)[], joint: 'or' | 'and' = 'or'): string {
  if (words.length > MOST_LISTED)
    return `${words.slice(0, MOST_LISTED).join(', ')} ${joint} ${words.length - MOST_LISTED} more`;
  return words.length > 1 ? `${words.slice(0, -1).join(', ')} ${joint} ${words.at(-1)}` : words.join('');
}

/** A hint that offers the closest known word, else `otherwise`, else the choices. */
export function suggestion(typed: string, known: Iterable<string>, otherwise?: string): string {
  const choices = [...known];
  const begun = () => choices.find((word) => typed.length >= 3 && simplified(word).startsWith(simplified(typed)));
  const match = closest(typed, choices) ?? begun();
  if (match !== undefined) return `did you mean "${match}"?`;
  return otherwise ?? (choices.length > 0 ? `use ${listed(choices)}` : 'take it out');
}

/** `toLocaleString` would take a hundredth of a second to start. */
const grouped = (count: number) => String(count).replace(/\B(?=(\d{3})+$)/g, ',');

/** `1 card`, `2 cards` */
export const counted = (count: number, noun: string, plural = `${noun}s`): string =>
  `${grouped(count)} ${count === 1 ? noun : plural}`;
