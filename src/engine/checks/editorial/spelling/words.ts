// Splits a passage into the words that a dictionary can judge.
import { OBJECT, type Passage } from '../check.ts';

export interface Word {
  /** With a plain apostrophe, and no soft hyphens. */
  readonly text: string;
  readonly passage: Passage;
  /** Its stretch of the passage's text. */
  readonly start: number;
  readonly length: number;
  /** What the dictionary may have in its place: all of a hyphenated compound, or an abbreviation with its stop. */
  readonly wholes: readonly string[];
}

/** Addresses and file names, and another program's notation that prints as typed, such as `[credit]` or `{tap}`. */
const NO_PROSE =
  /(?:\b\w+:\/\/|\bwww\.)\S+|[\w.+-]{0,64}@[\w.-]+|[\w./-]{1,200}\.(?:com|org|net|io|png|jpe?g|svg|pdf|ya?ml|md)\b\S*|\[[a-z_-]+\]|\{[^{}\s]*\}|<\/?[\w-]+>|:[\w-]+:/g;
const PART = String.raw`[\p{L}\p{M}\p{N}_](?:[\p{L}\p{M}\p{N}_\p{Cf}]|['’ʼ·](?=\p{L}))*`;
const COMPOUND = new RegExp(`${PART}(?:[-‐‑]${PART})*`, 'gu');
const PARTS = new RegExp(PART, 'gu');
const ROMAN = /^(?=..)M*(C[MD]|D?C{0,3})(X[CL]|L?X{0,3})(I[XV]|V?I{0,3})$/;
/** Such as `2d6`, `3rd`, `x2`, `HP`, `ATK`, `VPs` and `Lv`. */
const SIGN = /[\p{N}_]|^.$|^\p{Lu}(?:\p{Lu}{1,2}s?|\p{Ll})$/u;
/** An ending can follow an icon or a value, or stand in brackets, as in `enemy(ies)`. */
const BEFORE_ENDING = new RegExp(String.raw`(?:${OBJECT}['’-]?|[\]}]|\p{L}[(/])$`, 'u');
const LONGEST_ENDING = 3;
const LONGEST_WORD = 60;

const plainWord = (typed: string): string =>
  typed
    .normalize()
    .replace(/[\u00ad\u200b\u200e\u200f\u2060]/g, '')
    .replace(/[’ʼ]/g, "'")
    .replace(/[‐‑]/g, '-');

export const wordsInText = (text: string): string[] => (text.match(PARTS) ?? []).map(plainWord);

export function* wordsOf(passage: Passage): Generator<Word> {
  const prose = passage.text.replace(NO_PROSE, (found) => OBJECT.repeat(found.length));
  for (const { 0: compound, index } of prose.matchAll(COMPOUND)) {
    const next = prose.charAt(index + compound.length);
    const whole = plainWord(compound);
    // A German compound may leave its end to the next, as in "Angriffs- und Verteidigungswert".
    const wholes = [whole, ...(/[.'’-]/.test(next) ? [whole + plainWord(next)] : [])];
    for (const { 0: typed, index: within } of compound.matchAll(PARTS)) {
      const [text, start] = [plainWord(typed), index + within];
      const isEnding = text.length <= LONGEST_ENDING && BEFORE_ENDING.test(prose.slice(Math.max(0, start - 2), start));
      // Such as the start of "de-escalate".
      const isPrefix = text.length <= 2 && typed !== compound;
      if (isEnding || isPrefix || SIGN.test(text) || ROMAN.test(text) || text.length > LONGEST_WORD) continue;
      yield { text, passage, start, length: typed.length, wholes: wholes.filter((each) => each !== text) };
    }
  }
}

/** All that one slip of a finger could have been meant as, the likeliest slips first. */
export function* oneSlipFrom(word: string, alphabet: readonly string[]): Generator<string> {
  const cuts = Array.from({ length: word.length }, (_, at) => [word.slice(0, at), word.slice(at)] as const);
  for (const [head, tail] of cuts) if (tail.length > 1) yield head + tail.charAt(1) + tail.charAt(0) + tail.slice(2);
  for (const [head, tail] of cuts) yield head + tail.charAt(0) + tail;
  for (const [head, tail] of cuts) yield head + tail.slice(1);
  for (const [head, tail] of [...cuts, [word, '']]) for (const letter of alphabet) yield head + letter + tail;
  for (const [head, tail] of cuts) for (const letter of alphabet) yield head + letter + tail.slice(1);
}
