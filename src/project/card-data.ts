import { BLACK, lightness, mix, parseColour, toHex } from '../core/colour.ts';
import type { Size } from '../core/geometry.ts';
import { BUILT_IN_FIELDS, type Card, markedAssumptions } from '../deck/deck.ts';
import { isFields, type Value } from '../deck/values.ts';

const SHOWN_ELSEWHERE = [...BUILT_IN_FIELDS, 'cost', 'colour', 'color'];

function summary(value: Value | undefined): string {
  if (Array.isArray(value)) return value.map(summary).join(value.some(isFields) ? '; ' : ', ');
  if (!isFields(value)) return String(value ?? '');
  return Object.entries(value)
    .flatMap(([name, inner]) => (inner === undefined ? [] : `${name} ${summary(inner)}`))
    .join(', ');
}

const labelOf = (name: string) => name.replace(/[-_]/g, ' ').replace(/^./u, (letter) => letter.toUpperCase());

const TINTS = ['#34496b', '#8c2f39', '#2f6b3c', '#7a5c1e', '#4b3869', '#1f6a72', '#8a4420', '#54595f'];

/** The card's own colour, dark enough for white type, else one that its category or type always gets. */
function tintOf({ fields }: Card): string {
  const own = parseColour(String(fields.colour ?? fields.color));
  if (own) return toHex(mix(own, BLACK, Math.max(0, 1 - 0.42 / lightness(own))));
  const kind = [...String(fields.category ?? fields.type ?? '')];
  return TINTS[kind.reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) % 9973, 0) % TINTS.length] ?? 'black';
}

/** The names that a card's templates see with an `@`. */
export function cardData(card: Card, { width, height }: Size): Record<string, unknown> {
  return {
    card: card.fields,
    root: card.fields,
    width,
    height,
    cost: card.fields.cost,
    get tint() {
      return tintOf(card);
    },
    get assumed() {
      return markedAssumptions(card);
    },
    get fields() {
      return Object.entries(card.fields)
        .filter(([name, value]) => !SHOWN_ELSEWHERE.includes(name) && summary(value) !== '')
        .map(([name, value]) => ({ name, label: labelOf(name), value: summary(value) }));
    },
  };
}
