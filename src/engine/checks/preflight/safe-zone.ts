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
  scaleOf,
  transformPath,
  union,
} from '../../base/geometry.ts';
import { listed } from '../../base/messages.ts';
import { textPath } from '../../scene/glyphs.ts';
import { type Clip, strokeOn } from '../../scene/nodes.ts';
import { encloses, flattened } from '../../scene/polygon.ts';
import { boxOfMark, type Mark, marksIn, placeOfMark, wholeSide, withinClips } from '../../scene/walk.ts';
import { clearance, edgesOf, type Finding, millimetres, type PreflightSide, quotedStart } from './check.ts';

const SLACK_MM = 0.01;

/** Finds text and icons that a drifting cut could clip. */
export function* safeZone({ scene, size, needs: { who, safe } }: PreflightSide): Generator<Finding> {
  if (safe === undefined) return;
  const zone = grow(boxOf(size), -safe);
  const mayBeOutside = (mark: Mark) => {
    const box = mark.role === 'art' ? undefined : boxOfMark(mark);
    return box !== undefined && !contains(zone, box, SLACK_MM);
  };
  for (const mark of marksIn(wholeSide(scene), mayBeOutside, ({ role }) => role === 'symbol')) {
    const { node } = mark;
    if (node.kind !== 'text' && node.kind !== 'group') continue;
    const ink = inkBox(mark);
    const gaps = ink ? edgesOf(size).map((edge) => ({ edge: edge.name, gap: clearance(ink, edge) })) : [];
    const near = gaps
      .filter(({ gap }) => gap < safe - SLACK_MM)
      .map(({ edge, gap }) => `${millimetres(Math.abs(gap))} ${gap < 0 ? 'past' : 'from'} the ${edge} edge`);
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

/** How far apart the points of an outline are, and so how exactly a clipped mark is measured. */
const STEP_MM = 0.05;
const MOST_POINTS_A_SEGMENT = 400;

/** The tight box around the ink of a mark, however it is turned or clipped. This is too slow to find for every mark. */
const inkBox = (mark: Mark): Box | undefined =>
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

/** The box around what several areas share, found from the points of each outline that lie inside all the others. */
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
