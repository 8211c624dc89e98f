// What the names in a template mean: values, scopes, and looking a path up in them.
import { remember } from '../../base/collections.ts';
import { listed, suggestion } from '../../base/messages.ts';
import { Fault, type Place } from '../../base/problems.ts';
import { describeValue, isObject, type Key, placeOf, spansOf, valueAt } from '../../base/values.ts';
import type { TextContext } from '../../model/card-text/resolve.ts';
import { Phrase } from '../../model/card-text/runs.ts';
import { isUsualName } from '../../model/read/vocabulary.ts';
import { type BlockStatement, nameOfExpression, type PathExpression, type Program, type Template } from './syntax.ts';

/** A value and where it was found, so that a fault in it is reported in the data and not in the template. */
export class LocatedValue {
  constructor(
    readonly value: unknown,
    readonly owner?: object,
    readonly key: Key = '',
    /** Thrown if the value is missing and something needs it. */
    readonly whyMissing?: Fault,
    /** What a text box shows in its place, if a helper made it of values that print in another language. */
    readonly printed?: Phrase,
  ) {}

  place(): Place | undefined {
    if (this.value instanceof Phrase) return this.value.place();
    return this.owner && spansOf(this.owner) && placeOf(this.owner, this.key);
  }
}

export const NOTHING = new LocatedValue(undefined);
export const missingValue = (why: Fault): LocatedValue => new LocatedValue(undefined, undefined, '', why);

export const isEmpty = (value: unknown): boolean =>
  value === undefined || value === null || value === '' || (Array.isArray(value) && value.length === 0);

/** Unlike in Handlebars itself, 0 is true, because a cost of 0 is a cost. A spreadsheet's FALSE is false. */
export const isTruthy = (value: unknown): boolean =>
  !isEmpty(value) && value !== false && !(typeof value === 'string' && value.toLowerCase() === 'false');

export type Bindings = Readonly<Record<string, LocatedValue>>;

export const NO_BINDINGS: Bindings = Object.create(null);

export const withBindings = (names: Bindings, more: Bindings): Bindings =>
  Object.assign(Object.create(null), names, more);

/** What names mean at one point of a template. */
export interface TemplateScope {
  readonly template: Template;
  readonly context: LocatedValue;
  /** What `this` is in a section over a text or a number, which leaves the other names as they are. */
  readonly subject?: LocatedValue;
  /** The named values that a partial was called with. */
  readonly parameters: Bindings;
  /** The names from `as |item|`. */
  readonly blockParams: Bindings;
  /** `@index`, `@key`, `@first` and `@last`. */
  readonly loop: Bindings;
  /** What `../` leads to. */
  readonly outer?: TemplateScope;
  readonly partialBlock?: Closure;
  readonly inline?: ReadonlyMap<string, Closure>;
}

export interface Closure {
  readonly program: Program | undefined;
  readonly scope: TemplateScope;
}

export interface GlobalScope {
  readonly text: TextContext;
  /** These can be read at any depth, with or without `@`. */
  readonly globals: Readonly<Record<string, unknown>>;
  /** These need an `@`. A function is called only if a template asks for its value. */
  readonly data: Readonly<Record<string, unknown>>;
  /** Every name that any call passes to a partial. A call that leaves one out is no fault. */
  readonly optional: ReadonlySet<string>;
}

const hasMembers = (value: unknown): value is object => isObject(value) && !(value instanceof Phrase);

const namesOf = (value: unknown, text: TextContext): string[] =>
  hasMembers(value) && !Array.isArray(value) ? [...text.namesOf(value)] : [];

/** The value under a key. It is a fault if no value of the owner's kind has that key, but not if only this one lacks it. */
export function memberOf(owner: unknown, key: Key, text: TextContext, place: () => Place): LocatedValue {
  if (owner === undefined || owner === null) return NOTHING;
  if (hasMembers(owner) && Object.hasOwn(owner, key)) return new LocatedValue(valueAt(owner, key), owner, key);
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
  innermost: TemplateScope,
  globalScope: GlobalScope,
  place: () => Place,
): LocatedValue {
  let scope: TemplateScope | undefined = innermost;
  for (let depth = 0; depth < path.depth; depth++) scope = scope?.outer;
  if (!scope) {
    const message = `${path.original} goes out further than there are blocks`;
    throw new Fault('unknown-name', place(), message, 'take out a ../');
  }
  const name = path.parts[0];
  if (name === undefined) return scope.subject ?? scope.context;
  // `this.name` and `../name` pass over block parameters.
  if (/^(\.|this\b)/.test(path.original)) scope = { ...scope, blockParams: NO_BINDINGS };
  let located = path.data ? lookUpData(name, scope, globalScope, place) : lookUpName(name, scope, globalScope, place);
  for (let index = 1; index < path.parts.length; index++) {
    const owner = located.owner ? globalScope.text.follow(located.owner, located.key) : undefined;
    const parent = hasMembers(owner) && !hasMembers(located.value) ? owner : located.value;
    located = memberOf(parent, path.parts[index] ?? '', globalScope.text, place);
  }
  // Unlike a field of whichever card is being drawn, a value that is named in full is expected to be there.
  if (located.value !== undefined || path.parts.length < 3 || !Object.hasOwn(globalScope.text.globals, name))
    return located;
  const hint = 'give it a value, or put {{#if}} around this';
  return missingValue(new Fault('unknown-value', place(), `${path.original} has no value`, hint));
}

const rootOf = (scope: TemplateScope): LocatedValue => (scope.outer ? rootOf(scope.outer) : scope.context);

function lookUpData(name: string, scope: TemplateScope, { data, globals }: GlobalScope, place: () => Place) {
  if (name === 'root') return rootOf(scope);
  const { loop } = scope;
  const located = Object.hasOwn(loop, name) && loop[name];
  if (located) return located;
  if (Object.hasOwn(data, name)) return new LocatedValue(typeof data[name] === 'function' ? data[name]() : data[name]);
  if (Object.hasOwn(globals, name)) return new LocatedValue(globals[name]);
  const known = [loop, data, globals].flatMap(Object.keys).map((each) => `@${each}`);
  throw new Fault('unknown-name', place(), `there is no @${name} here`, suggestion(`@${name}`, known));
}

function lookUpName(name: string, scope: TemplateScope, globalScope: GlobalScope, place: () => Place): LocatedValue {
  const direct = scope.blockParams[name] ?? scope.parameters[name];
  if (direct) return direct;
  const context = scope.context.value;
  if (hasMembers(context) && Object.hasOwn(context, name))
    return new LocatedValue(valueAt(context, name), context, name);
  const { globals, optional, text } = globalScope;
  if (Object.hasOwn(globals, name)) return new LocatedValue(globals[name]);
  const known = namesOf(context, text);
  if (known.includes(name)) return NOTHING;
  let prefix = '';
  for (let outer = scope.outer, up = '../'; outer; outer = outer.outer, up += '../') {
    const parameter = outer.parameters[name];
    if (parameter) return parameter;
    if (!prefix && namesOf(outer.context.value, text).includes(name)) prefix = up;
  }
  // A partial can be given a value that this card lacks.
  if (context === undefined) return NOTHING;
  if (prefix) throw new Fault('unknown-name', place(), `"${name}" is outside this block`, `write ${prefix}${name}`);
  if (optional.has(name)) return NOTHING;
  // This name came late, so any field or parameter that has it comes first.
  if (name === 'components') return lookUpData(name, scope, globalScope, place);
  if (name === 'rules')
    throw new Fault('unknown-name', place(), 'this deck has no rules model', 'add "rules: rules.yaml" to cards.yaml');
  const candidates = [...known, ...[scope.parameters, scope.blockParams, globals].flatMap(Object.keys)];
  const isCard = context === globalScope.data.card;
  const message = isCard ? `no card has a field "${name}"` : `there is no "${name}" here`;
  const otherwise = /^[\d“‘]/.test(name)
    ? 'put straight quotes around a word that is no name'
    : /\p{Lu}/u.test(name)
      ? `a heading is written in small letters: ${name.toLowerCase()}`
      : isCard
        ? `add it to a card, or use ${listed([...known.filter((each) => !isUsualName(each)), ...known.filter(isUsualName)])}`
        : undefined;
  throw new Fault('unknown-name', place(), message, suggestion(name, candidates, otherwise));
}

export const outermostScope = (template: Template, context: object): TemplateScope => ({
  template,
  context: new LocatedValue(context),
  parameters: NO_BINDINGS,
  blockParams: NO_BINDINGS,
  loop: NO_BINDINGS,
  outer: undefined,
  partialBlock: undefined,
  inline: undefined,
});

/** The scope inside a block whose context is the first of `values`. */
export function blockScope(
  scope: TemplateScope,
  program: Program | undefined,
  values: readonly [LocatedValue, ...LocatedValue[]],
  loop: Bindings,
): TemplateScope {
  const params = program?.blockParams?.map((name, index) => [name, values[index] ?? NOTHING]);
  const blockParams = params ? withBindings(scope.blockParams, Object.fromEntries(params)) : scope.blockParams;
  const { template, partialBlock, inline } = scope;
  const [context] = values;
  return { template, context, parameters: NO_BINDINGS, blockParams, loop, outer: scope, partialBlock, inline };
}

export const inlineName = ({ path, params: [name] }: BlockStatement) =>
  nameOfExpression(path) === 'inline' && name ? nameOfExpression(name) : undefined;

/** An inline partial is visible in the whole of the block that defines it, even above its definition. */
export function withInlinePartials(program: Program | undefined, outer: TemplateScope): TemplateScope {
  let scope = outer;
  for (const statement of program?.body ?? []) {
    if (statement.type !== 'DecoratorBlock' || !statement.program) continue;
    const name = inlineName(statement);
    if (name) scope = { ...scope, inline: new Map(scope.inline).set(name, { program: statement.program, scope }) };
  }
  return scope;
}

const listNames = new WeakMap<object, ReadonlySet<string>>();

function namesOfLists(data: object): Set<string> {
  const names = new Set<string>();
  const owners = new Set([data]);
  for (const owner of owners) {
    for (const [name, value] of Object.entries(owner)) {
      if (Array.isArray(value)) names.add(name);
      if (isObject(value)) owners.add(value);
    }
  }
  return names;
}

/** Whether a single value is a list of one, as `tags: fire` is where another card has `tags: [fire, ice]`. */
export const isListElsewhere = ({ owner, key }: LocatedValue, { globals, pieces }: TextContext): boolean =>
  owner !== undefined && remember(listNames, globals, () => namesOfLists([globals, pieces])).has(String(key));
