export interface LanguageSettings {
  /** BCP 47. */
  readonly language: string;
  /** From a template's family to those that stand for it in this language; `*` lists where to look for missing letters. */
  readonly fonts?: Readonly<Record<string, readonly string[]>>;
  /** For a template's family, or `*` for any other, what its type sizes are multiplied by. */
  readonly sizes?: Readonly<Record<string, number>>;
  /** What the spacing of lines is multiplied by, for a script that reaches far above and below them. */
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
