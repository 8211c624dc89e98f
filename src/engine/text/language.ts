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
