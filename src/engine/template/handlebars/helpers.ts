import { colourText, mix, parseColour } from '../../base/colour.ts';
import { signed } from '../../base/language.ts';
import { rounded } from '../../base/length.ts';
import { LIMITS } from '../../base/limits.ts';
import { Fault } from '../../base/problems.ts';
import { closest } from '../../base/suggest.ts';
import { sum } from '../../base/sum.ts';
import { asList, describeValue, isScalar, numberFrom, valueAt } from '../../base/values.ts';
import { Phrase } from '../../model/card-text/resolve.ts';
import { DICE_HELPERS } from './dice-helpers.ts';
import { Found, holds, isEmpty, NOTHING } from './found.ts';
import type { Helper, HelperCall } from './helper-call.ts';
import { step } from './scope.ts';

const LONGEST_RANGE = 10_000;

const same = (one: unknown, other: unknown) =>
  isScalar(one) && isScalar(other) ? String(one) === String(other) : one === other;

const includes = (list: unknown, wanted: unknown) => asList(list).some((item) => same(item, wanted));

/** What carries a word on. Scripts that put no spaces between their words have no such letters. */
const IN_WORD = String.raw`(?![\p{sc=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Thai}])[\p{L}\p{M}\p{N}_]`;
const WORD_PART = new RegExp(`(?:${IN_WORD})+(?:-(?:${IN_WORD})+)*|.`, 'gsu');

/** As whole words, so that "Quick, Hidden" has "Quick", but "warlord" has no "war" and "10" no "1". */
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
  path.split('.').reduce((owner, key) => step(owner, key, call.reading.text, call.place).value, item);

function lookup(call: HelperCall): Found {
  call.found(1);
  return call.given.reduce((found, key) => {
    if (found.absence) return found;
    if (isEmpty(key.value)) return NOTHING;
    const used = call.use(key);
    const next = () => step(found.value, used.text(), call.reading.text, () => used.place());
    try {
      return next();
    } catch (error) {
      // A key from the data may be missing on purpose, under `default` or `#if`, so that is a fault only once it is used.
      if (key.owner && error instanceof Fault) return new Found(undefined, undefined, '', error);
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

function concat(call: HelperCall): Found {
  if (call.given.some(({ value }) => value instanceof Phrase)) {
    const parts = Object.fromEntries(call.given.map((found, index) => [`part${index}`, call.use(found).phrase()]));
    return new Found(
      new Phrase(
        Object.keys(parts)
          .map((name) => `{${name}}`)
          .join(''),
        parts,
        call.place,
      ),
    );
  }
  const text = call.given.map((_, index) => call.text(index)).join('');
  if (text.length > LIMITS.textLength) call.refuse('the joined text is too long', 'join less');
  const fromData = call.given.find(({ owner }) => owner);
  return new Found(text, fromData?.owner, fromData?.key);
}

function colourAt(call: HelperCall, index: number) {
  const colour = parseColour(call.text(index));
  if (colour) return colour;
  const hint = 'write a name such as red, or "#b3261e" in quotes';
  throw new Fault('bad-argument', call.use(call.found(index)).place(), `"${call.text(index)}" is not a colour`, hint);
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
    // To find nothing is no fault, unless a typed word is nearly one that is there.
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
  const keyOf = (item: unknown) => (call.count > 1 ? fieldOf(item, call.text(1), call) : item);
  const textOf = (key: unknown) => call.use(new Found(key)).text();
  const { compare } = new Intl.Collator(call.reading.text.language, { numeric: true });
  return call.list(0).toSorted((one, other) => {
    const [a, b] = [keyOf(one), keyOf(other)];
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
  round: (call) => rounded(call.number(0), call.count > 1 ? Math.min(20, Math.max(0, call.number(1))) : 0),
  eq: (call) => same(call.value(0), call.value(1)),
  ne: (call) => !same(call.value(0), call.value(1)),
  lt: comparison((a, b) => a < b),
  lte: comparison((a, b) => a <= b),
  gt: comparison((a, b) => a > b),
  gte: comparison((a, b) => a >= b),
  and: (call) => call.given.every(({ value }) => holds(value)),
  or: (call) => call.given.some(({ value }) => holds(value)),
  not: (call) => !holds(call.value(0)),
  includes: (call) =>
    typeof call.value(0) === 'string' || call.value(0) instanceof Phrase
      ? !isEmpty(call.value(1)) && hasWords(call.text(0), call.text(1))
      : includes(call.value(0), call.value(1)),
  default: (call) => call.given.find(({ value }) => !isEmpty(value)) ?? NOTHING,
  lookup,
  list: (call) => call.given.map(({ value }) => value),
  range,
  length: (call) => (typeof call.value(0) === 'string' ? [...call.text(0)] : call.list(0)).length,
  concat,
  signed: (call) => signed(call.number(0), call.reading.text.numbers),
  mix: (call) => colourText(mix(colourAt(call, 0), colourAt(call, 1), shareAt(call, 2))),
  where,
  sort,
  sum: (call) => total(call, (item) => (call.count > 1 ? fieldOf(item, call.text(1), call) : item)),
  copies: (call) => total(call, (card) => valueAt(card, 'count')),
  ...DICE_HELPERS,
};

/** Gives the words for a template's own text in the language that is being printed. */
export type Translate = (text: string) => Pick<Phrase, 'text' | 'place'> | undefined;

export function translateHelper(translate: Translate): Helper {
  return (call) => {
    const values = Object.entries(call.hash).map(([name, found]) => [
      name,
      typeof found.value === 'string' || isEmpty(found.value) ? call.use(found).phrase() : found.value,
    ]);
    const { text, place } = translate(call.text(0)) ?? { text: call.text(0), place: call.place };
    return new Phrase(text, Object.fromEntries(values), place);
  };
}
