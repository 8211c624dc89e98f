import { sum } from '../base/collections.ts';
import { breakPoints } from './break-points.ts';
import { type Align, ICON_CHARACTER, LINE_SEPARATOR, SOFT_HYPHEN, type Span, type TextFrame } from './model.ts';
import { directionsOf, mainScript, scriptOf } from './scripts.ts';
import type { ShapedRun, Shapers, WordShaper } from './shaping.ts';

const CONTROL = /[\p{Cc}\u2029]/u;

interface Paragraph<Tag> {
  /** As it prints, with one character for each icon. */
  text: string;
  /** Each runs from the end of the one before it. */
  readonly stretches: { readonly span: Span<Tag>; readonly end: number }[];
  /** The span in which it begins, which gives an empty paragraph its height. */
  readonly opening: Span<Tag>;
  /** The bullet or number of a list's item. */
  marker?: Span<Tag>;
  /** A rule has no text. */
  rule?: Span<Tag>;
  /** Whether it asks for space above it. */
  hasGap?: boolean;
}

const isBlank = ({ text, rule }: Paragraph<unknown>) => !rule && text.trim() === '';

export function splitParagraphs<Tag>(
  spans: readonly Span<Tag>[],
  locale: string,
  keepsSpaces = false,
): Paragraph<Tag>[] {
  const paragraphs: Paragraph<Tag>[] = [];
  /** Of a break that no words have followed yet. */
  let edge: 'break' | 'gap' | undefined;
  const begin = (opening: Span<Tag>) => {
    const paragraph: Paragraph<Tag> = { text: '', stretches: [], opening, hasGap: edge === 'gap' };
    paragraphs.push(paragraph);
    edge = undefined;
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
      if (role !== 'marker' && edge !== 'gap') edge = role === 'gap' ? role : 'break';
      continue;
    }
    const typed = printedText(span, locale);
    const printed = edge ? typed.replace(/^[ \n]+/, '') : typed;
    if (edge && !printed) continue;
    const lines = printed.includes('\n') ? printed.split('\n') : [printed];
    for (let index = 0; index < lines.length; index++) {
      const text = lines[index] ?? '';
      const paragraph = (index === 0 && !edge && paragraphs.at(-1)) || begin(span);
      paragraph.text += text;
      if (text) paragraph.stretches.push({ span, end: paragraph.text.length });
    }
  }
  // A line end after the last words begins no new paragraph.
  for (let last = paragraphs.at(-1); last && isBlank(last) && !(keepsSpaces && last.text); last = paragraphs.at(-1))
    paragraphs.pop();
  return paragraphs;
}

function printedText({ text, style, icon }: Span<unknown>, locale: string): string {
  if (icon) return ICON_CHARACTER;
  const plain = !CONTROL.test(text) ? text : text.replace(/\r\n|[\p{Cc}\u2029]/gu, standIn);
  if (style.transform === 'uppercase') return plain.toLocaleUpperCase(locale);
  return style.transform === 'lowercase' ? plain.toLocaleLowerCase(locale) : plain;
}

function standIn(control: string): string {
  if (control === '\t') return ' ';
  if ('\v\f'.includes(control)) return LINE_SEPARATOR;
  return '\r\n\u0085\u2029'.includes(control) ? '\n' : '';
}

const HANGING_SPACES = ' \u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2008\u2009\u200a\u200b\u2028\u205f\u3000';

/** Far enough to see a letter behind its vowel marks. */
const JOINING_REACH = 3;

/** Between a bullet or a number and its item, in ems. */
export const MARKER_GAP = 0.35;

/** A run of glyphs or an icon. Lengths here are multiples of the frame's type size, so they serve every size. */
export interface TextPiece<Tag> {
  readonly span: Span<Tag>;
  readonly level: number;
  readonly width: number;
  /** Undefined for an icon. */
  readonly run: ShapedRun | undefined;
}

/** What stands between two places where a line may end. */
export interface Word<Tag> {
  readonly start: number;
  /** Where its trailing spaces begin. */
  readonly end: number;
  readonly pieces: readonly TextPiece<Tag>[];
  readonly spaces: readonly TextPiece<Tag>[];
  readonly width: number;
  readonly spaceWidth: number;
  /** Letter-spacing after its last letter, which takes no room at the end of a line. */
  readonly overhang: number;
  /** The largest of its spans'. */
  readonly scale: number;
  readonly endsLine: boolean;
}

/** A paragraph as measured words. */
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
  /** Its bullet or number, which runs in the direction of the whole list. */
  readonly marker: ((rightToLeft: boolean) => readonly Word<Tag>[]) | undefined;
  readonly rule: Span<Tag> | undefined;
  readonly hasGap: boolean;
  private readonly keepsSpaces: boolean;
  private readonly opening: Span<Tag>;
  private readonly levels: Uint8Array | undefined;
  private readonly stretches: readonly {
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
    const { text, stretches, opening, marker } = paragraph;
    const { base, levels } = directionsOf(text, rightToLeftLanguage, frame.rightToLeft);
    const { indent = 0, align } = (stretches[0]?.span ?? opening).style;
    const label = marker?.text.trim() ?? '';
    this.marker =
      marker &&
      ((rightToLeft) => {
        const alone = { text: label, stretches: [{ span: marker, end: label.length }], opening: marker };
        return new MeasuredParagraph(alone, shapers, rightToLeft, {}).words;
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
    this.opening = opening;
    this.rightToLeft = base === 1;
    this.hasSoftHyphens = text.includes(SOFT_HYPHEN);
    this.levels = levels;
    this.stretches = stretches.map(({ span, end }) => ({
      span,
      end,
      shaper: shapers.for(span.style, script),
      space: undefined,
    }));
    const points = text ? breakPoints(text) : [0];
    let start = 0;
    this.words = points.map((point) => {
      const word = this.wordBetween(start, point);
      start = point;
      return word;
    });
  }

  /** The start of a divided word. */
  head(word: Word<Tag>, end: number, hyphen: string): Word<Tag> {
    return this.word(word.start, end, this.pieces(word.start, end, hyphen), [], false);
  }

  /** What `head` leaves. */
  tail(word: Word<Tag>, start: number): Word<Tag> {
    return this.word(start, word.end, this.pieces(start, word.end), word.spaces, word.endsLine);
  }

  private wordBetween(start: number, next: number): Word<Tag> {
    let end = next;
    const mayHang = !this.keepsSpaces || next < this.text.length;
    while (mayHang && end > start && hangs(this.text.charCodeAt(end - 1))) end--;
    const endsLine = this.text[next - 1] === LINE_SEPARATOR;
    return this.word(start, end, this.pieces(start, end), endsLine ? [] : this.spaces(end, next), endsLine);
  }

  /** Nearly every word is followed by the same one space. */
  private spaces(start: number, end: number): readonly TextPiece<Tag>[] {
    const stretch = this.stretches[this.stretchAt(start)];
    if (!stretch || this.levels || end !== start + 1 || this.text[start] !== ' ') return this.pieces(start, end);
    stretch.space ??= this.pieces(start, end);
    return stretch.space;
  }

  private word(
    start: number,
    end: number,
    pieces: TextPiece<Tag>[],
    spaces: readonly TextPiece<Tag>[],
    endsLine: boolean,
  ) {
    let width = 0;
    let spaceWidth = 0;
    let overhang = 0;
    let scale = pieces.length > 0 ? 0 : (this.stretches[this.stretchAt(start)]?.span ?? this.opening).style.scale;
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
    for (let from = start, index = this.stretchAt(start); from < end; ) {
      const stretch = this.stretches[index];
      if (!stretch) break;
      const { span, shaper } = stretch;
      const { scale } = span.style;
      const level = this.levels?.[from] ?? 0;
      const to = this.endOfLevel(from, Math.min(end, stretch.end));
      if (span.icon) pieces = append(pieces, { span, level, width: span.icon.width * scale, run: undefined });
      else {
        const letters = this.text.slice(from, to);
        const text = suffix && to === end ? letters + suffix : letters;
        const before = from > start ? joining(this.text.slice(Math.max(start, from - JOINING_REACH), from)) : '';
        const after = to < end ? joining(this.text.slice(to, Math.min(end, to + JOINING_REACH))) : '';
        const word = shaper.shape(text, level % 2 === 1, before, after);
        if (word.glyphs.length > 0) pieces = append(pieces, { span, level, width: word.width * scale, run: word });
        for (const run of word.laterRuns) pieces = append(pieces, { span, level, width: run.width * scale, run });
        for (const character of word.missing) this.missing.push({ character, tag: span.tag });
      }
      if (to === stretch.end) index++;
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

  private stretchAt(offset: number): number {
    let low = 0;
    for (let high = this.stretches.length - 1; low < high; ) {
      const middle = (low + high) >> 1;
      if ((this.stretches[middle]?.end ?? 0) > offset) high = middle;
      else low = middle + 1;
    }
    return low;
  }
}

const hangs = (code: number) => code === 0x20 || (code > 0xff && HANGING_SPACES.includes(String.fromCharCode(code)));

const joining = (neighbours: string) => ([...neighbours].some((letter) => scriptOf(letter)?.joined) ? neighbours : '');

/** Most words are one piece, and a list that starts empty takes room for seventeen. */
function append<Item>(list: Item[] | undefined, item: Item): Item[] {
  list?.push(item);
  return list ?? [item];
}
