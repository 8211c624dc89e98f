import { rgb, WHITE } from '../base/colour.ts';
import { boxOf, type Size, scaling } from '../base/geometry.ts';
import { type Path, rectangle } from '../base/path.ts';
import { group, type SceneNode, solidStroke } from './nodes.ts';

const EDGE = rgb(70, 60, 50);

/** The trim, with its corners rounded. */
export const cutOutline = (size: Size): Path => rectangle(boxOf(size), Math.min(size.width, size.height) / 22);

/** A side of a card as it looks once it is cut, `width` wide. */
export function cardPicture(side: SceneNode, size: Size, width: number): SceneNode {
  const scale = width / size.width;
  const path = cutOutline(size);
  const edge: SceneNode = { kind: 'shape', path, stroke: solidStroke(0.15 / scale, EDGE) };
  // Its small print is a picture of text, and is held to no standard of size or margin.
  return group([{ kind: 'shape', path, fill: WHITE }, group([side], { clip: { path } }), edge], {
    transform: scaling(scale),
    role: 'art',
  });
}
