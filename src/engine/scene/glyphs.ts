import { joinPaths, type Matrix, multiply, type Path, transformPath } from '../base/geometry.ts';
import { type GlyphRun, glyphsOf } from '../text/model.ts';
import type { SceneNode } from './nodes.ts';

interface PlacedGlyph {
  /** In ems. */
  readonly path: Path;
  readonly transform: Matrix;
}

/** The glyphs of a run that have any ink. */
export function placedGlyphs(run: GlyphRun): PlacedGlyph[] {
  const { font, size, x, y, bends } = run;
  const placed: PlacedGlyph[] = [];
  let [pen, index] = [0, 0];
  for (const { id, advance, dx, dy } of glyphsOf(run)) {
    const path = font.outline(id);
    const upright: Matrix = [size, 0, 0, size, x + (pen + dx) * size, y + dy * size];
    const bend = bends?.[index++];
    if (path.steps) placed.push({ path, transform: bend ? multiply(bend, upright) : upright });
    pen += advance;
  }
  return placed;
}

/** All the letters as one path, for a paint that runs across them. */
export const textPath = (runs: readonly GlyphRun[]): Path =>
  joinPaths(runs.flatMap(placedGlyphs).map(({ path, transform }) => transformPath(transform, path)));

/** The words that a node prints, in the order of drawing. */
export function wordsIn(node: SceneNode): string {
  if (node.kind === 'group') return node.children.map(wordsIn).filter(Boolean).join(' ');
  if (node.kind !== 'text') return '';
  const runs = node.runs.map((run, index) => {
    const { rightToLeft, y } = run;
    let letters = '';
    for (const word of run.words) for (const { text } of word) letters = rightToLeft ? text + letters : letters + text;
    return y === node.runs[index - 1]?.y ? letters : ` ${letters}`;
  });
  return runs.join('').trim();
}
