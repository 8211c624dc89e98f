import { type Box, contains, fitInto, transformBox, translation } from '../../base/geometry.ts';
import { clippedTo, group, type SceneNode } from '../../scene/nodes.ts';
import { boundsOfAll } from '../../scene/walk.ts';
import { aspectPlacementOf, viewBoxOf } from '../svg/definitions.ts';
import type { ElementKind, StyledElement } from '../svg/document.ts';
import { drawChildren } from '../svg/draw.ts';
import { BOX_ATTRIBUTES } from '../svg/properties.ts';

/** Draws an `<svg>` or a `<symbol>` into a box. */
export function drawViewport(styled: StyledElement, box: Box): SceneNode | undefined {
  if (box.width === 0 || box.height === 0) return undefined;
  const viewBox = viewBoxOf(styled);
  const placement = aspectPlacementOf(styled);
  const transform = viewBox ? fitInto(viewBox, box, placement) : translation(box.x, box.y);
  styled.viewport = viewBox ?? box;
  styled.toOuter = transform;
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
