import { remembering } from '../../base/collections.ts';
import { isFields, isScalar, type Key, placeOf, type Value, valueAt } from '../../base/values.ts';
import type { TextContext } from '../../model/card-text/resolve.ts';
import { Phrase } from '../../model/card-text/runs.ts';
import { colourIn, type FaceSlot, facePlanOf, labelOfHeading, WIDEST } from '../../model/face-plan.ts';
import type { Card, Game } from '../../model/game.ts';
import { looksLikeSentence, widthInLetters } from '../../model/read/columns.ts';
import type { Translation } from '../project.ts';

/** How the built-in face writes the names and numbers that it takes from the data. */
export interface Wording {
  label(text: string): string;
  number(value: number): string;
  /** The name of the term or card that the value under a key stands for, if it stands for one. */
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
    return isFields(named) && isScalar(named.name) ? String(named.name) : undefined;
  };
  return { label: (label) => translation?.label(label)?.text ?? label, number: text.numbers.format, nameAt };
}

/** A value of one card, in words, with its place on the built-in face. */
export interface FaceValue {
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

/** `line` is the letters that a line of the face holds. */
export function faceValuesOf(card: Card, game: Game, wording: Wording, line: number): FaceValue[] {
  const { fields } = card;
  const entry = (slot: FaceSlot, label: string, text: string, field: string): FaceValue[] => {
    const value = new Phrase(text, fields, (snippet) => placeOf(fields, field, snippet), true);
    const width = /\n|[\\%]n|<br|<p|<li/i.test(text) ? Infinity : shownWidth(text);
    return text.trim() === '' ? [] : [{ slot: slotThatFits(slot, width, line), label, value, width }];
  };
  return [...facePlanOf(game)].flatMap(([field, { slot, label: typed }]): FaceValue[] => {
    const value = fields[field];
    const isLabelled = ['badge', 'detail', 'paragraph', 'cost', 'colour'].includes(slot);
    if (value === undefined || (isLabelled && value === false) || (slot === 'colour' && colourIn(value))) return [];
    if (isLabelled && typeof value === 'string' && NOTHING.test(value)) return [];
    if (slot === 'setting' || slot === 'translation' || slot === 'bookkeeping' || slot === 'art') return [];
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
