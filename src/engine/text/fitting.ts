import type { Mm } from '../base/geometry.ts';
import { fromPoints } from '../base/length.ts';
import type { Hyphenator } from './break-points.ts';
import { type BrokenLine, LineBreaker, ROUNDING_TOLERANCE } from './line-breaking.ts';
import { SOFT_HYPHEN, type TextFrame, type TextLayout } from './model.ts';
import type { MeasuredParagraph } from './paragraphs.ts';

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
      const { lines, overflows } = stackLines(paragraphs, frame, size, dividing, 'stop');
      if (!overflows) return { size, lines };
    }
  }
  const size = smallestSize(frame);
  return { size, lines: stackLines(paragraphs, frame, size, hyphenator, 'go on').lines };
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

const smallestSize = ({ size, minSize = size }: TextFrame) => Math.min(size, Math.max(minSize, SIZE_STEP));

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
): { lines: StackedLine<Tag>[]; overflows: boolean } {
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
        return { lines, overflows: true };
      lines.push(stacked);
      top += height;
    }
  }
  return { lines, overflows: false };
}

/** An explicit paragraph gets a gap even in a frame that sets none. The items of a list get half the gap. */
function gapBetween(above: MeasuredParagraph<unknown>, below: MeasuredParagraph<unknown>, frame: TextFrame): number {
  if (above.rule || below.rule) return frame.paragraphGap / 2;
  if (below.hasGap) return frame.paragraphGap || DEFAULT_GAP;
  return above.indent > 0 && below.indent > 0 ? frame.paragraphGap / 2 : frame.paragraphGap;
}

/** How far the text is from fitting, in terms that its writer can act on. */
export function overflowOf(
  { size, lines }: Fit<unknown>,
  frame: TextFrame,
): Pick<TextLayout<never>, 'excess' | 'tooWide'> {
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
