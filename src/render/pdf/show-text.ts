import type { GlyphRun } from '../../text/model.ts';
import { decimal, precise } from '../precision.ts';
import { inExtractionOrder, readableRun, type Stretch } from './clusters.ts';
import { utf16Hex } from './cmaps.ts';
import type { Content } from './content.ts';
import { GLYPH_UNITS } from './embed-font.ts';
import type { CodedWord, Fonts } from './fonts.ts';
import type { Resource } from './resources.ts';

/** Writes runs as real text, in the current fill. */
export function showText(content: Content, fonts: Fonts, runs: readonly GlyphRun[]): void {
  const object = new TextObject(content, fonts);
  const silent: [GlyphRun, Stretch[]][] = [];
  for (const run of inExtractionOrder(runs)) {
    if (object.showWords(run)) continue;
    const readable = readableRun(run);
    object.show(run, readable.stretches);
    if (readable.silent.length > 0) silent.push([run, [{ glyphs: readable.silent, actualText: '' }]]);
  }
  for (const [run, stretches] of silent) object.show(run, stretches);
  object.end();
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
  /** An unfinished TJ operator. */
  private pending = '';

  constructor(
    private readonly content: Content,
    private readonly fonts: Fonts,
  ) {
    // Letters stand upright only where y points up.
    content.add('BT 1 0 0 -1 0 0 Tm');
  }

  /** Most runs are plain words, each of which is encoded only once. Gives false for any other run. */
  showWords(run: GlyphRun): boolean {
    if (run.rightToLeft) return false;
    const codes = this.fonts.codesOf(run.font);
    const words: CodedWord[] = [];
    for (const glyphs of run.words) {
      const word = codes.ofWord(glyphs);
      if (!word || word.font !== (words[0] ?? word).font) return false;
      words.push(word);
    }
    this.moveTo(run);
    if (words[0]) this.setFont(words[0].font, run);
    this.setRise(0);
    let x = 0;
    for (const { literal, width, advance } of words) {
      this.append(x, literal, width);
      x += advance;
    }
    return true;
  }

  show(run: GlyphRun, stretches: readonly Stretch[]): void {
    this.moveTo(run);
    const codes = this.fonts.codesOf(run.font);
    for (const { glyphs, actualText } of stretches) {
      if (actualText !== undefined) this.add(`/Span<</ActualText<FEFF${utf16Hex(actualText)}>>>BDC`);
      for (const glyph of glyphs) {
        const code = codes.of(glyph.id, glyph.text);
        this.setFont(code.font, run);
        this.setRise(glyph.y * run.size);
        this.append(glyph.x, code.literal, code.width);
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
    const [x, y] = [Math.round(run.x * steps), Math.round(run.y * steps)];
    this.add(`${decimal((x - this.x) / steps, decimals)} ${decimal((this.y - y) / steps, decimals)} Td`);
    [this.x, this.y, this.pen] = [x, y, 0];
  }

  private setFont(font: Resource, { size }: GlyphRun): void {
    if (font === this.font && size === this.size) return;
    this.flush();
    [this.font, this.size] = [font, size];
    this.content.set('font', `${this.content.use(font)} ${precise(size)} Tf`);
  }

  /** `x` is in ems from the start of the run. */
  private append(x: number, literal: string, width: number): void {
    const move = Math.round(x * GLYPH_UNITS - this.pen);
    if (move !== 0) this.pending += `${this.pending ? ')' : '['}${-move}(`;
    this.pending += this.pending ? literal : `[(${literal}`;
    this.pen += move + width;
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
    if (this.pending) this.content.add(`${this.pending})]TJ`);
    this.pending = '';
  }
}
