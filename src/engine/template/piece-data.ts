// What a card's templates know of the piece that is being drawn: its numbers, and its outline.
import { remember } from '../base/collections.ts';
import { boxOf, grow, type Mm, parseLength, pathData, rectangle, scaling, transformPath } from '../base/geometry.ts';
import { type Card, type Component, copiesOf, type Game, printedCards, type Side } from '../model/game.ts';
import { grownOutlineOf } from '../model/outline.ts';
import type { Helper } from './handlebars/helpers.ts';

/** A card's place among those of its component that print. */
interface Numbering {
  readonly number: number;
  readonly total: number;
  /** The serial number of its first copy. */
  readonly serial: number;
  readonly serials: number;
}

const numberings = new WeakMap<Game, ReadonlyMap<string, Numbering>>();

function numberAll({ components, cards }: Game): Map<string, Numbering> {
  const all = new Map<string, Numbering>();
  for (const component of components) {
    const own = printedCards(cards).filter((card) => card.component === component);
    const totals = { total: own.length, serials: copiesOf(own) };
    let serial = 1;
    for (const [index, { id, count }] of own.entries()) {
      all.set(id, { ...totals, number: index + 1, serial });
      serial += count;
    }
  }
  return all;
}

/** A card that never prints has no numbers. */
export const numberingOf = (card: Card, game: Game): Numbering | undefined =>
  remember(numberings, game, () => numberAll(game)).get(card.id);

const outlines = new WeakMap<Component, Map<string, string>>();

/** The outline as path data, `by` outside the edge, in a viewBox that is `width` wide. */
export function outlineData(component: Component, side: Side, by: Mm = 0, width = component.size.width): string {
  const { shape, size } = component;
  const known = remember(outlines, component, () => new Map<string, string>());
  return remember(known, `${side} ${by} ${width}`, () => {
    // A border follows the round corners, while bleed must fill the square ones that are cut first.
    const isRounded = shape.kind === 'rectangle' && by <= 0;
    const inset = Math.max(by, -Math.min(size.width, size.height) / 2);
    const path = isRounded
      ? rectangle(grow(boxOf(size), inset), Math.max(0, shape.corner + inset))
      : grownOutlineOf(component, inset, side);
    return pathData(transformPath(scaling(width / size.width), path), 4);
  });
}

/** No bleed is wider, and growing a drawn outline takes time. */
const MOST_GROWTH: Mm = 50;

export const outlineHelper: Helper = (call) => {
  const piece = call.context.piece ?? call.refuse('only a face or a back has an outline', 'show a piece with <card>');
  const by = call.count > 0 ? parseLength(call.text(0)) : 0;
  if (by === undefined || by > MOST_GROWTH)
    return call.refuse(`an outline cannot grow by "${call.text(0)}"`, 'write 3 for 3 mm of bleed, or -2 for a border');
  const { width } = call.named;
  if (width !== undefined && !(typeof width === 'number' && width > 0))
    return call.refuse('the width of an outline is a number above 0', "give the width of the template's viewBox");
  return outlineData(piece.component, piece.side, by, width);
};
