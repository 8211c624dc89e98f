// The edge of a piece that is no plain rectangle, for measuring how near things come to it.

import { remember } from '../../base/collections.ts';
import { type Box, clamp, grow, type Mm, type Path } from '../../base/geometry.ts';
import type { Component, Side } from '../../model/game.ts';
import { bleedOutlineOf, isShaped, outlineOf } from '../../model/outline.ts';
import { encloses, flattened, type Point, type Segment } from '../../scene/polygon.ts';

/** A straight way from the edge out to the end of the bleed. */
export interface Spoke {
  readonly from: Point;
  /** One millimetre of it. */
  readonly step: Point;
}

export class ShapedEdge {
  private readonly segments: readonly Segment[];
  private readonly knownSpokes = new Map<string, Spoke[]>();

  constructor(
    private readonly component: Component,
    private readonly side: Side,
  ) {
    // These lines stray from a curve by less than 0.005 mm.
    const fineness = (isCurve: boolean, length: Mm) => (isCurve ? Math.ceil(7 * Math.sqrt(length)) : 1);
    this.segments = flattened(outlineOf(component, side), fineness);
  }

  /** The parts of the edge that may be within `reach` of a box. */
  private near(box: Box, reach: Mm): Segment[] {
    const { x, y, width, height } = grow(box, reach);
    return this.segments.filter(
      ([x1, y1, x2, y2]) =>
        Math.max(x1, x2) >= x &&
        Math.min(x1, x2) <= x + width &&
        Math.max(y1, y2) >= y &&
        Math.min(y1, y2) <= y + height,
    );
  }

  /** Whether all of a box is sure to be `by` inside the edge. It may be so even if this says no. */
  clears(box: Box, by: Mm): boolean {
    const middle: Point = [box.x + box.width / 2, box.y + box.height / 2];
    const reach = by + Math.hypot(box.width, box.height) / 2;
    return nearest(this.near(box, by), middle).distance >= reach && encloses(this.segments, middle);
  }

  /** How far inside the edge the worst of some points is. It is negative if one lies outside. */
  clearance(points: readonly Point[]): Mm {
    let least = Infinity;
    for (const point of points) {
      const { distance } = nearest(this.segments, point);
      least = Math.min(least, encloses(this.segments, point) ? distance : -distance);
    }
    return least;
  }

  /** In order round the piece, with their far ends at most `apart` from one another. */
  spokes(bleed: Mm, apart: Mm): Spoke[] {
    return remember(this.knownSpokes, `${bleed} ${apart}`, () =>
      pointsAlong(bleedOutlineOf(this.component, bleed, this.side), apart).map(([x, y]) => {
        const { point: from, distance } = nearest(this.segments, [x, y]);
        return { from, step: [(x - from[0]) / distance, (y - from[1]) / distance] };
      }),
    );
  }
}

const pointsAlong = (path: Path, apart: Mm): Point[] =>
  flattened(path, (_isCurve, length) => Math.ceil(length / apart)).map(([, , x, y]) => [x, y]);

function nearest(segments: readonly Segment[], [x, y]: Point): { point: Point; distance: Mm } {
  let [least, atX, atY] = [Infinity, x, y];
  for (const segment of segments) {
    const [x1, y1] = [segment[0], segment[1]];
    const [dx, dy] = [segment[2] - x1, segment[3] - y1];
    const share = clamp(((x - x1) * dx + (y - y1) * dy) / (dx * dx + dy * dy), 0, 1);
    const squared = (x1 + share * dx - x) ** 2 + (y1 + share * dy - y) ** 2;
    if (squared < least) [least, atX, atY] = [squared, x1 + share * dx, y1 + share * dy];
  }
  return { point: [atX, atY], distance: Math.sqrt(least) };
}

const edges = { face: new WeakMap<Component, ShapedEdge>(), back: new WeakMap<Component, ShapedEdge>() };

/** Undefined for a rectangle with the usual corners, which is measured from its four sides. */
export const shapedEdgeOf = (component: Component, side: Side): ShapedEdge | undefined =>
  isShaped(component) ? remember(edges[side], component, () => new ShapedEdge(component, side)) : undefined;
