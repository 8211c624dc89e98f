import { type Box, union } from '../../base/geometry.ts';
import { group } from '../../scene/nodes.ts';
import { glyphsOf, runsOf, type Span, type TextLayout } from '../../text/model.ts';
import type { ElementKind } from '../svg/element-kind.ts';
import type { Ink } from '../svg/set-box.ts';
import type { Styled } from '../svg/styled.ts';
import { isElement, type XmlChild } from '../svg/xml.ts';
import { drawText } from './draw-text.ts';
import { spansOf } from './text-content.ts';
import { POSITIONS, segmentsOf } from './text-segments.ts';

const ANCHORS = { start: 0, middle: 0.5, end: 1 };
const BASELINES = [
  'auto',
  'alphabetic',
  'middle',
  'central',
  'hanging',
  'text-before-edge',
  'text-after-edge',
  'ideographic',
] as const;

/** What follows one `x` or `y` is anchored as a whole, even if a `dy` raises a part of it. */
interface Chunk {
  /** The share of its width that lies before its `x`. */
  readonly anchor: number;
  /** 1 if it runs to the right, and -1 if to the left. */
  readonly way: number;
  readonly from: number;
  to: number;
  readonly parts: { readonly layout: TextLayout<Ink>; readonly x: number; readonly top: number }[];
}

function set(text: Styled, spans: readonly Span<Ink>[], alignAt = 0): TextLayout<Ink> {
  const { resources, unitsPerMm, isTemplate } = text.canvas;
  return resources.typesetter.layout(spans, {
    size: text.fontSize() / unitsPerMm,
    align: alignAt === 0 ? 'left' : alignAt === 1 ? 'right' : 'center',
    lineHeight: 1.2,
    paragraphGap: 0,
    hyphenate: false,
    keepsSpaces: spans.at(-1)?.text.endsWith(' '),
    // A template's text may be in any language, though its drawing program has marked it as left to right.
    rightToLeft: text.text('direction') === 'rtl' || (isTemplate ? undefined : false),
  });
}

/** How far below the top of its line the point that `y` gives lies, in millimetres. */
function dropOf(text: Styled, start: Span<Ink>, layout: TextLayout<Ink>): number {
  const { baseline = 0, height = 0 } = layout.lines[0] ?? {};
  const from = start.tag.styled.choice('dominant-baseline', BASELINES) ?? 'auto';
  if (from === 'auto' || from === 'alphabetic') return baseline;
  // A template's author means the middle of the capitals, as in a text box.
  if (from === 'central' && text.canvas.isTemplate) return height / 2;
  const [x] = runsOf(set(text, [{ text: 'x', style: { ...start.style, transform: 'none' }, tag: start.tag }]));
  if (!x) return baseline;
  const { ascent, descent } = x.font;
  const above = {
    middle: -(x.font.bounds(glyphsOf(x)[0]?.id ?? 0)?.y ?? 0) / 2,
    central: (ascent + descent) / 2,
    hanging: 0.8 * ascent,
    'text-before-edge': ascent,
    'text-after-edge': descent,
    ideographic: descent,
  };
  return baseline - above[from] * x.size;
}

/** How much the font moves the first letter of a span towards the last of the one before, in millimetres. */
function kerning(text: Styled, before: Span<Ink>, span: Span<Ink>): number {
  const [left] = /[\p{sc=Latn}\p{sc=Grek}\p{sc=Cyrl}\d.,]$/u.exec(before.text) ?? [];
  const [right] = /^[\p{sc=Latn}\p{sc=Grek}\p{sc=Cyrl}\d.,]/u.exec(span.text) ?? [];
  if (!left || !right || before.style !== span.style || text.text('direction') === 'rtl') return 0;
  const style = { ...span.style, letterSpacing: 0, features: { ...span.style.features, liga: 0 } };
  const widthOf = (letters: string) => set(text, [{ ...span, style, text: letters }]).width;
  const kern = widthOf(left + right) - widthOf(left) - widthOf(right);
  return Math.abs(kern) > 1e-9 ? kern : 0;
}

/** In a template, a line break before a `<tspan>` with an `x` is no space, which would push the line before it off centre. */
function withoutIndents({ element: { children }, canvas }: Styled): readonly XmlChild[] {
  return children.map((child, index) => {
    const next = children[index + 1];
    if (!canvas.isTemplate || typeof child !== 'string' || !next || !isElement(next) || !next.attributes.x)
      return child;
    const words = child.trimEnd();
    return child.includes('\n', words.length) ? words : child;
  });
}

function chunksOf(text: Styled): Chunk[] {
  const scale = text.canvas.unitsPerMm;
  const spans = spansOf(text, withoutIndents(text));
  // A text of several lines, or with letters that run the other way, cannot be set in pieces from left to right.
  const isOneWay = spans.length > 1 && spans.every((span) => !/[\n\u0590-\u08ff]/.test(span.text));
  const partsFrom = (before: Span<Ink>, span: Span<Ink>) =>
    isOneWay && before.tag.styled !== span.tag.styled && kerning(text, before, span) !== 0;
  const chunks: Chunk[] = [];
  let [x, y] = [0, 0];
  let before: Span<Ink> | undefined;
  for (const segment of segmentsOf(text, spans, partsFrom)) {
    const { start, spans, dx = 0, dy = 0 } = segment;
    const [first] = spans;
    if (!first) continue;
    let chunk = chunks.at(-1);
    if (!chunk || segment.x !== undefined || segment.y !== undefined) {
      x = (segment.x ?? x) + dx;
      const anchor = ANCHORS[start.choice('text-anchor', ['start', 'middle', 'end']) ?? 'start'];
      chunk = { anchor, way: start.text('direction') === 'rtl' ? -1 : 1, from: x, to: x, parts: [] };
      chunks.push(chunk);
    } else if (before) {
      const spacing = before.style.letterSpacing * before.tag.styled.fontSize();
      x += dx + chunk.way * (spacing + kerning(text, before, first) * scale);
    }
    const layout = set(text, spans, chunk.way > 0 ? chunk.anchor : 1 - chunk.anchor);
    y = (segment.y ?? y) + dy;
    chunk.to = x + chunk.way * layout.width * scale;
    chunk.parts.push({ layout, x: Math.min(x, chunk.to), top: y - dropOf(text, first, layout) * scale });
    x = chunk.to;
    before = spans.at(-1);
  }
  return chunks;
}

/** SVG's own text, which neither wraps nor shrinks. */
export const text: ElementKind = {
  attributes: POSITIONS,
  draw(styled) {
    const parts = chunksOf(styled).flatMap(({ anchor, from, to, parts }) =>
      parts.map((part) => ({ ...part, x: part.x - anchor * (to - from) })),
    );
    const scale = styled.canvas.unitsPerMm;
    // A gradient spans all the parts of a text together.
    const bounds = () =>
      parts
        .flatMap(({ layout, x, top }) =>
          runsOf(layout).map(
            ({ font: { ascent, descent }, size, ...run }): Box => ({
              x: x + run.x * scale,
              y: top + (run.y - ascent * size) * scale,
              width: run.width * scale,
              height: (ascent - descent) * size * scale,
            }),
          ),
        )
        .reduce(union, undefined);
    const whole = parts.length > 1 ? bounds : undefined;
    return group(parts.flatMap(({ layout, x, top }) => drawText(layout, styled, x, top, false, whole)));
  },
};
