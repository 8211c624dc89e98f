// Finds mentions of cards that do not exist: a name that is gone, one that is misspelt, and one that is set as names are.

import { countsOf, groupBy, remember, remembering } from '../../../base/collections.ts';
import { isCapitalised } from '../../../base/strings.ts';

import { isObject } from '../../../base/values.ts';
import type { Passage, WordCheck, Wording } from '../check.ts';
import { stylesOf } from '../styles.ts';
import { type FormerName, formerNames } from './former-names.ts';
import {
  byField,
  cardNames,
  holdsValues,
  isFlavour,
  isMidSentence,
  isName,
  keyOf,
  keyOfWords,
  languageOf,
  lengthOf,
  nearMisses,
  Phrases,
  runAt,
  sentencesOf,
  styleAt,
  wordsOf,
} from './words.ts';

/** Some of a passage's words. `to` is exclusive. */
interface Span {
  readonly passage: Passage;
  readonly from: number;
  readonly to: number;
}

const MOST_WORDS = 6;
/** Words that more cards than this have are a term of the game. */
const MOST_USES = 2;
const FEWEST_MENTIONS = 4;
/** The share of the rare phrases in a style that must be names, for that to be the style of names. */
const USUAL = 0.7;

const ENGLISH_ENDINGS = /(?<=\p{L}{3})(?:ies|es|[sey])(?= |$)/gu;
const ENDINGS = /(?<=\p{L}{3})(?:ami|ach|owi|ów|[aeiouyąęsnmаеиуыюям]+)(?= |$)/gu;

const wordsAt = ({ passage, from, to }: Span) => wordsOf(passage).slice(from, to);
const keyAt = (span: Span) => keyOfWords(wordsAt(span));
const textAt = (span: Span) => span.passage.text.slice(wordsAt(span)[0]?.start, wordsAt(span).at(-1)?.end);

/** Whether a word is in a short stretch of bold or italic, and not in a whole sentence of it. */
const isSetApart = (passage: Passage, at: number) =>
  styleAt(passage, at) !== 'plain' && lengthOf(runAt(passage, at)?.text ?? '') <= MOST_WORDS;

const wordBefore = ({ passage, from }: Span) =>
  isMidSentence(passage, wordsOf(passage), from) ? wordsOf(passage)[from - 1]?.key : '';

export const mentions: WordCheck = (wording) => {
  const finder = new Mentions(wording);
  finder.formerNames(formerNames(wording.edition));
  finder.misspeltNames();
  finder.namesLackingCapitals();
  finder.phrasesSetAsNames();
};

class Mentions {
  private readonly names: ReadonlyMap<string, string>;
  private readonly sentences: readonly Passage[];
  /** The mentions of cards that exist. */
  private readonly sound: Span[];
  /** For each passage, the indexes of the words that are in a sound mention, or in one that has been reported. */
  private readonly settled = new Map<Passage, Set<number>>();
  /** How many passages have each word. */
  private readonly uses: ReadonlyMap<string, number>;
  /** The words of the subtypes, factions and other terms. */
  private readonly terms: ReadonlySet<string>;
  /** The words that are somewhere written in small letters. */
  private readonly small: ReadonlySet<string>;
  private readonly listed: readonly string[];
  private readonly isEnglish: boolean;
  private readonly hasCapitalNouns: boolean;
  /** Drops what a plural or a case changes at the end of each word: Mills, Mühlen, Fabrykę. */
  private readonly stems: (key: string) => string;

  constructor(wording: Wording) {
    const { passages, edition } = wording;
    this.names = cardNames(wording);
    this.isEnglish = languageOf(wording) === 'en';
    this.hasCapitalNouns = languageOf(wording) === 'de';
    const endings = this.isEnglish ? ENGLISH_ENDINGS : ENDINGS;
    this.stems = remembering((key) => key.replace(endings, ''));
    this.listed = stylesOf(wording).flatMap(({ words = [] }) => words.map(keyOf));
    this.sentences = sentencesOf(wording).filter((passage) => !isFlavour(passage));
    const phrases = new Phrases(this.names);
    this.sound = this.sentences.flatMap((passage) =>
      Array.from(phrases.among(wordsOf(passage)), ({ from, to }) => ({ passage, from, to })),
    );
    const unnamed = passages.filter((passage) => !isName(passage));
    this.uses = countsOf(
      unnamed.flatMap((passage) => [...new Set(wordsOf(passage).map(({ key }) => this.stems(key)))]),
    );
    const textsIn = (value: unknown): string[] =>
      isObject(value) ? Object.values(value).flatMap(textsIn) : [String(value)];
    const terms = [
      ...byField(unnamed)
        .filter(holdsValues)
        .flat()
        .map(({ text }) => text),
      ...textsIn(edition.project.rules?.data).filter(({ length }) => length < 40),
      ...edition.game.cards.flatMap(({ fields }) => textsIn([fields.type, fields.category])),
      ...passages.flatMap(({ kind, text }) => (kind === 'label' && text.length < 40 ? text : [])),
      edition.game.title,
    ];
    this.terms = new Set(terms.flatMap((term) => this.stems(keyOf(term)).split(' ')));
    this.small = new Set(unnamed.flatMap(wordsOf).flatMap(({ text, key }) => (text === key ? key : [])));
  }

  formerNames(former: ReadonlyMap<string, FormerName>): void {
    const hasCapitals = [...this.names.values()].filter(isCapitalised).length * 2 > this.names.size;
    const gone = [...former].filter(([key]) => !this.names.has(key));
    const phrases = new Phrases([...gone, ...Array.from(this.names.keys(), (key) => [key, null] as const)]);
    const tell = (passage: Passage, start: number, text: string, { file, card }: FormerName) => {
      const message = card
        ? `"${text}" is now named "${card.name}"`
        : `there is no longer a card "${text}", which ${file} still lists`;
      const hint = card ? `type {cards.${card.id}.name}, which follows the name` : 'name another card, or reword this';
      passage.report(
        'unknown-mention',
        passage.place(start, text.length),
        message,
        passage.card ? hint : hint.replace(/\{.*?\}/, '{$&}'),
      );
    };
    for (const passage of this.sentences)
      for (const { value, from, to } of phrases.among(wordsOf(passage))) {
        const span = { passage, from, to };
        const [first] = wordsAt(span);
        if (!value || !first || wordsAt(span).every(({ key }) => this.terms.has(this.stems(key)))) continue;
        // A name such as Attack is also a word, so it must stand out as a name.
        const isPlain = !isSetApart(passage, first.start);
        if (isPlain && /^\p{Ll}/u.test(first.text) && (hasCapitals || to - from === 1)) continue;
        if (isPlain && to - from === 1 && this.small.has(first.key) && !isMidSentence(passage, wordsOf(passage), from))
          continue;
        this.settle(span);
        tell(passage, first.start, textAt(span), value);
      }
  }

  misspeltNames(): void {
    const near = nearMisses(this.names.keys());
    const known = new Map<string, string[]>();
    // One slip leaves the first or the last word of a name as it is, and its length nearly so.
    const edges = new Set(
      [...this.names.keys()].flatMap((name) =>
        [-1, 0, 1].flatMap((more) => [
          `${name.split(' ')[0]} ${name.length + more}`,
          `${name.length + more} ${name.split(' ').at(-1)}`,
        ]),
      ),
    );
    const exact = groupBy(this.sound, ({ passage }) => passage);
    for (const passage of this.sentences) {
      const words = wordsOf(passage);
      for (const [from, first] of words.entries()) {
        if (!/\p{Lu}/u.test(first.text) && !isSetApart(passage, first.start)) continue;
        for (let to = Math.min(words.length, from + MOST_WORDS); to > from; to--) {
          const span = { passage, from, to };
          const length = words.slice(from, to).reduce((sum, { key }) => sum + key.length + 1, -1);
          const isLike = edges.has(`${first.key} ${length}`) || edges.has(`${length} ${words[to - 1]?.key}`);
          if (!(isLike || (to - from <= 2 && this.isRare(first.key))) || this.isSettled(span)) continue;
          const key = keyAt(span);
          // The word that differs is a rare one.
          const isSlip = (name: string) =>
            name.length > 4 &&
            this.stems(key) !== this.stems(name) &&
            !this.listed.includes(key) &&
            wordsAt(span).every(
              (word) => name.split(' ').includes(word.key) || this.isRare(word.key) || to - from > 2,
            ) &&
            (to - from > 1 || isMidSentence(passage, words, from) || name === keyOf(passage.card?.name ?? ''));
          const meant = remember(known, key, () => near(key)).find(isSlip);
          if (
            !meant ||
            /[\n([\ufffc]/.test(textAt(span)) ||
            exact.get(passage)?.some((each) => each.from <= from && each.to >= to)
          )
            continue;
          this.report(span, this.names.get(meant));
        }
      }
    }
  }

  /** One capital shows that "old Mill" is meant as the name. */
  namesLackingCapitals(): void {
    for (const span of this.sound) {
      const name = this.names.get(keyAt(span)) ?? '';
      const wanted = name.match(/[\p{L}\p{N}]+/gu) ?? [];
      const words = wordsAt(span);
      const lacks = words.some(
        ({ text }, at) => text.length > 3 && !isCapitalised(text) && /^\p{Lu}\p{Ll}/u.test(wanted[at] ?? ''),
      );
      const hasOne = words.some(
        ({ text }, at) => isCapitalised(text) && isMidSentence(span.passage, wordsOf(span.passage), span.from + at),
      );
      if (lacks && hasOne && /^[^.,:;\n]*$/.test(textAt(span))) this.report(span, name);
    }
  }

  phrasesSetAsNames(): void {
    const joints = new Set(
      [...this.names.values()].flatMap((name) => name.match(/(?<=[ -])\p{Ll}{1,4}(?=[ '’-])/gu) ?? []),
    );
    const parts = new Set(
      [...this.names.keys(), ...this.listed].flatMap((name) => partsOf(this.stems(name).split(' '))),
    );
    for (const span of this.sound) if (/\p{Lu}/u.test(textAt(span))) this.settle(span);
    const unknown = this.sentences.flatMap((passage) => this.unsettledPhrases(passage, joints));
    const uses = groupBy(unknown, keyAt);
    // Where cases change more than an ending, a word that begins like one in a name may be that word.
    const beginnings = new Set(
      this.isEnglish ? [] : [...this.names.keys()].flatMap((name) => name.match(/(?<!\S)\S{5}/g) ?? []),
    );

    const isCardLike = (span: Span) =>
      new Set(uses.get(keyAt(span))?.map(({ passage }) => passage)).size <= MOST_USES &&
      !parts.has(this.stems(keyAt(span))) &&
      (span.to - span.from > 1 || !this.small.has(keyAt(span))) &&
      wordsAt(span).some(
        ({ key }) => key.length > 2 && !joints.has(key) && !beginnings.has(key.slice(0, 5)) && this.isRare(key),
      );
    const setting = ({ passage, from }: Span) => {
      const { start = 0 } = wordsOf(passage)[from] ?? {};
      return `${passage.kind} ${passage.field} ${styleAt(passage, start)} ${/["“„«[]\s?$/.test(passage.text.slice(0, start).slice(-2))}`;
    };
    const sound = groupBy(
      this.sound.filter((span) => this.standsOut(span)),
      setting,
    );
    for (const [style, spans] of groupBy(unknown.filter(isCardLike), setting)) {
      const named = new Set(sound.get(style)?.map(keyAt)).size;
      if (named < FEWEST_MENTIONS || named < (named + new Set(spans.map(keyAt)).size) * USUAL) continue;
      // Without a style or quotes to mark it, a name has two rare words, or follows a word that other names follow.
      const leads = new Set(sound.get(style)?.map(wordBefore));
      const isSure = (span: Span) =>
        this.isEnglish && wordsAt(span).filter(({ key }) => !this.small.has(key) && this.isRare(key)).length > 1;
      const isLikely = (span: Span) => !this.hasCapitalNouns && (isSure(span) || leads.has(wordBefore(span)));
      for (const span of spans) if (!style.endsWith('plain false') || isLikely(span)) this.report(span);
    }
  }

  private isRare(word: string): boolean {
    const stem = this.stems(word);
    return !this.terms.has(stem) && (this.uses.get(stem) ?? 0) <= MOST_USES + 1;
  }

  /** Whether it has capitals that its place in the sentence does not explain. */
  private standsOut(span: Span): boolean {
    const { passage, from } = span;
    const [first, ...rest] = wordsAt(span);
    if (!first || !isCapitalised(first.text)) return false;
    return (
      isMidSentence(passage, wordsOf(passage), from) || rest.some(({ text }) => text.length > 1 && isCapitalised(text))
    );
  }

  /** The runs of capitalised words, which `joints` such as "of" may link. */
  private unsettledPhrases(passage: Passage, joints: ReadonlySet<string>): Span[] {
    const words = wordsOf(passage);
    const spans: Span[] = [];
    const isFree = (at: number) => !this.settled.get(passage)?.has(at);
    for (let from = 0; from < words.length; from++) {
      const first = words[from];
      if (!first || !isCapitalised(first.text) || !isFree(from)) continue;
      // The first word of "When Old Mill falls" is no part of the name.
      if (
        !isMidSentence(passage, words, from) &&
        (!this.isEnglish || passage.kind !== 'field' || this.small.has(first.key) || !this.isRare(first.key))
      )
        continue;
      let to = from + 1;
      for (let at = to; at < Math.min(words.length, to + 3) && isFree(at); at++) {
        const [before, word] = [words[at - 1], words[at]];
        if (!word || !/^[ '’-]$/.test(passage.text.slice(before?.end, word.start))) break;
        if (styleAt(passage, word.start) !== styleAt(passage, first.start)) break;
        if (isCapitalised(word.text)) to = at + 1;
        else if (!joints.has(word.text) && word.text !== 's') break;
      }
      if (this.standsOut({ passage, from, to })) spans.push({ passage, from, to });
      from = to - 1;
    }
    return spans;
  }

  private isSettled({ passage, from, to }: Span): boolean {
    const settled = this.settled.get(passage);
    return settled !== undefined && [...settled].some((at) => at >= from && at < to);
  }

  private settle({ passage, from, to }: Span): void {
    for (let at = from; at < to; at++) remember(this.settled, passage, () => new Set()).add(at);
  }

  private report(span: Span, meant?: string): void {
    const { passage } = span;
    const text = textAt(span);
    const hint = meant
      ? `type "${meant}"`
      : "type a card's name; if this is something else, add it to the style's words";
    this.settle(span);
    passage.report(
      'unknown-mention',
      passage.place(wordsAt(span)[0]?.start, text.length),
      `there is no card "${text}"`,
      hint,
    );
  }
}

/** A card may go by a part of its name, such as a first name. */
const partsOf = (words: readonly string[]) =>
  words
    .slice(0, MOST_WORDS)
    .flatMap((_, from) =>
      words.slice(from, from + MOST_WORDS).map((_, length) => words.slice(from, from + length + 1).join(' ')),
    );
