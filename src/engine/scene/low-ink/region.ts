import { remember } from '../../base/cache.ts';
import { type Path, pathBounds } from '../../base/path.ts';
import type { Shape } from '../nodes.ts';
import { type Edge, encloses, flattened, type Point, spansAt } from '../polygon.ts';

const LINES_A_CURVE = 4;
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
    this.edges = flattened(path, (isCurve) => (isCurve ? LINES_A_CURVE : 1));
    let [length, nearest, rim, covered] = [0, Infinity, middle, 0];
    for (const [x1, y1, x2, y2] of this.edges) {
      length += Math.hypot(x2 - x1, y2 - y1);
      const distance = Math.hypot(x2 - middle[0], y2 - middle[1]);
      if (distance < nearest) [nearest, rim] = [distance, [x2, y2]];
    }
    for (let line = 0.5; line < SCAN_LINES; line++) {
      for (const [from, to] of spansAt(this.edges, y + (height * line) / SCAN_LINES, evenOdd)) covered += to - from;
    }
    this.area = (covered * height) / SCAN_LINES;
    this.thickness = length > 0 ? (2 * this.area) / length : 0;
    this.rim = rim;
    this.spot = this.holds(middle) ? middle : rim;
  }

  holds(point: Point): boolean {
    return encloses(this.edges, point, this.evenOdd);
  }
}

const regions = { nonZero: new WeakMap<Path, Region>(), evenOdd: new WeakMap<Path, Region>() };

export const regionOf = ({ path, evenOdd }: Shape): Region =>
  remember(evenOdd ? regions.evenOdd : regions.nonZero, path, () => new Region(path, evenOdd));
