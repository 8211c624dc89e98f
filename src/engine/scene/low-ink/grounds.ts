// Keeps track of what has been painted, so that a node can be restyled to suit what lies behind it.
import { remember } from '../../base/collections.ts';
import { type Colour, mix, WHITE } from '../../base/colour.ts';
import { type Box, invert, type Matrix, transformPoint } from '../../base/geometry.ts';
import { type Path, pathBounds } from '../../base/path.ts';
import type { Shape } from '../nodes.ts';
import { opaque } from '../paints.ts';
import { encloses, flattened, type Point, type Segment, spansAt } from '../polygon.ts';

/** The colour behind a node, in the original design and in its low-ink form. */
export interface Ground {
  readonly original: Colour;
  readonly lowInk: Colour;
}

export interface PaintedArea extends Ground {
  /** In the scene's coordinates, and within any clip. */
  readonly box: Box;
  /** Without a region, the patch fills its box. */
  readonly region?: Region;
  readonly toScene: Matrix;
}

export const PAPER: Ground = { original: WHITE, lowInk: WHITE };

/** Keeps a drawing of countless shapes from taking quadratic time. */
const MAX_PATCHES_SEARCHED = 2000;

export function groundAt(patches: readonly PaintedArea[], [x, y]: Point): Ground {
  const layers: Ground[] = [];
  for (let back = 0; back <= MAX_PATCHES_SEARCHED; back++) {
    const patch = patches.at(-1 - back);
    if (!patch) break;
    const { box, region } = patch;
    if (x < box.x || y < box.y || x > box.x + box.width || y > box.y + box.height) continue;
    if (region && !region.contains(transformPoint(invert(patch.toScene), x, y))) continue;
    layers.push(patch);
    if (patch.original.alpha === 1) break;
  }
  const over = (below: Colour, above: Colour) => mix(below, opaque(above), above.alpha);
  return layers.reduceRight(
    (below, { original, lowInk }) => ({
      original: over(below.original, original),
      lowInk: over(below.lowInk, lowInk),
    }),
    PAPER,
  );
}

const LINES_PER_CURVE = 4;
const SCAN_LINES = 24;

/** What a path fills, measured roughly, in the path's own units. */
class Region {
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
