import { remember } from '../../core/cache.ts';
import { type Path, pathBounds } from '../../core/path.ts';
import type { Shape } from '../nodes.ts';

export type Point = readonly [number, number];

type Edge = readonly [x1: number, y1: number, x2: number, y2: number];

const CURVE_STEPS = [0.25, 0.5, 0.75, 1];
const SCAN_LINES = 24;

/** What a path fills, measured roughly, in the path's own units. */
export class Region {
  readonly area: number;
  /** The width of a strip, or the radius of a disc. */
  readonly thickness: number;
  /** The middle if that is inside, and otherwise the nearest corner to it. */
  readonly spot: Point;
  /** The point of the outline that is nearest to the middle. */
  readonly rim: Point;
  private readonly edges: readonly Edge[];

  constructor(
    path: Path,
    private readonly evenOdd = false,
  ) {
    const { x = 0, y = 0, width = 0, height = 0 } = pathBounds(path) ?? {};
    const middle: Point = [x + width / 2, y + height / 2];
    this.edges = edgesOf(path);
    let [length, nearest, rim, covered] = [0, Infinity, middle, 0];
    for (const [x1, y1, x2, y2] of this.edges) {
      length += Math.hypot(x2 - x1, y2 - y1);
      const distance = Math.hypot(x2 - middle[0], y2 - middle[1]);
      if (distance < nearest) [nearest, rim] = [distance, [x2, y2]];
    }
    for (let line = 0.5; line < SCAN_LINES; line++) {
      for (const [from, to] of this.spansAt(y + (height * line) / SCAN_LINES)) covered += to - from;
    }
    this.area = (covered * height) / SCAN_LINES;
    this.thickness = length > 0 ? (2 * this.area) / length : 0;
    this.rim = rim;
    this.spot = this.holds(middle) ? middle : rim;
  }

  holds([x, y]: Point): boolean {
    return this.spansAt(y).some(([from, to]) => from <= x && x <= to);
  }

  private spansAt(y: number): Point[] {
    const crossings: Point[] = [];
    for (const [x1, y1, x2, y2] of this.edges) {
      if (y1 <= y !== y2 <= y) crossings.push([x1 + ((x2 - x1) * (y - y1)) / (y2 - y1), Math.sign(y2 - y1)]);
    }
    const spans: Point[] = [];
    let [winding, last] = [0, 0];
    for (const [x, turn] of crossings.sort((one, other) => one[0] - other[0])) {
      if (this.evenOdd ? winding % 2 !== 0 : winding !== 0) spans.push([last, x]);
      [winding, last] = [winding + turn, x];
    }
    return spans;
  }
}

const regions = { nonZero: new WeakMap<Path, Region>(), evenOdd: new WeakMap<Path, Region>() };

export const regionOf = ({ path, evenOdd }: Shape): Region =>
  remember(evenOdd ? regions.evenOdd : regions.nonZero, path, () => new Region(path, evenOdd));

/** Curves become a few straight lines, and every loop is closed. */
function edgesOf({ steps, points }: Path): Edge[] {
  const edges: Edge[] = [];
  let [at, x, y, startX, startY] = [0, 0, 0, 0, 0];
  const next = () => points[at++] ?? 0;
  const lineTo = (toX: number, toY: number) => {
    if (toX !== x || toY !== y) edges.push([x, y, toX, toY]);
    [x, y] = [toX, toY];
  };
  for (const step of `${steps}Z`) {
    if (step === 'L') lineTo(next(), next());
    else if (step === 'C') {
      const [x0, y0, x1, y1, x2, y2, x3, y3] = [x, y, next(), next(), next(), next(), next(), next()];
      for (const t of CURVE_STEPS) lineTo(cubic(t, x0, x1, x2, x3), cubic(t, y0, y1, y2, y3));
    } else {
      lineTo(startX, startY);
      if (step === 'M') [x, y] = [startX, startY] = [next(), next()];
    }
  }
  return edges;
}

const cubic = (t: number, p0: number, p1: number, p2: number, p3: number) =>
  (1 - t) ** 3 * p0 + 3 * t * (1 - t) * ((1 - t) * p1 + t * p2) + t ** 3 * p3;
