import type { Matrix } from '../base/geometry.ts';
import { joinPaths, type Path, transformPath } from '../base/path.ts';
import { type GlyphRun, glyphsOf } from '../text/model.ts';

interface PlacedGlyph {
  /** In ems. */
  readonly path: Path;
  readonly transform: Matrix;
}

/** The glyphs of a run that have any ink. */
export function placedGlyphs(run: GlyphRun): PlacedGlyph[] {
  const { font, size, x, y } = run;
  const placed: PlacedGlyph[] = [];
  let pen = 0;
  for (const { id, advance, dx, dy } of glyphsOf(run)) {
    const path = font.outline(id);
    if (path.steps) placed.push({ path, transform: [size, 0, 0, size, x + (pen + dx) * size, y + dy * size] });
    pen += advance;
  }
  return placed;
}

/** All the letters as one path, for a paint that runs across them. */
export const textPath = (runs: readonly GlyphRun[]): Path =>
  joinPaths(runs.flatMap(placedGlyphs).map(({ path, transform }) => transformPath(transform, path)));
