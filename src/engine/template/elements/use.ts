import { IDENTITY, transformBox } from '../../base/geometry.ts';
import { LIMITS } from '../../base/limits.ts';
import { Fault } from '../../base/problems.ts';
import { checkAttributes } from '../svg/check-attributes.ts';
import { type ElementKind, StyledElement } from '../svg/document.ts';
import { drawElement, finishElement } from '../svg/draw.ts';
import { contextOf } from '../svg/paint.ts';
import { BOX_ATTRIBUTES } from '../svg/properties.ts';
import { boxOfShapes } from '../svg/shapes.ts';
import { drawViewport, viewport } from './svg.ts';

export const use: ElementKind = {
  attributes: [...BOX_ATTRIBUTES, 'href'],
  isEmpty: true,
  draw(styled) {
    if (styled.own[styled.linkAttribute()] === undefined)
      return styled.reportMissing('a <use> needs to know what to draw', 'add href="#id"');
    const target = styled.document.linked(styled);
    if (!target) return undefined;
    let depth = 0;
    for (let outer: StyledElement | undefined = styled; outer; outer = outer.parent) {
      if (outer.element === target)
        return styled.passOver('over-limit', undefined, 'this <use> includes itself', 'refer to an element outside it');
      if (++depth > 4 * LIMITS.depth)
        throw new Fault('over-limit', styled.element.place(), 'this <use> is nested too deeply', 'use fewer of them');
    }
    const used = new StyledElement(target, styled.document, styled);
    styled.context = contextOf(styled, () => {
      const box = boxOfShapes(used);
      return box ? transformBox(used.transform() ?? IDENTITY, box) : { x: 0, y: 0, ...styled.viewport };
    });
    if (target.name === 'symbol' || target.name === 'svg') {
      checkAttributes(used, viewport.attributes);
      const own = used.box(styled.viewport);
      return finishElement(used, drawViewport(used, { ...styled.box(own), x: own.x, y: own.y }));
    }
    return drawElement(used);
  },
};
