// Writes glyph runs as text that PDF readers can search and copy.

import { splitIntoRuns } from '../../base/collections.ts';
import { fitInto, IDENTITY, type Matrix, multiply, pathBounds } from '../../base/geometry.ts';
import { textPath } from '../../scene/glyphs.ts';
import type { Glyph } from '../../text/fonts/open-type.ts';
import { type GlyphRun, glyphsOf } from '../../text/model.ts';
import { decimal, matrixText, powerOfTen, precise } from '../vector.ts';
import type { ContentStream, Resource } from './content.ts';
import { GLYPH_UNITS, type PdfFonts, utf16Hex } from './fonts.ts';

/** Writes runs in the current fill. */
export function showText(content: ContentStream, fonts: PdfFonts, runs: readonly GlyphRun[]): void {
  if (runs[0]?.bends) showBentText(content, fonts, runs);
  else showStraightText(content, fonts, runs);
}

/** Readers find only single letters on a curve, so those stand for no text, and a clear straight copy lies across them. */
function showBentText(content: ContentStream, fonts: PdfFonts, runs: readonly GlyphRun[]): void {
  const object = new TextObject(content, fonts);
  object.showBent(runs);
  object.end();
  const straight = runs.map((run) => ({ ...run, bends: undefined }));
  const [from, onto] = [straight, runs].map((each) => pathBounds(textPath(each)));
  if (!from || !onto) return;
  content.isolated(() => {
    content.transform(fitInto(from, onto));
    content.add('3 Tr');
    showStraightText(content, fonts, straight);
  });
}

function showStraightText(content: ContentStream, fonts: PdfFonts, runs: readonly GlyphRun[]): void {
  const object = new TextObject(content, fonts);
  const textless: [GlyphRun, GlyphSpan[]][] = [];
  for (const run of inExtractionOrder(runs)) {
    if (!run.rightToLeft && run.words.every(isPlain)) {
      object.showWords(run);
      continue;
    }
    const readable = readableRun(run);
    object.show(run, readable.spans);
    if (readable.textless.length > 0) textless.push([run, [{ glyphs: readable.textless, actualText: '' }]]);
  }
  for (const [run, spans] of textless) object.show(run, spans);
  object.end();
}

/** Whether every glyph stands for some text and has no offset. */
function isPlain(word: readonly Glyph[]): boolean {
  for (const { text, dx, dy } of word) if (text === '' || dx !== 0 || dy !== 0) return false;
  return true;
}

/** The operators between BT and ET. It tracks where the reader's pen is, so that rounding never adds up. */
class TextObject {
  /** Where the last run began, in steps of the last decimal. */
  private x = 0;
  private y = 0;
  /** How far the pen has moved since, in glyph units. */
  private pen = 0;
  private rise = 0;
  private font: Resource | undefined;
  private size = 0;
  /** Whether a TJ operator is unfinished. */
  private isShowing = false;

  constructor(
    private readonly content: ContentStream,
    private readonly fonts: PdfFonts,
  ) {
    // Letters stand upright only where y points up.
    content.add('BT 1 0 0 -1 0 0 Tm');
  }

  /** Most runs are plain words. Each is kerned from its own start, so that it is the same bytes wherever it recurs. */
  showWords(run: GlyphRun): void {
    this.moveTo(run);
    const codes = this.fonts.codesOf(run.font);
    let start = 0;
    for (const word of run.words) {
      let move = Math.round(start * GLYPH_UNITS - this.pen);
      let advance = 0;
      let width = 0;
      this.pen += move;
      for (const glyph of word) {
        const code = codes.of(glyph.id, glyph.text);
        const kerning = Math.round(advance * GLYPH_UNITS - width);
        if (code.font !== this.font || run.size !== this.size) this.setFont(code.font, run);
        if (this.rise !== 0) this.setRise(0);
        this.append(move + kerning, code.literal);
        move = 0;
        width += kerning + code.width;
        advance += glyph.advance;
      }
      this.pen += width;
      start += advance;
    }
  }

  show(run: GlyphRun, spans: readonly GlyphSpan[]): void {
    this.moveTo(run);
    const codes = this.fonts.codesOf(run.font);
    for (const { glyphs, actualText } of spans) {
      if (actualText !== undefined) this.add(`/Span<</ActualText<FEFF${utf16Hex(actualText)}>>>BDC`);
      for (const glyph of glyphs) {
        const code = codes.of(glyph.id, glyph.text);
        this.setFont(code.font, run);
        this.setRise(glyph.y * run.size);
        const move = Math.round(glyph.x * GLYPH_UNITS - this.pen);
        this.append(move, code.literal);
        this.pen += move + code.width;
      }
      if (actualText !== undefined) this.add('EMC');
    }
  }

  showBent(runs: readonly GlyphRun[]): void {
    this.add('/Span<</ActualText<FEFF>>>BDC');
    for (const run of runs) {
      const codes = this.fonts.codesOf(run.font);
      for (const [index, { id, x, y }] of positionGlyphs(run).entries()) {
        const code = codes.of(id, NO_TEXT);
        const upright: Matrix = [1, 0, 0, -1, run.x + x * run.size, run.y + y * run.size];
        this.setFont(code.font, run);
        this.add(`${matrixText(multiply(run.bends?.[index] ?? IDENTITY, upright), this.content.decimals)} Tm`);
        this.append(0, code.literal);
      }
    }
    this.add('EMC');
  }

  end(): void {
    this.setRise(0);
    this.add('ET');
  }

  private moveTo(run: GlyphRun): void {
    const { decimals } = this.content;
    const steps = powerOfTen(decimals);
    const x = Math.round(run.x * steps);
    const y = Math.round(run.y * steps);
    this.flush();
    this.content.operand((x - this.x) / steps);
    this.content.operand((this.y - y) / steps);
    this.content.add('Td');
    this.x = x;
    this.y = y;
    this.pen = 0;
  }

  private setFont(font: Resource, { size }: GlyphRun): void {
    if (font === this.font && size === this.size) return;
    this.flush();
    this.font = font;
    this.size = size;
    this.content.set('font', `${this.content.use(font)} ${precise(size)} Tf`);
  }

  /** `move` is in glyph units. */
  private append(move: number, literal: string): void {
    const { content } = this;
    if (move !== 0) {
      content.write(this.isShowing ? ')' : '[');
      content.write(String(-move));
      content.write('(');
    } else if (!this.isShowing) content.write('[(');
    content.write(literal);
    this.isShowing = true;
  }

  private setRise(down: number): void {
    if (down === this.rise) return;
    this.rise = down;
    this.add(`${decimal(-down, this.content.decimals)} Ts`);
  }

  private add(operator: string): void {
    this.flush();
    this.content.add(operator);
  }

  private flush(): void {
    if (this.isShowing) this.content.add(')]TJ');
    this.isShowing = false;
  }
}

/** The text for a glyph whose characters belong to another. Readers garble an empty text, but skip this word joiner. */
const NO_TEXT = '\u2060';

/** A glyph at its place, in ems from the start of its run. */
interface PositionedGlyph {
  readonly id: number;
  readonly text: string;
  readonly x: number;
  readonly y: number;
  readonly advance: number;
}

/** Glyphs to show in a row. With `actualText`, they stand for that together, whatever their own texts say. */
interface GlyphSpan {
  readonly glyphs: readonly PositionedGlyph[];
  readonly actualText?: string;
}

/**
 * A run in the form that readers extract best. Accents and other `textless` glyphs are written last, or readers would
 * see gaps and new lines in words.
 */
function readableRun(run: GlyphRun) {
  const positioned = positionGlyphs(run);
  if (positioned.every(({ text }) => text !== '')) return { spans: [{ glyphs: positioned }], textless: [] };
  const spans: GlyphSpan[] = [];
  const textless: PositionedGlyph[] = [];
  for (const cluster of splitIntoRuns(positioned, ({ text }) => text === '')) {
    const { text } = cluster[0];
    const base = cluster.reduce((widest, glyph) => (glyph.advance > widest.advance ? glyph : widest));
    // pdf.js reverses the text between two spans separately, so a span would scramble a right-to-left line.
    const spanned = cluster.length > 1 && !run.rightToLeft;
    const glyphs: PositionedGlyph[] = [];
    for (const glyph of cluster) {
      if (text && glyph === base) glyphs.push({ ...glyph, text });
      else (text && spanned && glyph.advance > 0 ? glyphs : textless).push({ ...glyph, text: NO_TEXT });
    }
    if (text) spans.push({ glyphs, actualText: spanned ? text : undefined });
  }
  return { spans, textless };
}

function positionGlyphs(run: GlyphRun): PositionedGlyph[] {
  const { rightToLeft } = run;
  let pen = 0;
  return glyphsOf(run).map(({ id, text, advance, dx, dy }) => {
    const x = pen + dx;
    pen += advance;
    // Readers reverse a right-to-left line character by character, so a ligature's text is stored reversed.
    return { id, text: rightToLeft && text.length > 1 ? [...text].reverse().join('') : text, x, y: dy, advance };
  });
}

/** Readers expect a line of mixed directions from left to right, but start afresh wherever the font changes. */
function inExtractionOrder(runs: readonly GlyphRun[]): readonly GlyphRun[] {
  if (!runs.some(({ rightToLeft }) => rightToLeft)) return runs;
  const alike = splitIntoRuns(
    runs,
    ({ font, size, y }, first) => font === first.font && size === first.size && y === first.y,
  );
  return alike.flatMap((each) => each.sort((one, other) => one.x - other.x));
}
