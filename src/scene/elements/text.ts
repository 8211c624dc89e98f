import { group, type SceneNode } from '../nodes.ts';
import { Styled } from '../svg/styled.ts';
import { isElement, type XmlChild } from '../svg/xml.ts';
import { drawText } from './draw-text.ts';
import type { ElementKind } from './element.ts';
import { spansOf } from './text-content.ts';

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

/** SVG's own text, which neither wraps nor shrinks. */
export const text: ElementKind = {
  attributes: POSITIONS,
  draw(styled) {
    const { resources, unitsPerMm: scale } = styled.canvas;
    const size = styled.fontSize();
    let [x, y] = [0, 0];
    const nodes = linesOf(styled).flatMap(({ start, children }): SceneNode[] => {
      const anchor = ANCHORS[start.choice('text-anchor', ['start', 'middle', 'end']) ?? 'start'];
      const align = anchor === 0 ? 'left' : anchor === 1 ? 'right' : 'center';
      const frame = { size: size / scale, align, lineHeight: 1.2, paragraphGap: 0, hyphenate: false } as const;
      const layout = resources.typesetter.layout(spansOf(styled, size, children), frame);
      x = (start.length('x') ?? x) + (start.length('dx') ?? 0) - anchor * layout.width * scale;
      y = (start.length('y') ?? y) + (start.length('dy') ?? 0);
      const { baseline = 0, height = 0 } = layout.lines[0] ?? {};
      const from = start.choice('dominant-baseline', BASELINES) ?? 'auto';
      const drop =
        from === 'middle' || from === 'central'
          ? height / 2
          : from === 'hanging'
            ? height - baseline
            : from === 'text-before-edge'
              ? 0
              : baseline;
      const drawn = drawText(layout, styled, x, y - drop * scale);
      x += layout.width * scale;
      return drawn;
    });
    return group(nodes);
  },
};
