// Makes a card for each combination of the values under an item's `each:`.

import { unique } from '../../base/collections.ts';
import { LIMITS } from '../../base/limits.ts';
import { counted, grouped, suggestion } from '../../base/messages.ts';
import { isPicturePath, pictureName } from '../../base/picture-paths.ts';
import { Fault, type Place } from '../../base/problems.ts';
import {
  describeValue,
  type Fields,
  fieldsWithSpans,
  isFields,
  isObject,
  isScalar,
  type Key,
  newFields,
  placeOf,
  placeOfKey,
  type Spans,
  spansOf,
  spansWithin,
  typedValue,
  type Value,
  withSpans,
} from '../../base/values.ts';
import { BLANK, blanksIn, combinations, fillBlanks } from '../combination.ts';
import { BUILT_IN_FIELDS } from '../game.ts';

/** One of the lists under `each:`. A choice holds the fields that one of its values gives a card. */
interface Axis {
  readonly name: string;
  readonly length: number;
  /** A range may be far too long, so its values are made only once they have been counted. */
  choices(): Fields[];
}

const textsIn = (value: Value | undefined): string[] =>
  isObject(value) ? Object.values(value).flatMap(textsIn) : typeof value === 'string' ? [value] : [];

const blanksOf = ({ each, ...others }: Fields) => textsIn(others).flatMap(blanksIn);

/** Any other `each` is a field of the game's own, such as "each: 2 coins". */
export function isGenerator(item: Fields): boolean {
  const { each } = item;
  if (!isObject(each)) return false;
  if (isFields(each) && Object.values(each).some((values) => Array.isArray(values) || rangeIn(values))) return true;
  const names = [each].flat().filter(isFields).flatMap(Object.keys);
  return blanksOf(item).some((name) => names.includes(name) && !(name in item));
}

/** Whether the cards would differ only in fields that nothing asks for. Then `each` is likelier the card's own field. */
export function isIdle(item: Fields, isWanted: (name: string) => boolean): boolean {
  const { each, ...others } = item;
  if (!isFields(each) || (others.name ?? others.text) === undefined) return false;
  const values = Object.values(each).flat();
  const names = [each, ...values.filter(isFields)].flatMap(Object.keys);
  const filled = blanksOf(item).map((blank) => blank.split('.')[0]);
  const isUsed = (name: string) => filled.includes(name) || BUILT_IN_FIELDS.includes(name) || isWanted(name);
  return !values.some(rangeIn) && !names.some(isUsed);
}

/** `room` is how many more cards the deck can have. Throws a `Fault` for a mistake. */
export function generateCards(item: Fields, room: number): Fields[] {
  const { each } = item;
  const axes = isFields(each) ? Object.keys(each).map((name) => axisOf(each, name)) : [axisOf(item, 'each')];
  const total = axes.reduce((product, { length }) => product * length, 1);
  if (total > room) {
    const made = total < 1e15 ? counted(total, 'card') : 'too many cards';
    const message = `this makes ${made}, and a deck can have ${grouped(LIMITS.cards)} in all`;
    throw new Fault('over-limit', placeOfKey(item, 'each'), message, 'use fewer values, and "count:" for copies');
  }
  const lists = axes.map(({ choices }) => choices());
  const maker = new CardMaker(item, axes, lists);
  return lists
    .reduce<Fields[][]>((made, list) => made.flatMap((chosen) => list.map((one) => [...chosen, one])), [[]])
    .map((chosen) => maker.card(chosen));
}

const RANGE =
  /^(?:(-?\d{1,15}) *\.\. *(-?\d{1,15})|([A-Z]) *\.\. *([A-Z])|([a-z]) *\.\. *([a-z]))(?: +by +([1-9]\d*))?$/;

/** `2..10`, `10..50 by 10`, `01..12` or `A..F`, rising or falling. */
function rangeIn(value: Value | undefined) {
  const [, ...parts] = (typeof value === 'string' && RANGE.exec(value)) || [];
  const [from, to, by = '1'] = parts.filter(Boolean);
  if (from === undefined || to === undefined) return undefined;
  const isLetters = /[a-z]/i.test(from);
  const [first = 0, last = 0] = [from, to].map((end) => (isLetters ? end.charCodeAt(0) : Number(end)));
  const step = Number(by) * (last < first ? -1 : 1);
  const width = [from, to].find((end) => /^0\d/.test(end))?.length ?? 0;
  const at = (index: number) => {
    const number = first + index * step;
    return isLetters ? String.fromCharCode(number) : typedValue(String(number).padStart(width, '0'));
  };
  return { length: Math.floor((last - first) / step) + 1, at };
}

function axisOf(owner: Fields, name: string): Axis {
  const written = owner[name];
  const refuse = (place: Place, value: Value | undefined) => {
    const message = `${name} needs values to make cards of, and ${value === '' ? 'this one is blank' : `has ${describeValue(value)}`}`;
    return new Fault('wrong-kind', place, message, 'write a list such as [red, blue], or a range such as 2..10');
  };
  if (!Array.isArray(written) && !rangeIn(written)) throw refuse(placeOf(owner, name), written);
  const values = Array.isArray(written) ? written : withSpans([written ?? ''], spansWithin(owner, name));
  if (values.length === 0) throw refuse(placeOf(owner, name), undefined);
  const runs = values.map((value, index) => {
    if (isFields(value)) return { length: 1, at: () => value };
    if (value === '' || !isScalar(value)) throw refuse(placeOf(values, index), value);
    if (/^-?\d+ *\.\.+ *-?\d/.test(String(value)) && !rangeIn(value))
      throw new Fault('wrong-kind', placeOf(values, index), `"${value}" is no range`, 'write 2..10, or 10..50 by 10');
    const { length, at } = rangeIn(value) ?? { length: 1, at: () => value };
    const spans = { ...spansWithin(values, index), key: () => placeOfKey(owner, name) };
    return { length, at: (step: number) => fieldsWithSpans({ [name]: at(step) }, spans) };
  });
  return {
    name,
    length: runs.reduce((sum, { length }) => sum + length, 0),
    choices: () => runs.flatMap(({ length, at }) => Array.from({ length }, (_, step) => at(step))),
  };
}

/** The field that best tells the choices of a list apart, and so stands for them in an id. */
function keyFieldOf(name: string, choices: readonly Fields[]): string {
  const fields = unique([name, ...choices.flatMap(Object.keys)]);
  const isKey = (field: string) =>
    choices.every((choice) => isScalar(choice[field])) &&
    (field === name || new Set(choices.map((choice) => choice[field])).size === choices.length);
  return fields.find(isKey) ?? fields.find((field) => choices.some((choice) => field in choice)) ?? name;
}

/** Like `slug`, but it keeps what tells values such as ♥ and ♠, or -1 and 1, apart. */
const idWords = (text: string): string[] =>
  text
    .normalize('NFC')
    .toLowerCase()
    .replace(/['’]|<\/?\w+>/g, '')
    .match(/(?:(?<![\p{L}\p{N}])[-+](?=\d))?[\p{L}\p{N}][\p{L}\p{M}\p{N}]*|\p{So}/gu) ?? [];

const LONGEST_STEM = 60;

class CardMaker {
  private readonly names = new Map<string, string>();
  private readonly keyFields: readonly string[];
  private letters = 0;

  constructor(
    private readonly item: Fields,
    axes: readonly Axis[],
    lists: readonly Fields[][],
  ) {
    this.keyFields = axes.map(({ name }, index) => keyFieldOf(name, lists[index] ?? []));
    for (const [index, { name }] of axes.entries())
      for (const choice of lists[index] ?? []) for (const field in choice) this.declare(field, name, choice);
    const { names } = this;
    for (const [field, value] of Object.entries(item)) {
      for (const blank of field === 'each' ? [] : textsIn(value).flatMap(blanksIn)) {
        const [root = '', part = root] = blank.split('.');
        const isOfList = axes.some(({ name }) => name === root) && !names.has(root) && !(root in item);
        if (!isOfList && (field !== 'id' || names.has(blank))) continue;
        const hint = names.has(part) ? `write {${part}}` : suggestion(part, names.keys());
        throw new Fault('unknown-value', placeOf(item, field, `{${blank}}`), `"each:" gives no ${blank}`, hint);
      }
    }
  }

  card(chosen: readonly Fields[]): Fields {
    const { item } = this;
    const giverOf = (key?: Key) => (key === undefined ? undefined : chosen.find((choice) => key in choice));
    const values = withSpans(Object.assign(newFields(), ...chosen) as Fields, spansFrom(giverOf, item));
    // A value wins over the item's field of the same name, unless that is written around it.
    const isWrapped = (key: Key) => textsIn(item[key]).flatMap(blanksIn).includes(String(key));
    const ownerOf = (key?: Key) => (key !== undefined && key in values && !isWrapped(key) ? values : item);
    const patterns = new Map<string, string>();
    const fields = withSpans(newFields(), spansFrom(ownerOf, item));
    for (const name of unique(Object.keys(item).flatMap((key) => (key === 'each' ? Object.keys(values) : key)))) {
      const written = ownerOf(name)[name];
      const value = this.filled(written, values, patterns);
      if (value !== undefined || written === undefined) fields[name] = value;
    }
    const { face } = ownerOf('face');
    const id = this.idOf(ownerOf('name').name ?? (isPicturePath(face) ? pictureName(face) : undefined), values);
    if (isScalar(fields.id) && ownerOf('id') === item && fields.id === item.id)
      fields.id = [fields.id, ...this.wordsOf(this.keyFields, values)].join('-');
    const inName = textsIn(ownerOf('name').name).flatMap(blanksIn);
    combinations.set(fields, { id, values, patterns, inName });
    return fields;
  }

  private declare(field: string, list: string, choice: Fields): void {
    const other = this.names.get(field) ?? list;
    this.names.set(field, list);
    if (other === list) return;
    const message = `both "${other}" and "${list}" give a card its ${field}`;
    throw new Fault('duplicate-value', placeOfKey(choice, field), message, `call this one "${list}-${field}"`);
  }

  private wordsOf(fields: readonly string[], values: Fields): string[] {
    return fields.flatMap((field) => idWords(isScalar(values[field]) ? String(values[field]) : ''));
  }

  /** The name, and then the values that it does not show. */
  private idOf(name: Value | undefined, values: Fields): string {
    const pattern = isScalar(name) ? String(name) : '';
    const shown = [...blanksIn(pattern), ...(name === values.name ? ['name'] : [])];
    // The odd parts are the names of blanks.
    const parts = pattern.split(BLANK).map((part, at) => (at % 2 ? fillBlanks(`{${part}}`, textsOf(values)) : part));
    const stem = [...parts.flatMap(idWords).join('-')].slice(0, LONGEST_STEM).join('');
    const rest = this.keyFields.filter((field) => !shown.includes(field));
    return [stem, ...this.wordsOf(rest, values)].filter(Boolean).join('-') || 'card';
  }

  private filled(value: Value | undefined, values: Fields, patterns: Map<string, string>): Value | undefined {
    if (isObject(value)) {
      const copy = Array.isArray(value) ? [] : newFields();
      for (const [key, inner] of Object.entries(value)) {
        this.spend(key.length);
        Reflect.set(copy, key, this.filled(inner, values, patterns) ?? (Array.isArray(value) ? '' : undefined));
      }
      return withSpans(copy, spansOf(value));
    }
    if (typeof value !== 'string' || !value.includes('{')) return value;
    // A blank that stands alone keeps its value's kind, as a count must.
    const [name = ''] = blanksIn(value);
    if (value === `{${name}}` && this.names.has(name) && typeof values[name] !== 'string')
      return this.filled(values[name], newFields(), patterns);
    const text = fillBlanks(value, (blank) => {
      const found = textsOf(values)(blank);
      this.spend(found?.length ?? 0);
      return found;
    });
    this.spend(value.length);
    if (text !== value) patterns.set(text.trim(), value.trim());
    return text;
  }

  private spend(letters: number): void {
    this.letters += letters;
    if (this.letters <= LIMITS.dataBytes) return;
    const message = 'these cards have more text than a file of cards may';
    throw new Fault('over-limit', placeOfKey(this.item, 'each'), message, 'use fewer values, or shorter texts');
  }
}

const textsOf = (values: Fields) => (name: string) => (isScalar(values[name]) ? String(values[name]) : undefined);

const spansFrom = (ownerOf: (key?: Key) => Fields | undefined, otherwise: Fields): Spans => ({
  value: (key, snippet) => placeOf(ownerOf(key) ?? otherwise, key, snippet),
  key: (key) => placeOfKey(ownerOf(key) ?? otherwise, key),
});
