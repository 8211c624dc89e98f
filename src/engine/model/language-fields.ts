import type { LanguageField } from './game.ts';
import { headingWords } from './read/vocabulary.ts';

/** Each language with the other ways in which a heading names it. Codes that are words too, such as `id` and `no`, are left out. */
const LANGUAGES = `en eng english, de ger deu german deutsch, fr fre fra french francais, es spa spanish espanol,
  it ita italian italiano, pt por portuguese portugues, nl dutch nederlands, pl pol polish polski, ru rus russian,
  cs cz czech, sk slovak, hu hungarian, ro romanian, sv swedish, da dk danish, nb norwegian, fi finnish, el gr greek,
  tr turkish, uk ua ukrainian, bg, hr, sr, sl, ca, eu, gl, lt, lv, et, he hebrew, ar arabic, fa, hi, th thai, vi,
  ja jp jpn japanese, zh cn chi chinese, ko kr korean`;

const CODES = new Map(
  LANGUAGES.split(/,\s+/).flatMap((line) => line.split(' ').map((word) => [word, line.slice(0, 2)] as const)),
);

const SUFFIX = /^(?<base>.+?)(?:[\s_.:@/-]+|\s*[([])(?<code>\p{L}+(?:[_-](?:br|pt|us|gb|mx|cn|tw|han[st]))?)[)\]]?$/iu;
const CAMEL_SUFFIX = /^(?<base>.*\p{Ll})(?<code>[A-Z][A-Za-z])$/u;
const PREFIX = /^(?<code>\p{L}+)[\s_.:-]+(?<base>.+)$/u;

/** The tag for `German`, `jp` or `pt_br`. */
export function languageOf(typed: string): string | undefined {
  const [, word = typed, part] = /^(\p{L}+)[_-](br|pt|us|gb|mx|cn|tw|han[st])$/iu.exec(typed) ?? [];
  const code = CODES.get(headingWords(word).join(''));
  return code && part ? Intl.getCanonicalLocales(`${code}-${part}`)[0] : code;
}

/** `name_de`, `Name (German)`, `nameDE` and `de_name` are all `name` in `de`. */
export function splitLanguage(heading: string): { base: string; language: string } | undefined {
  for (const pattern of heading.length <= 100 ? [SUFFIX, CAMEL_SUFFIX, PREFIX] : []) {
    const { base = '', code = '' } = pattern.exec(heading)?.groups ?? {};
    const language = languageOf(code);
    if (language) return { base, language };
  }
  return undefined;
}

export const isLanguageField = (fields: readonly LanguageField[] | undefined, name: string): boolean =>
  fields?.some(({ field }) => field === name) ?? false;
