import { unique } from '../../base/collections.ts';
import { isPicturePath } from '../../base/picture-paths.ts';
import { facePlanOf, fieldsIn } from '../../model/face-plan.ts';
import { BUILT_IN_FIELDS, type Card, type Game, markedAssumptions, type Side } from '../../model/game.ts';
import { lookOf } from '../../model/looks.ts';
import { isLanguageField } from '../../model/read/language-columns.ts';
import type { Translation } from '../project.ts';
import type { Resources } from '../resources.ts';
import { backDataOf, faceDataOf, PARAGRAPH_LETTERS } from './face-data.ts';
import {
  AS_TYPED,
  cardColourOf,
  colourOf,
  faceValuesOf,
  isLeftToName,
  plainLabel,
  summary,
  summaryAt,
  tintOf,
  type Wording,
  wordingOf,
} from './face-values.ts';

const SHOWN_ELSEWHERE = [...BUILT_IN_FIELDS, 'cost'];

/** What fits on a badge, and how many badges fit on a card. */
const SHORT = { label: 14, value: 10, count: 6 };

function otherFields(card: Card, game: Game, wording: Wording) {
  let badges = 0;
  // A colour that cannot be shown as a tint is printed as a word.
  const shown = colourOf(card) ? [...SHOWN_ELSEWHERE, 'colour', 'color'] : SHOWN_ELSEWHERE;
  return Object.entries(card.fields)
    .filter(
      ([name, value]) => !shown.includes(name) && !isLanguageField(game.languageFields, name) && summary(value) !== '',
    )
    .map(([name]) => ({ name, label: wording.label(plainLabel(name)), value: summaryAt(card.fields, name, wording) }))
    .map((field) => ({
      ...field,
      short: field.label.length <= SHORT.label && field.value.length <= SHORT.value && ++badges <= SHORT.count,
    }));
}

const WIDE_LETTER = /[\p{sc=Han}\p{sc=Hangul}\u3000-\u30ff]/gu;

function lettersOf(card: Card, game: Game, wording: Wording): number {
  const notes = otherFields(card, game, wording).flatMap(({ label, value, short }) =>
    short ? [] : `${label}: ${value}`,
  );
  return [summary(card.fields.text), summary(card.fields.flavor), ...notes]
    .filter((text) => text !== '')
    .flatMap((text) => text.split(/\n|\\n|<br\s*\/?>/))
    .reduce((sum, paragraph) => sum + paragraph.replace(WIDE_LETTER, '..').length + PARAGRAPH_LETTERS, 0);
}

const LABELLED = ['badge', 'detail', 'paragraph'];

const kindsOf = ({ fields }: Card) => unique([summary(fields.type), summary(fields.category)]).filter(Boolean);

/** The words that the built-in face takes from a deck's headings, types and categories. Other faces may read some too. */
export function builtInLabels(game: Game, isBuiltIn: (card: Card) => boolean, readsFields: boolean): Set<string> {
  const labels = new Set<string>();
  const label = (text: string) => {
    labels.add(text);
    return text;
  };
  const wording = { ...AS_TYPED, label };
  for (const card of game.cards.filter((each) => readsFields || isBuiltIn(each))) {
    const placed = isBuiltIn(card) ? facePlanOf(game, card.component) : undefined;
    for (const kind of kindsOf(card)) label(kind);
    if (!placed) otherFields(card, game, wording);
    for (const [field, { slot, label: typed }] of placed ?? []) {
      const isLabelled = LABELLED.includes(slot);
      const value = summary(card.fields[field], isLabelled ? wording : AS_TYPED);
      if (value === '' || isLeftToName(card, field, game)) continue;
      if (slot === 'kind') label(value);
      else if (typed && isLabelled) label(plainLabel(field));
    }
  }
  return labels;
}

/** A subtitle that is longer than this may lose its own place, and then gets a label. */
const SHORT_LINE = 24;

/** The headings that the built-in face and back print only on some pieces, as a tile does that of its cost. */
export function occasionalLabels(card: Card, game: Game, isBuiltIn: (side: Side) => boolean): string[] {
  const isPiece = lookOf(card.component) !== 'card';
  const [hasFace, hasBack] = [isBuiltIn('face'), isPiece && isBuiltIn('back')];
  if (!hasFace && !hasBack) return [];
  const labels: string[] = [];
  const label = (text: string) => {
    labels.push(text);
    return text;
  };
  const [firstOfBack] = fieldsIn(facePlanOf(game, card.component), 'back');
  for (const { field, slot, label: typed } of faceValuesOf(card, game, AS_TYPED, SHORT_LINE)) {
    if (slot === 'back' ? !hasBack : !hasFace) continue;
    summary(card.fields[field], { ...AS_TYPED, label });
    const hasLabel = slot === 'back' ? field !== firstOfBack : slot === 'cost' ? isPiece : LABELLED.includes(slot);
    if (typed && hasLabel) label(plainLabel(field));
  }
  return labels;
}

/** Each field's label and value in the built-in face's words. The numbers of a group each keep their own label. */
function printedOf(card: Card, game: Game, wording: Wording) {
  const values = faceValuesOf(card, game, wording, Infinity);
  const printed = (field: string) => {
    const [first, ...others] = values.filter((each) => each.field === field);
    if (!first || others.length === 0) return { label: first?.label, value: first?.value };
    return {
      label: undefined,
      value: [first, ...others].map(({ label, value }) => `${label} ${value.text}`).join(', '),
    };
  };
  return Object.fromEntries([...facePlanOf(game, card.component).keys()].map((field) => [field, printed(field)]));
}

/** The names that a card's templates see with an `@`. */
export function cardData(card: Card, game: Game, resources: Resources, translation?: Translation) {
  const wording = wordingOf(resources.text, translation);
  let face: object | undefined;
  return {
    card: card.fields,
    root: card.fields,
    width: card.component.size.width,
    height: card.component.size.height,
    cost: card.fields.cost,
    picture: isPicturePath(card.fields.art) && !/\.svg\s*$/i.test(card.fields.art),
    part: 1,
    parts: 1,
    tint: () => tintOf(card, game),
    colour: () => cardColourOf(card, game),
    assumed: () => markedAssumptions(card),
    fields: () => otherFields(card, game, wording),
    kind: () => kindsOf(card).map(wording.label).join(' · '),
    letters: () => lettersOf(card, game, wording) || undefined,
    face() {
      face ??= faceDataOf(card, game, resources, translation);
      return face;
    },
    printed: () => printedOf(card, game, wording),
    reverse: () => backDataOf(card, game, wording),
  };
}
