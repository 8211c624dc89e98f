import { remembering } from '../../base/cache.ts';
import { listed } from '../../base/english.ts';
import type { Markup } from './markup.ts';
import { spellsOut } from './number-words.ts';
import type { Languages, ReadPair } from './pair.ts';

interface Numeral {
  readonly typed: string;
  /** Without its marks, `1,500` is 1500 or 1.5. */
  readonly readings: readonly string[];
  readonly sign?: '+' | '-';
}

const POINT = '[.,٫．，]';
const GROUP = `[.,'’٬， \u00a0\u2009\u202f]`;
const GROUPED = String.raw`\p{Nd}{1,3}(?:${GROUP}\p{Nd}{2,3})*${GROUP}\p{Nd}{3}(?!\p{Nd})`;
const SIGN = String.raw`(?<![\p{N}\ufffc\p{sc=Latin}\p{sc=Cyrillic}%])([-−+＋－])\p{Cf}?`;
const NUMERAL = new RegExp(String.raw`(?:${SIGN})?((${GROUPED}|\p{Nd}+)(?:${POINT}(\p{Nd}+))?)`, 'gu');
const THREE_DECIMALS = new RegExp(String.raw`^(\d+)${POINT}(\d\d[1-9])$`);
/** A word with a digit between two letters, as in g00ru or R2D2. Two dice, as in 2d6 or d6s, are no name. */
const NAME = /(?<![\p{LC}\p{Nd}])(?!\p{LC}\p{Nd}+s(?!\p{LC}))\p{LC}+\p{Nd}+\p{LC}[\p{LC}\p{Nd}]*/gu;
const FORM_VALUES: Readonly<Record<string, string>> = { zero: '0', one: '1', two: '2' };

/** Unicode keeps every script's digits in a run from zero to nine. */
const inLatinDigits = (text: string) =>
  text.replace(/\p{Nd}/gu, (digit) => {
    const code = digit.codePointAt(0) ?? 0;
    let zero = code;
    while (/\p{Nd}/u.test(String.fromCodePoint(zero - 1))) zero--;
    return String((code - zero) % 10);
  });

const numeralsIn = remembering((words): readonly Numeral[] =>
  Array.from(words.replace(NAME, 'x').matchAll(NUMERAL), ([typed, mark, unsigned = '', whole = '', fraction = '0']) => {
    const readings = [String(Number(inLatinDigits(`${whole.replace(/\P{Nd}/gu, '')}.${fraction}`)))];
    const [, before, after] = THREE_DECIMALS.exec(inLatinDigits(unsigned)) ?? [];
    if (after) readings.push(String(Number(`${before}.${after}`)));
    return { typed, readings, sign: mark === undefined ? undefined : '+＋'.includes(mark) ? '+' : '-' };
  }),
);

const isSame = (a: Numeral, b: Numeral) =>
  a.readings.some((reading) => b.readings.includes(reading)) && (!a.sign || !b.sign || a.sign === b.sign);

/** Those of `some` that are left when each of `others` has taken its like. */
function unmatched(some: readonly Numeral[], others: readonly Numeral[]): Numeral[] {
  const left = [...some];
  for (const other of others) {
    const at = left.findIndex((numeral) => isSame(numeral, other));
    if (at >= 0) left.splice(at, 1);
  }
  return left;
}

/** In `one {1 card}`, the digit stands for the `#`. */
const standsForForm = ({ readings }: Numeral, { plurals }: Markup) =>
  plurals.some(({ forms }) => [...forms.keys()].some((form) => readings.includes(FORM_VALUES[form] ?? form.slice(1))));

/** The other text may have the same digits in a name, as where `Mk2b` becomes `Mk 2b`. */
const isInName = ({ typed }: Numeral, { words }: Markup) =>
  words.match(NAME)?.some((name) => name.match(/\p{Nd}+/gu)?.includes(typed));

export function checkNumbers({ original, translation, place, report }: ReadPair, languages: Languages): void {
  const [given, written] = [numeralsIn(original.words), numeralsIn(translation.words)];
  let [lost, added] = [unmatched(given, written), unmatched(written, given)];
  // One number in the place of another is a slip even if both are elsewhere in the text, or there as words.
  if (lost.length !== added.length || original.plurals.length + translation.plurals.length > 0) {
    const isUnmet = (own: Markup, other: Markup, numerals: readonly Numeral[], language: string) => (each: Numeral) =>
      !numerals.some((numeral) => isSame(numeral, each)) &&
      !standsForForm(each, own) &&
      !isInName(each, other) &&
      !spellsOut(other.words, each.readings[0] ?? '', language);
    lost = lost.filter(isUnmet(original, translation, written, languages.target));
    added = added.filter(isUnmet(translation, original, given, languages.source));
  }
  const [was, is] = [lost, added].map((some) => listed([...new Set(some.map(({ typed }) => typed))], 'and'));
  if (!was && !is) return;
  let message = `the translation has ${is} where the source text has ${was}`;
  if (!is) message = `the source text has ${was}, and the translation does not`;
  if (!was) message = `the translation has ${is}, and the source text does not`;
  const hint = 'correct the number; if it is meant, add the comment "allow: changed-number" and the reason';
  report('changed-number', place(added[0]?.typed), message, hint);
}
