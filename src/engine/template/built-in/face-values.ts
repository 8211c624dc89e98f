import { remember, remembering, unique } from '../../base/collections.ts';
import { BLACK, type Colour, lightness, mix, paintText, parseColour, rgb } from '../../base/colour.ts';
import { isFields, isScalar, type Key, placeOf, type Value, valueAt } from '../../base/values.ts';
import { printedAt } from '../../model/card-text/printed-values.ts';
import type { TextContext } from '../../model/card-text/resolve.ts';
import { Phrase } from '../../model/card-text/runs.ts';
import {
  cardsOfOneLook,
  colourIn,
  type FaceSlot,
  facePlanOf,
  fieldsIn,
  flatText,
  labelOfHeading,
  WIDEST,
} from '../../model/face-plan.ts';
import { type Card, type Component, type Game, repeatsFace } from '../../model/game.ts';
import { lookOf } from '../../model/looks.ts';
import { looksLikeSentence, widthInLetters } from '../../model/read/columns.ts';
import type { Translation } from '../project.ts';

/** How the built-in face writes the names and numbers that it takes from the data. */
export interface Wording {
  label(text: string): string;
  number(value: number): string;
  /** The name of the term or card that the value under a key stands for, or else the value's translation. */
  nameAt(owner: object, key: Key): string | undefined;
}

export const AS_TYPED: Wording = { label: (text) => text, number: String, nameAt: () => undefined };

export function summary(value: Value | undefined, wording = AS_TYPED): string {
  if (Array.isArray(value))
    return value.map((_, index) => summaryAt(value, index, wording)).join(value.some(isFields) ? '; ' : ', ');
  if (!isFields(value)) return typeof value === 'number' ? wording.number(value) : String(value ?? '');
  return Object.keys(value)
    .flatMap((name) => (value[name] === undefined ? [] : `${wording.label(name)} ${summaryAt(value, name, wording)}`))
    .join(', ');
}

export const summaryAt = (owner: object, key: Key, wording: Wording): string =>
  wording.nameAt(owner, key) ?? summary(valueAt(owner, key) as Value | undefined, wording);

/** A field's label as a catalogue knows it. */
export const plainLabel = remembering((name) =>
  name.replace(/[-_]/g, ' ').replace(/^./u, (letter) => letter.toUpperCase()),
);

export function wordingOf(text: TextContext, translation?: Translation): Wording {
  const nameAt = (owner: object, key: Key) => {
    const named = isScalar(valueAt(owner, key)) ? text.follow(owner, key) : undefined;
    return isFields(named) && isScalar(named.name) ? String(named.name) : printedAt(owner, key)?.text;
  };
  return { label: (label) => translation?.label(label)?.text ?? label, number: text.numbers.format, nameAt };
}

/** A value of one card, in words, with its place on the built-in face. */
export interface FaceValue {
  readonly field: string;
  readonly slot: FaceSlot;
  readonly label: string;
  readonly value: Phrase;
  /** The width of the value, in letters. */
  readonly width: number;
}

export const LONGEST_TITLE = 64;
const TICK = '✓';
/** How people fill a cell that does not apply. */
const NOTHING = /^([~–—-]|n\/a)$/i;
/** Such a group's name is left out of the labels of its numbers, as it adds nothing. */
const PLAIN_GROUP = /^(stat|at+ribut|propert|values|werte|cara[ck]t)/i;

/** The width of a text in small letters. A capital is wider, and markup takes no room. */
export const shownWidth = remembering((text) => {
  const shown = text
    .replace(/:\p{L}[\w/.-]*:|&#?\w+;/gu, 'mm')
    .replace(/<\/?(?:[bius]|em|strong|span|su[bp]|cite|[uo]l)\b[^<>]*>|\*\*/g, '');
  return Math.round(widthInLetters(shown) + 0.3 * (shown.match(/\p{Lu}/gu)?.length ?? 0));
});

/** "A of hearts" needs no "Suit hearts" under it. The only number of a token stays, as its large figure. */
export function isLeftToName({ combination, component, fields }: Card, field: string, game: Game): boolean {
  if (!combination?.inName.includes(field) || field === 'name' || fields[field] !== combination.values[field])
    return false;
  const plan = facePlanOf(game, component);
  const slot = plan.get(field)?.slot;
  if (slot === 'badge') return lookOf(component) === 'card' || fieldsIn(plan, 'badge').length > 1;
  return slot === 'detail' || slot === 'index' || slot === 'colour';
}

/** `line` is the letters that a line of the face holds. */
export function faceValuesOf(card: Card, game: Game, wording: Wording, line: number): FaceValue[] {
  const { fields } = card;
  const entry = (slot: FaceSlot, label: string, text: string, field: string): FaceValue[] => {
    const value = new Phrase(text, fields, (snippet) => placeOf(fields, field, snippet), true);
    const width = /\n|[\\%]n|<br|<p|<li/i.test(text) ? Infinity : shownWidth(text);
    return text.trim() === '' ? [] : [{ field, slot: slotThatFits(slot, width, line), label, value, width }];
  };
  return [...facePlanOf(game, card.component)].flatMap(([field, { slot, label: typed }]): FaceValue[] => {
    const value = fields[field];
    const isLabelled = ['badge', 'detail', 'paragraph', 'cost', 'colour'].includes(slot);
    if (value === undefined || (isLabelled && value === false) || (slot === 'colour' && colourIn(value))) return [];
    if (isLabelled && typeof value === 'string' && NOTHING.test(value)) return [];
    if (slot === 'back' && field === 'back' && repeatsFace(card)) return [];
    if (slot === 'setting' || slot === 'translation' || slot === 'bookkeeping' || slot === 'art') return [];
    if (isLeftToName(card, field, game)) return [];
    const translated = wording.label(plainLabel(field));
    const label = typed === '' || translated === plainLabel(field) ? typed : translated;
    // A group of numbers, such as `stats`, prints as if each had a column.
    if (isLabelled && isFields(value) && Object.values(value).every((each) => typeof each === 'number'))
      return Object.keys(value).flatMap((key) =>
        entry(
          'badge',
          labelOfHeading(`${PLAIN_GROUP.test(field) ? '' : label} ${wording.label(key)}`),
          summaryAt(value, key, wording),
          field,
        ),
      );
    const words = isLabelled && value === true ? TICK : wordsAt(fields, field, value, wording);
    const text =
      slot === 'kind' ? wording.label(words) : field === 'id' && !/\s/.test(words) ? labelOfHeading(words) : words;
    return entry(slot, label, text, field);
  });
}

/** A list of sentences has a line for each. */
function wordsAt(owner: object, field: string, value: Value, wording: Wording): string {
  // A set of switches, such as `{ fire: true, ice: false }`, is the list of those that are on.
  if (isFields(value) && Object.values(value).every((each) => typeof each === 'boolean'))
    return Object.keys(value)
      .flatMap((key) => (value[key] ? wording.label(key) : []))
      .join(', ');
  const items = Array.isArray(value) ? value.map((_, index) => summaryAt(value, index, wording)) : [];
  return items.some(looksLikeSentence) ? items.join('\n') : summaryAt(owner, field, wording);
}

/** A value that is far longer than the others of its column needs a roomier place. */
function slotThatFits(slot: FaceSlot, width: number, line: number): FaceSlot {
  if (slot === 'colour' || (slot === 'badge' && width > WIDEST.badge) || (slot === 'cost' && width > WIDEST.cost))
    return slotThatFits('detail', width, line);
  if (slot === 'detail' && width > WIDEST.detail) return 'paragraph';
  return (slot === 'kind' && width > LONGEST_TITLE) || (slot === 'subtitle' && width > line) ? 'paragraph' : slot;
}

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
  return new Map(unique(kinds).map((kind) => [kind, pick(kind)]));
}

/** Dark enough for white type. */
const darkened = (colour: Colour) => paintText(mix(colour, BLACK, Math.max(0, 1 - 0.42 / lightness(colour))));

/** The card's own colour. Otherwise that of its category or type. */
export function tintOf(card: Card, game: Game): string {
  const own = colourOf(card);
  if (own) return darkened(own);
  if ((card.fields.colour ?? card.fields.color) !== undefined) return TINTS.at(-1) ?? 'black';
  return remember(tints, game, () => tintsOf(cardsOfOneLook(game).map(kindOf))).get(kindOf(card)) ?? 'black';
}

function suitColourOf(suit: string): Colour | undefined {
  if (/^([♥♦♡♢]|hearts?$|diamonds?$)/i.test(suit)) return rgb(190, 30, 45);
  return /^([♠♣♤♧]|spades?$|clubs?$)/i.test(suit) ? rgb(31, 28, 36) : undefined;
}

const painters = new WeakMap<Game, Map<Component, (card: Card) => string>>();

/** The built-in face also knows a colour under another heading, and tells factions apart in a deck of one type. */
export function faceTintOf(card: Card, game: Game): string {
  const known = remember(painters, game, () => new Map<Component, (card: Card) => string>());
  return remember(known, card.component, () => painterOf(game, card.component))(card);
}

/** A design that is all colour would be dull in the grey that is one of the tints. */
export function cardColourOf(card: Card, game: Game): string {
  const tint = faceTintOf(card, game);
  return tint === TINTS.at(-1) ? '#a8431a' : tint;
}

/** A piece is all colour, so it keeps its own as it was given, however light that is. */
export function pieceColourOf(card: Card, game: Game): Colour | undefined {
  const [field = 'colour'] = fieldsIn(facePlanOf(game, card.component), 'colour');
  return colourIn(card.fields[field]) ?? parseColour(faceTintOf(card, game));
}

function painterOf(game: Game, component: Component): (card: Card) => string {
  const plan = facePlanOf(game, component);
  const cards = cardsOfOneLook(game).filter((card) => card.component.name === component.name);
  const isToken = ['token', 'tile'].includes(lookOf(component)) && !plan.has('category') && !plan.has('type');
  // Tokens are told apart at a glance, so without kinds each has a colour of its own, if there are enough.
  const byId = isToken && cards.length <= TINTS.length ? tintsOf(cards.map(({ id }) => id)) : undefined;
  const usual = (card: Card) => byId?.get(card.id) ?? tintOf(card, game);
  const [colour] = fieldsIn(plan, 'colour');
  if (colour !== undefined)
    return (card) => {
      const own = colourIn(card.fields[colour]);
      return own ? darkened(own) : usual(card);
    };
  const marks = fieldsIn(plan, 'index');
  const markOf = ({ fields }: Card) =>
    marks.map((name) => suitColourOf(flatText(fields[name])) ?? colourIn(fields[name])).find(Boolean);
  if (cards.filter(markOf).length > cards.length / 2) return (card) => darkened(markOf(card) ?? BLACK);
  const valuesOf = (field: string, some = cards) => some.map(({ fields }) => flatText(fields[field]).toLowerCase());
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
  if (field === undefined) return usual;
  // A faction has one colour on all the components that name it.
  const isShared = (card: Card) => card.component.name === component.name || card.fields[field] !== undefined;
  const known = tintsOf(valuesOf(field, cardsOfOneLook(game).filter(isShared)));
  return (card) => known.get(flatText(card.fields[field]).toLowerCase()) ?? 'black';
}
