import { remembering } from './collections.ts';

/** For an element's text, or an attribute in double quotes. */
export const escapeXml = (text: string): string => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** Turns what a pattern matches into spaces, so that the rest keeps its offsets. */
export const blankOut = (text: string, pattern: RegExp) => text.replace(pattern, (found) => ' '.repeat(found.length));

const LONGEST = 80;

/** Lower-cased and hyphenated, in any script. */
export function slug(name: string, otherwise = 'card'): string {
  const words = name
    .normalize('NFC')
    .toLowerCase()
    .replace(/['’]|<\/?\w+>/g, '')
    .match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu);
  const whole = words?.join('-') ?? otherwise;
  return whole.length > LONGEST ? [...whole].slice(0, LONGEST).join('') : whole;
}

const ACCENTS = /[\u0300-\u036f]|[\u0591-\u05c7]|[\u064b-\u065f]|\u0670|\u0640|\p{Cf}/gu;
const ALIKE: Readonly<Record<string, string>> = { ß: 'ss', ı: 'i', ς: 'σ', ך: 'כ', ם: 'מ', ן: 'נ', ף: 'פ', ץ: 'צ' };

/** Drops case, accents and vowel signs, so that an umlaut in a plural makes no difference. */
export const folded = remembering((text) =>
  text
    .toLowerCase()
    .normalize('NFKD')
    .replace(ACCENTS, '')
    .replace(/[ßıςךםןףץ]/g, (letter) => ALIKE[letter] ?? letter),
);

export const isCapitalised = (text: string): boolean => /^\p{Lu}/u.test(text);
