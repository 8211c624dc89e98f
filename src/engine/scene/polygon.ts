// A path as straight lines, for measuring what it covers.

import { remember } from '../base/collections.ts';
import { type Box, cubic, type Path, pathBounds, polyline, rectangle } from '../base/geometry.ts';
import type { Shape } from './nodes.ts';

export type Point = readonly [x: number, y: number];

export type Segment = readonly [x1: number, y1: number, x2: number, y2: number];

/** Says how many straight lines replace a step. A curve's length is measured through its control points. */
type Fineness = (isCurve: boolean, length: number) => number;

/** Every subpath is closed, as it is when it is filled. */
export function flattened({ steps, points }: Path, fineness: Fineness): Segment[] {
  const edges: Segment[] = [];
  let [at, x, y, startX, startY] = [0, 0, 0, 0, 0];
  const next = () => points[at++] ?? 0;
  const edgeTo = (toX: number, toY: number) => {
    if (toX !== x || toY !== y) edges.push([x, y, toX, toY]);
    [x, y] = [toX, toY];
  };
  const lineTo = (toX: number, toY: number) => {
    const [x0, y0, count] = [x, y, fineness(false, Math.hypot(toX - x, toY - y))];
    for (let part = 1; part < count; part++) edgeTo(x0 + (part / count) * (toX - x0), y0 + (part / count) * (toY - y0));
    edgeTo(toX, toY);
  };
  for (const step of steps) {
    if (step === 'L') lineTo(next(), next());
    else if (step === 'Z') lineTo(startX, startY);
    else if (step === 'M') {
      edgeTo(startX, startY);
      [x, y] = [startX, startY] = [next(), next()];
    } else {
      const [x0, y0, x1, y1, x2, y2, x3, y3] = [x, y, next(), next(), next(), next(), next(), next()];
      const length = Math.hypot(x1 - x0, y1 - y0) + Math.hypot(x2 - x1, y2 - y1) + Math.hypot(x3 - x2, y3 - y2);
      const count = fineness(true, length);
      for (let part = 1; part <= count; part++)
        edgeTo(cubic(part / count, x0, x1, x2, x3), cubic(part / count, y0, y1, y2, y3));
    }
  }
  edgeTo(startX, startY);
  return edges;
}

/** One subpath, walked the other way. */
export const reversed = ({ steps, points }: Path): Path => ({
  steps: `M${[...steps.slice(1).replace('Z', '')].reverse().join('')}${steps.endsWith('Z') ? 'Z' : ''}`,
  points: points.map((_, index) => points[points.length - 2 - index + 2 * (index % 2)] ?? 0),
});

/** The filled parts of the horizontal line at `y`, from left to right. */
export function spansAt(edges: readonly Segment[], y: number, evenOdd = false): [from: number, to: number][] {
  const crossings: [x: number, turn: number][] = [];
  for (const [x1, y1, x2, y2] of edges) {
    if (y1 <= y !== y2 <= y) crossings.push([x1 + ((x2 - x1) * (y - y1)) / (y2 - y1), Math.sign(y2 - y1)]);
  }
  const spans: [number, number][] = [];
  let [winding, last] = [0, 0];
  for (const [x, turn] of crossings.sort((one, other) => one[0] - other[0])) {
    if (evenOdd ? winding % 2 !== 0 : winding !== 0) spans.push([last, x]);
    [winding, last] = [winding + turn, x];
  }
  return spans;
}

export const encloses = (edges: readonly Segment[], [x, y]: Point, evenOdd = false): boolean =>
  spansAt(edges, y, evenOdd).some(([from, to]) => from <= x && x <= to);

/** The part of a box that is nearer to `own` than to any of `others`. */
export function nearerTo([x, y]: Point, others: readonly Point[], box: Box): Path {
  let edges = flattened(rectangle(box), () => 1);
  for (const [otherX, otherY] of others) {
    const past = (atX: number, atY: number) =>
      (atX - (x + otherX) / 2) * (otherX - x) + (atY - (y + otherY) / 2) * (otherY - y);
    const corners = edges.flatMap(([x1, y1, x2, y2]) => {
      const [from, to] = [past(x1, y1), past(x2, y2)];
      const share = from / (from - to);
      return [
        ...(from <= 0 ? [x1, y1] : []),
        ...(from * to < 0 ? [x1 + share * (x2 - x1), y1 + share * (y2 - y1)] : []),
      ];
    });
    edges = flattened(polyline(corners, true), () => 1);
  }
  return polyline(
    edges.flatMap((edge) => edge.slice(0, 2)),
    true,
  );
}

const LINES_PER_CURVE = 4;
const SCAN_LINES = 24;

/** What a path fills, measured roughly, in the path's own units. */
export class Region {
  readonly area: number;
  /** The width of a strip, or the radius of a disc. */
  readonly thickness: number;
  /** The middle if that is inside, and otherwise `edgePoint`. */
  readonly insidePoint: Point;
  /** The point of the outline that is nearest to the middle. */
  readonly edgePoint: Point;
  private readonly edges: readonly Segment[];

  constructor(
    path: Path,
    private readonly evenOdd = false,
  ) {
    const { x = 0, y = 0, width = 0, height = 0 } = pathBounds(path) ?? {};
    const middle: Point = [x + width / 2, y + height / 2];
    this.edges = flattened(path, (isCurve) => (isCurve ? LINES_PER_CURVE : 1));
    let [length, nearest, edgePoint, covered] = [0, Infinity, middle, 0];
    for (const [x1, y1, x2, y2] of this.edges) {
      length += Math.hypot(x2 - x1, y2 - y1);
      const distance = Math.hypot(x2 - middle[0], y2 - middle[1]);
      if (distance < nearest) [nearest, edgePoint] = [distance, [x2, y2]];
    }
    for (let line = 0.5; line < SCAN_LINES; line++) {
      for (const [from, to] of spansAt(this.edges, y + (height * line) / SCAN_LINES, evenOdd)) covered += to - from;
    }
    this.area = (covered * height) / SCAN_LINES;
    this.thickness = length > 0 ? (2 * this.area) / length : 0;
    this.edgePoint = edgePoint;
    this.insidePoint = this.contains(middle) ? middle : edgePoint;
  }

  contains(point: Point): boolean {
    return encloses(this.edges, point, this.evenOdd);
  }
}

const regions = { nonZero: new WeakMap<Path, Region>(), evenOdd: new WeakMap<Path, Region>() };

export const regionOf = ({ path, evenOdd }: Shape): Region =>
  remember(evenOdd ? regions.evenOdd : regions.nonZero, path, () => new Region(path, evenOdd));
