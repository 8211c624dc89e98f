import { remember } from '../../base/collections.ts';
import { suggestion } from '../../base/messages.ts';
import type { Place } from '../../base/place.ts';
import { Fault } from '../../base/problems.ts';
import { describeValue, type Key, placeOf, spansOf, valueAt } from '../../base/values.ts';
import { Phrase, type TextContext } from '../../model/card-text/resolve.ts';
import { type BlockStatement, nameOfExpression, type PathExpression, type Program, type Template } from './syntax.ts';

/** A value and where it was found, so that a fault in it is reported in the data and not in the template. */
export class LocatedValue {
  constructor(
    readonly value: unknown,
    readonly owner?: object,
    readonly key: Key = '',
    /** Why there is no value, should a use of it need one. */
    readonly absence?: Fault,
  ) {}

  place(): Place | undefined {
    if (this.value instanceof Phrase) return this.value.place();
    return this.owner && spansOf(this.owner) && placeOf(this.owner, this.key);
  }
}

export const NOTHING = new LocatedValue(undefined);

export const isEmpty = (value: unknown): boolean =>
  value === undefined || value === null || value === '' || (Array.isArray(value) && value.length === 0);

/** Unlike in Handlebars itself, 0 holds: a cost of 0 is a cost. A spreadsheet's FALSE does not. */
export const isTruthy = (value: unknown): boolean =>
  !isEmpty(value) && value !== false && !(typeof value === 'string' && value.toLowerCase() === 'false');

export type Bindings = Readonly<Record<string, LocatedValue>>;

export const NO_BINDINGS: Bindings = Object.create(null);

export const withBindings = (names: Bindings, more: Bindings): Bindings =>
  Object.assign(Object.create(null), names, more);

/** What names mean at one point of a template. */
interface Scope {
  readonly context: LocatedValue;
  /** What `this` is in a section over a text or a number, which leaves the other names as they are. */
  readonly subject?: LocatedValue;
  /** What a partial was given. */
  readonly given: Bindings;
  /** From `as |item|`. */
  readonly blockParams: Bindings;
  /** `@index` and its like. */
  readonly loop: Bindings;
  /** What `../` leads to. */
  readonly outer?: Scope;
}

export interface GlobalScope {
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
export function memberOf(owner: unknown, key: Key, text: TextContext, place: () => Place): LocatedValue {
  if (owner === undefined || owner === null) return NOTHING;
  if (isObject(owner) && Object.hasOwn(owner, key)) return new LocatedValue(valueAt(owner, key), owner, key);
  if (typeof owner === 'string' && key === 'length') return new LocatedValue([...owner].length);
  if (Array.isArray(owner) && Number.isInteger(Number(key))) return NOTHING;
  const known = namesOf(owner, text);
  if (known.includes(String(key))) return NOTHING;
  if (known.length > 0)
    throw new Fault('unknown-name', place(), `there is no "${key}" here`, suggestion(String(key), known));
  const hint = Array.isArray(owner) ? 'go through the list with {{#each}}' : 'use the value by itself';
  throw new Fault('unknown-name', place(), `${describeValue(owner)} has no "${key}"`, hint);
}

export function lookUp(
  path: PathExpression,
  innermost: Scope,
  vocabulary: GlobalScope,
  place: () => Place,
): LocatedValue {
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
  if (/^(\.|this\b)/.test(path.original)) scope = { ...scope, blockParams: NO_BINDINGS };
  let found = path.data ? dataNamed(name, scope, vocabulary, place) : named(name, scope, vocabulary, place);
  for (let index = 1; index < path.parts.length; index++) {
    const owner = found.owner ? vocabulary.text.follow(found.owner, found.key) : undefined;
    found = memberOf(
      isObject(owner) && !isObject(found.value) ? owner : found.value,
      path.parts[index] ?? '',
      vocabulary.text,
      place,
    );
  }
  // Unlike a field of whichever card is being drawn, a value that is named in full is expected to be there.
  if (found.value !== undefined || path.parts.length < 3 || !Object.hasOwn(vocabulary.text.globals, name)) return found;
  const hint = 'give it a value, or put {{#if}} around this';
  return new LocatedValue(
    undefined,
    undefined,
    '',
    new Fault('unknown-value', place(), `${path.original} has no value`, hint),
  );
}

const rootOf = (scope: Scope): LocatedValue => (scope.outer ? rootOf(scope.outer) : scope.context);

function dataNamed(name: string, scope: Scope, { data, globals }: GlobalScope, place: () => Place): LocatedValue {
  if (name === 'root') return rootOf(scope);
  const { loop } = scope;
  const found = Object.hasOwn(loop, name) && loop[name];
  if (found) return found;
  if (Object.hasOwn(data, name)) return new LocatedValue(typeof data[name] === 'function' ? data[name]() : data[name]);
  if (Object.hasOwn(globals, name)) return new LocatedValue(globals[name]);
  const known = [loop, data, globals].flatMap(Object.keys).map((each) => `@${each}`);
  throw new Fault('unknown-name', place(), `there is no @${name} here`, suggestion(`@${name}`, known));
}

function named(name: string, scope: Scope, vocabulary: GlobalScope, place: () => Place): LocatedValue {
  const direct = scope.blockParams[name] ?? scope.given[name];
  if (direct) return direct;
  const context = scope.context.value;
  if (isObject(context) && Object.hasOwn(context, name)) return new LocatedValue(valueAt(context, name), context, name);
  const { globals, optional, text } = vocabulary;
  if (Object.hasOwn(globals, name)) return new LocatedValue(globals[name]);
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

/** A scope, with the template that it is in and the partials that it can call. */
export interface Frame extends Scope {
  readonly template: Template;
  readonly partialBlock?: Closure;
  readonly inline?: ReadonlyMap<string, Closure>;
}

/** Part of a template, and the frame that goes with it. */
export interface Closure {
  readonly program: Program | undefined;
  readonly frame: Frame;
}

export const outermostFrame = (template: Template, context: object): Frame => ({
  template,
  context: new LocatedValue(context),
  given: NO_BINDINGS,
  blockParams: NO_BINDINGS,
  loop: NO_BINDINGS,
  outer: undefined,
  partialBlock: undefined,
  inline: undefined,
});

/** The frame inside a block whose context is the first of `values`. */
export function enter(
  frame: Frame,
  program: Program | undefined,
  values: readonly [LocatedValue, ...LocatedValue[]],
  loop: Bindings,
): Frame {
  const params = program?.blockParams?.map((name, index) => [name, values[index] ?? new LocatedValue(undefined)]);
  const blockParams = params ? withBindings(frame.blockParams, Object.fromEntries(params)) : frame.blockParams;
  const { template, partialBlock, inline } = frame;
  return { template, context: values[0], given: NO_BINDINGS, blockParams, loop, outer: frame, partialBlock, inline };
}

export const inlineName = ({ path, params: [name] }: BlockStatement) =>
  nameOfExpression(path) === 'inline' && name ? nameOfExpression(name) : undefined;

/** An inline partial holds for the whole of the block that defines it, even above its definition. */
export function withInlinePartials(program: Program | undefined, outer: Frame): Frame {
  let frame = outer;
  for (const statement of program?.body ?? []) {
    if (statement.type !== 'DecoratorBlock' || !statement.program) continue;
    const name = inlineName(statement);
    if (name) frame = { ...frame, inline: new Map(frame.inline).set(name, { program: statement.program, frame }) };
  }
  return frame;
}

const listNames = new WeakMap<object, ReadonlySet<string>>();

function namesOfLists(data: object): Set<string> {
  const names = new Set<string>();
  const owners = new Set([data]);
  for (const owner of owners) {
    for (const [name, value] of Object.entries(owner)) {
      if (Array.isArray(value)) names.add(name);
      if (typeof value === 'object' && value !== null) owners.add(value);
    }
  }
  return names;
}

/** Whether a single value is a list of one, as `tags: fire` is where another card has `tags: [fire, ice]`. */
export const isListElsewhere = ({ owner, key }: LocatedValue, { globals }: TextContext): boolean =>
  owner !== undefined && remember(listNames, globals, () => namesOfLists(globals)).has(String(key));
