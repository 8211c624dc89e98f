import { remember, sum } from '../../base/collections.ts';
import { type Box, multiply, pathBounds, scaling, transformPath, transformPoint, union } from '../../base/geometry.ts';
import { textPath } from '../../scene/glyphs.ts';
import { group, type SceneNode } from '../../scene/nodes.ts';
import { bend } from '../../text/bending.ts';
import { glyphsOf, runsOf, type Span, type TextLayout } from '../../text/model.ts';
import type { ElementKind, SpanSource, StyledElement } from '../svg/document.ts';
import { isElement, type XmlChild, type XmlElement } from '../svg/xml.ts';
import { faultOutline } from './shared/panel.ts';
import { shareThatFits, type TextTrack, textPathAround, trackOf } from './shared/text-path.ts';
import { drawText, textSpansOf } from './shared/text-spans.ts';

const POSITIONS = ['x', 'y', 'dx', 'dy'] as const;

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

/** The letters that follow one `x` or `y` are anchored as a whole, even if a `dy` raises a part of it. */
interface Chunk {
  /** The share of its width that lies before its `x`. */
  readonly anchor: number;
  /** 1 if it runs to the right, and -1 if to the left. */
  readonly direction: number;
  readonly from: number;
  to: number;
  readonly parts: Part[];
  /** On a path, `x` is the distance along it and `y` that below it. */
  readonly path: TextTrack | undefined;
}

interface Part {
  readonly spans: readonly Span<SpanSource>[];
  readonly layout: TextLayout<SpanSource>;
  readonly x: number;
  readonly y: number;
  /** How far above `y` its top lies. */
  readonly drop: number;
  readonly isShrunk?: boolean;
}

/** SVG's own text, which does not wrap, and shrinks only on a path. */
export const text: ElementKind = {
  attributes: POSITIONS,
  draw(styled) {
    const marks: SceneNode[] = [];
    const chunks = chunksOf(styled);
    const parts = chunks.flatMap((chunk) => {
      const { anchor, from, to, parts, path } = chunk;
      return path
        ? onPath(styled, chunk, path, marks)
        : parts.map((part) => ({ ...part, x: part.x - anchor * (to - from) }));
    });
    const scale = styled.document.unitsPerMm;
    // A gradient spans all the parts of a text together.
    const bounds = () =>
      parts
        .flatMap(({ layout, x, y, drop }) =>
          runsOf(layout).map((run): Box | undefined => {
            const { font, size } = run;
            if (run.bends) return pathBounds(transformPath(scaling(scale), textPath([run])));
            return {
              x: x + run.x * scale,
              y: y - drop + (run.y - font.ascent * size) * scale,
              width: run.width * scale,
              height: (font.ascent - font.descent) * size * scale,
            };
          }),
        )
        .reduce(union, undefined);
    const whole = parts.length > 1 || chunks[0]?.path ? bounds : undefined;
    const nodes = parts.flatMap(({ layout, x, y, drop, isShrunk }) =>
      drawText(layout, styled, x, y - drop, isShrunk, whole),
    );
    return group(nodes.concat(marks), { origin: styled.element.origin });
  },
};

/** A chunk's parts, shrunk to fit and bent. If they do not fit, `marks` gets what shows the fault. */
function onPath(text: StyledElement, { anchor, from, to, parts }: Chunk, path: TextTrack, marks: SceneNode[]): Part[] {
  const scale = text.document.unitsPerMm;
  const start = from - anchor * (to - from);
  const ends = [start, start + to - from];
  const reach = { at: from, before: from - Math.min(...ends), after: Math.max(...ends) - from };
  const { share, fits } = shareThatFits(path, { ...reach, spans: parts.flatMap(({ spans }) => spans) });
  if (!fits) marks.push(...faultOutline(text, path.outline));
  return parts.map(({ spans, layout, x, y, drop }) => {
    const left = from + (x - from - anchor * (to - from)) * share;
    const sized = share < 1 ? set(text, spans, anchor, share) : layout;
    const bent = bend(sized, path.track, left / scale, (y - drop * share) / scale);
    return { spans, layout: bent, x: 0, y: 0, drop: 0, isShrunk: share < 1 };
  });
}

function set(
  svgText: StyledElement,
  spans: readonly Span<SpanSource>[],
  alignAt = 0,
  share = 1,
): TextLayout<SpanSource> {
  const { resources, unitsPerMm, isTemplate } = svgText.document;
  return resources.typesetter.layout(spans, {
    size: (svgText.fontSize() * share) / unitsPerMm,
    align: alignAt === 0 ? 'left' : alignAt === 1 ? 'right' : 'center',
    lineHeight: 1.2,
    paragraphGap: 0,
    hyphenate: false,
    keepsSpaces: spans.at(-1)?.text.endsWith(' '),
    // A template's text may be in any language, though its drawing program has marked it as left to right.
    rightToLeft: svgText.text('direction') === 'rtl' || (isTemplate ? undefined : false),
  });
}

/** How far below the top of its line the point that `y` gives lies, in millimetres. */
function anchorDrop(text: StyledElement, start: Span<SpanSource>, layout: TextLayout<SpanSource>): number {
  const { baseline = 0, height = 0 } = layout.lines[0] ?? {};
  const from = start.tag.styled.choice('dominant-baseline', BASELINES) ?? 'auto';
  if (from === 'auto' || from === 'alphabetic') return baseline;
  // A template's author means the middle of the capitals, as in a text box.
  if (from === 'central' && text.document.isTemplate) return height / 2;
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
function kerning(text: StyledElement, before: Span<SpanSource>, span: Span<SpanSource>): number {
  const [left] = /[\p{sc=Latn}\p{sc=Grek}\p{sc=Cyrl}\d.,]$/u.exec(before.text) ?? [];
  const [right] = /^[\p{sc=Latn}\p{sc=Grek}\p{sc=Cyrl}\d.,]/u.exec(span.text) ?? [];
  if (!left || !right || before.style !== span.style || text.text('direction') === 'rtl') return 0;
  const style = { ...span.style, letterSpacing: 0, features: { ...span.style.features, liga: 0 } };
  const widthOf = (letters: string) => set(text, [{ ...span, style, text: letters }]).width;
  const kern = widthOf(left + right) - widthOf(left) - widthOf(right);
  return Math.abs(kern) > 1e-9 ? kern : 0;
}

/** In a template, a line break before a `<tspan>` with an `x` is no space, which would push the line before it off centre. */
function withoutIndents({ element: { children }, document }: StyledElement): readonly XmlChild[] {
  return children.map((child, index) => {
    const next = children[index + 1];
    if (!document.isTemplate || typeof child !== 'string' || !next || !isElement(next) || !next.attributes.x)
      return child;
    const words = child.trimEnd();
    return child.includes('\n', words.length) ? words : child;
  });
}

function chunksOf(text: StyledElement): Chunk[] {
  const scale = text.document.unitsPerMm;
  const chunks: Chunk[] = [];
  let [x, y] = [0, 0];
  let before: Span<SpanSource> | undefined;
  for (const segment of segmentsOf(text)) {
    const { start, spans, dx = 0, dy = 0 } = segment;
    const [first] = spans;
    if (!first) continue;
    let chunk = chunks.at(-1);
    const around = textPathAround(start);
    const changesPath = around !== chunk?.path?.styled;
    const path = changesPath ? around && trackOf(around) : chunk?.path;
    if (around && !path) continue;
    if (changesPath) [x, y] = path ? [path.offset, 0] : endOfPath(chunk, y);
    const placed = path ? { x: segment.x === undefined ? undefined : path.offset + segment.x, y: undefined } : segment;
    if (!chunk || changesPath || placed.x !== undefined || placed.y !== undefined) {
      x = (placed.x ?? x) + dx;
      const anchor = ANCHORS[start.choice('text-anchor', ['start', 'middle', 'end']) ?? 'start'];
      chunk = { anchor, direction: start.text('direction') === 'rtl' ? -1 : 1, from: x, to: x, parts: [], path };
      chunks.push(chunk);
    } else if (before) {
      const spacing = before.style.letterSpacing * before.tag.styled.fontSize();
      x += dx + chunk.direction * (spacing + kerning(text, before, first) * scale);
    }
    const layout = set(text, spans, chunk.direction > 0 ? chunk.anchor : 1 - chunk.anchor);
    y = (placed.y ?? y) + dy;
    chunk.to = x + chunk.direction * layout.width * scale;
    chunk.parts.push({ spans, layout, x: Math.min(x, chunk.to), y, drop: anchorDrop(text, first, layout) * scale });
    x = chunk.to;
    before = spans.at(-1);
  }
  return chunks;
}

/** Text that follows a path goes on from its last letter. */
function endOfPath(chunk: Chunk | undefined, y: number): [x: number, y: number] {
  if (!chunk?.path) return [0, y];
  const { anchor, from, to, path } = chunk;
  const scale = path.styled.document.unitsPerMm;
  return transformPoint(multiply(scaling(scale), path.track.at((to - anchor * (to - from)) / scale)), 0, y / scale);
}

type Axis = (typeof POSITIONS)[number];

/** Letters of a `<text>` that are set in one go, and the position of the first. */
interface Segment extends Partial<Record<Axis, number>> {
  /** The element that holds the first letter. */
  readonly start: StyledElement;
  readonly spans: Span<SpanSource>[];
}

/** The positions that an attribute gives, one for each letter from the first. */
function positionsOf(styled: StyledElement, name: Axis): readonly number[] {
  const parse = (text: string) => {
    const lengths = text.split(/\s*,\s+|\s+/).map((each) => styled.lengthOf(each, styled.wholeOf(name)));
    return lengths.every((length) => length !== undefined) ? lengths : undefined;
  };
  // In a template, 5,5 is more likely a decimal comma than two positions.
  const listed = (text: string) => parse(styled.document.isTemplate ? text : text.replaceAll(',', ' '));
  return styled.declaring(name)
    ? styled.cached(`each ${name}`, () => styled.read(name, listed, 'give a length, such as 5, 2.5mm or 9pt') ?? [])
    : [];
}

/** An element's positions, and how many of its letters have been passed. */
class Cursor {
  passed = 0;
  readonly lists: Record<Axis, readonly number[]>;

  constructor(styled: StyledElement) {
    const [x = [], y = [], dx = [], dy = []] = POSITIONS.map((name) =>
      styled.element.name === 'textPath' ? [] : positionsOf(styled, name),
    );
    this.lists = { x, y, dx, dy };
  }

  get hasMore(): boolean {
    return POSITIONS.some((name) => this.passed < this.lists[name].length);
  }
}

/** Cuts a text wherever a letter has a position or another baseline, and where two elements' letters are kerned. */
function segmentsOf(text: StyledElement): Segment[] {
  const spans = textSpansOf(text, withoutIndents(text));
  // A text of several lines, or with letters that run the other way, cannot be set in pieces from left to right.
  const isOneWay = spans.length > 1 && spans.every((span) => !/[\n\u0590-\u08ff]/.test(span.text));
  const cursors = new Map<XmlElement, Cursor>([[text.element, new Cursor(text)]]);
  const segments: Segment[] = [];
  for (const span of spans) {
    const start = span.tag.styled;
    let skipped = 0;
    const around: Cursor[] = [];
    for (let each: StyledElement | undefined = start; each && each !== text.parent; each = each.parent) {
      const styled = each;
      if (styled.parent === text && !cursors.has(styled.element)) skipped = heightOfEmptyLines(text, styled, cursors);
      around.push(remember(cursors, styled.element, () => new Cursor(styled)));
    }
    let rest = span.text;
    do {
      const [x, y, dx, dy] = POSITIONS.map(
        (name) => around.flatMap(({ lists, passed }) => lists[name][passed] ?? [])[0],
      );
      const [letter = ''] = /^.\p{M}*/su.exec(rest) ?? [];
      for (const cursor of around) cursor.passed += [...letter].length;
      const taken = around.some(({ hasMore }) => hasMore) ? letter : rest;
      const part = taken === span.text ? span : { ...span, text: taken };
      const last = segments.at(-1);
      const before = last?.spans.at(-1);
      const isPlaced = x !== undefined || y !== undefined || dx || dy || skipped;
      const isLevel = last?.start.text('dominant-baseline') === start.text('dominant-baseline');
      if (
        !last ||
        !before ||
        isPlaced ||
        !isLevel ||
        textPathAround(last.start) !== textPathAround(start) ||
        (isOneWay && before.tag.styled !== start && kerning(text, before, part))
      )
        segments.push({ start, spans: [part], x, y, dx, dy: (dy ?? 0) + skipped });
      else if (before.tag === part.tag) last.spans.splice(-1, 1, { ...before, text: before.text + taken });
      else last.spans.push(part);
      rest = rest.slice(taken.length);
      skipped = 0;
    } while (rest);
  }
  return segments;
}

/** In a template, a line whose value is empty keeps its room. */
function heightOfEmptyLines(text: StyledElement, next: StyledElement, cursors: Map<XmlElement, Cursor>): number {
  if (!text.document.isTemplate) return 0;
  const empty = text.children.filter(({ element }) => element.order < next.element.order && !cursors.has(element));
  return sum(empty.map((line) => remember(cursors, line.element, () => new Cursor(line)).lists.dy[0] ?? 0));
}
