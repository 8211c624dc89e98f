// Finds a keyword that is not set as it is elsewhere. Keywords are those of the rules model, and the words that the
// deck keeps setting in bold, in italic or with a capital.

import { countsOf, groupBy } from '../../../base/collections.ts';
import { counted } from '../../../base/messages.ts';
import { isCapitalised } from '../../../base/strings.ts';
import { keywordsOf } from '../../../model/rules/keywords.ts';
import type { Passage, WordCheck } from '../check.ts';
import {
  cardNames,
  isFlavour,
  isMidSentence,
  keyOf,
  keyOfWords,
  languageOf,
  lengthOf,
  Phrases,
  runAt,
  sentencesOf,
  styleAt,
  wordsOf,
} from './words.ts';

interface Use {
  readonly passage: Passage;
  readonly key: string;
  readonly text: string;
  readonly start: number;
  readonly style: string;
  /** A `label` stands by itself, as in "Action: draw". The same word may well be plain in a sentence. */
  readonly role: 'label' | 'first' | 'inner';
  /** Whether a longer stretch, such as a reminder in italics, gives it its style. */
  readonly isInStretch: boolean;
  /** Whether a word beside it has a capital too, as in a title. */
  readonly isInTitle: boolean;
  /** Whether a hyphen joins it to another word, which decides its capital. */
  readonly isCompound: boolean;
  /** The long word after it, if there is one, without a plural's s. */
  readonly next?: string;
}

const MOST_WORDS = 3;
const FEWEST = 2;
/** How many times as common the usual form must be. */
const ODDS = 4;

const STYLE_MARKS: Readonly<Record<string, string>> = { bold: '**', italic: '*', 'bold italic': '***' };

function styledPhrases(passage: Passage): string[] {
  const styled = passage.runs.filter(({ start, icon }) => !icon && styleAt(passage, start) !== 'plain');
  const keys = styled.flatMap(({ text }) => (lengthOf(text) <= MOST_WORDS ? keyOf(text.replace(/\d+/g, '')) : []));
  return keys.filter((key) => key.length > 1);
}

function usesIn(passage: Passage, phrases: Phrases<boolean>): Use[] {
  const words = wordsOf(passage);
  return [...phrases.among(words)].flatMap(({ value: isKeyword, from, to }) => {
    const [start = 0, end = 0] = [words[from]?.start, words[to - 1]?.end];
    const run = runAt(passage, start);
    const text = passage.text.slice(start, end);
    const isCompound =
      /\p{L}-$/u.test(passage.text.slice(0, start).slice(-2)) || /^-\p{L}/u.test(passage.text.slice(end, end + 2));
    if (!isKeyword || /[^\p{L}\p{M} '’-]/u.test(text)) return [];
    const style = styleAt(passage, start);
    const standsAlone = /^ ?\d* ?(?:[.:：。(\n\ufffc]|[-–—→>]+\s|$)/.test(passage.text.slice(end, end + 8));
    const role = isMidSentence(passage, words, from) ? 'inner' : standsAlone ? 'label' : 'first';
    const isInStretch = style !== 'plain' && keyOf(run?.text.replace(/\d+/g, '') ?? '').split(' ').length > to - from;
    const hasCapital = (at: number) => isMidSentence(passage, words, at) && isCapitalised(words[at]?.text ?? '');
    const isInTitle = hasCapital(to) || (role === 'inner' && hasCapital(from - 1));
    return {
      passage,
      key: keyOfWords(words.slice(from, to)),
      text,
      start,
      style,
      role,
      isInStretch,
      isInTitle,
      isCompound,
      next: /^ (\p{Ll}{5,}?)s?(?!\p{L})/u.exec(passage.text.slice(end, end + 30))?.[1],
    };
  });
}

/** The commonest form, and the uses that have another, if they are few enough to be slips. */
function oddOnes(uses: readonly Use[], formOf: (use: Use) => string, odds: number) {
  const [usual = [], ...others] = [...groupBy(uses, formOf).values()].sort((one, other) => other.length - one.length);
  const odd = others.filter(({ length }) => length === 1 || usual.length >= length * odds).flat();
  const isHabit = usual.length >= FEWEST && usual.length >= uses.length * 0.6;
  return usual[0] && isHabit ? odd.map((use) => ({ use, usual: usual[0] ?? use, count: usual.length })) : [];
}

/**
 * With neither the keyword's style nor its capital, "a dark room" has nothing to do with **Dark**, unless the deck
 * also has "a **Dark** room" more than once.
 */
const isOrdinary = (use: Use, usual: Use, alike: readonly Use[]) =>
  alike.filter(({ next, style }) => next && next === use.next && style === usual.style).length < FEWEST &&
  use.role === 'inner' &&
  use.style === 'plain' &&
  use.text === use.key &&
  usual.style !== 'plain' &&
  usual.text !== usual.key;

export const keywordStyle: WordCheck = (wording) => {
  const sentences = sentencesOf(wording).filter(
    (each) => !isFlavour(each) && each.kind !== 'label' && each.field !== 'heading',
  );
  const onCards = sentences.filter(({ kind }) => kind === 'field');
  const declared = new Map(keywordsOf(wording.edition.project.rules).map(({ name }) => [keyOf(name), name]));
  const styled = countsOf(onCards.flatMap(styledPhrases));
  const hasCapitalNouns = languageOf(wording) === 'de';
  const capitalised = countsOf(
    sentences.flatMap((passage) =>
      wordsOf(passage).flatMap(({ text, key }, index, words) =>
        /^\p{Lu}{3,}$/u.test(text) ||
        (key.length > 3 && !hasCapitalNouns && isCapitalised(text) && isMidSentence(passage, words, index))
          ? key
          : [],
      ),
    ),
  );
  const evident = [...styled, ...capitalised].flatMap(([key, count]) => (count >= FEWEST ? key : []));
  const phrases = new Phrases([
    // A word of a longer name is no keyword there.
    ...[...cardNames(wording).keys()].map((key) => [key, false] as const),
    ...[...evident, ...declared.keys()].map((key) => [key, true] as const),
  ]);
  const told = new Set<Use>();
  const tell = (use: Use, message: string, typed: string) => {
    if (!told.has(use) && !runAt(use.passage, use.start)?.isQuoted)
      use.passage.report('keyword-style', use.passage.place(use.start, use.text.length), message, `type ${typed}`);
    told.add(use);
  };

  for (const [key, uses] of groupBy(
    sentences.flatMap((passage) => usesIn(passage, phrases)),
    (use) => use.key,
  )) {
    const name = declared.get(key);
    const odds = name ? 2 : ODDS;
    // A rulebook sets a term in bold only where it explains it, so its styles are left alone.
    const setOnCards = uses.filter(({ passage, isInStretch }) => passage.kind === 'field' && !isInStretch);
    for (const alike of groupBy(setOnCards, ({ role }) => role === 'label').values())
      for (const { use, usual, count } of oddOnes(alike, ({ style }) => style, odds)) {
        if ((usual.style === 'plain' && !name) || isOrdinary(use, usual, alike)) continue;
        const marks = STYLE_MARKS[usual.style];
        const message = `"${use.text}" is ${use.style} here, and ${usual.style} in ${counted(count, 'other place')}`;
        tell(
          use,
          message,
          marks ? `${marks}${usual.text}${marks}` : `it ${usual.style === 'plain' ? 'with no markup' : usual.style}`,
        );
      }
    // A name that a placeholder fills in, as in a table of units, says nothing of how the author writes the word.
    for (const alike of groupBy(
      uses.filter(({ isCompound, passage, start }) => !isCompound && !runAt(passage, start)?.isQuoted),
      ({ role, passage }) => `${role} ${passage.kind === 'rulebook'}`,
    ).values())
      for (const { use, usual, count } of oddOnes(alike, ({ text }) => text.replace(/[’-]/g, ' '), odds)) {
        if (isOrdinary(use, usual, alike)) continue;
        // The first letter of a plain word is the sentence's business.
        if (use.role === 'first' && use.style === 'plain' && use.text.slice(1) === usual.text.slice(1)) continue;
        if (usual.text === key && alike.some((each) => each.text === key && each.style === 'plain')) continue;
        // A word that has its capital only in titles, such as "Private Cloud", is an ordinary word elsewhere.
        const isProper = alike.every((each) => each.text !== usual.text || each.isInTitle);
        if (use.style === 'plain' && isProper && !use.isInTitle && !name) continue;
        tell(use, `"${use.text}" is "${usual.text}" in ${counted(count, 'other place')}`, `"${usual.text}"`);
      }
    if (!name) continue;
    const forms = countsOf(uses.map(({ text }) => text));
    for (const use of uses) {
      const isMarked = use.role === 'label' || (use.style !== 'plain' && !use.isInStretch);
      const isAsDeclared =
        use.text.slice(1) === name.slice(1) && (use.role !== 'label' || use.text === name || isCapitalised(use.text));
      if (isMarked && !isAsDeclared && forms.get(use.text) === 1)
        tell(use, `"${use.text}" is "${name}" in the rules model`, `"${name}"`);
    }
  }
};
