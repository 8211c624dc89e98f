// The order of a glossary or an index in one language, and the letter that each entry stands under.

/** Articles that an index passes over. */
const ARTICLES: Readonly<Record<string, RegExp>> = {
  en: /^the /i,
  de: /^(?:der|die|das) /i,
  nl: /^(?:de|het) /i,
  fr: /^(?:l[ae] |les |l['’])/i,
  es: /^(?:el|l[ao]s?) /i,
  it: /^(?:il |l[aoe] |gli |l['’])/i,
  ar: /^ال(?=...)/,
};

/** These scripts have too many signs for each to head a group. */
const ALPHABETIC = /^(?![\p{sc=Han}\p{sc=Hangul}])\p{L}/u;

export function alphabetOf(language: string) {
  const article = ARTICLES[new Intl.Locale(language).language] ?? /^/;
  const exact = new Intl.Collator(language, { numeric: true });
  const loose = new Intl.Collator(language, { sensitivity: 'base' });
  const keyOf = (title: string) =>
    title
      .normalize('NFC')
      .replace(/^[^\p{L}\p{N}]+/u, '')
      .replace(article, '')
      .replace(/[آأإ]/g, 'ا');
  return {
    compare: (one: string, other: string) => exact.compare(keyOf(one), keyOf(other)),
    /** Ä is under A in German and a letter of its own in Swedish, as Ch is in Czech. */
    letterOf(title: string): string {
      const key = keyOf(title);
      if (!ALPHABETIC.test(key)) return '';
      const [first = '', second = ''] = key;
      const [capital = first] = first.toLocaleUpperCase(language);
      const [bare = capital] = capital.normalize('NFD');
      // U+FFFF sorts after every letter.
      if (loose.compare(first + second, `${first}\uffff`) > 0) return capital + second.toLocaleLowerCase(language);
      return loose.compare(bare, capital) === 0 ? bare : capital;
    },
  };
}
