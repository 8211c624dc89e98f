import { remember, remembering } from '../../base/collections.ts';
import { folded, isCapitalised } from '../../base/strings.ts';
import { hasName } from './inflection.ts';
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
/** What comes before a word that does not start a sentence. */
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
  // A script without capitals needs a longer match: two words, or four letters where each counts as a word.
  if (!/[\p{Lu}\p{Ll}]/u.test(word.text))
    return length > (word.text.length > 1 ? 1 : 3) || OPENING_QUOTE.test(before(word));
  if (length > 1) return true;
  const startsLongerName = next?.start === word.end + 1 && isCapitalised(next.text);
  const endsLongerName =
    previous?.end === word.start - 1 && isCapitalised(previous.text) && IN_SENTENCE.test(before(previous));
  const isTitle = !/[.!?]/.test(text) && words.every((each) => each.text.length < 4 || isCapitalised(each.text));
  return isCapitalised(word.text) && IN_SENTENCE.test(before(word)) && !startsLongerName && !endsLongerName && !isTitle;
}
