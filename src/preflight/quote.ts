import type { Text } from '../scene/nodes.ts';

const MOST_LETTERS = 30;

/** How a text begins, in quotes. */
export function quote({ runs }: Text): string {
  const words = runs.map(({ glyphs, rightToLeft, y }, index) => {
    const letters = (rightToLeft ? glyphs.toReversed() : glyphs).map(({ text }) => text).join('');
    return y === runs[index - 1]?.y ? letters : ` ${letters}`;
  });
  const letters = [...words.join('').trim()];
  return `"${letters.slice(0, MOST_LETTERS).join('')}${letters.length > MOST_LETTERS ? '…' : ''}"`;
}
