import { isPicturePath } from '../core/picture-paths.ts';
import { BUILT_IN_FIELDS, type Card, type Deck, markedAssumptions } from '../deck/deck.ts';
import { facePlanOf } from '../deck/face-plan.ts';
import { isLanguageField } from '../deck/language-fields.ts';
import type { Resources } from '../scene/resources.ts';
import { backDataOf, faceDataOf } from './face-data.ts';
import { AS_TYPED, plainLabel, summary, summaryAt, type Wording, wordingOf } from './field-wording.ts';
import { colourOf, tintOf } from './tints.ts';
import type { Translation } from './translate-project.ts';

const SHOWN_ELSEWHERE = [...BUILT_IN_FIELDS, 'cost'];

/** What fits on a badge, and how many badges fit on a card. */
const SHORT = { label: 14, value: 10, count: 6 };

function otherFields(card: Card, deck: Deck, wording: Wording) {
  let badges = 0;
  // A colour that cannot be shown is told in words.
  const shown = colourOf(card) ? [...SHOWN_ELSEWHERE, 'colour', 'color'] : SHOWN_ELSEWHERE;
  return Object.entries(card.fields)
    .filter(
      ([name, value]) => !shown.includes(name) && !isLanguageField(deck.languageFields, name) && summary(value) !== '',
    )
    .map(([name]) => ({ name, label: wording.label(plainLabel(name)), value: summaryAt(card.fields, name, wording) }))
    .map((field) => ({
      ...field,
      short: field.label.length <= SHORT.label && field.value.length <= SHORT.value && ++badges <= SHORT.count,
    }));
}

/** A paragraph leaves about half of its last line empty. */
const PARAGRAPH_LETTERS = 25;
const WIDE_LETTER = /[\p{sc=Han}\p{sc=Hangul}\u3000-\u30ff]/gu;

function lettersOf(card: Card, deck: Deck, wording: Wording): number {
  const notes = otherFields(card, deck, wording).flatMap(({ label, value, short }) =>
    short ? [] : `${label}: ${value}`,
  );
  return [summary(card.fields.text), summary(card.fields.flavor), ...notes]
    .filter((text) => text !== '')
    .flatMap((text) => text.split(/\n|\\n|<br\s*\/?>/))
    .reduce((sum, paragraph) => sum + paragraph.replace(WIDE_LETTER, '..').length + PARAGRAPH_LETTERS, 0);
}

const kindsOf = ({ fields }: Card) =>
  [...new Set([fields.type, fields.category].map((kind) => summary(kind)))].filter(Boolean);

/** The words that the built-in face takes from a deck's headings, types and categories. */
export function builtInLabels(deck: Deck, isBuiltIn = true): Set<string> {
  const labels = new Set<string>();
  const label = (text: string) => {
    labels.add(text);
    return text;
  };
  const wording = { ...AS_TYPED, label };
  const placed = isBuiltIn ? [...facePlanOf(deck)] : [];
  for (const card of deck.cards) {
    for (const kind of kindsOf(card)) label(kind);
    if (!isBuiltIn) otherFields(card, deck, wording);
    for (const [field, { slot, label: typed }] of placed) {
      const value = summary(card.fields[field], ['badge', 'detail', 'paragraph'].includes(slot) ? wording : AS_TYPED);
      if (value !== '' && slot === 'kind') label(value);
      else if (value !== '' && typed && ['badge', 'detail', 'paragraph'].includes(slot)) label(plainLabel(field));
    }
  }
  return labels;
}

/** The names that a card's templates see with an `@`. */
export function cardData(
  card: Card,
  deck: Deck,
  resources: Resources,
  translation?: Translation,
): Record<string, unknown> {
  const wording = wordingOf(resources.text, translation);
  let face: object | undefined;
  return {
    card: card.fields,
    root: card.fields,
    width: deck.size.width,
    height: deck.size.height,
    cost: card.fields.cost,
    picture: isPicturePath(card.fields.art) && !/\.svg\s*$/i.test(card.fields.art),
    part: 1,
    parts: 1,
    tint: () => tintOf(card, deck),
    assumed: () => markedAssumptions(card),
    fields: () => otherFields(card, deck, wording),
    kind: () => kindsOf(card).map(wording.label).join(' · '),
    letters: () => lettersOf(card, deck, wording) || undefined,
    face() {
      face ??= faceDataOf(card, deck, resources, translation);
      return face;
    },
    reverse: () => backDataOf(card, deck, wording),
  };
}
