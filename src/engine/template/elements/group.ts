import { group } from '../../scene/nodes.ts';
import type { ElementKind } from '../svg/document.ts';
import { drawChildren, drawElement } from '../svg/draw.ts';

export const container: ElementKind = {
  attributes: ['width', 'height', 'href'],
  draw(styled) {
    const children = drawChildren(styled);
    return children.length > 0 ? group(children, { origin: styled.element.origin }) : undefined;
  },
};

const NO_CHOICE = /:|^(foreignObject|title|desc|metadata)$/;

/** A `<switch>` draws the first of its children whose conditions hold. */
export const choice: ElementKind = {
  attributes: [],
  draw(styled) {
    const chosen = styled.children.find((child) => !NO_CHOICE.test(child.element.name) && child.applies());
    // Art has a <switch> left only where it had nothing to fall back on.
    if (
      !chosen &&
      (!styled.document.isTemplate || styled.children.some(({ element }) => element.name === 'foreignObject'))
    )
      return styled.report(
        'unsupported-svg',
        undefined,
        '<foreignObject> is not supported',
        'export that part as a PNG',
      );
    const node = chosen && drawElement(chosen);
    return node && group([node], { origin: styled.element.origin });
  },
};
