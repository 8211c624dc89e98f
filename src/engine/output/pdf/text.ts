import { type Glyph, type GlyphRun, glyphsOf } from '../../text/model.ts';
import { decimal, precise } from '../precision.ts';
import type { ContentStream } from './content.ts';
import { GLYPH_UNITS, type PdfFonts, utf16Hex } from './fonts.ts';
import type { Resource } from './resources.ts';

/** Writes runs as real text, in the current fill. */
export function showText(content: ContentStream, fonts: PdfFonts, runs: readonly GlyphRun[]): void {
  const object = new TextObject(content, fonts);
  const silent: [GlyphRun, GlyphSpan[]][] = [];
  for (const run of inExtractionOrder(runs)) {
    if (!run.rightToLeft && run.words.every(isPlain)) {
      object.showWords(run);
      continue;
    }
    const readable = readableRun(run);
    object.show(run, readable.stretches);
    if (readable.silent.length > 0) silent.push([run, [{ glyphs: readable.silent, actualText: '' }]]);
  }
  for (const [run, stretches] of silent) object.show(run, stretches);
  object.end();
}

/** Whether every glyph stands on the baseline, and for some text. */
function isPlain(word: readonly Glyph[]): boolean {
  for (const { text, dx, dy } of word) if (text === '' || dx !== 0 || dy !== 0) return false;
  return true;
}

/** What lies between BT and ET. It follows the reader's pen, so that rounding never adds up. */
class TextObject {
  /** Where the last run began, in steps of the last decimal. */
  private x = 0;
  private y = 0;
  /** From there, in glyph units. */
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

  show(run: GlyphRun, stretches: readonly GlyphSpan[]): void {
    this.moveTo(run);
    const codes = this.fonts.codesOf(run.font);
    for (const { glyphs, actualText } of stretches) {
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

  end(): void {
    this.setRise(0);
    this.add('ET');
  }

  private moveTo(run: GlyphRun): void {
    const { decimals } = this.content;
    const steps = 10 ** decimals;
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

/** The text of a glyph whose characters another carries. Readers make rubbish of an empty one, but skip this. */
const NO_TEXT = '\u2060';

/** A glyph at its place, in ems from the start of its run. */
interface SetGlyph {
  readonly id: number;
  readonly text: string;
  readonly x: number;
  readonly y: number;
}

/** Glyphs to show in a row. With `actualText`, they stand for that together, whatever their own texts say. */
interface GlyphSpan {
  readonly glyphs: readonly SetGlyph[];
  readonly actualText?: string;
}

/** A run in the form that readers extract best. */
interface ReadableRun {
  readonly stretches: readonly GlyphSpan[];
  /** Accents and the like. Shown among their letters, they would make readers see gaps and new lines there. */
  readonly silent: readonly SetGlyph[];
}

interface PositionedGlyph extends SetGlyph {
  readonly advance: number;
}

function readableRun(run: GlyphRun): ReadableRun {
  const members = membersOf(run);
  if (members.every(({ text }) => text !== '')) return { stretches: [{ glyphs: members }], silent: [] };
  const stretches: GlyphSpan[] = [];
  const silent: SetGlyph[] = [];
  for (const cluster of clustersOf(members)) {
    const text = cluster[0]?.text ?? '';
    const base = cluster.reduce((widest, member) => (member.advance > widest.advance ? member : widest));
    // pdf.js turns round what lies between two spans on its own, so a span would scramble a right-to-left line.
    const spanned = cluster.length > 1 && !run.rightToLeft;
    const glyphs: SetGlyph[] = [];
    for (const member of cluster) {
      if (text && member === base) glyphs.push({ ...member, text });
      else (text && spanned && member.advance > 0 ? glyphs : silent).push({ ...member, text: NO_TEXT });
    }
    if (text) stretches.push({ glyphs, actualText: spanned ? text : undefined });
  }
  return { stretches, silent };
}

function membersOf(run: GlyphRun): PositionedGlyph[] {
  const { rightToLeft } = run;
  let pen = 0;
  return glyphsOf(run).map(({ id, text, advance, dx, dy }) => {
    const x = pen + dx;
    pen += advance;
    // Readers turn a right-to-left line round character by character, so a ligature's must be in the line's order too.
    return { id, text: rightToLeft && text.length > 1 ? [...text].reverse().join('') : text, x, y: dy, advance };
  });
}

function clustersOf(members: readonly PositionedGlyph[]): PositionedGlyph[][] {
  const clusters: PositionedGlyph[][] = [];
  for (const member of members) {
    const last = clusters.at(-1);
    if (last && member.text === '') last.push(member);
    else clusters.push([member]);
  }
  return clusters;
}

/** Readers expect a line of mixed directions from left to right, but start afresh wherever the font changes. */
function inExtractionOrder(runs: readonly GlyphRun[]): readonly GlyphRun[] {
  if (!runs.some(({ rightToLeft }) => rightToLeft)) return runs;
  const alike: GlyphRun[][] = [];
  for (const run of runs) {
    const last = alike.at(-1);
    const first = last?.[0];
    if (last && first?.font === run.font && first.size === run.size && first.y === run.y) last.push(run);
    else alike.push([run]);
  }
  return alike.flatMap((each) => each.sort((one, other) => one.x - other.x));
}
