import type { Fields } from '../base/values.ts';

/** How `each:` made a card. It is kept so that the card's texts can be filled in again in another language. */
export interface Combination {
  /** Made of the card's values, so that it stays the same when others are added or moved. */
  readonly id: string;
  /** The values as they were written, with their places. */
  readonly values: Fields;
  /** What each of the card's texts was before it was filled in. */
  readonly patterns: ReadonlyMap<string, string>;
  /** The values that the card's name shows. */
  readonly inName: readonly string[];
}

export const combinations = new WeakMap<Fields, Combination>();

/** `{suit}`, but neither `\{suit}`, `{{suit}}` nor a form of a plural, as in `one {suit}`. */
export const BLANK =
  /\{(?<![\\{]\{)(?<!plural\s*,.{0,500}(?:zero|one|two|few|many|other|=\d+)\s*\{)\s*([\p{L}\p{N}_][\p{L}\p{M}\p{N}_.-]*)\s*\}/gsu;

export const blanksIn = (text: string): string[] => Array.from(text.matchAll(BLANK), ([, name = '']) => name);

/** A value may have blanks of its own. A blank with no value is left for card text to fill in or report. */
export function fillBlanks(pattern: string, textOf: (name: string) => string | undefined): string {
  const fill = (text: string, inner: (text: string) => string) =>
    text.replace(BLANK, (blank, name) => {
      const value = textOf(name);
      return value === undefined ? blank : inner(value);
    });
  return fill(pattern, (value) => fill(value, String));
}
