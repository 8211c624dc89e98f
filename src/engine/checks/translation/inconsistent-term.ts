import { remember, remembering } from '../../base/collections.ts';
import { howToWaive, type ParsedPair } from './markup.ts';

/** Warns where the source mentions a card or a term, and the translation does not call it by its translated name. */
export function checkTerms(pairs: readonly ParsedPair[]): void {
  const names = newNode();
  for (const pair of pairs) if (pair.source.isName) addName(names, pair);
  // One name may hold another and still be translated as a whole, so names are not checked against each other.
  for (const { original, translation, place, report } of pairs.filter(({ source }) => !source.isName)) {
    for (const namesakes of namesIn(original.words, names)) {
      const [term] = namesakes;
      if (!term || namesakes.some((each) => hasName(folded(translation.words), folded(each.translation.words))))
        continue;
      const message = `"${term.source.text}" is translated as "${term.text}" in ${term.source.key}, but not here`;
      report('inconsistent-term', place(), message, `use the same words in both; ${howToWaive('inconsistent-term')}`);
    }
  }
}

/** In a script without spaces, each letter counts as a word, which finds a name just as well. */
const WORD =
  /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}])[\p{L}\p{M}\p{N}])+/gu;
const IN_SENTENCE = /[\p{L}\p{M}\p{N}\ufffc,;&%)][ \u00a0]+[("'“‘„«]?$/u;
const OPENING_QUOTE = /["“„«「『《]$/;

interface Word {
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

/** The names are kept word by word in a trie, so that a text is searched in one pass however many there are. */
interface TrieNode {
  readonly next: Map<string, TrieNode>;
  readonly namesakes: ParsedPair[];
}

const newNode = (): TrieNode => ({ next: new Map(), namesakes: [] });
const isCapitalised = (word: Word | undefined) => /^\p{Lu}/u.test(word?.text ?? '');
const wordsIn = remembering((text): readonly Word[] =>
  Array.from(text.matchAll(WORD), ({ 0: word, index }) => ({ text: word, start: index, end: index + word.length })),
);

function addName(root: TrieNode, pair: ParsedPair): void {
  let node = root;
  for (const { text } of wordsIn(pair.original.words)) node = remember(node.next, text.toLowerCase(), newNode);
  node.namesakes.push(pair);
}

/** Of two names that overlap, the longer counts. */
function namesIn(text: string, root: TrieNode): Set<ParsedPair[]> {
  const words = wordsIn(text);
  const found = new Set<ParsedPair[]>();
  for (let at = 0; at < words.length; ) {
    const { length, namesakes } = longestAt(text, words, at, root);
    if (namesakes && isMention(text, words, at, length)) found.add(namesakes);
    at += length;
  }
  return found;
}

function longestAt(text: string, words: readonly Word[], at: number, node: TrieNode | undefined) {
  let longest: { length: number; namesakes?: ParsedPair[] } = { length: 1 };
  for (let end = at; node; end++) {
    const word = words[end];
    if (!word || (end > at && /[.,;:!?\ufffc]/.test(text.slice(words[end - 1]?.end, word.start)))) break;
    const key = word.text.toLowerCase();
    node = node.next.get(key) ?? node.next.get(key.replace(/s$/, ''));
    if (node?.namesakes.length) longest = { length: end - at + 1, namesakes: node.namesakes };
  }
  return longest;
}

/** One word is a name only where its capital can mean nothing else, or where it is quoted. */
function isMention(text: string, words: readonly Word[], at: number, length: number): boolean {
  const [previous, word, next] = [words[at - 1], words[at], words[at + 1]];
  if (!word) return false;
  const before = ({ start }: Word) => text.slice(Math.max(0, start - 4), start);
  if (!/[\p{Lu}\p{Ll}]/u.test(word.text))
    return length > (word.text.length > 1 ? 1 : 3) || OPENING_QUOTE.test(before(word));
  if (length > 1) return true;
  const startsLongerName = next?.start === word.end + 1 && isCapitalised(next);
  const endsLongerName =
    previous?.end === word.start - 1 && isCapitalised(previous) && IN_SENTENCE.test(before(previous));
  const isTitle = !/[.!?]/.test(text) && words.every((each) => each.text.length < 4 || isCapitalised(each));
  return isCapitalised(word) && IN_SENTENCE.test(before(word)) && !startsLongerName && !endsLongerName && !isTitle;
}

const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}]/u;
const SEMITIC = /[\p{sc=Arabic}\p{sc=Hebrew}]/u;
const ACCENTS = /[\u0300-\u036f]|[\u0591-\u05c7]|[\u064b-\u065f]|\u0670|\u0640|\p{Cf}/gu;
const ALIKE: Readonly<Record<string, string>> = { ß: 'ss', ı: 'i', ς: 'σ', ך: 'כ', ם: 'מ', ן: 'נ', ף: 'פ', ץ: 'צ' };
const SOFTENED: Readonly<Record<string, string>> = { z: 'c', p: 'b', t: 'd', k: 'g', f: 'v' };
const FLEETING_VOWEL = /(?<=.)(?:ie|[eiouаеоя])([^aeiouаеиоуыэюя])ь?$/;
const SHORTEST_PART = 4;

/** Drops case, accents and vowel signs, so that an umlaut in a plural makes no difference. */
const folded = remembering((text) =>
  text
    .toLowerCase()
    .normalize('NFKD')
    .replace(ACCENTS, '')
    .replace(/[ßıςךםןףץ]/g, (letter) => ALIKE[letter] ?? letter),
);

/** An Arabic broken plural keeps the consonants of its singular. */
const consonants = (text: string) => text.replace(/[اويىةءוי]/g, '');

function hasSemiticWord(text: string, word: string): boolean {
  const bare = word.replace(/^(?:[وب]?ال|لل|ה)(?=...)/, '').replace(/(?<=...)(?:ات|ون|ين|ان|ימ|ות|ה|ת)$/, '');
  const root = consonants(bare);
  return root.length < 2 ? text.includes(bare.replace(/(?<=..)اء$/, '')) : consonants(text).includes(root);
}

/** Looks for the word without its ending, or as an ending changes it: огонь, огня; лев, льва; luz, luces. */
function hasStem(text: string, word: string): boolean {
  const least = /\p{sc=Cyrillic}/u.test(word) && word.length < 4 ? 2 : 3;
  const stem = word.slice(0, Math.max(least, word.length - (word.length > 6 ? 3 : 2)));
  const shortened = ['$1', 'ь$1', 'и$1'].map((rest) => word.replace(FLEETING_VOWEL, rest));
  const softened = word.replace(/.$/, (last) => SOFTENED[last] ?? last);
  return [stem, softened, ...shortened].some((form) => text.includes(form));
}

function hasWord(text: string, word: string): boolean {
  if (UNSPACED.test(word)) return text.replace(/[\s・]/g, '').includes(word);
  if (SEMITIC.test(word)) return hasSemiticWord(text, word);
  if (hasStem(text, word)) return true;
  // A compound may be taken apart: Stadteinkommen, Einkommen der Städte.
  for (let cut = SHORTEST_PART; cut <= word.length - SHORTEST_PART; cut++) {
    if (text.includes(word.slice(0, cut).replace(/(?<=.{4})(?:s|e?n)$/, '')) && hasStem(text, word.slice(cut)))
      return true;
  }
  return false;
}

/** Whether a text has each word of a name, in some form. Both are `folded`. Articles and the like are left aside. */
function hasName(text: string, name: string): boolean {
  const words = name.match(/[\p{L}\p{M}]+/gu) ?? [];
  const significant = words.filter((word) => UNSPACED.test(word) || word.length > (SEMITIC.test(word) ? 2 : 3));
  return (significant.length > 0 ? significant : words).every((word) => hasWord(text, word));
}
