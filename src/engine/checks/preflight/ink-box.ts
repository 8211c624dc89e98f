import { type Box, contains, grow, type Mm, scaleOf, union } from '../../base/geometry.ts';
import { type Path, pathBounds, rectangle, transformPath } from '../../base/path.ts';
import { textPath } from '../../scene/glyphs.ts';
import type { Clip } from '../../scene/nodes.ts';
import { strokeOn } from '../../scene/paints.ts';
import { encloses, flattened } from '../../scene/polygon.ts';
import { type Mark, marksIn, withinClips } from '../../scene/walk.ts';

/** How far apart the points of an outline are, and so how exactly a clipped mark is measured. */
const STEP_MM = 0.05;
const MOST_POINTS_A_SEGMENT = 400;

/** The tight box around the ink of a mark, however it is turned or clipped. It is too slow to ask of every mark. */
export const inkBox = (mark: Mark): Box | undefined =>
  marksIn(mark, () => true)
    .map(inkOfLeaf)
    .reduce(union, undefined);

function inkOfLeaf({ node, toSide, clips }: Mark): Box | undefined {
  if (node.kind === 'group') return undefined;
  const own = node.kind === 'shape' ? node.path : node.kind === 'text' ? textPath(node.runs) : rectangle(node.shown);
  const stroke = node.kind === 'picture' ? undefined : strokeOn(node);
  const path = transformPath(toSide, own);
  const reach = ((stroke?.width ?? 0) / 2) * scaleOf(toSide);
  const box = clips.length > 0 ? overlap([{ path }, ...clips]) : pathBounds(path);
  return box && withinClips(grow(box, reach), clips);
}

/** What several areas share is bounded by the points of each outline that lie in all the others. */
function overlap(areas: readonly Clip[]): Box | undefined {
  const outlines = areas.map(({ path, evenOdd }) => ({ path, evenOdd, edges: cutEvery(10 * STEP_MM, path) }));
  let box: Box | undefined;
  for (const outline of outlines) {
    for (const [, , x, y] of cutEvery(STEP_MM, outline.path)) {
      const dot = { x, y, width: 0, height: 0 };
      if (box && contains(box, dot)) continue;
      if (outlines.every((other) => other === outline || encloses(other.edges, [x, y], other.evenOdd)))
        box = union(box, dot);
    }
  }
  return box;
}

const cutEvery = (step: Mm, path: Path) =>
  flattened(path, (_isCurve, length) => Math.min(MOST_POINTS_A_SEGMENT, Math.ceil(length / step)));
