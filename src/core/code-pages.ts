import { loadPackage } from './installation.ts';

export interface Guess {
  readonly encoding: string;
  /** An encoding in which the file reads differently and just as well. */
  readonly rival?: string;
}

/** Each language's letters beyond ASCII, as the inside of a character class. */
type Alphabets = Readonly<Record<string, string>>;

const WESTERN: Alphabets = {
  fr: 'àâçéèêëîïôùûüÿœæ',
  de: 'äöüßé',
  es: 'áéíóúüñ',
  pt: 'áàâãçéêíóôõúü',
  it: 'àèéìòóù',
  ca: 'àçèéíïòóúü',
  nl: 'éèëïöü',
  'sv fi': 'åäöé',
  'da no nb nn': 'æøåé',
};

/** The commoner come first. */
const LATIN: Readonly<Record<string, Alphabets>> = {
  'windows-1252': { ...WESTERN, is: 'áéíóúýþæöð' },
  'windows-1250': {
    pl: 'ąćęłńóśźż',
    cs: 'áčďéěíňóřšťúůýž',
    sk: 'áäčďéíľňóôšťúýž',
    hu: 'áéíóöőúüű',
    ro: 'ăâîşţ',
    'hr sl bs': 'čćđšž',
  },
  'windows-1254': { tr: 'çğıİöşüâ' },
  'windows-1257': { lt: 'ąčęėįšųūž', lv: 'āčēģīķļņšūž', et: 'äöõüšž' },
  macintosh: WESTERN,
};

const OTHER: Readonly<Record<string, Alphabets>> = {
  'windows-1251': { 'ru bg': 'а-яё', 'uk be': 'а-яёіїєґў', 'sr mk': 'а-шђјљњћџѓќѕ' },
  'windows-1253': { el: 'ά-ώΐ' },
  'windows-1255': { he: 'א-ת' },
  'windows-1256': { 'ar fa ur': String.raw`\p{scx=Arabic}` },
  'koi8-r': { ru: 'а-яё' },
  shift_jis: { ja: String.raw`\u3000-\u30ff\u4e00-\u9fff\uff01-\uff5e` },
  'euc-kr': { ko: '가-힣' },
  gb18030: { zh: String.raw`\u3000-\u303f\u4e00-\u9fff\uff01-\uff5e` },
  big5: { zh: String.raw`\u3000-\u303f\u4e00-\u9fff\uff01-\uff5e` },
  'windows-874': { th: String.raw`\p{sc=Thai}` },
};

const SIGNS = '\u00a0€£¥¢§©®™°±×÷½¼¾²³·•…–—‘’‚“”„«»¡¿ºª№†';
const SAMPLE_BYTES = 20_000;
const SURE_CONFIDENCE = 30;
/** Signs amid a word, a capital after a small letter, and final forms that are not at the end. */
const MISSPELT = /\p{L}[£¥¢§©®±¼¾½³¡¿‚„]\p{L}|[^\P{Ll}a-z]\p{Lu}|[a-z][^\P{Lu}A-Z]|[ςךםןףץ]\p{L}/gu;
const NO_LATIN_WORD = /[^\P{L}a-zA-Z]{4}|(?<!\p{L})[^\P{L}a-zA-Z]{3}(?!\p{L})/gu;
const MIXED_SCRIPTS = /[a-z][^\P{L}a-zA-Z]|[^\P{L}a-zA-Z][a-z]/gu;

const countOf = (text: string, pattern: RegExp) => text.match(pattern)?.length ?? 0;

/**
 * The code page in which the words best fit one language's alphabet. Letter statistics only break ties: they need
 * more prose than a list of cards has.
 */
export function guessCodePage(
  bytes: Uint8Array,
  decode: (bytes: Uint8Array, encoding: string) => string,
  language = '',
): Guess {
  const sample = sampleOf(bytes);
  const asUtf8 = decode(sample, 'utf-8');
  if (countOf(asUtf8, /[^\p{ASCII}\ufffd]/gu) > 2 * countOf(asUtf8, /\ufffd/g)) return { encoding: 'utf-8' };

  const readings = Object.entries({ ...LATIN, ...OTHER }).map(([encoding, alphabets]) => {
    const text = decode(sample, encoding);
    const isOwn = Object.keys(alphabets).some((codes) => codes.split(' ').includes(language.split('-')[0] ?? ''));
    return { encoding, text, isOwn, oddness: oddnessOf(text, encoding, alphabets) };
  });
  const least = Math.min(...readings.map(({ oddness }) => oddness));
  const best = readings.filter(({ oddness }) => oddness === least);
  const own = best.filter(({ isOwn }) => isOwn);
  const tied = own.length > 0 ? own : best;
  const { analyse } = loadPackage('chardet') as typeof import('chardet');
  const matches = tied.length > 1 && tied.every(({ encoding }) => encoding in OTHER) ? analyse(sample) : [];
  const match = matches.find(({ name }) => tied.some(({ encoding }) => encoding === name.toLowerCase()));
  const chosen = tied.find(({ encoding }) => encoding === match?.name.toLowerCase()) ?? tied[0];
  const rival =
    match && match.confidence >= SURE_CONFIDENCE ? undefined : tied.find(({ text }) => text !== chosen?.text);
  return { encoding: chosen?.encoding ?? 'windows-1252', rival: rival?.encoding };
}

/** The words that are not plain ASCII. No code page uses these separators inside a character. */
function sampleOf(bytes: Uint8Array): Uint8Array {
  let sample = '';
  for (const [word] of Buffer.from(bytes)
    .toString('latin1')
    .matchAll(/[^ \t\r\n,;"]{1,400}/g)) {
    if (/[\x80-\xff]/.test(word)) sample += ` ${word}`;
    if (sample.length > SAMPLE_BYTES) break;
  }
  return Buffer.from(`${sample} `, 'latin1');
}

function oddnessOf(text: string, encoding: string, alphabets: Alphabets): number {
  const strangers = Object.values(alphabets).map((letters) =>
    countOf(text, new RegExp(String.raw`[^\p{ASCII}${SIGNS}${letters}]`, 'giu')),
  );
  // A fantasy game's names mix the letters of many languages, so these count for less than what is no letter at all.
  const shared = Math.min(...strangers) / 2 + countOf(text, /[\ufffd\x80-\x9f\p{Co}]/gu) + countOf(text, MISSPELT);
  if (encoding in OTHER) return shared + countOf(text, MIXED_SCRIPTS) + (/[^\P{L}a-zA-Z]{2}/u.test(text) ? 0 : 1);
  // Mac Roman has letters where Windows has quotes and dashes, so it must do better than tie.
  return shared + countOf(text, NO_LATIN_WORD) + (encoding === 'macintosh' ? 0.25 + countOf(text, /\S+/g) / 4 : 0);
}
