import type { Bidi } from 'bidi-js';
import { loadPackage } from '../base/installation.ts';

const RIGHT_TO_LEFT_BLOCKS = '\\u0590-\\u08ff\\ufb1d-\\ufdff\\ufe70-\\ufefc\\u{10800}-\\u{10fff}\\u{1e800}-\\u{1efff}';
const MAY_REORDER = new RegExp(`[${RIGHT_TO_LEFT_BLOCKS}\\u200f\\u202b\\u202e\\u2067]`, 'u');
const RIGHT_TO_LEFT_LETTER = new RegExp(`(?=\\p{L})[${RIGHT_TO_LEFT_BLOCKS}]`, 'u');
const LEFT_TO_RIGHT_LETTER = new RegExp(`(?=\\p{L})[^${RIGHT_TO_LEFT_BLOCKS}]`, 'u');

// A hyphen after a letter joins a prefix to the number, as in Hebrew. Arabic's own digits take their sign on the right.
const NUMBER = /(?:(?<![\d۰-۹])[+−±]|(?<![\p{L}\p{M}\p{N}])[-–])?[\d۰-۹]+(?:[.,/:][\d۰-۹]+)*[%‰٪]?/gu;
const ASTRAL = /[\u{10000}-\u{10ffff}]/gu;

interface Directions {
  /** Odd for right to left. */
  readonly base: number;
  /** For each UTF-16 unit; undefined if all of the text runs left to right. */
  readonly levels?: Uint8Array;
}

let bidi: Bidi | undefined;

export function directionsOf(text: string, rightToLeftLanguage: boolean, forced?: boolean): Directions {
  if (!(forced ?? rightToLeftLanguage) && !MAY_REORDER.test(text)) return { base: 0 };
  const hasRight = RIGHT_TO_LEFT_LETTER.test(text);
  const rightToLeft = forced ?? (hasRight === LEFT_TO_RIGHT_LETTER.test(text) ? rightToLeftLanguage : hasRight);
  bidi ??= (loadPackage('bidi-js') as () => Bidi)();
  const { levels } = bidi.getEmbeddingLevels(standIn(text), rightToLeft ? 'rtl' : 'ltr');
  return { base: rightToLeft ? 1 : 0, levels };
}

/** Text of the same length in which a sign is part of its number, and which has no surrogates to mislead bidi-js. */
function standIn(text: string): string {
  return text
    .replace(NUMBER, (number) => '0'.repeat(number.length))
    .replace(ASTRAL, (character) => {
      if (RIGHT_TO_LEFT_LETTER.test(character)) return 'אא';
      return LEFT_TO_RIGHT_LETTER.test(character) ? 'aa' : '**';
    });
}

/** Puts a line's parts, given in reading order, in order from left to right (rule L2 of UAX #9). */
export function visualOrder<Part extends { readonly level: number }>(parts: readonly Part[]): readonly Part[] {
  let ordered = parts;
  for (let level = parts.reduce((highest, part) => Math.max(highest, part.level), 0); level > 0; level--) {
    const next: Part[] = [];
    let reversed: Part[] = [];
    for (const part of ordered) {
      if (part.level >= level) reversed.push(part);
      else {
        for (const held of reversed.reverse()) next.push(held);
        next.push(part);
        reversed = [];
      }
    }
    ordered = next.concat(reversed.reverse());
  }
  return ordered;
}
