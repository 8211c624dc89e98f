import { type Box, rounded, toPoints } from '../../base/geometry.ts';
import { counted } from '../../base/messages.ts';
import { describePlace } from '../../base/problems.ts';
import type { Phrase } from '../../model/card-text/runs.ts';
import type { Align, FrameShape, Span, TextFrame, TextLayout } from '../../text/model.ts';
import { type Continuation, cutToFit, sliceSpans, textOfSpans, withBreaksInLongWords } from '../continuation.ts';
import type { ElementKind, MeasuredBlock, SizeConstraints, SpanSource, StyledElement } from '../svg/document.ts';
import { parseFraction } from '../svg/properties.ts';
import { faultMark, PANEL_ATTRIBUTES, Panel } from './shared/panel.ts';
import { boundsOfInside, frameShape, SHAPE_ATTRIBUTES, shapesOf, waitsForItsPlace } from './shared/text-shape.ts';
import { drawText, textSpansOf } from './shared/text-spans.ts';

export const textbox: ElementKind = {
  attributes: [...PANEL_ATTRIBUTES, 'valign', 'max-lines', 'continue', ...SHAPE_ATTRIBUTES],
  checksStyle: true,
  measure,
  draw: (styled) => measure(styled, {}).draw(),
};

const ALIGNS: readonly Align[] = ['start', 'center', 'end', 'justify', 'left', 'right'];
const VALIGNS = { top: 0, middle: 0.5, bottom: 1 };
/** Keeps text that was measured at some width from wrapping when it is given exactly that. */
const SLACK_MM = 1e-4;

/** On a row or a column, `align` places the children and is not passed down. */
function alignOf(styled: StyledElement): Align {
  let where = styled.declaring('align', true);
  while (where && /^(row|column)$/.test(where.element.name)) where = where.parent?.declaring('align', true);
  const align = (where && styled.choice('align', ALIGNS, where)) ?? 'start';
  if (styled.own.direction === undefined || (align !== 'start' && align !== 'end')) return align;
  return (align === 'start') === styled.isRightToLeft() ? 'right' : 'left';
}

/** Reads a multiple of the type size, or a length. */
const parseSpacing = (text: string, where: StyledElement) => {
  const multiple = text === 'normal' ? 1.2 : (parseFraction(text) ?? (where.lengthOf(text) ?? -1) / where.fontSize());
  return multiple >= 0 && multiple < 100 ? multiple : undefined;
};

const parseCount = (text: string) => (/^[1-9]\d*$/.test(text) ? Number(text) : undefined);

function frameOf(styled: StyledElement): TextFrame {
  const size = styled.fontSize() / styled.document.unitsPerMm;
  const minSize = styled.extent('min-size');
  return {
    // Copying an object is many times faster if the copy gains no key.
    width: undefined,
    height: undefined,
    shape: undefined,
    size,
    minSize: minSize ? Math.min(size, minSize / styled.document.unitsPerMm) : undefined,
    align: alignOf(styled),
    maxLines: styled.read('max-lines', parseCount, 'give a whole number'),
    lineHeight: styled.read('line-height', parseSpacing, 'give a multiple of the type size, such as 1.2') ?? 1.2,
    paragraphGap: styled.read('paragraph-gap', parseSpacing, 'give a multiple of the type size, such as 0.5') ?? 0,
    hyphenate: styled.choice('hyphenate', ['true', 'false']) !== 'false',
  };
}

type Content = NonNullable<StyledElement['content']>;

/** The rest of a box's text from where the previous card stopped, if the box may continue on further cards. */
function continuedPart(styled: StyledElement, { spans: whole, frame }: Content, continuation: Continuation) {
  const typed = styled.text('continue') ?? 'false';
  if (typed === 'false') return undefined;
  const smallest = frame.minSize ?? frame.size;
  const named = typed === 'true' ? 0 : (styled.extent('continue') ?? 0) / styled.document.unitsPerMm;
  const least = Math.min(frame.size, Math.max(smallest, named));
  const all = withBreaksInLongWords(whole);
  const key = `${describePlace(styled.element.place())} ${textOfSpans(all)}`;
  const start = continuation.startOf(key);
  const spans = start > 0 ? sliceSpans(all, start) : all;
  return {
    spans,
    // All the cards of one text are set alike.
    frame: { ...frame, size: start > 0 ? least : frame.size, minSize: least },
    cut(set: (spans: readonly Span<SpanSource>[], size: number) => TextLayout<SpanSource>) {
      const cut = cutToFit(spans, (some) => set(some, least));
      if (!cut || set(spans, least).tooWide) return set(spans, smallest);
      continuation.ends.set(key, start + cut.next);
      if (start === 0 && set(spans, smallest).excess > 0)
        continuation.tooLong ??= () => longestPhrase(spans)?.place() ?? styled.element.place();
      return set(sliceSpans(spans, 0, cut.end), least);
    },
  };
}

/** A box inside a shape reaches to the shape's right and bottom edges. */
const roomIn = ({ x, y, width, height }: Box, styled: StyledElement): SizeConstraints => ({
  width: x + width - (styled.length('x') ?? x),
  height: y + height - (styled.length('y') ?? y),
});

function measure(styled: StyledElement, room: SizeConstraints): MeasuredBlock {
  const { resources, unitsPerMm: scale } = styled.document;
  const isShaped = styled.declaring('shape-inside') || styled.declaring('shape-subtract');
  const shapes = isShaped && !waitsForItsPlace(styled) ? shapesOf(styled) : undefined;
  const home = shapes && boundsOfInside(shapes);
  const panel = new Panel(styled, home ? roomIn(home, styled) : room, home);
  const { inner } = panel;
  styled.content ??= { spans: textSpansOf(styled), frame: styled.cached('frame', frameOf) };
  const { content } = styled;
  const part = resources.continuation && continuedPart(styled, content, resources.continuation);
  const { spans, frame } = part ?? content;
  const inMm = (length: number | undefined) => (length === undefined ? length : length / scale + SLACK_MM);
  const valign = () => VALIGNS[styled.choice('valign', ['top', 'middle', 'bottom']) ?? 'top'];
  let shape: FrameShape | undefined;
  let height = inner.maxHeight;
  const set = (width?: number, size = frame.size, some = spans, minSize = frame.minSize) =>
    resources.typesetter.layout(some, { ...frame, size, minSize, width: inMm(width), height: inMm(height), shape });

  let { width } = inner;
  if (shapes) {
    width ??= inner.maxWidth ?? styled.reportMissing('text that flows round a shape needs a width', 'add width="…"');
    const box = panel.contentBox({ width: width ?? Infinity, height: height ?? Infinity });
    if (width !== undefined) shape = frameShape(styled, shapes, box, inner.height === undefined ? 0 : valign());
  }
  let layout = set(width);
  if (width === undefined && layout.width * scale > (inner.maxWidth ?? Infinity)) {
    width = inner.maxWidth;
    layout = set(width);
  }
  const size = { width: width ?? layout.width * scale, height: inner.height ?? layout.height * scale };
  const draw = (spare?: number) => {
    if (isShaped && !shapes) {
      [width, height] = [size.width, size.height];
      shape = frameShape(styled, shapesOf(styled), panel.contentBox(size), valign());
      layout = set(width);
    }
    const tallest = inner.maxHeight ?? (spare === undefined ? spare : size.height + spare);
    if (layout.excess > 0) layout = part?.cut((some, size) => set(width, size, some, size)) ?? layout;
    if (layout.excess > 0) reportOverflow(layout, styled, part ?? content);
    const share = shape ? 0 : valign();
    resources.onTextBox?.({
      layout,
      spans,
      frame: { ...frame, width: inMm(inner.maxWidth), height: inMm(tallest), shape },
    });
    const top = Math.max(0, size.height - layout.height * scale) * share;
    const nodes = drawText(layout, styled, 0, top, layout.size < frame.size - SLACK_MM);
    return layout.excess > 0 ? [...nodes, ...faultMark(styled, size)] : nodes;
  };
  return panel.around(size, draw, () => set(width, frame.minSize).height * scale);
}

/** The text that takes the most room, or that has the word which is too wide. */
function longestPhrase(spans: readonly Span<SpanSource>[], tooWide?: string): Phrase | undefined {
  const lengths = new Map<Phrase, number>();
  for (const { text, tag } of spans) {
    const weight = tooWide && text.includes(tooWide) ? Infinity : text.length;
    if (tag.phrase) lengths.set(tag.phrase, (lengths.get(tag.phrase) ?? 0) + weight);
  }
  return [...lengths].sort(([, a], [, b]) => b - a)[0]?.[0];
}

function reportOverflow(
  { tooWide, excess, size }: TextLayout<SpanSource>,
  styled: StyledElement,
  { spans, frame }: Content,
) {
  const culprit = longestPhrase(spans, tooWide);
  const box = styled.element.place();
  const points = `${frame.minSize ? 'even ' : ''}at ${rounded(toPoints(size))} pt`;
  const message = tooWide
    ? `"${tooWide.slice(0, 40)}" is too wide for its box ${points}`
    : `the text does not fit its box ${points}`;
  const remedy = box.file.startsWith(styled.document.resources.icons.files.host.bundled('assets'))
    ? 'use larger cards or a template of your own'
    : `enlarge the box or ${frame.minSize ? 'lower its' : 'give it a'} min-size at ${describePlace(box)}`;
  const hint = `cut about ${counted(excess, 'character')}, or ${remedy}`;
  styled.document.report('text-overflow', culprit?.place(tooWide) ?? box, message, hint);
}
