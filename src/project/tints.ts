import { remember } from '../core/cache.ts';
import { BLACK, type Colour, lightness, mix, parseColour, toHex } from '../core/colour.ts';
import type { Card, Deck } from '../deck/deck.ts';

const TINTS = ['#2f4f86', '#a02f3c', '#2f6f3e', '#94600f', '#5c3f8f', '#17707c', '#9a3a7a', '#54595f'];

const kindOf = ({ fields }: Card) => String(fields.category ?? fields.type ?? '').toLowerCase();

/** As people type one into a cell: `Dark Green` and `FF0000` count too. */
export function colourOf({ fields }: Card): Colour | undefined {
  const typed = String(fields.colour ?? fields.color).replaceAll(' ', '');
  return parseColour(typed) ?? (typed.length === 6 ? parseColour(`#${typed}`) : undefined);
}

const tints = new WeakMap<Deck, Map<string, string>>();

/** A kind's name chooses its tint, or the next that is free, so that moving or adding cards recolours few or none. */
function tintsOf({ cards }: Deck): Map<string, string> {
  const taken = new Set<number>();
  const pick = (kind: string) => {
    if (taken.size === TINTS.length) taken.clear();
    let index = [...kind].reduce((hash, letter) => (31 * hash + letter.charCodeAt(0)) % 65_521, 0) % TINTS.length;
    while (taken.has(index)) index = (index + 1) % TINTS.length;
    taken.add(index);
    return TINTS[index] ?? 'black';
  };
  return new Map([...new Set(cards.map(kindOf))].map((kind) => [kind, pick(kind)]));
}

/** The card's own colour, dark enough for white type. Otherwise that of its category or type. */
export function tintOf(card: Card, deck: Deck): string {
  const own = colourOf(card);
  if (own) return toHex(mix(own, BLACK, Math.max(0, 1 - 0.42 / lightness(own))));
  if ((card.fields.colour ?? card.fields.color) !== undefined) return TINTS.at(-1) ?? 'black';
  return remember(tints, deck, () => tintsOf(deck)).get(kindOf(card)) ?? 'black';
}
