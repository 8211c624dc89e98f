import { remember } from '../../base/collections.ts';
import { BLACK, type Colour, lightness, mix, rgb, toHex } from '../../base/colour.ts';
import { colourIn, facePlanOf, fieldsIn, flatText } from '../../model/face-plan.ts';
import type { Card, Game } from '../../model/game.ts';

const TINTS = ['#2f4f86', '#a02f3c', '#2f6f3e', '#94600f', '#5c3f8f', '#17707c', '#9a3a7a', '#54595f'];

const kindOf = ({ fields }: Card) => String(fields.category ?? fields.type ?? '').toLowerCase();

export const colourOf = ({ fields }: Card): Colour | undefined => colourIn(fields.colour ?? fields.color);

const tints = new WeakMap<Game, Map<string, string>>();

/** A kind's name chooses its tint, or the next that is free, so that moving or adding cards recolours few or none. */
function tintsOf(kinds: readonly string[]): Map<string, string> {
  const taken = new Set<number>();
  const pick = (kind: string) => {
    if (taken.size === TINTS.length) taken.clear();
    let index = [...kind].reduce((hash, letter) => (31 * hash + letter.charCodeAt(0)) % 65_521, 0) % TINTS.length;
    while (taken.has(index)) index = (index + 1) % TINTS.length;
    taken.add(index);
    return TINTS[index] ?? 'black';
  };
  return new Map([...new Set(kinds)].map((kind) => [kind, pick(kind)]));
}

/** Dark enough for white type. */
const darkened = (colour: Colour) => toHex(mix(colour, BLACK, Math.max(0, 1 - 0.42 / lightness(colour))));

/** The card's own colour. Otherwise that of its category or type. */
export function tintOf(card: Card, game: Game): string {
  const own = colourOf(card);
  if (own) return darkened(own);
  if ((card.fields.colour ?? card.fields.color) !== undefined) return TINTS.at(-1) ?? 'black';
  return remember(tints, game, () => tintsOf(game.cards.map(kindOf))).get(kindOf(card)) ?? 'black';
}

function suitColourOf(suit: string): Colour | undefined {
  if (/^([♥♦♡♢]|hearts?$|diamonds?$)/i.test(suit)) return rgb(190, 30, 45);
  return /^([♠♣♤♧]|spades?$|clubs?$)/i.test(suit) ? rgb(31, 28, 36) : undefined;
}

const painters = new WeakMap<Game, (card: Card) => string>();

/** The built-in face also knows a colour under another heading, and tells factions apart in a deck of one type. */
export const faceTintOf = (card: Card, game: Game): string => remember(painters, game, () => painterOf(game))(card);

function painterOf(game: Game): (card: Card) => string {
  const plan = facePlanOf(game);
  const [colour] = fieldsIn(plan, 'colour');
  if (colour !== undefined)
    return (card) => {
      const own = colourIn(card.fields[colour]);
      return own ? darkened(own) : tintOf(card, game);
    };
  const marks = fieldsIn(plan, 'index');
  const markOf = ({ fields }: Card) =>
    marks.map((name) => suitColourOf(flatText(fields[name])) ?? colourIn(fields[name])).find(Boolean);
  if (game.cards.filter(markOf).length > game.cards.length / 2) return (card) => darkened(markOf(card) ?? BLACK);
  const valuesOf = (field: string) => game.cards.map(({ fields }) => flatText(fields[field]).toLowerCase());
  const dividesDeck = (field: string) => {
    const values = valuesOf(field);
    const kinds = new Set(values).size;
    return kinds > 1 && kinds <= Math.min(2 * TINTS.length, values.length / 2) && !values.includes('');
  };
  const fields = ['colour', 'color', 'category', 'type', ...fieldsIn(plan, 'kind'), ...fieldsIn(plan, 'detail')];
  const field = fields.find(
    (each) =>
      plan.has(each) && (dividesDeck(each) || (/^(category|type)$/.test(each) && new Set(valuesOf(each)).size > 1)),
  );
  if (field === undefined) return (card) => tintOf(card, game);
  const known = tintsOf(valuesOf(field));
  return (card) => known.get(flatText(card.fields[field]).toLowerCase()) ?? 'black';
}
