import type { Glyph, GlyphRun } from '../../text/model.ts';

/** Stands for a glyph whose characters another one carries. Readers turn an empty mapping into rubbish, but skip this. */
export const NO_TEXT = '\u2060';

/** Glyphs that together show some characters. */
export interface Cluster {
  readonly text: string;
  readonly glyphs: readonly Glyph[];
}

/** Whether every glyph stands for itself alone, as in most runs. */
export const isSimple = ({ glyphs, rightToLeft }: GlyphRun): boolean =>
  glyphs.every(({ text }) => (rightToLeft ? text.length === 1 : text !== ''));

/** A run's clusters, with the text on the glyph that readers should take for the cluster's place. */
export function clustersOf({ glyphs, rightToLeft }: GlyphRun): Cluster[] {
  const groups: Glyph[][] = [];
  for (const glyph of glyphs) {
    const last = groups.at(-1);
    if (last && glyph.text === '') last.push(glyph);
    else groups.push([glyph]);
  }
  return groups.map((members) => {
    const typed = members.map(({ text }) => text).join('');
    // Readers turn a right-to-left line round character by character, so a ligature's must be in the line's order too.
    const text = rightToLeft ? [...typed].reverse().join('') : typed;
    const base = members.reduce((widest, glyph) => (glyph.advance > widest.advance ? glyph : widest));
    const at = members.indexOf(base);
    return { text, glyphs: members.map((glyph, index) => ({ ...glyph, text: (index === at && text) || NO_TEXT })) };
  });
}
