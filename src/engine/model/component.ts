import { type Box, boxOf, type Mm } from '../base/geometry.ts';
import { parseLength } from '../base/length.ts';
import { type Path, rectangle } from '../base/path.ts';
import type { NamedSize } from './sizes.ts';

/** A set of pieces that share a size and a shape. */
export interface Component {
  readonly name: string;
  /** The box around the outline. */
  readonly size: NamedSize;
  readonly shape: PieceShape;
  /** How far the art is printed past the trim on sheets, unless a run asks for another length. */
  readonly bleed: Mm;
}

export interface PieceShape {
  readonly kind: 'rectangle';
  /** The radius of the corners, which are punched after the straight cuts. */
  readonly corner: Mm;
}

/** The name of the component that a deck's top-level `cards` make up. */
const CARDS = 'cards';

export const cardsComponent = (size: NamedSize, bleed: number | string = 0): Component => ({
  name: CARDS,
  size,
  shape: { kind: 'rectangle', corner: Math.min(size.width, size.height) / 22 },
  bleed: parseLength(String(bleed)) ?? 0,
});

/** The edge of a finished piece, from the top left corner of its trim. */
export const outlineOf = ({ size, shape }: Component): Path => rectangle(boxOf(size), shape.corner);

/** The shape to which a piece's art is clipped, filling `box`. A rectangle is cut straight, so its corners stay. */
export function bleedOutlineOf({ shape }: Component, box: Box): Path {
  switch (shape.kind) {
    case 'rectangle':
      return rectangle(box);
  }
}

/** What sets a component's files apart from those of `cards`, which keep the plain names. */
export const fileTagOf = ({ name }: Component) => (name === CARDS ? '' : name);
