import type { Component } from '../../model/game.ts';
import { cardPicture } from '../../scene/card-picture.ts';
import { moved } from '../../scene/nodes.ts';
import type { ElementKind, StyledElement } from '../svg/document.ts';

/** With a width and a height it fits both. With neither it is as large as life, but a board is no wider than the drawing. */
function widthOf(styled: StyledElement, { size, isNamed }: Component): number {
  const { unitsPerMm, root } = styled.document;
  const [width = Infinity, height = Infinity, scale] = [
    styled.extent('width'),
    styled.extent('height'),
    styled.number('scale'),
  ];
  const fitting = Math.min(width, (height * size.width) / size.height);
  if (scale !== undefined) return Math.min(fitting, scale * size.width * unitsPerMm);
  return fitting < Infinity ? fitting : Math.min(size.width * unitsPerMm, isNamed ? root.viewport.width : Infinity);
}

/** A picture of one of the deck's cards. */
export const card: ElementKind = {
  attributes: ['name', 'side', 'x', 'y', 'width', 'height', 'scale'],
  draw(styled) {
    const { resources, report } = styled.document;
    if (!resources.cardSide) {
      const hint = 'use a partial for what they share';
      return styled.report('unsupported-svg', undefined, 'a card cannot show another card', hint);
    }
    const side = styled.choice('side', ['face', 'back']) ?? 'face';
    const drawn = resources.cardSide(styled.text('name') ?? '', side, () => styled.element.place('name'), report);
    const width = drawn ? widthOf(styled, drawn.component) : 0;
    if (!drawn || width <= 0) return undefined;
    const picture = cardPicture(drawn.scene, drawn.component, width, side);
    const height = (width * drawn.component.size.height) / drawn.component.size.width;
    const start = (from: string, given: string, own: number) =>
      (styled.length(from) ?? 0) + ((styled.extent(given) ?? own) - own) / 2;
    return moved(picture, start('x', 'width', width), start('y', 'height', height));
  },
};
