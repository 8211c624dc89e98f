// Lists and counts, as messages put them.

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
