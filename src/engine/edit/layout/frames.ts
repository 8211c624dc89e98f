// Where a layer is: in its own coordinates, and on the card.
import { remember } from '../../base/collections.ts';
import {
  areaOf,
  type Box,
  intersection,
  invert,
  type Matrix,
  multiply,
  pathBounds,
  transformBox,
  transformPoint,
  union,
} from '../../base/geometry.ts';
import { boundsOf } from '../../scene/walk.ts';
import type { StyledElement } from '../../template/svg/document.ts';
import { SHAPES } from '../../template/svg/shapes.ts';
import type { Frame } from './model.ts';
import { type Item, isDrawn } from './trace.ts';

export const flowOf = ({ element: { name } }: StyledElement): 'row' | 'column' | undefined =>
  name === 'row' || name === 'column' ? name : undefined;

export const isPanel = ({ node }: Item) => /^(textbox|row|column)$/.test(node.tag?.name ?? '');

/** A `<g>` with a size, which takes that much room in a row or a column. */
export const isCell = ({ node, styled, around }: Item) =>
  node.tag?.name === 'g' && Boolean(flowOf(around) && styled?.declaring('width') && styled.declaring('height'));

function writtenBox(styled: StyledElement): Box | undefined {
  const side = styled.element.name === 'icon' ? styled.extent('size') : undefined;
  const [width = side, height = side] = [styled.extent('width'), styled.extent('height')];
  return width === undefined || height === undefined ? undefined : styled.box({ width, height });
}

function unclippedBox(item: Item): Box | undefined {
  const { styled, drawing, node, kind, inner } = item;
  const drawn = drawing?.drawn;
  // Only layout can say where something in a row or a column is.
  if (styled && !drawing && flowOf(item.around)) return undefined;
  if (styled && isPanel(item)) return styled.frame ?? writtenBox(styled);
  if (styled && (kind === 'icon' || kind === 'picture' || isCell(item) || node.tag?.name === 'svg'))
    return (kind !== 'group' && drawn?.kind === 'group' && drawn.frame) || writtenBox(styled);
  const path = styled && SHAPES.get(styled.element.name)?.outline(styled);
  if (path) return pathBounds(path);
  if (item.children.length === 0) {
    const ink = drawn && boundsOf(drawn);
    if (!ink || node.tag?.name !== 'use') return ink;
    return { ...ink, x: ink.x + (styled?.length('x') ?? 0), y: ink.y + (styled?.length('y') ?? 0) };
  }
  if (areaOf(inner) === 0) return undefined;
  const shown = item.children.filter(isDrawn);
  const boxes = (shown.length > 0 ? shown : item.children).map((child) => {
    const box = localBox(child);
    return box && transformBox(multiply(invert(inner), child.inner), box);
  });
  return boxes.reduce(union, undefined);
}

const localBoxes = new WeakMap<Item, Box | undefined>();

/** Its geometry, without the width of any stroke, before its own `transform`. */
export const localBox = (item: Item): Box | undefined =>
  remember(localBoxes, item, () => {
    const [box, finished] = [unclippedBox(item), item.drawing?.marker.children[0]];
    const isClipped = item.styled?.declaring('clip-path') && item.node.tag?.name !== 'use';
    const clip = isClipped && finished?.kind === 'group' && finished.clip && pathBounds(finished.clip.path);
    return (box && clip && intersection(box, clip)) || box;
  });

export const centreOf = ({ x, y, width, height }: Box): [number, number] => [x + width / 2, y + height / 2];

export const stretchOf = ([a, b, c, d]: Matrix): [number, number] => [Math.hypot(a, b), Math.hypot(c, d)];

/** Clockwise, from −180 to 180. What is mirrored keeps its top. */
export const angleOf = ([, , c, d]: Matrix): number => (Math.atan2(-c, d) * 180) / Math.PI + 0;

export function frameOf(item: Item): Frame | undefined {
  const box = localBox(item);
  if (!box) return undefined;
  const [across, down] = stretchOf(item.inner);
  const [width, height] = [box.width * across, box.height * down];
  const [x, y] = transformPoint(item.inner, ...centreOf(box));
  return { x: x - width / 2, y: y - height / 2, width, height, angle: angleOf(item.inner) };
}

export function uprightBox(item: Item): Box | undefined {
  const box = localBox(item);
  return box && transformBox(item.inner, box);
}
