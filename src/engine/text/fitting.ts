import { clamp, fromPoints, type Mm } from '../base/geometry.ts';
import type { Hyphenator } from './break-points.ts';
import { type BreakRules, type BrokenLine, LineBreaker, ROUNDING_TOLERANCE } from './line-breaker.ts';
import { type FrameShape, type LineRoom, SOFT_HYPHEN, type TextFrame } from './model.ts';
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

/** In a shaped frame, a line that has no room moves down by this share of the type size, or of the shape's depth. */
const DESCENT = { ofSize: 0.125, ofDepth: 0.002 };
/** No word is divided to fill a narrower gap beside a shape, in ems. */
const NARROW_GAP = 6;

export interface StackedLine<Tag> {
  readonly line: BrokenLine<Tag>;
  readonly top: Mm;
  readonly height: Mm;
  /** Only in a shaped frame. */
  readonly room?: LineRoom;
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
      const lines = frame.shape?.valign
        ? stackAligned(paragraphs, frame, size, dividing, frame.shape.valign)
        : stackLines(paragraphs, frame, size, dividing, 'stop');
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
  start: Mm = 0,
): StackedLine<Tag>[] | undefined {
  const { shape, width = Infinity, height: room = Infinity } = frame;
  const setting = { frame, size, hyphenator };
  const lines: StackedLine<Tag>[] = [];
  let top = start;
  let above: MeasuredParagraph<Tag> | undefined;
  for (const paragraph of paragraphs) {
    if (above) top += gapBetween(above, paragraph, frame) * size;
    above = paragraph;
    let breaker = new LineBreaker(paragraph, rulesFor(paragraph, width, setting));
    while (true) {
      const shaped: ShapedLine<Tag> | undefined = shape && nextInShape(paragraph, breaker, top, shape, setting);
      const line = shape ? shaped?.line : breaker.next();
      if (!line) break;
      if (shaped) ({ breaker, top } = shaped);
      const usual = heightOf(paragraph, setting) * line.scale;
      // A line that stands alone needs no leading.
      const alone = top === 0 && line.ending === 'paragraph' && paragraphs.length === 1;
      const height = alone && size * line.scale <= room + ROUNDING_TOLERANCE ? Math.min(usual, room) : usual;
      const stacked = { line, top, height, room: shaped?.room };
      if (atOverflow === 'stop' && (isTooWide(stacked, frame, size) || isBelowFrame(stacked, lines.length, frame)))
        return undefined;
      lines.push(stacked);
      top += height;
    }
  }
  return lines;
}

interface Setting {
  readonly frame: TextFrame;
  readonly size: Mm;
  readonly hyphenator: Hyphenator | undefined;
}

const heightOf = ({ rule }: MeasuredParagraph<unknown>, { frame, size }: Setting): Mm =>
  (rule ? RULE_HEIGHT : frame.lineHeight) * size;

function rulesFor({ indent }: MeasuredParagraph<unknown>, room: Mm, { frame, size, hyphenator }: Setting): BreakRules {
  const width = room / size;
  const looseness = width * (frame.align === 'justify' ? LOOSENESS.justified : LOOSENESS.ragged);
  const isNarrowGap = width < NARROW_GAP && room < (frame.width ?? 0);
  return { width: width - indent, hyphenator: isNarrowGap ? undefined : hyphenator, looseness };
}

interface ShapedLine<Tag> {
  readonly line: BrokenLine<Tag>;
  readonly top: Mm;
  readonly room: LineRoom;
  /** Gives the lines after this one. */
  readonly breaker: LineBreaker<Tag>;
}

/** The next line, at the first height from `top` on where it has room. */
function nextInShape<Tag>(
  paragraph: MeasuredParagraph<Tag>,
  before: LineBreaker<Tag>,
  top: Mm,
  shape: FrameShape,
  setting: Setting,
): ShapedLine<Tag> | undefined {
  const { size, frame } = setting;
  const whole = { x: 0, width: frame.width ?? Infinity };
  // A line's height depends on its words, and its words on the room at that height.
  for (let scale = 0; ; ) {
    const room = top < shape.depth ? shape.roomBetween(top, top + heightOf(paragraph, setting) * (scale || 1)) : whole;
    const breaker = before.branch(rulesFor(paragraph, room.width, setting));
    const line = breaker.next();
    if (!line) return undefined;
    if (room.width >= whole.width && line.scale <= (scale || 1)) return { line, top, room, breaker };
    if (line.scale > (scale || 1) || (scale === 0 && line.scale < 1 && line.scale > 0)) scale = line.scale;
    else if (line.width <= room.width / size + 2 * ROUNDING_TOLERANCE) return { line, top, room, breaker };
    else {
      top += Math.max(DESCENT.ofSize * size, DESCENT.ofDepth * shape.depth);
      scale = 0;
    }
  }
}

/** Starts the text ever higher in a shaped frame, until it leaves enough of the spare height below it. */
function stackAligned<Tag>(
  paragraphs: readonly MeasuredParagraph<Tag>[],
  frame: TextFrame,
  size: Mm,
  hyphenator: Hyphenator | undefined,
  share: number,
): StackedLine<Tag>[] | undefined {
  const bottomOf = (lines: readonly StackedLine<Tag>[]) => (lines.at(-1)?.top ?? 0) + (lines.at(-1)?.height ?? 0);
  const unshaped = stackLines(paragraphs, { ...frame, shape: undefined }, size, hyphenator, 'stop');
  if (!unshaped) return undefined;
  const { height: room = 0, lineHeight } = frame;
  const step = Math.max((size * lineHeight) / 4, DESCENT.ofDepth * room, SIZE_STEP);
  for (let height = bottomOf(unshaped); height < room; height += step) {
    const start = (room - height) * share;
    const lines = stackLines(paragraphs, { ...frame, height: start + height }, size, hyphenator, 'stop', start);
    if (lines) return lines;
  }
  return stackLines(paragraphs, frame, size, hyphenator, 'stop');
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
      roomLeft =
        line.ending === 'wrap' ? Math.max(0, (stacked.room ? stacked.room.width / size : width) - line.width) : 0;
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
