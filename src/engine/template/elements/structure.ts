import {
  type Box,
  CENTRED,
  contains,
  fitInto,
  type Placement,
  transformBox,
  translation,
} from '../../base/geometry.ts';
import { LIMITS } from '../../base/limits.ts';
import { rectangle } from '../../base/path.ts';
import { Fault } from '../../base/problems.ts';
import { group, type SceneNode } from '../../scene/nodes.ts';
import { boundsOfAll } from '../../scene/walk.ts';
import { checkAttributes } from '../svg/check-attributes.ts';
import { BOX_ATTRIBUTES } from '../svg/css.ts';
import { type ElementKind, StyledElement } from '../svg/document.ts';
import { parsePlacement, parseViewBox } from '../svg/parse-values.ts';

export const container: ElementKind = {
  attributes: ['width', 'height', 'href'],
  draw(styled) {
    const children = styled.document.drawChildren(styled);
    return children.length > 0 ? group(children) : undefined;
  },
};

export const viewBoxOf = (styled: StyledElement): Box | undefined =>
  styled.cached('view box', () => styled.read('viewBox', parseViewBox, 'give four numbers, such as 0 0 63.5 88.9'));

export const aspectPlacementOf = (styled: StyledElement): Placement =>
  styled.read('preserveAspectRatio', parsePlacement, 'write it as in xMidYMid slice') ?? CENTRED;

/** Draws an `<svg>` or a `<symbol>` into a box. */
function drawViewport(styled: StyledElement, box: Box): SceneNode | undefined {
  if (box.width === 0 || box.height === 0) return undefined;
  const viewBox = viewBoxOf(styled);
  const placement = aspectPlacementOf(styled);
  const transform = viewBox ? fitInto(viewBox, box, placement) : translation(box.x, box.y);
  styled.viewport = viewBox ?? box;
  const children = styled.document.drawChildren(styled);
  const bounds = boundsOfAll(children);
  const content = group(children, { transform });
  const spills =
    bounds &&
    !contains(box, transformBox(transform, bounds)) &&
    !/^(visible|auto)$/.test(styled.text('overflow') ?? '');
  return spills ? group([content], { clip: { path: rectangle(box) } }) : content;
}

export const viewport: ElementKind = {
  attributes: [...BOX_ATTRIBUTES, 'viewBox', 'preserveAspectRatio'],
  draw: (styled) => drawViewport(styled, styled.box(styled.viewport)),
};

export const use: ElementKind = {
  attributes: [...BOX_ATTRIBUTES, 'href'],
  isEmpty: true,
  draw(styled) {
    if (styled.own.href === undefined && styled.own['xlink:href'] === undefined)
      return styled.reportMissing('a <use> needs to know what to draw', 'add href="#id"');
    const target = styled.document.linked(styled);
    if (!target) return undefined;
    let depth = 0;
    for (let outer: StyledElement | undefined = styled; outer; outer = outer.parent) {
      if (outer.element === target || ++depth > 4 * LIMITS.depth) {
        throw new Fault(
          'over-limit',
          styled.element.place(),
          'this <use> includes itself',
          'refer to an element outside it',
        );
      }
    }
    const used = new StyledElement(target, styled.document, styled);
    if (target.name === 'symbol' || target.name === 'svg') {
      checkAttributes(used, viewport.attributes);
      const own = used.box(styled.viewport);
      return styled.document.finish(used, drawViewport(used, { ...styled.box(own), x: own.x, y: own.y }));
    }
    return styled.document.draw(used);
  },
};
