import { cardPicture } from '../../scene/card-picture.ts';
import { moved } from '../../scene/nodes.ts';
import type { ElementKind } from '../svg/document.ts';

/** A picture of one of the deck's cards. */
export const card: ElementKind = {
  attributes: ['name', 'side', 'x', 'y', 'width'],
  draw(styled) {
    const { resources, report, unitsPerMm } = styled.document;
    if (!resources.cardSide) {
      const hint = 'use a partial for what they share';
      return styled.report('unsupported-svg', undefined, 'a card cannot show another card', hint);
    }
    const side = styled.choice('side', ['face', 'back']) ?? 'face';
    const drawn = resources.cardSide(styled.text('name') ?? '', side, () => styled.element.place('name'), report);
    const width = styled.extent('width') ?? (drawn?.component.size.width ?? 0) * unitsPerMm;
    if (!drawn || width <= 0) return undefined;
    const picture = cardPicture(drawn.scene, drawn.component, width, side);
    return moved(picture, styled.length('x') ?? 0, styled.length('y') ?? 0);
  },
};
