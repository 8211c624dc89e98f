import { plainNumber } from './language.ts';
import type { Place } from './problems.ts';

type Scalar = string | number | boolean;
export type Value = Scalar | Value[] | Fields;
export interface Fields {
  [name: string]: Value | undefined;
}
export type Key = string | number;

/** Where the parts of a list or a set of fields were written. A place is worked out only when a diagnostic needs it. */
export interface Spans {
  /** The place of a key's value, narrowed to `snippet` if that is in it. With no such key, that of the whole. */
  value(key?: Key, snippet?: string): Place;
  key(key: Key): Place;
}

/** A constructor that returns its argument makes a subclass put its private fields on that object. */
class Existing {
  constructor(owner: object) {
    // biome-ignore lint/correctness/noConstructorReturn: it is the only way to give an array a private field.
    return owner;
  }
}

/**
 * A list or a set of fields holds its spans in a private field, which JSON, CEL, templates and deep equality cannot
 * see. A copy does not inherit them, so whoever copies one passes them on with `withSpans`.
 */
class Spanned extends Existing {
  #spans: Spans | undefined;

  static get(owner: object): Spans | undefined {
    return #spans in owner ? owner.#spans : undefined;
  }

  static set(owner: object, spans: Spans): void {
    (#spans in owner ? owner : new Spanned(owner)).#spans = spans;
  }
}

const NAMELESS: object = Object.create(null, { [Symbol.toPrimitive]: { value: () => '{…}' } });

/** A set of fields inherits no names, so that a field called `constructor` or `__proto__` is a field like any other. */
export const newFields = (): Fields => Object.create(NAMELESS);

export const isObject = (value: unknown): value is object => typeof value === 'object' && value !== null;

export const isFields = (value: unknown): value is Fields => isObject(value) && !Array.isArray(value);

export const isScalar = (value: unknown): value is Scalar =>
  typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean';

export const asList = <Item>(value: Item | readonly Item[] | undefined): readonly Item[] =>
  value === undefined ? [] : Array.isArray(value) ? value : [value as Item];

/** The value under a key, and never one that is inherited. */
export function valueAt(owner: unknown, key: Key): unknown {
  return isObject(owner) && Object.hasOwn(owner, key) ? Reflect.get(owner, key) : undefined;
}

export function withSpans<Owner extends object>(owner: Owner, spans: Spans | undefined): Owner {
  if (spans) Spanned.set(owner, spans);
  return owner;
}

export const fieldsWithSpans = (values: Fields, spans: Spans | undefined): Fields =>
  withSpans(Object.assign(newFields(), values), spans);

export const spansOf = Spanned.get;

const NOWHERE: Place = { file: '' };

export const placeOf = (owner: object, key?: Key, snippet?: string): Place =>
  spansOf(owner)?.value(key, snippet) ?? NOWHERE;

export const placeOfKey = (owner: object, key: Key): Place => spansOf(owner)?.key(key) ?? NOWHERE;

export const spansAllAt = (place: () => Place): Spans => ({ value: place, key: place });

/** The spans of a list or a set of fields that was written as a single value under a key. */
export function spansWithin(owner: object, key: Key): Spans {
  return { value: (_key, snippet) => placeOf(owner, key, snippet), key: () => placeOf(owner, key) };
}

/** Takes a value out. The items after it in a list keep their places. */
export function removeValue(owner: object, key: Key): void {
  if (!Array.isArray(owner)) {
    Reflect.deleteProperty(owner, key);
    return;
  }
  owner.splice(Number(key), 1);
  const before = spansOf(owner);
  const old = (index: Key) => (Number(index) >= Number(key) ? Number(index) + 1 : index);
  if (!before) return;
  withSpans(owner, {
    value: (index, snippet) => before.value(index === undefined ? index : old(index), snippet),
    key: (index) => before.key(old(index)),
  });
}

/** Text becomes a number only if that prints exactly as it was typed, so that `007`, `+1` and `1.10` stay text. */
export function typedValue(text: string): Scalar {
  const number = text.length <= 17 && /^-?\d+(\.\d+)?$/.test(text) ? Number(text) : undefined;
  if (number !== undefined && plainNumber(number) === text) return number;
  return text === 'true' ? true : text === 'false' ? false : text;
}

/** The number that a value stands for where a number is expected: `+33`, `−5`, `3.0`, `1,5` and `1 200` all are one. */
export function numberFrom(value: unknown): number | undefined {
  if (typeof value === 'number') return value;
  if (typeof value !== 'string') return undefined;
  const typed = value
    .trim()
    .replace('−', '-')
    .replace(/[＋-９]/g, (wide) => wide.normalize('NFKC'));
  const text = /^[-+]?[1-9]\d{0,2}([\u00a0\u202f' ]\d{3})+([.,]\d+)?$/.test(typed)
    ? typed.replace(/[\s']/g, '')
    : typed;
  // `1,000` is a thousand to some and one to others.
  if (!/^[-+]?(\d+([.,]\d+)?|\.\d+)$/.test(text) || /^[-+]?[1-9]\d{0,2},\d{3}$/.test(text)) return undefined;
  return Number(text.replace(',', '.'));
}

export function describeValue(value: unknown): string {
  if (typeof value === 'string') return `"${value.length > 40 ? `${value.slice(0, 39)}…` : value}"`;
  if (Array.isArray(value)) return 'a list';
  return isFields(value) ? 'a set of fields' : value === undefined ? 'nothing' : String(value);
}
