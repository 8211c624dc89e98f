import { remember } from '../core/cache.ts';
import { BLACK, type Colour, lightness, mix, parseColour, toHex } from '../core/colour.ts';
import type { Numbers } from '../core/language.ts';
import { isPicturePath } from '../core/picture-paths.ts';
import { BUILT_IN_FIELDS, type Card, type Deck, markedAssumptions } from '../deck/deck.ts';
import { isFields, type Value } from '../deck/values.ts';
import type { Translation } from './translate-project.ts';

const SHOWN_ELSEWHERE = [...BUILT_IN_FIELDS, 'cost'];

/** How the built-in face writes the names and numbers that it takes from the data. */
interface Wording {
  label(text: string): string;
  number(value: number): string;
}

const AS_TYPED: Wording = { label: (text) => text, number: String };

function summary(value: Value | undefined, wording = AS_TYPED): string {
  if (Array.isArray(value)) return value.map((item) => summary(item, wording)).join(value.some(isFields) ? '; ' : ', ');
  if (!isFields(value)) return typeof value === 'number' ? wording.number(value) : String(value ?? '');
  return Object.entries(value)
    .flatMap(([name, inner]) => (inner === undefined ? [] : `${wording.label(name)} ${summary(inner, wording)}`))
    .join(', ');
}

const labelOf = (name: string) => name.replace(/[-_]/g, ' ').replace(/^./u, (letter) => letter.toUpperCase());

const TINTS = ['#2f4f86', '#a02f3c', '#2f6f3e', '#94600f', '#5c3f8f', '#17707c', '#9a3a7a', '#54595f'];

const kindOf = ({ fields }: Card) => String(fields.category ?? fields.type ?? '').toLowerCase();

/** As people type one into a cell: `Dark Green` and `FF0000` count too. */
function colourOf({ fields }: Card): Colour | undefined {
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
function tintOf(card: Card, deck: Deck): string {
  const own = colourOf(card);
  if (own) return toHex(mix(own, BLACK, Math.max(0, 1 - 0.42 / lightness(own))));
  if ((card.fields.colour ?? card.fields.color) !== undefined) return TINTS.at(-1) ?? 'black';
  return remember(tints, deck, () => tintsOf(deck)).get(kindOf(card)) ?? 'black';
}

/** What fits on a badge, and how many badges fit on a card. */
const SHORT = { label: 14, value: 10, count: 6 };

function otherFields(card: Card, wording: Wording) {
  let badges = 0;
  // A colour that cannot be shown is told in words.
  const shown = colourOf(card) ? [...SHOWN_ELSEWHERE, 'colour', 'color'] : SHOWN_ELSEWHERE;
  return Object.entries(card.fields)
    .filter(([name, value]) => !shown.includes(name) && summary(value) !== '')
    .map(([name, value]) => ({ name, label: wording.label(labelOf(name)), value: summary(value, wording) }))
    .map((field) => ({
      ...field,
      short: field.label.length <= SHORT.label && field.value.length <= SHORT.value && ++badges <= SHORT.count,
    }));
}

/** A paragraph leaves about half of its last line empty. */
const PARAGRAPH_LETTERS = 25;
const WIDE_LETTER = /[\p{sc=Han}\p{sc=Hangul}\u3000-\u30ff]/gu;

function lettersOf(card: Card, wording: Wording): number {
  const notes = otherFields(card, wording).flatMap(({ label, value, short }) => (short ? [] : `${label}: ${value}`));
  return [summary(card.fields.text), summary(card.fields.flavor), ...notes]
    .filter((text) => text !== '')
    .flatMap((text) => text.split(/\n|\\n|<br\s*\/?>/))
    .reduce((sum, paragraph) => sum + paragraph.replace(WIDE_LETTER, '..').length + PARAGRAPH_LETTERS, 0);
}

const kindsOf = ({ fields }: Card) =>
  [...new Set([fields.type, fields.category].map((kind) => summary(kind)))].filter(Boolean);

/** The words that the built-in face takes from a deck's headings, types and categories. */
export function builtInLabels({ cards }: Deck): Set<string> {
  const labels = new Set<string>();
  const label = (text: string) => {
    labels.add(text);
    return text;
  };
  for (const card of cards) {
    for (const kind of kindsOf(card)) label(kind);
    otherFields(card, { ...AS_TYPED, label });
  }
  return labels;
}

/** The names that a card's templates see with an `@`. */
export function cardData(card: Card, deck: Deck, numbers: Numbers, translation?: Translation): Record<string, unknown> {
  const worded = (label: string) => translation?.label(label)?.text ?? label;
  const wording = { label: worded, number: numbers.format };
  return {
    card: card.fields,
    root: card.fields,
    width: deck.size.width,
    height: deck.size.height,
    cost: card.fields.cost,
    picture: isPicturePath(card.fields.art) && !/\.svg\s*$/i.test(card.fields.art),
    get tint() {
      return tintOf(card, deck);
    },
    get assumed() {
      return markedAssumptions(card);
    },
    get fields() {
      return otherFields(card, wording);
    },
    get kind() {
      return kindsOf(card).map(worded).join(' · ');
    },
    get letters() {
      return lettersOf(card, wording) || undefined;
    },
  };
}
