// The edge of a piece, and the lines that follow it: its bleed outside, and its safe zone inside.

import { boxOf, ellipse, grow, type Mm, type Path, rectangle, type Size, transformPath } from '../base/geometry.ts';
import type { Component, Side } from './game.ts';

type Shaped = Pick<Component, 'size' | 'shape'>;

/** Whether a piece is other than a rectangle with the corners that it has if nothing is said. */
export const isShaped = ({ shape, settings }: Component): boolean =>
  shape.kind !== 'rectangle' || (settings.corner !== undefined && shape.corner > 0);

/** The edge of a finished piece, from the top left corner of its trim. */
export function outlineOf(piece: Shaped, side: Side = 'face'): Path {
  const { size, shape } = piece;
  return shape.kind === 'rectangle' ? rectangle(boxOf(size), shape.corner) : grownOutlineOf(piece, 0, side);
}

/**
 * The line that lies `by` outside a piece's edge, or inside it for a negative length. A rectangle is cut straight
 * before its corners are punched, so its corners stay square.
 */
export function grownOutlineOf({ size, shape }: Shaped, by: Mm, side: Side = 'face'): Path {
  switch (shape.kind) {
    case 'rectangle':
      return rectangle(grow(boxOf(size), by));
    case 'circle':
      return ellipse(size.width / 2, size.height / 2, Math.max(0, size.width / 2 + by));
    case 'hexagon':
      return hexagon(size, by, shape.corner > 0 ? Math.max(0, shape.corner + by) : 0);
    case 'outline':
      return seenFrom(side, size, by === 0 ? shape.path : shape.grown(by));
  }
}

/** Where the bleed of a piece ends if it is cut along its outline, so that even a rectangle's corners stay round. */
export function bleedOutlineOf(piece: Shaped, bleed: Mm, side: Side): Path {
  const { size, shape } = piece;
  const isRounded = shape.kind === 'rectangle' && shape.corner > 0;
  return isRounded ? rectangle(grow(boxOf(size), bleed), shape.corner + bleed) : grownOutlineOf(piece, bleed, side);
}

/** A piece is turned over from left to right, so a tab on the left of its face is on the right of its back. */
export const seenFrom = (side: Side, { width }: Size, path: Path): Path =>
  side === 'face' ? path : transformPath([-1, 0, 0, 1, width, 0], path);

/** How much longer a hexagon is from point to point than across its flats. */
export const HEXAGON_RATIO = 2 / Math.sqrt(3);

const SIXTH = Math.PI / 3;
/** How far the control points of a sixth of a circle stand from its ends, in radii. */
const HANDLE = (4 / 3) * Math.tan(SIXTH / 4);

/** One that is wider than tall has a flat top, and one that is taller stands on a point. */
function hexagon({ width, height }: Size, by: Mm, corner: Mm): Path {
  const apothem = Math.max(0, Math.min(width, height) / 2 + by);
  const radius = Math.min(corner, apothem);
  const reach = (apothem - radius) * HEXAGON_RATIO;
  const points = [0, 1, 2, 3, 4, 5].flatMap((index) => {
    const angle = (index + (width > height ? 0 : 0.5)) * SIXTH;
    const [x, y] = [width / 2 + reach * Math.cos(angle), height / 2 + reach * Math.sin(angle)];
    const onArc = (at: number, along: number) => [
      x + radius * (Math.cos(at) - along * Math.sin(at)),
      y + radius * (Math.sin(at) + along * Math.cos(at)),
    ];
    const [from, to] = [angle - SIXTH / 2, angle + SIXTH / 2];
    return radius > 0 ? [onArc(from, 0), onArc(from, HANDLE), onArc(to, -HANDLE), onArc(to, 0)].flat() : [x, y];
  });
  return { steps: radius > 0 ? 'MCLCLCLCLCLCZ' : 'MLLLLLZ', points };
}
