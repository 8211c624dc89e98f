import { remember } from '../../base/cache.ts';
import { sum } from '../../base/sum.ts';
import type { Span } from '../../text/model.ts';
import type { Ink } from '../svg/set-box.ts';
import type { Styled } from '../svg/styled.ts';
import type { XmlElement } from '../svg/xml.ts';

export const POSITIONS = ['x', 'y', 'dx', 'dy'] as const;

type Axis = (typeof POSITIONS)[number];

/** Letters of a `<text>` that are set in one go, and what the first of them is given. */
interface Segment extends Partial<Record<Axis, number>> {
  /** The element that holds the first letter. */
  readonly start: Styled;
  readonly spans: Span<Ink>[];
}

/** One for each letter, from the first. */
function positionsOf(styled: Styled, name: Axis): readonly number[] {
  const parse = (text: string) => {
    const lengths = text.split(/\s*,\s+|\s+/).map((each) => styled.lengthOf(each, styled.wholeOf(name)));
    return lengths.every((length) => length !== undefined) ? lengths : undefined;
  };
  // In a template, 5,5 is more likely a decimal comma than two positions.
  const listed = (text: string) => parse(styled.canvas.isTemplate ? text : text.replaceAll(',', ' '));
  return styled.declaring(name)
    ? styled.once(`each ${name}`, () => styled.read(name, listed, 'give a length, such as 5, 2.5mm or 9pt') ?? [])
    : [];
}

/** An element's positions, and how many of its letters have been passed. */
class Cursor {
  passed = 0;
  readonly lists: Record<Axis, readonly number[]>;

  constructor(styled: Styled) {
    const [x = [], y = [], dx = [], dy = []] = POSITIONS.map((name) => positionsOf(styled, name));
    this.lists = { x, y, dx, dy };
  }

  get hasMore(): boolean {
    return POSITIONS.some((name) => this.passed < this.lists[name].length);
  }
}

/** Cuts a text wherever a letter has a position or another baseline, and wherever `partsFrom` the span before it. */
export function segmentsOf(
  text: Styled,
  spans: readonly Span<Ink>[],
  partsFrom: (before: Span<Ink>, span: Span<Ink>) => boolean,
): Segment[] {
  const cursors = new Map<XmlElement, Cursor>([[text.element, new Cursor(text)]]);
  const segments: Segment[] = [];
  for (const span of spans) {
    const start = span.tag.styled;
    let skipped = 0;
    const around: Cursor[] = [];
    for (let each: Styled | undefined = start; each && each !== text.parent; each = each.parent) {
      const styled = each;
      if (styled.parent === text && !cursors.has(styled.element)) skipped = dropOfEmpty(text, styled, cursors);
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
      if (!last || !before || isPlaced || !isLevel || partsFrom(before, part))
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
function dropOfEmpty(text: Styled, next: Styled, cursors: Map<XmlElement, Cursor>): number {
  if (!text.canvas.isTemplate) return 0;
  const empty = text.children.filter(({ element }) => element.order < next.element.order && !cursors.has(element));
  return sum(empty.map((line) => remember(cursors, line.element, () => new Cursor(line)).lists.dy[0] ?? 0));
}
