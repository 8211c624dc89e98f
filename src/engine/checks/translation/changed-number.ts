import { remembering, unique } from '../../base/collections.ts';
import { listed } from '../../base/messages.ts';
import { howToWaive, type LanguagePair, type Markup, type ParsedPair } from './markup.ts';

interface Numeral {
  readonly typed: string;
  /** The values that it may have: `1,500` is 1500 or 1.5. */
  readonly readings: readonly string[];
  readonly sign?: '+' | '-';
}

const POINT = '[.,٫．，]';
const GROUP = `[.,'’٬， \u00a0\u2009\u202f]`;
const GROUPED = String.raw`\p{Nd}{1,3}(?:${GROUP}\p{Nd}{2,3})*${GROUP}\p{Nd}{3}(?!\p{Nd})`;
const SIGN = String.raw`(?<![\p{N}\ufffc\p{sc=Latin}\p{sc=Cyrillic}%])([-−+＋－])\p{Cf}?`;
const NUMERAL = new RegExp(String.raw`(?:${SIGN})?((${GROUPED}|\p{Nd}+)(?:${POINT}(\p{Nd}+))?)`, 'gu');
const THREE_DECIMALS = new RegExp(String.raw`^(\d+)${POINT}(\d\d[1-9])$`);
/** A word with a digit between two letters, as in g00ru or R2D2. Dice, as in 2d6 or d6s, do not count. */
const NAME = /(?<![\p{LC}\p{Nd}])(?!\p{LC}\p{Nd}+s(?!\p{LC}))\p{LC}+\p{Nd}+\p{LC}[\p{LC}\p{Nd}]*/gu;
const FORM_VALUES: Readonly<Record<string, string>> = { zero: '0', one: '1', two: '2' };

export function checkNumbers({ original, translation, place, report }: ParsedPair, languages: LanguagePair): void {
  const [given, written] = [numeralsIn(original.words), numeralsIn(translation.words)];
  let [lost, added] = [unmatched(given, written), unmatched(written, given)];
  // One number in the place of another is a mistake even if both are elsewhere in the text, or there as words.
  if (lost.length !== added.length || original.plurals.length + translation.plurals.length > 0) {
    const isUnaccounted =
      (own: Markup, other: Markup, numerals: readonly Numeral[], language: string) => (each: Numeral) =>
        !numerals.some((numeral) => isSame(numeral, each)) &&
        !standsForForm(each, own) &&
        !isInName(each, other) &&
        !spellsOut(other.words, each.readings[0] ?? '', language);
    lost = lost.filter(isUnaccounted(original, translation, written, languages.target));
    added = added.filter(isUnaccounted(translation, original, given, languages.source));
  }
  const [was, is] = [lost, added].map((some) => listed(unique(some.map(({ typed }) => typed)), 'and'));
  if (!was && !is) return;
  let message = `the translation has ${is} where the source text has ${was}`;
  if (!is) message = `the source text has ${was}, and the translation does not`;
  if (!was) message = `the translation has ${is}, and the source text does not`;
  report('changed-number', place(added[0]?.typed), message, `correct the number; ${howToWaive('changed-number')}`);
}

/** Unicode keeps every script's digits in a run from zero to nine. */
const inLatinDigits = (text: string) =>
  text.replace(/[^\P{Nd}0-9]/gu, (digit) => {
    const code = digit.codePointAt(0) ?? 0;
    let zero = code;
    while (/\p{Nd}/u.test(String.fromCodePoint(zero - 1))) zero--;
    return String((code - zero) % 10);
  });

const numeralsIn = remembering((words): readonly Numeral[] =>
  Array.from(words.replace(NAME, 'x').matchAll(NUMERAL), ([typed, mark, unsigned = '', whole = '', fraction = '0']) => {
    const readings = [String(Number(inLatinDigits(`${whole.replace(/\P{Nd}/gu, '')}.${fraction}`)))];
    const [, before, after] = THREE_DECIMALS.exec(inLatinDigits(unsigned)) ?? [];
    if (after) readings.push(String(Number(`${before}.${after}`)));
    return { typed, readings, sign: mark === undefined ? undefined : '+＋'.includes(mark) ? '+' : '-' };
  }),
);

const isSame = (a: Numeral, b: Numeral) =>
  a.readings.some((reading) => b.readings.includes(reading)) && (!a.sign || !b.sign || a.sign === b.sign);

/** The numerals of `some` that are left once each of `others` has cancelled one that equals it. */
function unmatched(some: readonly Numeral[], others: readonly Numeral[]): Numeral[] {
  const left = [...some];
  for (const other of others) {
    const at = left.findIndex((numeral) => isSame(numeral, other));
    if (at >= 0) left.splice(at, 1);
  }
  return left;
}

/** In `one {1 card}`, the digit stands for the `#`. */
const standsForForm = ({ readings }: Numeral, { plurals }: Markup) =>
  plurals.some(({ forms }) => [...forms.keys()].some((form) => readings.includes(FORM_VALUES[form] ?? form.slice(1))));

/** The other text may have the same digits in a name, as where `Mk2b` becomes `Mk 2b`. */
const isInName = ({ typed }: Numeral, { words }: Markup) =>
  words.match(NAME)?.some((name) => name.match(/\p{Nd}+/gu)?.includes(typed));

/** How the words for 0, 1, 2 and so on begin, so that "2" may become "zwei", and "six-sided" may become "W6". */
const STEMS: Readonly<Record<string, string>> = {
  en: String.raw`(?:zero|no|none|nothing|never)\b (?:one|once|an?|each|every|per|single|first|another)\b two|twice|second|both|doubl|pair three|third|tripl four|quarter five|fifth six|die\b|dice\b seven eight nin[et] ten(?:th)?\b eleven twel`,
  de: 'null|kein ein|erst|jede zwei|beide|doppel drei|dritt vier fünf sechs sieb acht neun zehn elf zwölf',
  fr: String.raw`zéro|aucun une?\b|premi|chaque deux|second|doubl trois quatr cinq six sept huit neu[fv] dix onz douz`,
  es: String.raw`cero|ning un[oa]?\b|primer|cada dos\b|segund|amb[oa]s|doble tres|tercer cuatro|cuart cinco|quint seis|sext siete ocho nueve diez once doce`,
  it: String.raw`zero|nessun un[oa]?\b|prim[oa]|ogni due|second|doppi tre\b|terz quattro cinque sei\b sette otto nove dieci undici dodici`,
  pt: String.raw`zero|nenhum uma?\b|primeir|cada dois|duas|segund três|terceir quatro cinco seis sete oito nove dez\b onze doze`,
  nl: 'nul|geen een|één|eerst|elk twee|beide|dubbel drie|derde vier vijf zes zeven acht negen tien elf twaalf',
  ru: 'н[оу]л оди?н|перв|кажд дв[аеуо]|втор|об[ае]|вдво тр[иеёо] четыр|четв пят шест сем|седьм вос[еь]м девят десят одиннадцат двенадцат',
  // Any noun's dual says two.
  ar: String.raw`صفر واحد|أول|إحدى|أحد|كل اثن|ثاني|\p{L}{2,}(?:ان|ين)(?!\p{L}) ثلاث|ثالث أربع|رابع خمس|خامس ست|سادس|سداس سبع|سابع ثمان|ثامن تسع|تاسع عشر|عاشر`,
  ja: '零 一 二 三 四 五 六 七 八 九 十',
  zh: '零 一 二|两|兩 三 四 五 六 七 八 九 十',
};

/** In these languages, a number may stand in the middle of a run of letters. */
const UNSPACED = ['ar', 'ja', 'zh'];

function spellsOut(words: string, number: string, tag: string): boolean {
  const { language } = new Intl.Locale(tag);
  const stems = STEMS[language]?.split(' ')[Number(number)];
  return (
    stems !== undefined &&
    new RegExp(`${UNSPACED.includes(language) ? '' : '(?<!\\p{L})'}(?:${stems})`, 'iu').test(words)
  );
}
