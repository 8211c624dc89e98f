// What the checks of wording share: a passage's words, the names of the cards, and near misses.
import { groupBy, remember, remembering } from '../../../base/collections.ts';
import { cardsInPlay } from '../../../model/game.ts';
import type { Passage, PassageRun, Wording } from '../check.ts';

export interface Word {
  readonly text: string;
  /** In small letters. */
  readonly key: string;
  readonly start: number;
  readonly end: number;
}

/** Scripts that have no spaces between their words. */
export const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}]/u;

/**
 * An apostrophe or a hyphen ends a word, so that a name is found in "the Mill's" and in "l'Usine". Without spaces, a
 * word is a run of katakana or a single character.
 */
const WORD = new RegExp(
  String.raw`[\p{sc=Katakana}ー]+|${UNSPACED.source}\p{M}*|(?:(?!${UNSPACED.source})[\p{L}\p{N}][\p{M}\u00ad]*)+`,
  'gu',
);

/** About how many words a text has, in any script. */
export const lengthOf = (text: string): number =>
  UNSPACED.test(text) ? Math.ceil(wordsIn(text).length / 2) : (text.match(/\p{L}[\p{L}\p{M}]*/gu)?.length ?? 0);

const keyOfWord = remembering((word) => word.replaceAll('\u00ad', '').toLowerCase().normalize());

const wordsIn = (text: string): Word[] =>
  Array.from(text.matchAll(WORD), ({ 0: word, index }) => ({
    text: word,
    key: keyOfWord(word),
    start: index,
    end: index + word.length,
  }));

const split = new WeakMap<Passage, Word[]>();

export const wordsOf = (passage: Passage): readonly Word[] => remember(split, passage, () => wordsIn(passage.text));

export const keyOfWords = (words: readonly Word[]): string => words.map(({ key }) => key).join(' ');

/** The same for texts that differ only in capitals and punctuation. */
export const keyOf = (text: string): string => keyOfWords(wordsIn(text));

export const languageOf = ({ edition }: Wording): string => edition.game.language.split('-')[0] ?? '';

export const runAt = ({ runs }: Passage, offset: number): PassageRun | undefined =>
  runs.findLast(({ start }) => start <= offset);

/** Such as `bold italic`, or `plain`. */
export function styleAt(passage: Passage, offset: number): string {
  const { bold, italic, look } = runAt(passage, offset) ?? {};
  const styles = [
    bold && 'bold',
    italic && 'italic',
    look?.underline && 'underlined',
    look?.smallCaps && 'small capitals',
  ];
  return styles.filter(Boolean).join(' ') || 'plain';
}

/** Whether a word follows another in its sentence, so that a capital there is a choice. */
export function isMidSentence(passage: Passage, words: readonly Word[], index: number): boolean {
  const before = words[index - 1];
  const gap = passage.text.slice(before?.end ?? 0, words[index]?.start);
  // A sentence may begin straight after a label such as a bold "Trace 3".
  if (before && /^\d/.test(before.text) && styleAt(passage, before.start) !== styleAt(passage, before.end + gap.length))
    return false;
  // A wide space parts a glossary's term from its meaning, and one cell from the next.
  return /, $/.test(gap) || (before !== undefined && /^(?:['’]|%?[^\S\n\u2002\u2003]+["“„«[]*)$/.test(gap));
}

export const isName = ({ kind, field }: Passage): boolean => kind === 'field' && field === 'name';

export const isFlavour = ({ field = '' }: Passage): boolean => /flavou?r|quote|lore/i.test(field);

/** The passages of each field of the cards, and of each kind of block in the rulebook. */
export const byField = (passages: readonly Passage[]): Passage[][] => [
  ...groupBy(passages, ({ kind, field }) => `${kind} ${field}`).values(),
];

const LONGEST_VALUE = 5;

/** Whether a field holds values such as subtypes or an artist, and not sentences. */
export const holdsValues = (field: readonly Passage[]): boolean =>
  field[0]?.kind === 'field' &&
  !/(?:text|flavou?r|description|effect|rules?)$/i.test(field[0].field ?? '') &&
  field.filter((each) => each.text.length <= 50 && lengthOf(each.text) <= LONGEST_VALUE).length >= field.length * 0.9;

export const sentencesOf = ({ passages }: Wording): Passage[] =>
  byField(passages)
    .filter((field) => !holdsValues(field))
    .flat()
    .filter((passage) => !isName(passage));

/** Phrases to look for in a passage, each by its key. */
export class Phrases<Value> {
  private readonly values: ReadonlyMap<string, Value>;
  /** The most words in a phrase that begins with each word. */
  private readonly longest = new Map<string, number>();

  constructor(entries: Iterable<readonly [string, Value]>) {
    this.values = new Map(entries);
    for (const key of this.values.keys()) {
      const words = key.split(' ');
      this.longest.set(words[0] ?? '', Math.max(words.length, this.longest.get(words[0] ?? '') ?? 0));
    }
  }

  get(key: string): Value | undefined {
    return this.values.get(key);
  }

  /** The longest phrases among some words, from left to right. `to` is exclusive. */
  *among(words: readonly Word[]): Generator<{ value: Value; from: number; to: number }> {
    for (let from = 0; from < words.length; from++)
      for (let to = Math.min(words.length, from + (this.longest.get(words[from]?.key ?? '') ?? 0)); to > from; to--) {
        const value = this.values.get(keyOfWords(words.slice(from, to)));
        if (value === undefined) continue;
        yield { value, from, to };
        from = to - 1;
        break;
      }
  }
}

/** The cards' names as they read, by their keys. An expansion has its base game's too. */
export function cardNames({ edition, passages }: Wording): Map<string, string> {
  const names = [
    ...cardsInPlay(edition.game).map(({ name }) => name),
    ...passages.filter(isName).map(({ text }) => text),
  ];
  return new Map(names.map((name) => [keyOf(name), name.replace(/\s+/g, ' ').trim()] as const).filter(([key]) => key));
}

const LONGEST_NEAR = 60;

const lessOneLetter = (key: string) => [key, ...Array.from(key, (_, at) => key.slice(0, at) + key.slice(at + 1))];

/** One letter is added, left out or changed, or two neighbours are swapped. */
function isOneSlip(one: string, other: string): boolean {
  let at = 0;
  while (at < one.length && one[at] === other[at]) at++;
  const [mine, theirs] = [one.slice(at), other.slice(at)];
  if (mine.length !== theirs.length) return mine.slice(1) === theirs || theirs.slice(1) === mine;
  const swapped = mine.charAt(1) + mine.charAt(0) + mine.slice(2);
  return mine !== theirs && (mine.slice(1) === theirs.slice(1) || swapped === theirs);
}

/** Returns a function that finds the keys that are one slip from a text, without trying each of them. */
export function nearMisses(keys: Iterable<string>): (typed: string) => string[] {
  const index = new Map<string, string[]>();
  for (const key of keys)
    if (key.length <= LONGEST_NEAR) for (const rest of lessOneLetter(key)) remember(index, rest, () => []).push(key);
  const withoutNumbers = (text: string) => text.replace(/\d+|\b[ivx]+$|\b\p{L}$/gu, '').trim();
  return (typed) =>
    typed.length > LONGEST_NEAR
      ? []
      : [...new Set(lessOneLetter(typed).flatMap((rest) => index.get(rest) ?? []))].filter(
          // Level 2 is no slip for Level 1, nor Plan B for Plan A.
          (key) => isOneSlip(typed, key) && withoutNumbers(key) !== withoutNumbers(typed),
        );
}
