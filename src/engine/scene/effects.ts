// Masks, patterns and blend modes: the scenes that they hold, and how far a blend reaches.
import { remember } from '../base/collections.ts';
import { type Colour, rgb } from '../base/colour.ts';
import { IDENTITY, type Matrix } from '../base/geometry.ts';
import type { Pixels } from '../base/host.ts';
import { type Group, group, type Pattern, recoloured, type SceneNode, strokeOn } from './nodes.ts';
import { FilteredPicture, type PictureSource } from './pictures/source.ts';
import { factOfGroups, isBlended } from './walk.ts';

const NONE: readonly never[] = [];

export function patternsOn(node: SceneNode): readonly Pattern[] {
  if (node.kind === 'group' || node.kind === 'picture') return NONE;
  const line = strokeOn(node)?.paint;
  if (node.fill?.kind !== 'pattern' && line?.kind !== 'pattern') return NONE;
  return [node.fill, line].filter((paint) => paint?.kind === 'pattern');
}

/** What a node draws with besides its children, each with the transform to the coordinates of the node's parent. */
export function innerScenesOf(node: SceneNode): readonly (readonly [readonly SceneNode[], Matrix])[] {
  if (node.kind === 'group') return node.mask ? [[node.mask, node.transform ?? IDENTITY]] : NONE;
  const patterns = patternsOn(node);
  return patterns === NONE ? NONE : patterns.map(({ tile, transform }) => [tile.nodes, transform]);
}

/** Whether a group's children are painted together before they meet what is below. */
export const isLayer = ({ clip, mask, blend, opacity = 1 }: Group): boolean =>
  Boolean(clip || mask || blend) || opacity < 1;

/** Whether one of a group's children, at any depth, would blend with what is below the group if that were no layer. */
export const holdsBlend: (group: Group) => boolean = factOfGroups((children) =>
  children.some((child) => child.kind === 'group' && (isBlended(child) || (!isLayer(child) && holdsBlend(child)))),
);

/** Keeps a node's blends from what lies below it. */
export const isolated = (node: SceneNode): SceneNode =>
  holdsBlend(group([node])) ? group([node], { blend: 'normal' }) : node;

/** A picture in a mask. A PDF stores it in one channel, even for a press. */
export class GreyPicture extends FilteredPicture {}

/** Gives a function that turns a scene into the greys of a mask. */
function greys(recipe: string, levelOf: (red: number, green: number, blue: number) => number) {
  const pictures = new WeakMap<PictureSource, PictureSource>();
  const filter = async (pixels: Pixels) => {
    const data = pixels.data.slice();
    for (let at = 0; at < data.length; at += pixels.channels)
      data.fill(Math.round(levelOf(data[at] ?? 0, data[at + 1] ?? 0, data[at + 2] ?? 0)), at, at + 3);
    return { ...pixels, data };
  };
  const colour = (given: Colour) => {
    const level = levelOf(...given.rgb);
    return rgb(level, level, level, given.alpha);
  };
  const picture = (source: PictureSource) => remember(pictures, source, () => new GreyPicture(source, recipe, filter));
  return (nodes: readonly SceneNode[]) => recoloured(nodes, colour, picture);
}

/** By `mask-type`. PDF weighs colours otherwise than SVG does, and resvg has no mask by alpha, but all agree on greys. */
export const AS_MASK = {
  luminance: greys('grey 1', (red, green, blue) => 0.2125 * red + 0.7154 * green + 0.0721 * blue),
  alpha: greys('white 1', () => 255),
};
