import type { LanguageField } from '../game.ts';
import type { SourceColumn } from './columns.ts';
import { headingWords, surelyMeans } from './vocabulary.ts';

// Recognises headings that name a language, and pairs each such column with the one that it translates.

/** Each language with its other names in headings. Codes that are also words, such as `id` and `no`, are left out. */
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

export const isLanguageField = (fields: readonly LanguageField[] | undefined, name: string) =>
  fields?.some(({ field }) => field === name) ?? false;

interface NamedColumn {
  readonly column: SourceColumn;
  /** The heading without the language. */
  readonly base: string;
  readonly key: string;
  readonly language: string;
}

export interface PairedLanguages {
  /** The columns in other languages, each with the column that it translates. */
  readonly translations: Map<SourceColumn, { of: SourceColumn; language: string }>;
  /** The columns that print, each with its heading less the language. */
  readonly bases: Map<SourceColumn, string>;
  /** The language of the columns that print, if every heading names one. */
  readonly language?: string;
}

const mainRoleOf = (heading: string) =>
  (['name', 'text', 'flavor', 'type'] as const).find((role) => surelyMeans(heading, role));

const isSameRole = (one: string, other: string) => mainRoleOf(one) && mainRoleOf(one) === mainRoleOf(other);

/** Finds the column that each of the `named` translates. `stated` is the deck's `language` setting. */
export function pairLanguages(
  named: readonly NamedColumn[],
  columns: readonly SourceColumn[],
  stated: string | undefined,
): PairedLanguages {
  const paired: PairedLanguages = { translations: new Map(), bases: new Map() };
  // A word and its translation, as on a vocabulary card, are both meant to print.
  if (!named.some(({ base }) => mainRoleOf(base) && mainRoleOf(base) !== 'type')) return paired;
  const others = columns.filter((each) => !named.some(({ column }) => column === each));
  // `Nom FR` translates `Name`.
  const plain = ({ key, base }: NamedColumn) =>
    others.find(({ heading }) => headingWords(heading).join('') === key) ??
    others.find(({ heading }) => isSameRole(base, heading));
  const unpaired = named.filter((each) => !plain(each));
  const own = unpaired.find(({ language }) => language.split('-')[0] === (stated ?? 'en').split('-')[0]) ?? unpaired[0];
  const owns = unpaired.filter((each) => each.language === own?.language);
  for (const each of named) {
    const { column, base, key, language } = each;
    const isSame = (other: NamedColumn) => isSameRole(base, other.base);
    const source = plain(each) ?? (owns.find((other) => other.key === key) ?? owns.find(isSame))?.column;
    if (source === column) paired.bases.set(column, base);
    else if (source) paired.translations.set(column, { of: source, language });
  }
  return stated === undefined && unpaired.length === named.length ? { ...paired, language: own?.language } : paired;
}
