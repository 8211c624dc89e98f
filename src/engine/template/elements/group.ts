import { group } from '../../scene/nodes.ts';
import type { ElementKind } from '../svg/document.ts';
import { drawChildren } from '../svg/draw.ts';

export const container: ElementKind = {
  attributes: ['width', 'height', 'href'],
  draw(styled) {
    const children = drawChildren(styled);
    return children.length > 0 ? group(children, { origin: styled.element.origin }) : undefined;
  },
};
