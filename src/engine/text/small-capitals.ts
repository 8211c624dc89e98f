import { remember } from '../base/cache.ts';
import type { FontRun } from './font-stack.ts';
import type { OpenTypeFont } from './fonts/open-type-font.ts';
import type { Script } from './scripts.ts';
import { type ShapingStyle, shape } from './shape.ts';

/** A short letter and a tall one of each script that has capitals. Georgian's are not used in this way. */
const LETTERS = new Map(Object.entries({ Latn: 'xh', Cyrl: 'хб', Grek: 'αδ', Armn: 'ահ' }));
const LOWER_CASE = /(?:\p{Changes_When_Uppercased}\p{M}*)+/gu;
/** Drawn small capitals stand a little above the short letters. */
const ABOVE_SHORT_LETTERS = 1.1;
const SCALES = { least: 0.72, most: 0.85 };

/** Makes small capitals out of the capitals of a font that has none. */
export class SmallCapitals {
  private readonly scales = new Map<string, number | undefined>();

  constructor(
    private readonly style: ShapingStyle,
    private readonly plain: ShapingStyle,
  ) {}

  /** The run in parts, of which those in lower case are drawn as smaller capitals. */
  split(run: FontRun, script: Script): FontRun[] {
    const { font, text } = run;
    const scale = remember(this.scales, `${font.id} ${script.code}`, () => this.scaleFor(font, script));
    if (scale === undefined) return [run];
    const parts: FontRun[] = [];
    let end = 0;
    for (const { 0: lower, index } of text.matchAll(LOWER_CASE)) {
      const upper = lower.toLocaleUpperCase(this.style.language);
      if (![...upper].every((letter) => font.has(letter))) continue;
      if (index > end) parts.push({ ...run, text: text.slice(end, index) });
      // The PDF gives the words back as they were typed, unless a letter such as ß has become two.
      parts.push({
        ...run,
        scale: scale * run.scale,
        text: upper.length === lower.length ? lower : upper,
        drawn: upper,
      });
      end = index + lower.length;
    }
    return end < text.length ? [...parts, { ...run, text: text.slice(end) }] : parts;
  }

  /** Undefined if the font has small capitals, or draws nothing but capitals anyway. */
  private scaleFor(font: OpenTypeFont, script: Script): number | undefined {
    const text = LETTERS.get(script.code);
    if (!text) return undefined;
    const glyphsIn = (style: ShapingStyle) =>
      shape({ font, text, scale: 1 }, { script, rightToLeft: false, before: '', after: '' }, style).glyphs;
    const [asked, plain] = [glyphsIn(this.style), glyphsIn(this.plain)];
    if (asked.some(({ id }, index) => id !== plain[index]?.id)) return undefined;
    const [short = 0, tall = 0] = plain.map(({ id }) => (id === 0 ? 0 : -(font.bounds(id)?.y ?? 0)));
    if (short > 0 && tall > 0 && tall < short * ABOVE_SHORT_LETTERS) return undefined;
    return Math.min(SCALES.most, Math.max(SCALES.least, (short * ABOVE_SHORT_LETTERS) / font.capHeight));
  }
}
