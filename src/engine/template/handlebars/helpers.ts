// How a helper reads its arguments, and the helpers that every template can call.
import { remember, sum } from '../../base/collections.ts';
import { COLOUR_HINT, type Colour, colourText, mix, parseColour, vivid } from '../../base/colour.ts';
import { clamp, rounded } from '../../base/geometry.ts';
import { signed } from '../../base/language.ts';
import { LIMITS } from '../../base/limits.ts';
import { closest } from '../../base/messages.ts';
import { Fault, type Place } from '../../base/problems.ts';
import { asList, describeValue, isFields, isScalar, numberFrom, valueAt } from '../../base/values.ts';
import { Phrase } from '../../model/card-text/runs.ts';
import { distribution, isCountable, type Odds, oddsOf, outcomesOf, parseRoll, type Roll } from '../../model/dice.ts';
import type { HelperArguments } from '../../model/games/mechanics.ts';
import { isRightToLeft, parseLocale } from '../../text/scripts.ts';
import { Interpolation, type PrintContext } from './output.ts';
import { type Bindings, isEmpty, isTruthy, LocatedValue, memberOf, missingValue, NOTHING } from './scope.ts';
import { BLOCKS, type CallNode, nameOfExpression } from './syntax.ts';

export interface Helper {
  (call: HelperCall): unknown;
  /** Whether its bare name calls it, where no value has that name. */
  readonly standsAlone?: boolean;
}

export class HelperCall implements HelperArguments {
  constructor(
    readonly name: string,
    readonly given: readonly LocatedValue[],
    readonly hash: Bindings,
    readonly place: () => Place,
    readonly context: PrintContext,
  ) {}

  get count(): number {
    return this.given.length;
  }

  get named(): Record<string, unknown> {
    return Object.fromEntries(Object.entries(this.hash).map(([name, { value }]) => [name, value]));
  }

  argument(index: number): LocatedValue {
    return (
      this.given[index] ?? this.refuse(`${this.name} needs at least ${index + 1} values`, 'add the one that is missing')
    );
  }

  interpolate(located = NOTHING): Interpolation {
    return new Interpolation(located, this.place, this.context);
  }

  value(index: number): unknown {
    return this.argument(index).value;
  }

  text(index: number): string {
    return this.interpolate(this.argument(index)).text();
  }

  number(index: number): number {
    const located = this.argument(index);
    const number = numberFrom(located.value);
    if (number !== undefined) return number;
    if (located.whyMissing) throw located.whyMissing;
    const hint =
      located.value === undefined ? 'give the card a value, or use {{#if}} or (default VALUE 0)' : 'write it in digits';
    const message = `${this.name} needs a number, not ${describeValue(located.value)}`;
    throw new Fault('bad-argument', this.interpolate(located).place(), message, hint);
  }

  numbers(): number[] {
    this.argument(0);
    return this.given.map((_, index) => this.number(index));
  }

  /** The items of a list, or the values of something like `cards`. */
  list(index: number): readonly unknown[] {
    const value = this.value(index);
    if (Array.isArray(value)) return value;
    return isEmpty(value) ? [] : isFields(value) ? Object.values(value) : [value];
  }

  refuse(message: string, hint: string): never {
    throw new Fault('bad-argument', this.place(), message, hint);
  }
}

/** Works on values as they were written, for comparing, and again on their translations, for print. */
export const inBothLanguages =
  (helper: Helper): Helper =>
  (call) => {
    const result = helper(call);
    const translations = call.given.map((each) => call.interpolate(each).translation());
    if (!(result instanceof LocatedValue) || !translations.some(Boolean)) return result;
    const given = call.given.map((each, index) => (translations[index] ? new LocatedValue(translations[index]) : each));
    const other = helper(new HelperCall(call.name, given, call.hash, call.place, call.context));
    const printed = other instanceof LocatedValue ? call.interpolate(other).phraseAsWritten() : undefined;
    return new LocatedValue(result.value, result.owner, result.key, undefined, printed);
  };

function rollOf(call: HelperCall): Roll {
  const text = call.text(0);
  const roll = parseRoll(text) ?? call.refuse(`"${text}" is not a roll of dice`, 'write it as "3d6" or "2d6+1"');
  return isCountable(roll)
    ? roll
    : call.refuse(`the ways to roll ${text} cannot be counted exactly`, 'use fewer dice, with 2 to 1000 sides');
}

const oddsThat =
  (part: keyof Odds, holds: (total: number, wanted: number) => boolean): Helper =>
  (call) => {
    const [roll, wanted] = [rollOf(call), call.number(1)];
    return oddsOf(roll, (total) => holds(total, wanted))[part];
  };

const exactly = (total: number, wanted: number) => total === wanted;
const atLeast = (total: number, wanted: number) => total >= wanted;
const atMost = (total: number, wanted: number) => total <= wanted;

/** English is written out, since the first `Intl.NumberFormat` takes 17 ms to make. */
const percentForms = new Map<string, Intl.NumberFormatPart[]>().set('en', [
  { type: 'integer', value: '0' },
  { type: 'percentSign', value: '%' },
]);

/** A possible event never prints as 0%, and an uncertain one never as 100%. */
function percent(call: HelperCall): string {
  const { language, numbers } = call.context.text;
  const share = call.number(0);
  const decimals = call.count > 1 ? clamp(Math.round(call.number(1)), 0, 10) : 0;
  const form = remember(percentForms, language, () =>
    new Intl.NumberFormat(language, { style: 'percent' }).formatToParts(0),
  );
  const parts = call.named.symbol === false ? form.filter(({ type }) => type === 'integer') : form;
  const written = (value: number) =>
    parts.map((part) => (part.type === 'integer' ? numbers.format(rounded(value, decimals)) : part.value)).join('');
  const shown = rounded(100 * Math.abs(share), decimals);
  // Isolated, so that right-to-left text cannot move the sign to where it compares this number with the next.
  const bound = (text: string) => (isRightToLeft(parseLocale(language)) ? `\u2066${text}\u2069` : text);
  if (share > 0 && shown === 0) return bound(`<${written(10 ** -decimals)}`);
  if (share > 0 && share < 1 && shown === 100) return bound(`>${written(100 - 10 ** -decimals)}`);
  return (share < 0 && shown > 0 ? '−' : '') + written(shown);
}

const LONGEST_RANGE = 10_000;

const same = (one: unknown, other: unknown) =>
  isScalar(one) && isScalar(other) ? String(one) === String(other) : one === other;

const includes = (list: unknown, wanted: unknown) => asList(list).some((item) => same(item, wanted));

/** A character that continues a word. Scripts that put no spaces between their words have none. */
const IN_WORD = String.raw`(?![\p{sc=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Thai}])[\p{L}\p{M}\p{N}_]`;
const WORD_PART = new RegExp(`(?:${IN_WORD})+(?:-(?:${IN_WORD})+)*|.`, 'gsu');

/** Matches whole words, so that "Quick, Hidden" has "Quick", but "warlord" has no "war" and "10" no "1". */
function hasWords(text: string, wanted: string): boolean {
  const parted = (words: string) => `\0${words.match(WORD_PART)?.join('\0') ?? ''}\0`;
  return parted(text).includes(parted(wanted));
}

const arithmetic =
  (combine: (left: number, right: number) => number): Helper =>
  (call) => {
    const result = call.numbers().reduce((left, right) => combine(left, right));
    return Number.isFinite(result)
      ? result
      : call.refuse(`${call.name} gives no number here`, 'check for a division by 0');
  };

/** A comparison with a value that the card lacks does not hold. */
const comparison =
  (test: (left: number, right: number) => boolean): Helper =>
  (call) =>
    !isEmpty(call.value(0)) && !isEmpty(call.value(1)) && test(call.number(0), call.number(1));

const fieldOf = (item: unknown, path: string, call: HelperCall) =>
  path.split('.').reduce((owner, key) => memberOf(owner, key, call.context.text, call.place).value, item);

/** The item's field that the helper's second value names, or else the item itself. */
const keyOf = (item: unknown, call: HelperCall) => (call.count > 1 ? fieldOf(item, call.text(1), call) : item);

function lookup(call: HelperCall): LocatedValue {
  call.argument(1);
  return call.given.reduce((located, key) => {
    if (located.whyMissing) return located;
    if (isEmpty(key.value)) return NOTHING;
    const printed = call.interpolate(key);
    try {
      return memberOf(located.value, printed.text(), call.context.text, () => printed.place());
    } catch (error) {
      // A key from the data may be missing on purpose, under `default` or `#if`, so that is a fault only once it is used.
      if (key.owner && error instanceof Fault) return missingValue(error);
      throw error;
    }
  });
}

function range(call: HelperCall): number[] {
  const [from, to, stride] = [call.number(0), call.number(1), call.count > 2 ? call.number(2) : 1];
  const length = Math.max(0, Math.floor((to - from) / stride + 1e-9) + 1);
  if (!(length <= LONGEST_RANGE))
    call.refuse(`a range can have ${LONGEST_RANGE} numbers at most`, 'check its ends and its step');
  return Array.from({ length }, (_, index) => rounded(from + index * stride, 10));
}

function concat(call: HelperCall): LocatedValue {
  if (call.given.some(({ value }) => value instanceof Phrase)) {
    const parts = Object.fromEntries(
      call.given.map((located, index) => [`part${index}`, call.interpolate(located).phraseAsWritten()]),
    );
    const placeholders = Object.keys(parts).map((name) => `{${name}}`);
    return new LocatedValue(new Phrase(placeholders.join(''), parts, call.place));
  }
  const text = call.given.map((_, index) => call.text(index)).join('');
  if (text.length > LIMITS.textLength) call.refuse('the joined text is too long', 'join less');
  const fromData = call.given.find(({ owner }) => owner);
  return new LocatedValue(text, fromData?.owner, fromData?.key);
}

function colourAt(call: HelperCall, index: number) {
  const colour = parseColour(call.text(index));
  if (colour) return colour;
  const place = call.interpolate(call.argument(index)).place();
  throw new Fault('bad-argument', place, `"${call.text(index)}" is not a colour`, COLOUR_HINT);
}

/** Writes a colour that was made of these arguments, and says so if it has lost their spot ink. */
function madeOf(call: HelperCall, indices: readonly number[], made: Colour): string {
  for (const { spot } of made.spot ? [] : indices.map((index) => colourAt(call, index))) {
    const hint = 'only a mix with white keeps a spot ink; use that, or waive this';
    if (spot)
      call.context.report('lost-plate', call.place(), `${call.name} turns "${spot.name}" into process inks`, hint);
  }
  return colourText(made);
}

function shareAt(call: HelperCall, index: number): number {
  const share = call.number(index);
  return share >= 0 && share <= 1
    ? share
    : call.refuse(`${call.name} needs a share from 0 to 1`, 'write 0.25 for a quarter');
}

function where(call: HelperCall): readonly unknown[] {
  const all = call.list(0);
  return Object.entries(call.hash).reduce((items, [path, { value, owner }]) => {
    // An empty result is no fault, unless the word in the template looks like a misspelling of one in the data.
    if (typeof value === 'string' && !owner) {
      const present = all
        .flatMap((item) => asList(fieldOf(item, path, call)))
        .filter((each) => typeof each === 'string');
      const meant = value.length < 4 || present.includes(value) ? undefined : closest(value, present);
      if (meant) call.refuse(`nothing here has the ${path} "${value}"`, `did you mean "${meant}"?`);
    }
    return items.filter((item) => includes(fieldOf(item, path, call), value));
  }, all);
}

function sort(call: HelperCall): unknown[] {
  const textOf = (key: unknown) => call.interpolate(new LocatedValue(key)).text();
  const { compare } = new Intl.Collator(call.context.text.language, { numeric: true });
  return call.list(0).toSorted((one, other) => {
    const [a, b] = [keyOf(one, call), keyOf(other, call)];
    return typeof a === 'number' && typeof b === 'number' ? a - b : compare(textOf(a), textOf(b));
  });
}

function total(call: HelperCall, pick: (item: unknown) => unknown): number {
  return sum(
    call.list(0).map((item) => {
      const value = pick(item) ?? 0;
      return (
        numberFrom(value) ??
        call.refuse(`${call.name} cannot add up ${describeValue(value)}`, 'name a field that holds numbers')
      );
    }),
  );
}

export const HELPERS: Readonly<Record<string, Helper>> = {
  add: arithmetic((a, b) => a + b),
  sub: arithmetic((a, b) => a - b),
  mul: arithmetic((a, b) => a * b),
  div: arithmetic((a, b) => a / b),
  mod: arithmetic((a, b) => ((a % b) + b) % b),
  min: arithmetic(Math.min),
  max: arithmetic(Math.max),
  abs: (call) => Math.abs(call.number(0)),
  floor: (call) => Math.floor(call.number(0)),
  ceil: (call) => Math.ceil(call.number(0)),
  round: (call) => rounded(call.number(0), call.count > 1 ? clamp(call.number(1), 0, 20) : 0),
  eq: (call) => same(call.value(0), call.value(1)),
  ne: (call) => !same(call.value(0), call.value(1)),
  lt: comparison((a, b) => a < b),
  lte: comparison((a, b) => a <= b),
  gt: comparison((a, b) => a > b),
  gte: comparison((a, b) => a >= b),
  and: (call) => call.given.every(({ value }) => isTruthy(value)),
  or: (call) => call.given.some(({ value }) => isTruthy(value)),
  not: (call) => !isTruthy(call.value(0)),
  includes: (call) =>
    typeof call.value(0) === 'string' || call.value(0) instanceof Phrase
      ? !isEmpty(call.value(1)) && hasWords(call.text(0), call.text(1))
      : includes(call.value(0), call.value(1)),
  default: (call) => call.given.find(({ value }) => !isEmpty(value)) ?? NOTHING,
  lookup,
  list: (call) => call.given.map(({ value }) => value),
  range,
  length: (call) => (typeof call.value(0) === 'string' ? [...call.text(0)] : call.list(0)).length,
  concat: inBothLanguages(concat),
  signed: (call) => signed(call.number(0), call.context.text.numbers),
  mix: (call) => madeOf(call, [0, 1], mix(colourAt(call, 0), colourAt(call, 1), shareAt(call, 2))),
  vivid: (call) => madeOf(call, [0], vivid(colourAt(call, 0), shareAt(call, 1))),
  where,
  sort,
  sum: (call) => total(call, (item) => keyOf(item, call)),
  copies: (call) => total(call, (card) => valueAt(card, 'count')),
  ways: oddsThat('ways', exactly),
  'ways-at-least': oddsThat('ways', atLeast),
  'ways-at-most': oddsThat('ways', atMost),
  outcomes: (call) => outcomesOf(rollOf(call)),
  chance: oddsThat('chance', exactly),
  'at-least': oddsThat('chance', atLeast),
  'at-most': oddsThat('chance', atMost),
  distribution: (call) => distribution(rollOf(call)),
  percent,
};

/** Gives the words for a template's own text in the language that is being printed. */
export type Translate = (text: string) => Pick<Phrase, 'text' | 'place'> | undefined;

export function translateHelper(translate: Translate): Helper {
  return (call) => {
    const values = Object.entries(call.hash).map(([name, located]) => [
      name,
      typeof located.value === 'string' || isEmpty(located.value) ? call.interpolate(located).phrase() : located.value,
    ]);
    const { text, place } = translate(call.text(0)) ?? { text: call.text(0), place: call.place };
    return new Phrase(text, Object.fromEntries(values), place);
  };
}

/** What other tools call a helper, and how the same is done here. */
const OTHER_TOOLS_HELPERS: readonly (readonly [RegExp, string])[] = [
  [/^(to)?(upper(case)?|upcase)$/, 'did you mean "upper"?'],
  [/^(to)?(lower(case)?|downcase)$/, 'did you mean "lower"?'],
  [/^(pad(start|end|left|right)|[lr]pad|zfill|zeropad)$/, 'did you mean "pad"?'],
  [/^(substr(ing)?|truncate|first|last)$/, 'write (slice VALUE FROM TO)'],
  [/^(times|repeat|for|loop)$/, 'to repeat something, write {{#each (range 1 N)}}…{{/each}}'],
  [/^foreach$/, 'write {{#each LIST}}…{{/each}}'],
  [/^(if(eq|equals?|cond)|is|equals?|compare|when|switch|case)$/, 'write {{#if (eq A B)}}…{{/if}}'],
  [/^(el(se)?if|elsif)$/, 'write {{else if …}}'],
  [/^(contains|has|in|inarray|include)$/, 'write (includes LIST VALUE)'],
  [/^join$/, 'a list prints with commas by itself; for anything else, use {{#each}} with {{#unless @last}}'],
  [/^(plus|inc(rement)?)$/, 'did you mean "add"?'],
  [/^(minus|subtract|dec(rement)?)$/, 'did you mean "sub"?'],
  [/^multiply$/, 'did you mean "mul"?'],
  [/^divide$/, 'did you mean "div"?'],
  [/^(markdown|md|raw|safe|html|nl2br)$/, 'take it out: a text box reads the markup of a value by itself'],
  [/^icon$/, 'write <icon name="…"/>'],
  [/^(img|image)$/, 'write <image href="…" width="…" height="…"/>'],
];

/** `fields` are the names that the template can see where the call stands. */
export function hintForHelper(call: CallNode, helpers: readonly string[], fields: readonly string[]): string {
  const name = nameOfExpression(call.path);
  if (BLOCKS.includes(name)) return `write {{#${name} …}}, and end it with {{/${name}}}`;
  const joined = [call.path, ...call.params].map(nameOfExpression).join('-').toLowerCase();
  if (call.params.length > 0 && fields.includes(joined))
    return `a field with a space in its heading is written with a hyphen: ${joined}`;
  if (fields.includes(name)) return `${name} is a field, which stands by itself, without brackets or other values`;
  const plain = name.toLowerCase().replace(/[-_]/g, '');
  const known = OTHER_TOOLS_HELPERS.find(([pattern]) => pattern.test(plain));
  if (known) return known[1];
  const meant = closest(name, [...(call.type === 'BlockStatement' ? BLOCKS : []), ...helpers]);
  return meant ? `did you mean "${meant}"?` : 'a deck cannot add helpers; docs/templates.md lists those that there are';
}
