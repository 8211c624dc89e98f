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

const EDGES: Readonly<Record<string, string>> = { ar: '', ja: '', zh: '' };

/** Whether a text has this number as a word. */
export function spellsOut(words: string, number: string, tag: string): boolean {
  const { language } = new Intl.Locale(tag);
  const stems = STEMS[language]?.split(' ')[Number(number)];
  return stems !== undefined && new RegExp(`${EDGES[language] ?? '(?<!\\p{L})'}(?:${stems})`, 'iu').test(words);
}
