import {
  type Box,
  boxOf,
  contains,
  grow,
  type Mm,
  type Path,
  pathBounds,
  rectangle,
  rounded,
  type Size,
  scaleOf,
  transformPath,
  union,
} from '../../base/geometry.ts';
import { listed } from '../../base/messages.ts';
import { textPath } from '../../scene/glyphs.ts';
import { type Clip, strokeOn } from '../../scene/nodes.ts';
import { encloses, flattened, type Point } from '../../scene/polygon.ts';
import { boxOfMark, type Mark, marksIn, placeOfMark, wholeSide, withinClips } from '../../scene/walk.ts';
import { clearance, edgesOf, type Finding, millimetres, type PreflightSide, quotedStart } from './check.ts';
import type { ShapedEdge } from './edge.ts';

const SLACK_MM = 0.01;

/** Finds text and icons that a drifting cut could clip. */
export function* safeZone({ scene, size, edge, needs: { who, safe } }: PreflightSide): Generator<Finding> {
  if (safe === undefined) return;
  const zone = grow(boxOf(size), -safe);
  const mayBeOutside = (mark: Mark) => {
    const box = mark.role === 'art' ? undefined : boxOfMark(mark);
    return box !== undefined && !(edge ? edge.clears(box, safe) : contains(zone, box, SLACK_MM));
  };
  for (const mark of marksIn(wholeSide(scene), mayBeOutside, ({ role }) => role === 'symbol')) {
    const { node } = mark;
    if (node.kind !== 'text' && node.kind !== 'group') continue;
    const near = (edge ? gapToOutline(mark, edge) : gapsToSides(mark, size))
      .filter(({ gap }) => gap < safe - SLACK_MM)
      .map(({ name, gap }) => `${millimetres(Math.abs(gap))} ${gap < 0 ? 'past' : 'from'} the ${name}`);
    if (near.length === 0) continue;
    const [kind, name] =
      node.kind === 'text' ? ['text', quotedStart(node)] : ['icon', node.name ? `"${node.name}"` : 'it'];
    yield {
      code: 'outside-safe-zone',
      place: placeOfMark(mark),
      message: `this ${kind} is not ${rounded(safe, 3)} mm clear of the cut, as ${who} needs`,
      hint: `${name} is ${listed(near, 'and')}; move it inward, or give it role="art" if it is only decoration`,
    };
  }
}

function gapsToSides(mark: Mark, size: Size) {
  const ink = inkBox(mark);
  return ink ? edgesOf(size).map((edge) => ({ name: `${edge.name} edge`, gap: clearance(ink, edge) })) : [];
}

function gapToOutline(mark: Mark, edge: ShapedEdge) {
  const gaps = marksIn(mark, () => true).map((leaf) => {
    const { areas, reach } = inkOf(leaf);
    return edge.clearance([...sharedPoints(areas, 10 * STEP_MM)]) - reach;
  });
  return [{ name: 'edge', gap: gaps.reduce((least, gap) => Math.min(least, gap), Infinity) }];
}

/** How far apart the points of an outline are, and so how exactly a clipped mark is measured. */
const STEP_MM = 0.05;
const MOST_POINTS_A_SEGMENT = 400;

/** The tight box around the ink of a mark, however it is turned or clipped. This is too slow to find for every mark. */
const inkBox = (mark: Mark): Box | undefined =>
  marksIn(mark, () => true)
    .map(boxOfLeaf)
    .reduce(union, undefined);

/** A mark covers what its areas share, and `reach` more for its stroke. */
function inkOf({ node, toSide, clips }: Mark): { areas: Clip[]; reach: Mm } {
  if (node.kind === 'group') return { areas: [], reach: 0 };
  const own = node.kind === 'shape' ? node.path : node.kind === 'text' ? textPath(node.runs) : rectangle(node.shown);
  const stroke = node.kind === 'picture' ? undefined : strokeOn(node);
  const reach = ((stroke?.width ?? 0) / 2) * scaleOf(toSide);
  return { areas: [{ path: transformPath(toSide, own) }, ...clips], reach };
}

function boxOfLeaf(leaf: Mark): Box | undefined {
  const { areas, reach } = inkOf(leaf);
  let box = areas.length === 1 && areas[0] ? pathBounds(areas[0].path) : undefined;
  const isKnown = ([x, y]: Point) => box !== undefined && contains(box, { x, y, width: 0, height: 0 });
  if (areas.length > 1)
    for (const [x, y] of sharedPoints(areas, STEP_MM, isKnown)) box = union(box, { x, y, width: 0, height: 0 });
  return box && withinClips(grow(box, reach), leaf.clips);
}

/** The edge of what several areas share: the points of each outline that lie inside all the others. */
function* sharedPoints(areas: readonly Clip[], step: Mm, isKnown?: (point: Point) => boolean): Generator<Point> {
  const outlines = areas.map(({ path, evenOdd }) => ({ path, evenOdd, edges: cutEvery(10 * STEP_MM, path) }));
  for (const outline of outlines) {
    for (const [, , x, y] of cutEvery(step, outline.path)) {
      if (isKnown?.([x, y])) continue;
      if (outlines.every((other) => other === outline || encloses(other.edges, [x, y], other.evenOdd))) yield [x, y];
    }
  }
}

const cutEvery = (step: Mm, path: Path) =>
  flattened(path, (_isCurve, length) => Math.min(MOST_POINTS_A_SEGMENT, Math.ceil(length / step)));
