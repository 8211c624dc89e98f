import type { Complaint } from '../base/problems.ts';
import type { Font, Glyph, LackingStyle, TextStyle } from './model.ts';
import type { MeasuredParagraph } from './words.ts';

const SEMIBOLD = 600;
/** Nobody expects a bold star or an italic arrow. */
const HAS_STYLES = /[\p{L}\p{N}]/u;

/** Scripts without capitals, such as Arabic or Japanese, have no italics either. */
const HAS_ITALICS = /\p{Cased}/u;

function lackOf(style: TextStyle, font: Font, glyphs: readonly Glyph[]): LackingStyle['style'] | undefined {
  const bold = style.weight >= SEMIBOLD;
  const italic = style.italic && glyphs.some(({ text }) => HAS_ITALICS.test(text));
  const isMet = (!bold || font.weight >= SEMIBOLD) && (!italic || font.italic);
  return isMet ? undefined : bold && italic ? 'bold italic' : bold ? 'bold' : 'italic';
}

export function lackingStyles(paragraphs: readonly MeasuredParagraph<unknown>[]): LackingStyle[] {
  const found: LackingStyle[] = [];
  for (const { words } of paragraphs) {
    for (const { pieces } of words) {
      for (const { span, run } of pieces) {
        if (span.style.weight < SEMIBOLD && !span.style.italic) continue;
        if (!run || run.isSign) continue;
        const style = lackOf(span.style, run.font, run.glyphs);
        if (!style || !run.glyphs.some(({ text }) => HAS_STYLES.test(text))) continue;
        const { family } = run.font;
        if (!found.some((lack) => lack.family === family && lack.style === style)) found.push({ family, style });
      }
    }
  }
  return found;
}

export const describeLack = ({ family, style }: LackingStyle): Complaint => [
  `the font "${family}" has no ${style}, so this text prints in the nearest style that it has`,
  `put the family's ${style} file in the deck's fonts folder, or use another font or style`,
];
