import {
  type Box,
  boxOf,
  contains,
  fitInto,
  IDENTITY,
  intersection,
  invert,
  multiply,
  pathBounds,
  scaleOf,
  scaling,
  transformBox,
  translation,
} from '../../base/geometry.ts';
import { isolated } from '../../scene/effects.ts';
import { group, type Pattern, type SceneNode, type Shape, Tile } from '../../scene/nodes.ts';
import { boundsOf } from '../../scene/walk.ts';
import { aspectPlacementOf, chainOf, contentOf, isOfBox, isOpen, regionOf, viewBoxOf } from './definitions.ts';
import type { StyledElement } from './document.ts';
import { BOX_ATTRIBUTES, splitNames } from './properties.ts';
import type { XmlElement } from './xml.ts';

const OWN = splitNames('patternUnits patternContentUnits patternTransform viewBox preserveAspectRatio href');
const ATTRIBUTES = new Map([['pattern', [...BOX_ATTRIBUTES, ...OWN]]]);

const UNITS_HINT = 'for a size in millimetres, give the pattern patternUnits="userSpaceOnUse"';

/** In square millimetres. A PNG paints a whole tile, however little of it shows. */
const LARGEST_TILE = 500_000;

/** A `<pattern>` as it paints something with these bounds, or undefined if it has nothing to show there. */
export function patternOf(
  element: XmlElement,
  user: StyledElement,
  attribute: string,
  bounds: Box,
): Pattern | undefined {
  const chain = chainOf(element, user, attribute, ATTRIBUTES);
  const [first] = chain;
  if (!first) return undefined;
  const having = (name: string) => chain.find((link) => link.declaring(name)) ?? first;
  if (!having('width').declaring('width') || !having('height').declaring('height'))
    return first.reportSizeless(
      'a <pattern> needs a width and a height',
      'add them, with patternUnits="userSpaceOnUse"',
    );
  const isInShares = isOfBox(having('patternUnits'), 'patternUnits', true);
  if (isInShares && bounds.width * bounds.height === 0 && attribute === 'stroke') {
    const message = 'this pattern spans the box of what it paints, and a level or upright line has none';
    return user.report('broken-reference', attribute, message, UNITS_HINT);
  }
  const region = regionOf(having, boxOf({ width: 0, height: 0 }), isInShares ? bounds : undefined);
  const placing = having('patternTransform').matrix('patternTransform') ?? IDENTITY;
  if (region.width * region.height * scaleOf(placing) === 0) return undefined;
  const { width, height } = transformBox(placing, region);
  if ((width * height) / user.document.unitsPerMm ** 2 > LARGEST_TILE)
    return first.report('over-limit', 'width', "this pattern's tile is larger than half a square metre", UNITS_HINT);
  if (
    !having('patternUnits').declaring('patternUnits') &&
    region.width >= 2 * bounds.width &&
    region.height >= 2 * bounds.height
  ) {
    const message = `this pattern is ${having('width').text('width')} times as wide as what it paints, so it does not repeat`;
    first.report('unknown-attribute', 'width', message, UNITS_HINT);
  }

  const cell = boxOf(region);
  const viewBox = viewBoxOf(having('viewBox'));
  const isScaled = isOfBox(having('patternContentUnits'), 'patternContentUnits', false);
  const toCell = viewBox
    ? fitInto(viewBox, cell, aspectPlacementOf(having('preserveAspectRatio')))
    : isScaled
      ? scaling(bounds.width, bounds.height)
      : IDENTITY;
  const holder = chain.find(({ children }) => children.length > 0) ?? first;
  if (isOpen(holder.element, user, attribute)) return undefined;
  const shown = contentOf(holder).filter((node) => {
    const box = boundsOf(node);
    return box && intersection(transformBox(toCell, box), cell);
  });
  if (shown.length === 0) return undefined;
  const tile = new Tile([isolated(group(shown, { transform: toCell }))], region.width, region.height);
  return { kind: 'pattern', tile, transform: multiply(placing, translation(region.x, region.y)) };
}

/** In widths of a tile. Drawing programs round their numbers. */
const SLACK = 1e-4;

/**
 * Figma writes a picture as a pattern of one tile. Drawn through a clip, it is not resampled with its opposite edges, and
 * the checks see it as the picture that it is.
 */
export function asOneTile({ path, evenOdd, fill, origin }: Shape): SceneNode | undefined {
  if (fill?.kind !== 'pattern') return undefined;
  const { tile, transform } = fill;
  const bounds = pathBounds(path);
  if (!bounds || !contains(boxOf(tile), transformBox(invert(transform), bounds), SLACK * tile.width)) return undefined;
  return group([group(tile.nodes, { transform })], { clip: { path, evenOdd }, origin });
}
