/** The name of a made-up translation, accented and a third longer. */
export const PSEUDO = 'pseudo';

/** Whether this is a BCP 47 tag that starts with a two- or three-letter language. */
export function isLanguage(tag: string): boolean {
  try {
    return /^[a-z]{2,3}(-|$)/i.test(tag) && Intl.getCanonicalLocales(tag).length === 1;
  } catch {
    return false;
  }
}

/** How numbers read in one language. */
export interface Numbers {
  format(value: number): string;
  /** The CLDR plural category, such as `one` or `few`. */
  plural(value: number): string;
  /** What stands between the items of a list. */
  readonly comma: string;
}

/** Drops the noise that arithmetic leaves, as in 0.30000000000000004. */
export const plainNumber = (value: number): string =>
  String(Number.isInteger(value) ? value : Number(value.toPrecision(14)));

const COMMAS: Readonly<Record<string, string>> = { Arab: '، ', Jpan: '、', Hans: '、', Hant: '、' };

const commaIn = (language: string) => COMMAS[new Intl.Locale(language).maximize().script ?? ''] ?? ', ';

/** In a deck's own language, a number prints as it was typed. */
export function numbersAsTyped(language: string): Numbers {
  let rules: Intl.PluralRules | undefined;
  return {
    format: plainNumber,
    comma: commaIn(language),
    plural(value) {
      rules ??= new Intl.PluralRules(language);
      return rules.select(value);
    },
  };
}

export const signed = (value: number, numbers: Numbers): string =>
  (value > 0 ? '+' : value < 0 ? '−' : '') + numbers.format(Math.abs(value));

/** In a translation, a number is written in that language's way. `digits` is a numbering system, such as `arab`. */
export function numbersIn(language: string, digits?: string): Numbers {
  // Versions of Node.js disagree on the digits of Arabic as such.
  const numberingSystem = digits ?? (language === 'ar' ? 'latn' : undefined);
  const settings = { numberingSystem, maximumSignificantDigits: 14, useGrouping: 'min2' } as const;
  return { ...numbersAsTyped(language), format: new Intl.NumberFormat(language, settings).format };
}

/** Unicode's plural forms, in the order that messages list them. */
export const PLURAL_FORMS: readonly string[] = ['zero', 'one', 'two', 'few', 'many', 'other'];

export function languageInEnglish(tag: string): string {
  try {
    return new Intl.DisplayNames('en', { type: 'language' }).of(tag) ?? tag;
  } catch {
    return tag;
  }
}
