import { glyphsOf } from '../text/model.ts';
import type { SceneNode } from './nodes.ts';

/** The words that a node prints, in the order of drawing. */
export function wordsIn(node: SceneNode): string {
  if (node.kind === 'group') return node.children.map(wordsIn).filter(Boolean).join(' ');
  if (node.kind !== 'text') return '';
  const runs = node.runs.map((run, index) => {
    const { rightToLeft, y } = run;
    const glyphs = glyphsOf(run);
    const letters = (rightToLeft ? glyphs.toReversed() : glyphs).map(({ text }) => text).join('');
    return y === node.runs[index - 1]?.y ? letters : ` ${letters}`;
  });
  return runs.join('').trim();
}
