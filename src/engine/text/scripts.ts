import type { Bidi } from 'bidi-js';
import createBidi from 'bidi-js/dist/bidi.mjs';
import { remember, remembering } from '../base/collections.ts';

// Languages and their scripts: which script a text is in, and which way it runs.

export interface LanguageSettings {
  /** BCP 47. */
  readonly language: string;
  /** Replaces a template's family with others in this language. `*` lists where to look for missing letters. */
  readonly fonts?: Readonly<Record<string, readonly string[]>>;
  /** Multiplies the type sizes of a template's family. `*` stands for any other family. */
  readonly sizes?: Readonly<Record<string, number>>;
  /** Multiplies the line spacing, for a script with tall ascenders and deep descenders. */
  readonly 'line-height'?: number;
  /** Keyed like `sizes`: how far the baseline moves up, in ems. */
  readonly raise?: Readonly<Record<string, number>>;
  /** Exceptions such as `Söld-ner`; a word with no hyphen in it never breaks. `false` switches hyphenation off. */
  readonly hyphenation?: readonly string[] | boolean;
}

const RIGHT_TO_LEFT_SCRIPTS = ['Arab', 'Hebr', 'Syrc', 'Thaa', 'Nkoo', 'Adlm', 'Rohg', 'Mand', 'Samr'];

/** A malformed tag gives a language with no rules of its own. */
export function parseLocale(language: string): Intl.Locale {
  try {
    return new Intl.Locale(language.replaceAll('_', '-'));
  } catch {
    return new Intl.Locale('zxx');
  }
}

export const isRightToLeft = (locale: Intl.Locale): boolean =>
  RIGHT_TO_LEFT_SCRIPTS.includes(locale.maximize().script ?? '');

export interface Script {
  /** ISO 15924. */
  readonly code: string;
  /** A letter that any font for the script has. */
  readonly sample: string;
  /** Its letters touch, so spacing them out would tear words apart. */
  readonly joined: boolean;
}

const JOINED = ['Arab', 'Syrc', 'Nkoo', 'Mong', 'Deva', 'Beng', 'Guru'];

const SAMPLES = `Cyrl:д Grek:λ Arab:ب Hebr:ש Hani:一 Hira:の Kana:ア Hang:이 Bopo:ㄅ Thai:ก Deva:क Beng:ক Guru:ਕ Gujr:ક Orya:କ
  Taml:க Telu:క Knda:ಕ Mlym:ക Sinh:ක Laoo:ກ Khmr:ក Mymr:က Tibt:ཀ Armn:ա Geor:ა Ethi:አ Syrc:ܐ Thaa:ހ Nkoo:ߊ Mong:ᠠ`;

export const LATIN: Script = { code: 'Latn', sample: 'a', joined: false };

/** Any script that is not listed. HarfBuzz works out for itself which it is. */
export const OTHER_SCRIPT: Script = { code: 'Zzzz', sample: '', joined: false };

export const SCRIPTS = [
  LATIN,
  ...SAMPLES.split(/\s+/).map((entry): Script => {
    const [code = '', sample = ''] = entry.split(':');
    return { code, sample, joined: JOINED.includes(code) };
  }),
];

const SHARED = /[\p{Script=Common}\p{Script=Inherited}\p{Script=Unknown}]/u;
const BEYOND_ASCII = /[^ -~]/;
const BEYOND_LATIN = /[^\0-\u02af\u2000-\u22ff\ufffc]/;

const scriptsByCharacter = new Map<string, Script | undefined>();

const patternOf = remembering((code) => new RegExp(`\\p{Script=${code}}`, 'u'));

/** Returns undefined for characters that scripts share, such as digits, punctuation and most marks. */
export function scriptOf(character: string): Script | undefined {
  return remember(scriptsByCharacter, character, () =>
    SHARED.test(character) ? undefined : (SCRIPTS.find(({ code }) => patternOf(code).test(character)) ?? OTHER_SCRIPT),
  );
}

export function mainScript(text: string): Script {
  if (!BEYOND_LATIN.test(text)) return LATIN;
  const counts = new Map<Script, number>();
  let main = LATIN;
  for (const character of text) {
    const script = scriptOf(character);
    if (!script) continue;
    const count = (counts.get(script) ?? 0) + 1;
    counts.set(script, count);
    if (count > (counts.get(main) ?? 0)) main = script;
  }
  return main;
}

interface ScriptRun {
  /** Undefined if the whole text is shared characters. */
  script: Script | undefined;
  text: string;
}

/** Shared characters go with the letters before them, or at the start with those after them. */
export function splitByScript(text: string): ScriptRun[] {
  if (!BEYOND_ASCII.test(text)) return [{ script: /[a-z]/i.test(text) ? LATIN : undefined, text }];
  let run: ScriptRun = { script: undefined, text: '' };
  const runs = [run];
  for (const character of text) {
    const script = scriptOf(character);
    if (script && run.script && script !== run.script) {
      run = { script, text: '' };
      runs.push(run);
    }
    run.script ??= script;
    run.text += character;
  }
  return runs;
}

const RIGHT_TO_LEFT_BLOCKS = '\\u0590-\\u08ff\\ufb1d-\\ufdff\\ufe70-\\ufefc\\u{10800}-\\u{10fff}\\u{1e800}-\\u{1efff}';
const MAY_REORDER = new RegExp(`[${RIGHT_TO_LEFT_BLOCKS}\\u200f\\u202b\\u202e\\u2067]`, 'u');
const RIGHT_TO_LEFT_LETTER = new RegExp(`(?=\\p{L})[${RIGHT_TO_LEFT_BLOCKS}]`, 'u');
const LEFT_TO_RIGHT_LETTER = new RegExp(`(?=\\p{L})[^${RIGHT_TO_LEFT_BLOCKS}]`, 'u');

// A hyphen after a letter joins a prefix to the number, as in Hebrew. Arabic's own digits take their sign on the right.
const NUMBER = /(?:(?<![\d۰-۹])[+−±]|(?<![\p{L}\p{M}\p{N}])[-–])?[\d۰-۹]+(?:[.,/:][\d۰-۹]+)*[%‰٪]?/gu;
const ASTRAL = /[\u{10000}-\u{10ffff}]/gu;

let bidi: Bidi | undefined;

/** `levels` has the embedding level of each UTF-16 unit, and is left out if all of the text runs left to right. */
export function directionsOf(text: string, rightToLeftLanguage: boolean, forced?: boolean) {
  if (!(forced ?? rightToLeftLanguage) && !MAY_REORDER.test(text)) return { rightToLeft: false };
  const hasRight = RIGHT_TO_LEFT_LETTER.test(text);
  const rightToLeft = forced ?? (hasRight === LEFT_TO_RIGHT_LETTER.test(text) ? rightToLeftLanguage : hasRight);
  bidi ??= createBidi();
  const { levels } = bidi.getEmbeddingLevels(simplifiedForBidi(text), rightToLeft ? 'rtl' : 'ltr');
  return { rightToLeft, levels };
}

/** Keeps the length, but makes a sign part of its number and removes surrogate pairs, which bidi-js misreads. */
function simplifiedForBidi(text: string): string {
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
