import { BLACK, type Colour } from '../base/colour.ts';
import type { Size } from '../base/geometry.ts';
import { group, type SceneNode } from '../scene/nodes.ts';
import { type GlyphRun, PLAIN_STYLE, type TextFrame, type TextLayout, type TextStyle } from '../text/model.ts';
import type { Typesetter } from '../text/typesetter.ts';

/** Words in which nothing is markup. */
export interface Plain extends Partial<TextStyle> {
  readonly text: string;
  readonly colour?: Colour;
}

export interface SetType extends Size {
  /** From 0, 0. */
  readonly node: SceneNode;
  readonly layout: TextLayout<Colour>;
}

const USUAL = { align: 'start', lineHeight: 1.2, paragraphGap: 0, hyphenate: false } as const;

/** Sets the words of Scrollwork's own pages, which no template draws. */
export function setPlain(
  typesetter: Typesetter,
  words: readonly Plain[],
  frame: Partial<TextFrame> & Pick<TextFrame, 'size'>,
): SetType {
  const spans = words.flatMap(({ text, colour = BLACK, ...style }) =>
    text
      ? { text, style: Object.keys(style).length > 0 ? { ...PLAIN_STYLE, ...style } : PLAIN_STYLE, tag: colour }
      : [],
  );
  const layout = typesetter.layout(spans, { ...USUAL, ...frame });
  const texts: { kind: 'text'; runs: GlyphRun[]; fill: Colour }[] = [];
  for (const item of layout.lines.flatMap(({ items }) => items)) {
    if (item.kind !== 'run') continue;
    if (texts.at(-1)?.fill !== item.tag) texts.push({ kind: 'text', runs: [], fill: item.tag });
    texts.at(-1)?.runs.push(item.run);
  }
  return { node: (texts.length === 1 && texts[0]) || group(texts), width: layout.width, height: layout.height, layout };
}
