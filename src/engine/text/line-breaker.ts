// Fills one line after another with the words of a paragraph, and divides a word where it must.
import type { Hyphenator, HyphenPoint } from './break-points.ts';
import { SOFT_HYPHEN } from './model.ts';
import type { MeasuredParagraph, Word } from './paragraphs.ts';

/** Rounding must not push out text that was measured to fit exactly. */
export const ROUNDING_TOLERANCE = 1e-6;

/** Each division measures the rest of the word again, so an absurdly long word would take quadratic time. */
const MAX_DIVIDED_WORD_LENGTH = 200;
const MAX_SIGN_RUN_LENGTH = 2000;
/** An icon or a sign that another follows, perhaps after a comma or with its number. */
const BEFORE_SIGN = /(?!\p{RI})\p{So}[\ufe0e\ufe0f]?[,/+]?(?=\d*\p{So})/gu;
const LETTERS_BESIDE_HYPHEN = { usual: 3, fewest: 2 };

/** Lengths are multiples of the type size. */
export interface BreakRules {
  /** The width left after the paragraph's indent. */
  readonly width: number;
  /** Without a hyphenator, only soft hyphens divide words. */
  readonly hyphenator: Hyphenator | undefined;
  /** A line with more room than this left over takes part of the next word. */
  readonly looseness: number;
}

export interface BrokenLine<Tag> {
  readonly paragraph: MeasuredParagraph<Tag>;
  readonly words: readonly Word<Tag>[];
  /** The width, including the paragraph's indent. */
  readonly width: number;
  readonly scale: number;
  readonly ending: 'wrap' | 'line' | 'paragraph';
}

/** Gives one line at a time, so that fitting can stop at the first that overflows. */
export class LineBreaker<Tag> {
  private index = 0;
  /** The rest of the word at `index`, if the last line divided it. */
  private rest: Word<Tag> | undefined;

  constructor(
    private readonly paragraph: MeasuredParagraph<Tag>,
    private readonly rules: BreakRules,
  ) {}

  /** A breaker that goes on from here by other rules, and leaves this one where it is. */
  branch(rules: BreakRules): LineBreaker<Tag> {
    const branch = new LineBreaker(this.paragraph, rules);
    branch.index = this.index;
    branch.rest = this.rest;
    return branch;
  }

  next(): BrokenLine<Tag> | undefined {
    const { paragraph, rules } = this;
    const words: Word<Tag>[] = [];
    let used = 0;
    let scale = 0;
    let ending: BrokenLine<Tag>['ending'] | undefined;
    while (!ending) {
      const word = this.rest ?? paragraph.words[this.index];
      if (!word) return undefined;
      const isFinal = this.index === paragraph.words.length - 1;
      const isTooLong = !fits(word, rules.width - used);
      const head = isTooLong
        ? (this.divideSigns(word, used) ?? this.divideWord(word, used, isFinal || word.endsLine))
        : undefined;
      if (isTooLong && !head && words.length > 0) break;
      const taken = head ?? word;
      words.push(taken);
      used += taken.width + taken.spaceWidth;
      if (taken.scale > scale) scale = taken.scale;
      this.rest = head && paragraph.tail(word, head.end);
      if (head) break;
      this.index++;
      ending = isFinal ? 'paragraph' : word.endsLine ? 'line' : undefined;
    }
    const last = words.at(-1);
    const width = last ? paragraph.indent + used - last.spaceWidth - last.overhang : 0;
    return { paragraph, words, width, ending: ending ?? 'wrap', scale };
  }

  /** Divides a run of icons or signs only if it is longer than a line. A shorter run is a price, and stays whole. */
  private divideSigns(word: Word<Tag>, used: number): Word<Tag> | undefined {
    const { paragraph, rules } = this;
    if (word.end - word.start > MAX_SIGN_RUN_LENGTH || fits(word, rules.width)) return undefined;
    const signs = paragraph.text.slice(word.start, word.end).matchAll(BEFORE_SIGN);
    const points = Array.from(signs, ({ 0: sign, index }) => ({ offset: index + sign.length, margin: 0 }));
    return this.longestHead(word, rules.width - used, points, 0, '');
  }

  /** The part of a word that fits on the line, or undefined if the word should stay whole. */
  private divideWord(word: Word<Tag>, used: number, isLast: boolean): Word<Tag> | undefined {
    const { paragraph, rules } = this;
    if (word.end - word.start > MAX_DIVIDED_WORD_LENGTH) return undefined;
    const room = rules.width - used;
    // Dividing a paragraph's last word saves no line, and leaves a scrap alone on one.
    const needed = used === 0 || (room > rules.looseness && !(isLast && fits(word, rules.width)));
    const hyphenator = needed ? rules.hyphenator : undefined;
    if (!hyphenator && !paragraph.hasSoftHyphens) return undefined;
    const text = paragraph.text.slice(word.start, word.end);
    if (text.includes(SOFT_HYPHEN)) return this.longestHead(word, room, softHyphenPoints(text), 0);
    const points = hyphenator?.points(text) ?? [];
    const head = this.longestHead(word, room, points, LETTERS_BESIDE_HYPHEN.usual);
    return head ?? (used === 0 ? this.longestHead(word, room, points, LETTERS_BESIDE_HYPHEN.fewest) : undefined);
  }

  private longestHead(word: Word<Tag>, room: number, points: readonly HyphenPoint[], minMargin: number, hyphen = '-') {
    let longest: Word<Tag> | undefined;
    for (const { offset, margin } of points) {
      if (margin < minMargin) continue;
      const head = this.paragraph.head(word, word.start + offset, hyphen);
      if (!fits(head, room)) break;
      longest = head;
    }
    return longest;
  }
}

const fits = (word: Word<unknown>, room: number) => word.width - word.overhang <= room + ROUNDING_TOLERANCE;

const softHyphenPoints = (text: string): HyphenPoint[] =>
  Array.from(text.matchAll(/\u00ad(?=.)/g), ({ index }) => ({ offset: index + 1, margin: 0 }));
