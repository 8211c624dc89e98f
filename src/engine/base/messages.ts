import { distance } from 'fastest-levenshtein';
import type { Complaint, Diagnostic } from './problems.ts';

// Helpers for wording messages: lists, counts, suggestions and the reasons that a system gives.

const MOST_LISTED = 12;

/** `a, b or c` */
export function listed(words: readonly (string | number)[], joint: 'or' | 'and' = 'or'): string {
  if (words.length > MOST_LISTED)
    return `${words.slice(0, MOST_LISTED).join(', ')} ${joint} ${words.length - MOST_LISTED} more`;
  return words.length > 1 ? `${words.slice(0, -1).join(', ')} ${joint} ${words.at(-1)}` : words.join('');
}

/** `"a", "b" or "c"` */
export const listedInQuotes = (words: readonly string[], joint?: 'or' | 'and'): string =>
  listed(
    words.map((word) => `"${word}"`),
    joint,
  );

/** `50,000`. `toLocaleString` would take a hundredth of a second to start. */
export const grouped = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ',');

/** `1 card`, `2 cards` */
export const counted = (count: number, noun: string, plural = `${noun}s`): string =>
  `${grouped(count)} ${count === 1 ? noun : plural}`;

const simplified = (word: string) => word.toLowerCase().replace(/[\s_]+/g, '-');

/** Two swapped neighbours count as one edit. */
function editDistance(typed: string, known: string): number {
  const edits = distance(typed, known);
  if (edits !== 2 || typed.length !== known.length) return edits;
  const at = [...typed].findIndex((letter, index) => letter !== known[index]);
  return typed.slice(0, at) + typed[at + 1] + typed[at] + typed.slice(at + 2) === known ? 1 : edits;
}

/** The known word that `typed` is most likely a typo for. */
export function closest(typed: string, known: Iterable<string>): string | undefined {
  const wanted = simplified(typed).slice(0, 200);
  let best: string | undefined;
  let fewest = Math.floor(wanted.length / 3) + 1;
  for (const word of known) {
    const count = editDistance(wanted, simplified(word));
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

export const unknownCard = (id: string, ids: Iterable<string>): Complaint => [
  `there is no card "${id}"`,
  suggestion(id, ids, "use a card's id"),
];

export const unknownFont = (family: string, families: Iterable<string>): Complaint => [
  `there is no font family "${family}"`,
  suggestion(family, families, "put its files in the deck's fonts folder"),
];

export const unknownChart = (name: string, names: Iterable<string>): Complaint => [
  `there is no chart "${name}"`,
  suggestion(name, names, `add templates/charts/${name}.svg.hbs`),
];

/** Quotes a path, if it needs that, for a command that the user is to copy. */
export const asTyped = (path: string): string => (/^[\p{L}\p{N}_./-]+$/u.test(path) ? path : `"${path}"`);

const REASONS: Readonly<Record<string, string>> = {
  EACCES: 'permission is denied',
  EPERM: 'permission is denied, or another program has it open',
  EBUSY: 'another program has it open',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'the file is larger than this disk allows',
  EISDIR: 'it is a folder',
  ENOTDIR: 'a part of its path is a file, not a folder',
  EEXIST: 'a file stands where a folder is needed',
  ENOENT: 'it does not exist',
  ELOOP: 'its links go round in a circle',
  ENAMETOOLONG: 'its name is too long',
};

export const errorCode = (error: unknown): string | undefined =>
  error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;

export const errorMessage = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Why the operating system refused, in plain words. */
export const systemReason = (error: unknown): string => REASONS[errorCode(error) ?? ''] ?? errorMessage(error);

/** `2 errors and 1 warning` */
export function tally(diagnostics: readonly Diagnostic[]): string {
  const counts = ['error', 'warning'].flatMap((kind) => {
    const count = diagnostics.filter(({ severity }) => severity === kind).length;
    return count > 0 ? counted(count, kind) : [];
  });
  return counts.join(' and ') || 'no problems';
}
