import { group, type SceneNode } from '../nodes.ts';
import type { ElementKind } from '../svg/element-kind.ts';
import { Styled } from '../svg/styled.ts';
import { isElement, type XmlChild } from '../svg/xml.ts';
import { drawText } from './draw-text.ts';
import { spansOf } from './text-content.ts';
import { textStyleOf } from './text-style.ts';

const POSITIONS = ['x', 'y', 'dx', 'dy'];
const ANCHORS = { start: 0, middle: 0.5, end: 1 };
const BASELINES = ['auto', 'alphabetic', 'middle', 'central', 'hanging', 'text-before-edge'] as const;

/** A `<tspan>` with a position starts a new line, which is how drawing programs save text of several lines. */
function linesOf(text: Styled): { start: Styled; children: XmlChild[] }[] {
  const lines = [{ start: text, children: [] as XmlChild[] }];
  for (const child of text.element.children) {
    if (isElement(child) && POSITIONS.some((name) => name in child.attributes)) {
      lines.push({ start: new Styled(child, text.canvas, text), children: [] });
    }
    lines.at(-1)?.children.push(child);
  }
  return lines;
}

const wordsOf = (child: XmlChild): string =>
  typeof child === 'string' ? child : isElement(child) ? child.children.map(wordsOf).join('') : '_';

/** How far below the top of its line the point that `y` gives lies. */
function dropOf(start: Styled, { baseline, height }: { baseline: number; height: number }): number {
  const from = start.choice('dominant-baseline', BASELINES);
  if (from === 'middle' || from === 'central') return height / 2;
  return from === 'hanging' ? height - baseline : from === 'text-before-edge' ? 0 : baseline;
}

/** SVG's own text, which neither wraps nor shrinks. */
export const text: ElementKind = {
  attributes: POSITIONS,
  draw(styled) {
    const { resources, unitsPerMm: scale } = styled.canvas;
    const size = styled.fontSize();
    const frame = { size: size / scale, align: 'left', lineHeight: 1.2, paragraphGap: 0, hyphenate: false } as const;
    const widthOf = (words: string) =>
      resources.typesetter.layout([{ text: words, style: textStyleOf(styled, size), tag: undefined }], frame).width *
      scale;
    // What follows one `x` is anchored as a whole, even if a `dy` raises a part of it.
    const chunks: { anchor: number; width: number; draws: ((shift: number) => SceneNode[])[] }[] = [];
    let [x, y, left, before] = [0, 0, 0, ''];
    for (const { start, children } of linesOf(styled)) {
      const words = children.map(wordsOf).join('');
      const from = start.length('x');
      const anchor = ANCHORS[start.choice('text-anchor', ['start', 'middle', 'end']) ?? 'start'];
      let chunk = chunks.at(-1);
      if (!chunk || from !== undefined) {
        chunk = { anchor: start.text('direction') === 'rtl' ? 1 - anchor : anchor, width: 0, draws: [] };
        chunks.push(chunk);
        x = left = from ?? 0;
      } else if (chunk.width > 0 && (/\s$/.test(before) || /^\s/.test(words))) x += widthOf('H H') - widthOf('HH');
      const align = chunk.anchor === 0 ? 'left' : chunk.anchor === 1 ? 'right' : 'center';
      const layout = resources.typesetter.layout(spansOf(styled, children), { ...frame, align });
      x += start.length('dx') ?? 0;
      y = (start.length('y') ?? y) + (start.length('dy') ?? 0);
      const [across, top] = [x, y - dropOf(start, layout.lines[0] ?? { baseline: 0, height: 0 }) * scale];
      chunk.draws.push((shift) => drawText(layout, styled, across - shift, top));
      x += layout.width * scale;
      if (chunk.width === 0) left = across;
      chunk.width = x - left;
      before = words;
    }
    return group(chunks.flatMap(({ anchor, width, draws }) => draws.flatMap((draw) => draw(anchor * width))));
  },
};
