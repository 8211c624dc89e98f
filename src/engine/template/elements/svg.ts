import {
  type Box,
  CENTRED,
  contains,
  fitInto,
  type Placement,
  transformBox,
  translation,
} from '../../base/geometry.ts';
import { clippedTo, group, type SceneNode } from '../../scene/nodes.ts';
import { boundsOfAll } from '../../scene/walk.ts';
import type { ElementKind, StyledElement } from '../svg/document.ts';
import { drawChildren } from '../svg/draw.ts';
import { BOX_ATTRIBUTES, parsePlacement, parseViewBox } from '../svg/properties.ts';

export const viewBoxOf = (styled: StyledElement): Box | undefined =>
  styled.cached('view box', () => styled.read('viewBox', parseViewBox, 'give four numbers, such as 0 0 63.5 88.9'));

export const aspectPlacementOf = (styled: StyledElement): Placement =>
  styled.read('preserveAspectRatio', parsePlacement, 'write it as in xMidYMid slice') ?? CENTRED;

/** Draws an `<svg>` or a `<symbol>` into a box. */
export function drawViewport(styled: StyledElement, box: Box): SceneNode | undefined {
  if (box.width === 0 || box.height === 0) return undefined;
  const viewBox = viewBoxOf(styled);
  const placement = aspectPlacementOf(styled);
  const transform = viewBox ? fitInto(viewBox, box, placement) : translation(box.x, box.y);
  styled.viewport = viewBox ?? box;
  const children = drawChildren(styled);
  const bounds = boundsOfAll(children);
  const content = group(children, { transform });
  const spills =
    bounds &&
    !contains(box, transformBox(transform, bounds)) &&
    !/^(visible|auto)$/.test(styled.text('overflow') ?? '');
  return spills ? clippedTo(box, [content]) : content;
}

export const viewport: ElementKind = {
  attributes: [...BOX_ATTRIBUTES, 'viewBox', 'preserveAspectRatio'],
  draw: (styled) => drawViewport(styled, styled.box(styled.viewport)),
};
