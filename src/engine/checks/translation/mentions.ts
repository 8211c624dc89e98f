import { remember, remembering } from '../../base/cache.ts';

/** A script without spaces has a word for each letter, which finds a name just as well. */
const WORD =
  /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}])[\p{L}\p{M}\p{N}])+/gu;
const IN_SENTENCE = /[\p{L}\p{M}\p{N}\ufffc,;&%)][ \u00a0]+[("'“‘„«]?$/u;
const OPENING_QUOTE = /["“„«「『《]$/;

interface Word {
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

interface Node<Value> {
  readonly next: Map<string, Node<Value>>;
  readonly values: Value[];
}

const newNode = <Value>(): Node<Value> => ({ next: new Map(), values: [] });
const isCapitalised = (word: Word | undefined) => /^\p{Lu}/u.test(word?.text ?? '');
const wordsIn = remembering((text): readonly Word[] =>
  Array.from(text.matchAll(WORD), ({ 0: word, index }) => ({ text: word, start: index, end: index + word.length })),
);

/** Finds names in source text, in one pass however many names there are. */
export class Names<Value> {
  private readonly root = newNode<Value>();

  add(name: string, value: Value): void {
    const last = wordsIn(name).reduce(
      (node, { text }) => remember(node.next, text.toLowerCase(), newNode<Value>),
      this.root,
    );
    last.values.push(value);
  }

  /** For each name that the text mentions, all that have that name. Of two that overlap, the longer counts. */
  mentionedIn(text: string): Set<readonly Value[]> {
    const words = wordsIn(text);
    const found = new Set<readonly Value[]>();
    for (let at = 0; at < words.length; ) {
      const { length, values } = this.longestAt(text, words, at);
      if (values && isMention(text, words, at, length)) found.add(values);
      at += length;
    }
    return found;
  }

  private longestAt(text: string, words: readonly Word[], at: number): { length: number; values?: Value[] } {
    let longest: { length: number; values?: Value[] } = { length: 1 };
    let node: Node<Value> | undefined = this.root;
    for (let end = at; node; end++) {
      const word = words[end];
      if (!word || (end > at && /[.,;:!?\ufffc]/.test(text.slice(words[end - 1]?.end, word.start)))) break;
      const key = word.text.toLowerCase();
      node = node.next.get(key) ?? node.next.get(key.replace(/s$/, ''));
      if (node?.values.length) longest = { length: end - at + 1, values: node.values };
    }
    return longest;
  }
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
