import { sum } from '../base/collections.ts';
import { breakPoints } from './break-points.ts';
import { type Align, ICON_CHARACTER, LINE_SEPARATOR, SOFT_HYPHEN, type Span, type TextFrame } from './model.ts';
import { directionsOf, mainScript, scriptOf } from './scripts.ts';
import type { ShapedRun, Shapers, WordShaper } from './shaping.ts';

const CONTROL = /[\p{Cc}\u2029]/u;

/** These take no room at the end of a line. */
const HANGING_SPACES = ' \u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2008\u2009\u200a\u200b\u2028\u205f\u3000';

/** Enough neighbouring characters for the shaper to find a letter behind its vowel marks. */
const JOINING_CONTEXT = 3;

/** The gap between a bullet or a number and its item, in ems. */
export const MARKER_GAP = 0.35;

interface Paragraph<Tag> {
  /** The text as it prints, with one character for each icon. */
  text: string;
  /** The part of the text that each span supplies. A range starts where the one before it ends. */
  readonly ranges: { readonly span: Span<Tag>; readonly end: number }[];
  /** This span's style gives an empty paragraph its height. */
  readonly firstSpan: Span<Tag>;
  /** The bullet or number of a list's item. */
  marker?: Span<Tag>;
  /** A rule has no text. */
  rule?: Span<Tag>;
  hasGap?: boolean;
}

const isBlank = ({ text, rule }: Paragraph<unknown>) => !rule && text.trim() === '';

export function splitParagraphs<Tag>(spans: readonly Span<Tag>[], locale: string, keepsSpaces = false) {
  const paragraphs: Paragraph<Tag>[] = [];
  /** A break or gap that no words have followed yet. */
  let pendingBreak: 'break' | 'gap' | undefined;
  const begin = (firstSpan: Span<Tag>) => {
    const paragraph: Paragraph<Tag> = { text: '', ranges: [], firstSpan, hasGap: pendingBreak === 'gap' };
    paragraphs.push(paragraph);
    pendingBreak = undefined;
    return paragraph;
  };
  const dropEmpty = () => {
    for (let last = paragraphs.at(-1); last && isBlank(last) && !last.text.includes('\u00a0'); last = paragraphs.at(-1))
      paragraphs.pop();
  };
  for (const span of spans) {
    const { role } = span.style;
    if (role) {
      dropEmpty();
      if (role === 'marker') begin(span).marker = span;
      else if (role === 'rule') begin(span).rule = span;
      if (role !== 'marker' && pendingBreak !== 'gap') pendingBreak = role === 'gap' ? role : 'break';
      continue;
    }
    const typed = printedText(span, locale);
    const printed = pendingBreak ? typed.replace(/^[ \n]+/, '') : typed;
    if (pendingBreak && !printed) continue;
    const lines = printed.includes('\n') ? printed.split('\n') : [printed];
    for (let index = 0; index < lines.length; index++) {
      const text = lines[index] ?? '';
      const paragraph = (index === 0 && !pendingBreak && paragraphs.at(-1)) || begin(span);
      paragraph.text += text;
      if (text) paragraph.ranges.push({ span, end: paragraph.text.length });
    }
  }
  // A line end after the last words begins no new paragraph.
  for (let last = paragraphs.at(-1); last && isBlank(last) && !(keepsSpaces && last.text); last = paragraphs.at(-1))
    paragraphs.pop();
  return paragraphs;
}

function printedText({ text, style, icon }: Span<unknown>, locale: string): string {
  if (icon) return ICON_CHARACTER;
  const plain = !CONTROL.test(text) ? text : text.replace(/\r\n|[\p{Cc}\u2029]/gu, replaceControl);
  if (style.transform === 'uppercase') return plain.toLocaleUpperCase(locale);
  return style.transform === 'lowercase' ? plain.toLocaleLowerCase(locale) : plain;
}

function replaceControl(control: string): string {
  if (control === '\t') return ' ';
  if ('\v\f'.includes(control)) return LINE_SEPARATOR;
  return '\r\n\u0085\u2029'.includes(control) ? '\n' : '';
}

/** A run of glyphs or an icon. Lengths here are multiples of the frame's type size, so they serve every size. */
export interface TextPiece<Tag> {
  readonly span: Span<Tag>;
  readonly level: number;
  readonly width: number;
  /** Undefined for an icon. */
  readonly run: ShapedRun | undefined;
}

export type Pieces<Tag> = readonly TextPiece<Tag>[];

/** The text between two places where a line may end. */
export interface Word<Tag> {
  readonly start: number;
  /** Where its trailing spaces begin. */
  readonly end: number;
  readonly pieces: Pieces<Tag>;
  readonly spaces: Pieces<Tag>;
  readonly width: number;
  readonly spaceWidth: number;
  /** Letter-spacing after its last letter, which takes no room at the end of a line. */
  readonly overhang: number;
  readonly scale: number;
  readonly endsLine: boolean;
}

export class MeasuredParagraph<Tag> {
  readonly text: string;
  readonly rightToLeft: boolean;
  readonly hasSoftHyphens: boolean;
  readonly words: readonly Word<Tag>[];
  /** Each use of a character that no font has. */
  readonly missing: { readonly character: string; readonly tag: Tag }[] = [];
  /** As a multiple of the frame's type size. */
  readonly indent: number;
  readonly align: Align | undefined;
  /** Shapes the bullet or number, which runs in the direction of the whole list. */
  readonly marker: ((rightToLeft: boolean) => readonly Word<Tag>[]) | undefined;
  readonly rule: Span<Tag> | undefined;
  readonly hasGap: boolean;
  private readonly keepsSpaces: boolean;
  private readonly firstSpan: Span<Tag>;
  private readonly levels: Uint8Array | undefined;
  private readonly ranges: readonly {
    span: Span<Tag>;
    end: number;
    shaper: WordShaper;
    space: TextPiece<Tag>[] | undefined;
  }[];

  constructor(
    paragraph: Paragraph<Tag>,
    shapers: Shapers,
    rightToLeftLanguage: boolean,
    frame: Pick<TextFrame, 'rightToLeft' | 'keepsSpaces'>,
  ) {
    const { text, ranges, firstSpan, marker } = paragraph;
    const { rightToLeft, levels } = directionsOf(text, rightToLeftLanguage, frame.rightToLeft);
    const { indent = 0, align } = (ranges[0]?.span ?? firstSpan).style;
    const label = marker?.text.trim() ?? '';
    this.marker =
      marker &&
      ((isListRightToLeft) => {
        const labelParagraph = { text: label, ranges: [{ span: marker, end: label.length }], firstSpan: marker };
        return new MeasuredParagraph(labelParagraph, shapers, isListRightToLeft, {}).words;
      });
    this.indent = this.marker
      ? Math.max(indent, sum(this.marker(false).map(({ width }) => width)) + MARKER_GAP)
      : indent;
    this.align = align;
    this.rule = paragraph.rule;
    this.hasGap = paragraph.hasGap ?? false;
    this.keepsSpaces = frame.keepsSpaces ?? false;
    const script = mainScript(text);
    this.text = text;
    this.firstSpan = firstSpan;
    this.rightToLeft = rightToLeft;
    this.hasSoftHyphens = text.includes(SOFT_HYPHEN);
    this.levels = levels;
    this.ranges = ranges.map(({ span, end }) => ({
      span,
      end,
      shaper: shapers.for(span.style, script),
      space: undefined,
    }));
    const points = text ? breakPoints(text) : [0];
    let start = 0;
    let index = 0;
    this.words = points.map((point) => {
      while ((this.ranges[index]?.end ?? Infinity) <= start) index++;
      const word = this.plainWord(start, point, index) ?? this.wordBetween(start, point);
      start = point;
      return word;
    });
  }

  /** The first part of a word that is divided at `end`. */
  head(word: Word<Tag>, end: number, hyphen: string): Word<Tag> {
    return this.word(word.start, end, this.pieces(word.start, end, hyphen), [], false);
  }

  tail(word: Word<Tag>, start: number): Word<Tag> {
    return this.word(start, word.end, this.pieces(start, word.end), word.spaces, word.endsLine);
  }

  /** A fast path: most words are one run of glyphs and one space, in one span. It saves 2% of a large build. */
  private plainWord(start: number, next: number, index: number): Word<Tag> | undefined {
    const { text } = this;
    const range = this.ranges[index];
    const end = next - 1;
    if (!range || next > range.end || next === text.length || end === start || this.levels) return undefined;
    const { span } = range;
    if (span.icon || text.charCodeAt(end) !== 0x20 || isHangingSpace(text.charCodeAt(end - 1))) return undefined;
    const run = range.shaper.shape(text.slice(start, end), false);
    if (!run.isSimple) return undefined;
    const { scale } = span.style;
    const width = run.width * scale;
    range.space ??= this.pieces(end, next);
    const spaces = range.space;
    let spaceWidth = 0;
    for (const space of spaces) spaceWidth += space.width;
    const pieces = [{ span, level: 0, width, run }];
    return { start, end, pieces, spaces, width, spaceWidth, overhang: run.spacing * scale, scale, endsLine: false };
  }

  private wordBetween(start: number, next: number): Word<Tag> {
    let end = next;
    const mayHang = !this.keepsSpaces || next < this.text.length;
    while (mayHang && end > start && isHangingSpace(this.text.charCodeAt(end - 1))) end--;
    const endsLine = this.text[next - 1] === LINE_SEPARATOR;
    return this.word(start, end, this.pieces(start, end), endsLine ? [] : this.spaces(end, next), endsLine);
  }

  /** Nearly every word is followed by a single space, so each span shapes that once. */
  private spaces(start: number, end: number): Pieces<Tag> {
    const range = this.ranges[this.rangeAt(start)];
    if (!range || this.levels || end !== start + 1 || this.text[start] !== ' ') return this.pieces(start, end);
    range.space ??= this.pieces(start, end);
    return range.space;
  }

  private word(start: number, end: number, pieces: Pieces<Tag>, spaces: Pieces<Tag>, endsLine: boolean): Word<Tag> {
    let width = 0;
    let spaceWidth = 0;
    let overhang = 0;
    let scale = pieces.length > 0 ? 0 : (this.ranges[this.rangeAt(start)]?.span ?? this.firstSpan).style.scale;
    for (const piece of pieces) {
      const { style } = piece.span;
      width += piece.width;
      overhang = piece.run ? piece.run.spacing * style.scale : 0;
      scale = Math.max(scale, style.scale);
    }
    for (const space of spaces) spaceWidth += space.width;
    return { start, end, pieces, spaces, width, spaceWidth, overhang, scale, endsLine };
  }

  /** Splits a range by span and direction, and shapes each part. */
  private pieces(start: number, end: number, suffix = ''): TextPiece<Tag>[] {
    let pieces: TextPiece<Tag>[] | undefined;
    for (let from = start, index = this.rangeAt(start); from < end; ) {
      const range = this.ranges[index];
      if (!range) break;
      const { span, shaper } = range;
      const { scale } = span.style;
      const level = this.levels?.[from] ?? 0;
      const to = this.endOfLevel(from, Math.min(end, range.end));
      if (span.icon) pieces = append(pieces, { span, level, width: span.icon.width * scale, run: undefined });
      else {
        const letters = this.text.slice(from, to);
        const text = suffix && to === end ? letters + suffix : letters;
        const before =
          from > start ? joiningContext(this.text.slice(Math.max(start, from - JOINING_CONTEXT), from)) : '';
        const after = to < end ? joiningContext(this.text.slice(to, Math.min(end, to + JOINING_CONTEXT))) : '';
        const word = shaper.shape(text, level % 2 === 1, before, after);
        if (word.glyphs.length > 0) pieces = append(pieces, { span, level, width: word.width * scale, run: word });
        for (const run of word.laterRuns) pieces = append(pieces, { span, level, width: run.width * scale, run });
        for (const character of word.missing) this.missing.push({ character, tag: span.tag });
      }
      if (to === range.end) index++;
      from = to;
    }
    return pieces ?? [];
  }

  private endOfLevel(from: number, limit: number): number {
    if (!this.levels) return limit;
    let to = from + 1;
    while (to < limit && this.levels[to] === this.levels[from]) to++;
    return to;
  }

  private rangeAt(offset: number): number {
    let low = 0;
    for (let high = this.ranges.length - 1; low < high; ) {
      const middle = (low + high) >> 1;
      if ((this.ranges[middle]?.end ?? 0) > offset) high = middle;
      else low = middle + 1;
    }
    return low;
  }
}

const isHangingSpace = (code: number) =>
  code === 0x20 || (code > 0xff && HANGING_SPACES.includes(String.fromCharCode(code)));

const joiningContext = (neighbours: string) =>
  [...neighbours].some((letter) => scriptOf(letter)?.joined) ? neighbours : '';

/** Most words are one piece, and V8 allocates seventeen slots at the first push to an empty array. */
function append<Item>(list: Item[] | undefined, item: Item): Item[] {
  list?.push(item);
  return list ?? [item];
}
