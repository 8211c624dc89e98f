import { BLACK, type Colour, lightness, mix, toHex } from '../../base/colour.ts';
import { asCardText } from '../../model/card-text/parse.ts';
import { plainText } from '../../model/card-text/resolve.ts';
import { A4 } from '../../model/sizes.ts';
import { WORDS } from '../../model/translation/words.ts';
import type { Edition } from '../../template/edition.ts';
import { piecesAt } from '../deck-words.ts';
import type { Pile } from '../piles.ts';
import { themeOf } from '../rulebook/theme.ts';
import { copiesIn, spreadOf } from '../selection.ts';

/** More rows than this would be too small to read. */
const MOST_ROWS = 10;
/** The lightest ground on which white type is clear. */
const LIGHTEST = 0.36;

/** Such as "Box 1 of 2 · 60 cards". */
export function labelOf(edition: Edition, piles: readonly Pile[], box: number, boxes: number): string {
  const count = edition.say(WORDS.count, { count: copiesIn(piles.flatMap(({ cards }) => cards)) });
  return boxes > 1 ? `${edition.say(WORDS.box, { box, boxes })} · ${count}` : count;
}

/** The names that a box's templates see with an `@`. */
export function panelData(
  edition: Edition,
  piles: readonly Pile[],
  box: number,
  boxes: number,
  colour: Colour,
): object {
  const { game } = edition;
  const cards = piles.flatMap((pile) => pile.cards);
  const isListed = piles.length <= MOST_ROWS && piles.some(({ category }) => category !== '');
  const ends = new Set([cards[0], cards.at(-1)].flatMap((each) => each?.card ?? []));
  const holds = isListed
    ? piles.map(({ name }) => name).join(' · ')
    : Array.from(ends, ({ fields }) => plainText(piecesAt(edition, fields, 'name'))).join(' – ');
  const largest = piles.toSorted((one, other) => copiesIn(other.cards) - copiesIn(one.cards))[0];
  return {
    title: game.title,
    font: themeOf(edition, A4).headingFonts.join(),
    colour: toHex(mix(colour, BLACK, Math.max(0, 1 - LIGHTEST / lightness(colour)))),
    box,
    boxes,
    copies: copiesIn(cards),
    // A template reads a value as card text, and these words have been read once already.
    label: asCardText(labelOf(edition, piles, box, boxes)),
    holds: boxes > 1 ? asCardText(holds) : '',
    contents: (isListed ? piles : []).map(({ category, name, cards: own }) => ({
      category,
      name: asCardText(name),
      copies: copiesIn(own),
    })),
    hand: spreadOf(cards, 3).map(({ fields }) => fields),
    typical: largest?.cards[0]?.card.fields,
  };
}
