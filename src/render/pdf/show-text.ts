import type { GlyphRun } from '../../text/model.ts';
import { decimal, precise } from '../precision.ts';
import { inExtractionOrder, readableRun, type SetGlyph, type Stretch } from './clusters.ts';
import { utf16Hex } from './cmaps.ts';
import type { Content } from './content.ts';
import { GLYPH_UNITS } from './embed-font.ts';
import type { Fonts } from './fonts.ts';
import type { Resource } from './resources.ts';

/** Writes runs as real text, in the current fill. */
export function showText(content: Content, fonts: Fonts, runs: readonly GlyphRun[]): void {
  const object = new TextObject(content, fonts);
  const readable = inExtractionOrder(runs).map((run) => ({ run, ...readableRun(run) }));
  for (const { run, stretches } of readable) object.show(run, stretches);
  for (const { run, silent } of readable) if (silent.length > 0) object.show(run, [{ glyphs: silent, actualText: '' }]);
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
  /** An unfinished TJ operator. */
  private pending = '';

  constructor(
    private readonly content: Content,
    private readonly fonts: Fonts,
  ) {
    // Letters stand upright only where y points up.
    content.add('BT 1 0 0 -1 0 0 Tm');
  }

  show(run: GlyphRun, stretches: readonly Stretch[]): void {
    this.moveTo(run);
    const codes = this.fonts.codesOf(run.font);
    let font: Resource | undefined;
    for (const { glyphs, actualText } of stretches) {
      if (actualText !== undefined) this.add(`/Span<</ActualText<FEFF${utf16Hex(actualText)}>>>BDC`);
      for (const glyph of glyphs) {
        const code = codes.of(glyph.id, glyph.text);
        if (code.font !== font) {
          font = code.font;
          this.flush();
          this.content.set('font', `${this.content.use(font)} ${precise(run.size)} Tf`);
        }
        this.setRise(glyph.y * run.size);
        this.append(glyph, code.literal, code.width);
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

  private append({ x }: SetGlyph, literal: string, width: number): void {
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
