import type { Glyph, GlyphRun } from '../../text/model.ts';
import { decimal, precise } from '../precision.ts';
import { clustersOf, isSimple } from './clusters.ts';
import { utf16Hex } from './cmaps.ts';
import type { Content } from './content.ts';
import { GLYPH_UNITS } from './embed-font.ts';
import type { FontCodes, Fonts } from './fonts.ts';
import type { Resource } from './resources.ts';

/** Writes runs as real text, in the current fill. */
export function showText(content: Content, fonts: Fonts, runs: readonly GlyphRun[]): void {
  const step = 10 ** -content.decimals;
  const write = (steps: number) => decimal(steps * step, content.decimals);
  let [lastX, lastY] = [0, 0];
  // Letters stand upright only where y points up.
  content.add('BT 1 0 0 -1 0 0 Tm');
  for (const run of runs) {
    const [x, y] = [Math.round(run.x / step), Math.round(run.y / step)];
    content.add(`${write(x - lastX)} ${write(lastY - y)} Td`);
    [lastX, lastY] = [x, y];
    showRun(content, fonts.codesOf(run.font), run);
  }
  content.add('ET');
}

function showRun(content: Content, codes: FontCodes, run: GlyphRun): void {
  const line = new GlyphLine(content, codes, run.size);
  if (isSimple(run)) line.show(run.glyphs);
  else {
    for (const { text, glyphs } of clustersOf(run)) {
      if (glyphs.length > 1) line.insert(`/Span<</ActualText<FEFF${utf16Hex(text)}>>>BDC`);
      line.show(glyphs);
      if (glyphs.length > 1) line.insert('EMC');
    }
  }
  line.end();
}

/** Gathers glyphs into TJ operators, moving the pen wherever the shaper differs from the font's own widths. */
class GlyphLine {
  private pending = '';
  private font: Resource | undefined;
  private rise = 0;
  /** How far the reader's pen is short of the shaper's, in glyph units. Carrying it on keeps rounding from adding up. */
  private behind = 0;

  constructor(
    private readonly content: Content,
    private readonly codes: FontCodes,
    private readonly size: number,
  ) {}

  show(glyphs: readonly Glyph[]): void {
    for (const { id, text, advance, dx, dy } of glyphs) {
      const code = this.codes.of(id, text);
      if (code.font !== this.font) this.setFont(code.font);
      if (dy !== this.rise) this.setRise(dy);
      const move = Math.round(this.behind + dx * GLYPH_UNITS);
      if (move !== 0) this.pending += this.pending ? `)${-move}(` : `[${-move}(`;
      this.pending += this.pending ? code.literal : `[(${code.literal}`;
      this.behind += advance * GLYPH_UNITS - move - code.width;
    }
  }

  insert(operator: string): void {
    this.flush();
    this.content.add(operator);
  }

  end(): void {
    if (this.rise !== 0) this.setRise(0);
    this.flush();
  }

  private setFont(font: Resource): void {
    this.flush();
    this.font = font;
    this.content.set('font', `${this.content.use(font)} ${precise(this.size)} Tf`);
  }

  private setRise(dy: number): void {
    this.rise = dy;
    this.insert(`${decimal(-dy * this.size, this.content.decimals)} Ts`);
  }

  private flush(): void {
    if (this.pending) this.content.add(`${this.pending})]TJ`);
    this.pending = '';
  }
}
