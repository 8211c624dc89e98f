import type { Place } from '../../base/place.ts';
import { Fault } from '../../base/problems.ts';
import { suggestion } from '../../base/suggest.ts';
import { describeValue, type Key, valueAt } from '../../base/values.ts';
import { Phrase, type TextContext } from '../../model/card-text/resolve.ts';
import { Found, NOTHING } from './found.ts';
import type { Path } from './syntax.ts';

export type Names = Readonly<Record<string, Found>>;

export const NO_NAMES: Names = Object.create(null);

export const withNames = (names: Names, more: Names): Names => Object.assign(Object.create(null), names, more);

/** What names mean at one point of a template. */
export interface Scope {
  readonly context: Found;
  /** What `this` is in a section over a text or a number, which leaves the other names as they are. */
  readonly subject?: Found;
  /** What a partial was given. */
  readonly given: Names;
  /** From `as |item|`. */
  readonly blockParams: Names;
  /** `@index` and its like. */
  readonly loop: Names;
  /** What `../` leads to. */
  readonly outer?: Scope;
}

export interface Vocabulary {
  readonly text: TextContext;
  /** Seen at any depth, with or without `@`. */
  readonly globals: Readonly<Record<string, unknown>>;
  /** Seen only with `@`. A function stands for what it gives, which is worked out only if a template asks. */
  readonly data: Readonly<Record<string, unknown>>;
  /** The names that some partial is given somewhere, which others may therefore lack. */
  readonly optional: ReadonlySet<string>;
}

const isObject = (value: unknown): value is object =>
  typeof value === 'object' && value !== null && !(value instanceof Phrase);

const namesOf = (value: unknown, text: TextContext): string[] =>
  isObject(value) && !Array.isArray(value) ? [...text.namesOf(value)] : [];

/** The value under a key. A key that nothing of the owner's kind has is a fault; one that only this owner lacks is not. */
export function step(owner: unknown, key: Key, text: TextContext, place: () => Place): Found {
  if (owner === undefined || owner === null) return NOTHING;
  if (isObject(owner) && Object.hasOwn(owner, key)) return new Found(valueAt(owner, key), owner, key);
  if (typeof owner === 'string' && key === 'length') return new Found([...owner].length);
  if (Array.isArray(owner) && Number.isInteger(Number(key))) return NOTHING;
  const known = namesOf(owner, text);
  if (known.includes(String(key))) return NOTHING;
  if (known.length > 0)
    throw new Fault('unknown-name', place(), `there is no "${key}" here`, suggestion(String(key), known));
  const hint = Array.isArray(owner) ? 'go through the list with {{#each}}' : 'use the value by itself';
  throw new Fault('unknown-name', place(), `${describeValue(owner)} has no "${key}"`, hint);
}

export function lookUp(path: Path, innermost: Scope, vocabulary: Vocabulary, place: () => Place): Found {
  let scope: Scope | undefined = innermost;
  for (let depth = 0; depth < path.depth; depth++) scope = scope?.outer;
  if (!scope)
    throw new Fault(
      'unknown-name',
      place(),
      `${path.original} goes out further than there are blocks`,
      'take out a ../',
    );
  const name = path.parts[0];
  if (name === undefined) return scope.subject ?? scope.context;
  // `this.name` and `../name` pass over block parameters.
  if (/^(\.|this\b)/.test(path.original)) scope = { ...scope, blockParams: NO_NAMES };
  let found = path.data ? dataNamed(name, scope, vocabulary, place) : named(name, scope, vocabulary, place);
  for (let index = 1; index < path.parts.length; index++) {
    const owner = found.owner ? vocabulary.text.follow(found.owner, found.key) : undefined;
    found = step(
      isObject(owner) && !isObject(found.value) ? owner : found.value,
      path.parts[index] ?? '',
      vocabulary.text,
      place,
    );
  }
  // Unlike a field of whichever card is being drawn, a value that is named in full is expected to be there.
  if (found.value !== undefined || path.parts.length < 3 || !Object.hasOwn(vocabulary.text.globals, name)) return found;
  const hint = 'give it a value, or put {{#if}} around this';
  return new Found(
    undefined,
    undefined,
    '',
    new Fault('unknown-value', place(), `${path.original} has no value`, hint),
  );
}

const rootOf = (scope: Scope): Found => (scope.outer ? rootOf(scope.outer) : scope.context);

function dataNamed(name: string, scope: Scope, { data, globals }: Vocabulary, place: () => Place): Found {
  if (name === 'root') return rootOf(scope);
  const { loop } = scope;
  const found = Object.hasOwn(loop, name) && loop[name];
  if (found) return found;
  if (Object.hasOwn(data, name)) return new Found(typeof data[name] === 'function' ? data[name]() : data[name]);
  if (Object.hasOwn(globals, name)) return new Found(globals[name]);
  const known = [loop, data, globals].flatMap(Object.keys).map((each) => `@${each}`);
  throw new Fault('unknown-name', place(), `there is no @${name} here`, suggestion(`@${name}`, known));
}

function named(name: string, scope: Scope, vocabulary: Vocabulary, place: () => Place): Found {
  const direct = scope.blockParams[name] ?? scope.given[name];
  if (direct) return direct;
  const context = scope.context.value;
  if (isObject(context) && Object.hasOwn(context, name)) return new Found(valueAt(context, name), context, name);
  const { globals, optional, text } = vocabulary;
  if (Object.hasOwn(globals, name)) return new Found(globals[name]);
  const known = namesOf(context, text);
  if (known.includes(name)) return NOTHING;
  let way = '';
  for (let outer = scope.outer, up = '../'; outer; outer = outer.outer, up += '../') {
    const given = outer.given[name];
    if (given) return given;
    if (!way && namesOf(outer.context.value, text).includes(name)) way = up;
  }
  // A partial can be given a value that this card lacks.
  if (context === undefined) return NOTHING;
  if (way) throw new Fault('unknown-name', place(), `"${name}" is outside this block`, `write ${way}${name}`);
  if (optional.has(name)) return NOTHING;
  if (name === 'rules')
    throw new Fault('unknown-name', place(), 'this deck has no rules model', 'add "rules: rules.yaml" to cards.yaml');
  const candidates = [...known, ...[scope.given, scope.blockParams, globals].flatMap(Object.keys)];
  const message = context === vocabulary.data.card ? `no card has a field "${name}"` : `there is no "${name}" here`;
  throw new Fault(
    'unknown-name',
    place(),
    message,
    suggestion(
      name,
      candidates,
      /^[\d“‘]/.test(name)
        ? 'put straight quotes around a word that is no name'
        : /\p{Lu}/u.test(name)
          ? `a heading is written in small letters: ${name.toLowerCase()}`
          : undefined,
    ),
  );
}
