import { clamp, fromPoints, type Mm } from '../base/geometry.ts';
import type { Hyphenator, HyphenPoint } from './break-points.ts';
import { SOFT_HYPHEN, type TextFrame } from './model.ts';
import type { MeasuredParagraph, Word } from './paragraphs.ts';

const SIZE_STEP = fromPoints(0.25);
/** Keeps an absurd type size from taking for ever to shrink. */
const MAX_STEPS = 4000;
const MAX_TITLE_LINES = 2;
/** How much of a line may stay empty before a word is divided to fill it. */
const LOOSENESS = { justified: 0.1, ragged: 0.25 };

/** Multiples of the type size. */
const RULE_HEIGHT = 0.6;
const DEFAULT_GAP = 0.4;

/** The parts of a divided word may kern a little tighter than the whole. */
const KERNING_ALLOWANCE = 0.99;

export interface StackedLine<Tag> {
  readonly line: BrokenLine<Tag>;
  readonly top: Mm;
  readonly height: Mm;
}

export interface Fit<Tag> {
  readonly size: Mm;
  readonly lines: readonly StackedLine<Tag>[];
}

/** The lines at the largest size that fits, or else at the smallest. */
export function fitText<Tag>(
  paragraphs: readonly MeasuredParagraph<Tag>[],
  frame: TextFrame,
  hyphenator: Hyphenator | undefined,
): Fit<Tag> {
  const mustOverflow = quickOverflowTest(paragraphs, frame);
  // A title shrinks before it is hyphenated.
  // Each size is tried in turn, because with hyphenation a size can fit although a smaller one does not.
  for (const dividing of hyphenator && isTitle(frame) ? [undefined, hyphenator] : [hyphenator]) {
    for (const size of sizesOf(frame)) {
      if (mustOverflow(size)) continue;
      const lines = stackLines(paragraphs, frame, size, dividing, 'stop');
      if (lines) return { size, lines };
    }
  }
  const size = smallestSize(frame);
  return { size, lines: stackLines(paragraphs, frame, size, hyphenator, 'go on') ?? [] };
}

/** Gives a test that rules a size out without breaking lines: the words would overflow even if every line were full. */
function quickOverflowTest(paragraphs: readonly MeasuredParagraph<unknown>[], frame: TextFrame): (size: Mm) => boolean {
  const { width = Infinity, height = Infinity, lineHeight, minSize } = frame;
  if (minSize === undefined) return () => false;
  const { length, maxHang, scale } = wordTotals(paragraphs);
  return (size) => {
    const fewestLines = Math.ceil((KERNING_ALLOWANCE * length) / (width / size + maxHang));
    return fewestLines > 1 && fewestLines * lineHeight * size * scale > height + ROUNDING_TOLERANCE;
  };
}

/** The length of all the words, the most that can hang past the end of a line, and their smallest scale. */
function wordTotals(paragraphs: readonly MeasuredParagraph<unknown>[]) {
  let length = 0;
  let maxHang = 0;
  let scale = Infinity;
  for (const { words } of paragraphs) {
    for (const word of words) {
      length += word.width + word.spaceWidth;
      maxHang = Math.max(maxHang, word.spaceWidth + Math.abs(word.overhang));
      scale = Math.min(scale, word.scale);
    }
  }
  return { length, maxHang, scale };
}

const isTooWide = ({ line }: StackedLine<unknown>, { width = Infinity }: TextFrame, size: Mm): boolean =>
  line.width > width / size + 2 * ROUNDING_TOLERANCE;

const isBelowFrame = ({ top, height }: StackedLine<unknown>, index: number, frame: TextFrame): boolean =>
  index >= (frame.maxLines ?? Infinity) || top + height > (frame.height ?? Infinity) + ROUNDING_TOLERANCE;

function isTitle({ maxLines = Infinity, height = Infinity, size, lineHeight }: TextFrame): boolean {
  return Math.min(maxLines, Math.floor(height / (size * lineHeight) + ROUNDING_TOLERANCE)) <= MAX_TITLE_LINES;
}

const smallestSize = ({ size, minSize = size }: TextFrame) => clamp(minSize, SIZE_STEP, size);

function* sizesOf(frame: TextFrame): Generator<Mm> {
  yield frame.size;
  const smallest = smallestSize(frame);
  const largest = Math.min(frame.size, smallest + MAX_STEPS * SIZE_STEP);
  for (let step = 1; largest - step * SIZE_STEP > smallest + ROUNDING_TOLERANCE; step++)
    yield largest - step * SIZE_STEP;
  if (smallest < frame.size) yield smallest;
}

function stackLines<Tag>(
  paragraphs: readonly MeasuredParagraph<Tag>[],
  frame: TextFrame,
  size: Mm,
  hyphenator: Hyphenator | undefined,
  atOverflow: 'stop' | 'go on',
): StackedLine<Tag>[] | undefined {
  const width = (frame.width ?? Infinity) / size;
  const looseness = width * (frame.align === 'justify' ? LOOSENESS.justified : LOOSENESS.ragged);
  const room = frame.height ?? Infinity;
  const lines: StackedLine<Tag>[] = [];
  let top = 0;
  let above: MeasuredParagraph<Tag> | undefined;
  for (const paragraph of paragraphs) {
    if (above) top += gapBetween(above, paragraph, frame) * size;
    above = paragraph;
    const breaker = new LineBreaker(paragraph, { width: width - paragraph.indent, hyphenator, looseness });
    for (let line = breaker.next(); line; line = breaker.next()) {
      const usual = (paragraph.rule ? RULE_HEIGHT : frame.lineHeight) * size * line.scale;
      // A line that stands alone needs no leading.
      const alone = top === 0 && line.ending === 'paragraph' && paragraphs.length === 1;
      const height = alone && size * line.scale <= room + ROUNDING_TOLERANCE ? Math.min(usual, room) : usual;
      const stacked = { line, top, height };
      if (atOverflow === 'stop' && (isTooWide(stacked, frame, size) || isBelowFrame(stacked, lines.length, frame)))
        return undefined;
      lines.push(stacked);
      top += height;
    }
  }
  return lines;
}

/** An explicit paragraph gets a gap even in a frame that sets none. The items of a list get half the gap. */
function gapBetween(above: MeasuredParagraph<unknown>, below: MeasuredParagraph<unknown>, frame: TextFrame): number {
  if (above.rule || below.rule) return frame.paragraphGap / 2;
  if (below.hasGap) return frame.paragraphGap || DEFAULT_GAP;
  return above.indent > 0 && below.indent > 0 ? frame.paragraphGap / 2 : frame.paragraphGap;
}

/** How far the text is from fitting, in terms that its writer can act on. */
export function overflowOf({ size, lines }: Fit<unknown>, frame: TextFrame) {
  const width = (frame.width ?? Infinity) / size;
  let excess = 0;
  let tooWide: string | undefined;
  let roomLeft = 0;
  let index = 0;
  for (const stacked of lines) {
    const { line } = stacked;
    const wide = isTooWide(stacked, frame, size);
    if (wide) tooWide ??= wordAround(line);
    if (isBelowFrame(stacked, index++, frame)) {
      excess += charactersBeyond(line, roomLeft);
      roomLeft = 0;
    } else {
      if (wide) excess += charactersBeyond(line, width);
      roomLeft = line.ending === 'wrap' ? Math.max(0, width - line.width) : 0;
    }
  }
  return { excess, tooWide };
}

function charactersBeyond({ words, width }: BrokenLine<unknown>, room: number): number {
  const count = (words.at(-1)?.end ?? 0) - (words[0]?.start ?? 0);
  return Math.max(1, width > room ? Math.ceil(count * (1 - room / width)) : 0);
}

/** The whole word, of which the line may hold only the end. */
function wordAround({ paragraph, words }: BrokenLine<unknown>): string {
  const end = words.at(-1)?.end ?? 0;
  const whole = paragraph.words.find((word) => word.end >= end);
  return paragraph.text.slice(whole?.start, whole?.end).replaceAll(SOFT_HYPHEN, '');
}

/** Rounding must not push out text that was measured to fit exactly. */
const ROUNDING_TOLERANCE = 1e-6;

/** Each division measures the rest of the word again, so an absurdly long word would take quadratic time. */
const MAX_DIVIDED_WORD_LENGTH = 200;
const MAX_SIGN_RUN_LENGTH = 2000;
/** An icon or a sign that another follows, perhaps after a comma or with its number. */
const BEFORE_SIGN = /(?!\p{RI})\p{So}[\ufe0e\ufe0f]?[,/+]?(?=\d*\p{So})/gu;
const LETTERS_BESIDE_HYPHEN = { usual: 3, fewest: 2 };

/** Lengths are multiples of the type size. */
interface BreakRules {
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
class LineBreaker<Tag> {
  private index = 0;
  /** The rest of the word at `index`, if the last line divided it. */
  private rest: Word<Tag> | undefined;

  constructor(
    private readonly paragraph: MeasuredParagraph<Tag>,
    private readonly rules: BreakRules,
  ) {}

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
