import { isPicturePath } from '../core/picture-paths.ts';
import type { TextContext } from '../deck/card-text/resolve.ts';
import { BUILT_IN_FIELDS, type Card, type Deck, markedAssumptions } from '../deck/deck.ts';
import { isFields, isScalar, type Key, type Value, valueAt } from '../deck/values.ts';
import { colourOf, tintOf } from './tints.ts';
import type { Translation } from './translate-project.ts';

const SHOWN_ELSEWHERE = [...BUILT_IN_FIELDS, 'cost'];

/** How the built-in face writes the names and numbers that it takes from the data. */
interface Wording {
  label(text: string): string;
  number(value: number): string;
  /** The name of the term or card that the value under a key stands for, if it stands for one. */
  nameAt(owner: object, key: Key): string | undefined;
}

const AS_TYPED: Wording = { label: (text) => text, number: String, nameAt: () => undefined };

function summary(value: Value | undefined, wording = AS_TYPED): string {
  if (Array.isArray(value))
    return value.map((_, index) => summaryAt(value, index, wording)).join(value.some(isFields) ? '; ' : ', ');
  if (!isFields(value)) return typeof value === 'number' ? wording.number(value) : String(value ?? '');
  return Object.keys(value)
    .flatMap((name) => (value[name] === undefined ? [] : `${wording.label(name)} ${summaryAt(value, name, wording)}`))
    .join(', ');
}

const summaryAt = (owner: object, key: Key, wording: Wording): string =>
  wording.nameAt(owner, key) ?? summary(valueAt(owner, key) as Value | undefined, wording);

const labelOf = (name: string) => name.replace(/[-_]/g, ' ').replace(/^./u, (letter) => letter.toUpperCase());

/** What fits on a badge, and how many badges fit on a card. */
const SHORT = { label: 14, value: 10, count: 6 };

function otherFields(card: Card, wording: Wording) {
  let badges = 0;
  // A colour that cannot be shown is told in words.
  const shown = colourOf(card) ? [...SHOWN_ELSEWHERE, 'colour', 'color'] : SHOWN_ELSEWHERE;
  return Object.entries(card.fields)
    .filter(([name, value]) => !shown.includes(name) && summary(value) !== '')
    .map(([name]) => ({ name, label: wording.label(labelOf(name)), value: summaryAt(card.fields, name, wording) }))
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
export function cardData(
  card: Card,
  deck: Deck,
  text: TextContext,
  translation?: Translation,
): Record<string, unknown> {
  const worded = (label: string) => translation?.label(label)?.text ?? label;
  const nameAt = (owner: object, key: Key) => {
    const named = isScalar(valueAt(owner, key)) ? text.follow(owner, key) : undefined;
    return isFields(named) && isScalar(named.name) ? String(named.name) : undefined;
  };
  const wording = { label: worded, number: text.numbers.format, nameAt };
  return {
    card: card.fields,
    root: card.fields,
    width: deck.size.width,
    height: deck.size.height,
    cost: card.fields.cost,
    picture: isPicturePath(card.fields.art) && !/\.svg\s*$/i.test(card.fields.art),
    tint: () => tintOf(card, deck),
    assumed: () => markedAssumptions(card),
    fields: () => otherFields(card, wording),
    kind: () => kindsOf(card).map(worded).join(' · '),
    letters: () => lettersOf(card, wording) || undefined,
  };
}
