import { type Box, contains, grow, intersection, scaleOf, union } from '../core/geometry.ts';
import { type Path, pathBounds, rectangle, transformPath } from '../core/path.ts';
import { textPath } from '../render/glyph-outlines.ts';
import { type Mark, marksIn } from '../scene/marks.ts';
import type { Clip } from '../scene/nodes.ts';

type Point = readonly [x: number, y: number];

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
  const stroke = node.kind === 'shape' ? node.stroke : node.kind === 'text' ? node.outline : undefined;
  const path = transformPath(toSide, own);
  const reach = ((stroke?.width ?? 0) / 2) * scaleOf(toSide);
  const box = clips.length > 0 ? overlap([{ path }, ...clips]) : pathBounds(path);
  return box && clips.reduce<Box | undefined>(withinClip, grow(box, reach));
}

function withinClip(box: Box | undefined, { path }: Clip): Box | undefined {
  const clip = pathBounds(path);
  return box && clip && intersection(box, clip);
}

/** What several areas share is bounded by the points of each outline that lie in all the others. */
function overlap(areas: readonly Clip[]): Box | undefined {
  const outlines = areas.map(({ path, evenOdd }) => ({ path, evenOdd, rings: ringsOf(path, 10 * STEP_MM) }));
  let box: Box | undefined;
  for (const outline of outlines) {
    for (const [x, y] of ringsOf(outline.path, STEP_MM).flat()) {
      const dot = { x, y, width: 0, height: 0 };
      if (box && contains(box, dot)) continue;
      const holds = ({ rings, evenOdd }: typeof outline) => winding(rings, x, y) % (evenOdd ? 2 : Infinity) !== 0;
      if (outlines.every((other) => other === outline || holds(other))) box = union(box, dot);
    }
  }
  return box;
}

function winding(rings: readonly (readonly Point[])[], x: number, y: number): number {
  let turns = 0;
  for (const ring of rings) {
    let [fromX, fromY] = ring.at(-1) ?? [0, 0];
    for (const [toX, toY] of ring) {
      if (fromY <= y !== toY <= y && x < fromX + ((y - fromY) / (toY - fromY)) * (toX - fromX))
        turns += toY > fromY ? 1 : -1;
      fromX = toX;
      fromY = toY;
    }
  }
  return turns;
}

/** Each part of a path as points about `step` apart. */
function ringsOf({ steps, points }: Path, step: number): Point[][] {
  const rings: Point[][] = [];
  let at = 0;
  const next = (): Point => [points[at++] ?? 0, points[at++] ?? 0];
  for (const letter of steps) {
    const ring = rings.at(-1);
    if (letter === 'M' || !ring) {
      rings.push([next()]);
      continue;
    }
    const from = ring.at(-1) ?? [0, 0];
    const first = letter === 'Z' ? (ring[0] ?? from) : next();
    const [second, to] = letter === 'C' ? [next(), next()] : [first, first];
    const length = distance(from, first) + distance(first, second) + distance(second, to);
    const count = Math.min(MOST_POINTS_A_SEGMENT, Math.ceil(length / step));
    for (let index = 1; index <= count; index++) {
      const t = index / count;
      const along = (axis: 0 | 1) =>
        letter === 'C'
          ? (1 - t) ** 3 * from[axis] + 3 * t * (1 - t) * ((1 - t) * first[axis] + t * second[axis]) + t ** 3 * to[axis]
          : from[axis] + t * (to[axis] - from[axis]);
      ring.push([along(0), along(1)]);
    }
  }
  return rings;
}

const distance = (one: Point, other: Point) => Math.hypot(one[0] - other[0], one[1] - other[1]);
