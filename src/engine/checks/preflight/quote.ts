import { wordsIn } from '../../scene/glyphs.ts';
import type { Text } from '../../scene/nodes.ts';

const MOST_LETTERS = 30;

/** How a text begins, in quotes. */
export function quote(text: Text): string {
  const letters = [...wordsIn(text)];
  return `"${letters.slice(0, MOST_LETTERS).join('')}${letters.length > MOST_LETTERS ? '…' : ''}"`;
}
