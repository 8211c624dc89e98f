// Tells whether two words are forms of one. It is stricter than the check of translations, as a wrong page misleads.

/** The endings of nouns and adjectives, without accents. `ies>y` puts a y in the ending's place. */
const ENDINGS: Readonly<Record<string, string>> = {
  en: 's ses>s xes>x hes>h oes>o ies>y ves>f ves>fe men>man ed ed>e ied>y ing ing>e',
  de: 'e en n er ern es s em nen>',
  nl: 'e en s n',
  fr: 'e s es x aux>al',
  es: 's es ces>z a>o as>o',
  pt: 's es oes>ao aes>ao ais>al eis>el ns>m a>o as>o',
  it: 'a e i o he hi',
  sv: 's n t en et ar er or>a arna erna orna>a',
  pl: 'a e i o u y em ie om ow ach ami owi ego emu ej ym ych ymi im ich imi iem ek>k',
  cs: 'a e i o u y em ou um ech ich ach am ami emi ovi ove eho emu ym ych ymi ek>k',
  ru: 'а е и о у ы ь ю я ам ах ев еи ем ею ом ов ои ью ям ях ами ями ая ее ии ие ия ию им их ое ую ые ыи ым ых юю яя его ему ими ого ому ыми ием иям иях иями ок>к ек>к ец>ц ел>л ень>н онь>н',
  uk: 'а е и і о у ь ю я ам ах ем ею ів іи ом ою ям ях ами ями ові ии им их ого ому ими ок>к ець>ц',
  ar: 'ة ه ا ات ان ون ين و ي ها هم هما ك تان تين تا تي ته تها تهم تك اته اتها اتهم اتك',
  he: 'ה ת י ו ימ ות',
};

/** Conjunctions, prepositions and articles that are written as a part of the word after them. */
const PREFIXES: Readonly<Record<string, string>> = {
  ar: 'ال لل وال فال بال كال ولل فلل وبال و ف ب ل وب ول',
  he: 'ה ו ב ל מ ש כ וה וב ול מה שה',
};

const SHORTEST_STEM = 3;
/** In a language with no list of endings, a long word may end in any few letters. */
const GUESSED = { stem: 5, ending: 3 };

/** Gives the stems that a `folded` word may have. Two words are forms of one if they share a stem. */
export function stemmerOf(tag: string): (word: string) => string[] {
  const { language } = new Intl.Locale(tag);
  const endings = ENDINGS[language]?.split(' ').map((rule) => rule.split('>'));
  const prefixes = ['', ...(PREFIXES[language]?.split(' ') ?? [])];
  const withoutEndings = (word: string): string[] => {
    if (!endings)
      return Array.from({ length: GUESSED.ending }, (_, at) =>
        word.slice(0, Math.max(GUESSED.stem, word.length - 1 - at)),
      );
    return endings.flatMap(([ending = '', rest = '']) =>
      word.endsWith(ending) ? word.slice(0, -ending.length) + rest : [],
    );
  };
  return (word) => {
    const bare = prefixes.flatMap((prefix) => (word.startsWith(prefix) ? word.slice(prefix.length) : []));
    // English doubles a last letter before an ending: stun, stunned.
    const undoubled = language === 'en' ? word.replace(/(.)\1(?:ed|ing)$/, '$1') : word;
    return [
      word,
      ...[undoubled, ...bare, ...bare.flatMap(withoutEndings)].filter(({ length }) => length >= SHORTEST_STEM),
    ];
  };
}
