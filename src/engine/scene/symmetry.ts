import type { Path, Size } from '../base/geometry.ts';
import { flattened, spansAt } from './polygon.ts';

const ROWS = 160;

/** Whether an outline is its own mirror image, to within what shows in print. */
export function isSymmetrical(path: Path, { width, height }: Size): boolean {
  const edges = flattened(path, (isCurve) => (isCurve ? 12 : 1));
  let unmatched = 0;
  for (let row = 0; row < ROWS; row++) {
    const spans = spansAt(edges, (height * (row + 0.5)) / ROWS);
    for (const [from, to] of spans) {
      unmatched += to - from;
      for (const [left, right] of spans)
        unmatched -= Math.max(0, Math.min(to, width - left) - Math.max(from, width - right));
    }
  }
  return unmatched / ROWS < 0.002 * width;
}
