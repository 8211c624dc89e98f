import { sum, unique } from '../base/collections.ts';
import type { Mm } from '../base/geometry.ts';
import { type Bookmark, group, type Link, moved, type SceneNode } from '../scene/nodes.ts';

// A galley is a book's text, set as one long column of slices. Pagination breaks galleys into columns and pages.

/** What a break never cuts, such as a line, a table's row or a figure. */
export interface Slice {
  readonly height: Mm;
  /** This space is dropped at the top of a column. */
  readonly spaceBefore?: Mm;
  keepWithNext?: boolean;
  /** A `wide` slice crosses the columns, and so does a `float`, which may wait for the next page. A `narrow` one is in narrow columns. */
  readonly span?: 'wide' | 'narrow' | 'float' | 'page-break';
  /** The room that it needs from its top, as a heading across the page does for the columns under it. */
  leastRoom?: Mm;
  /** The header is repeated above this slice when it starts a column. */
  readonly header?: Slice;
  readonly backdrops?: readonly Backdrop[];
  /** The heading that starts here. Floats stay on their side of a heading of level 1. */
  readonly bookmark?: Bookmark;
  /** The other names that lead here. */
  readonly anchors?: readonly string[];
  /** These go at the foot of its column, unless a column beside it has them already. */
  readonly notes?: readonly Slice[];
  readonly startsColumn?: boolean;
  /**
   * Draws from the slice's top left corner, after pagination. A float may be given a little less than its height.
   * A slice without `draw` is a gap, which is dropped after a page break.
   */
  draw?(height?: Mm): Graphics;
}

export interface Graphics {
  readonly nodes: readonly SceneNode[];
  readonly links?: readonly Link[];
}

/** What is drawn behind a run of slices, such as a call-out's tint. */
export interface Backdrop {
  draw(top: Mm, height: Mm): SceneNode[];
}

/** Each book extends this with its own ways of setting text. */
export class Galley {
  readonly slices: Slice[] = [];

  add(slices: readonly Slice[]): void {
    for (const slice of slices) this.slices.push(slice);
  }

  /** Keeps each slice from `start` up to `end` in one column with the slice after it. */
  keep(start: number, end = this.slices.length): void {
    for (const slice of this.slices.slice(Math.max(0, start), end)) slice.keepWithNext = true;
  }
}

export const gap = (height: Mm): Slice => ({ height });

export const sliceOf = (node: SceneNode, height: Mm): Slice => ({ height, draw: () => ({ nodes: [node] }) });

export const heightOf = (slices: readonly Slice[]): Mm => sum(slices.map(({ height }) => height));

export const movedGraphics = ({ nodes, links = [] }: Graphics, x: Mm, y: Mm): Graphics => ({
  nodes: [moved(group(nodes), x, y)],
  links: links.map((link) => ({ ...link, box: { ...link.box, x: link.box.x + x, y: link.box.y + y } })),
});

export const joinGraphics = (all: readonly Graphics[]): Graphics => ({
  nodes: all.flatMap(({ nodes }) => nodes),
  links: all.flatMap(({ links = [] }) => links),
});

// A book is a list of sections, and a section is some flows side by side.
// The rulebook is one section with one flow. In the proof, a card is a section, and its pictures and notes are flows.

/** Slices that run on from column to column and from page to page. */
export interface Flow {
  readonly x: Mm;
  readonly slices: readonly Slice[];
  /** The left edges of its columns, from `x`, in reading order. There is one column by default. */
  readonly columns?: readonly Mm[];
  readonly narrowColumns?: readonly Mm[];
  /** What stands above the notes of a column. */
  noteRule?(isWide: boolean): Slice;
}

export interface Section {
  /** Each flow breaks at its own places. The next section starts below the longest. */
  readonly flows: readonly Flow[];
  /** The head stands above the flows on each of the section's pages. */
  head?(isContinued: boolean): Slice;
  readonly startsPage?: boolean;
  /** The section starts a new page unless this much of it, or else all of it, fits on the current one. */
  readonly minRoom?: Mm;
}

/** The slices of one column. Positions are from the top left corner of the flow on that page. */
export interface Stack {
  readonly x: Mm;
  readonly items: readonly { readonly slice: Slice; readonly y: Mm; readonly height?: Mm }[];
}

interface PlacedFlow {
  readonly x: Mm;
  readonly stacks: readonly Stack[];
  readonly height: Mm;
  readonly isFinished: boolean;
}

/** The part of a section that is on one page. */
interface PlacedSection<S> {
  readonly section: S;
  readonly head?: Slice;
  readonly flows: readonly PlacedFlow[];
  readonly height: Mm;
}

export interface FilledPage<S> {
  readonly sections: readonly PlacedSection<S>[];
  /** The room below the last section. */
  readonly spare: Mm;
}

/** Columns side by side, between whatever crosses them. */
interface Band {
  readonly stacks: readonly Stack[];
  /** The notes of each column that has any. */
  readonly feet: readonly { readonly x: Mm; readonly notes: readonly Slice[] }[];
  readonly height: Mm;
  /** How many slices it holds. */
  readonly count: number;
}

const TOLERANCE = 1e-6;
/** Below a float, less room than this is left empty. */
const LEAST_BAND = 30;
const FLOAT_GAP = 6;
/** A float shrinks this far rather than wait for the next page. */
const LEAST_FLOAT_SHARE = 0.86;
const ONE_COLUMN = [0];

/** Makes one page at a time, and asks for a section only when it is needed, so a long book is never in memory whole. */
export function* paginate<S extends Section>(
  sections: Iterable<S>,
  pageHeight: Mm,
  sectionGap: Mm = 0,
): Generator<FilledPage<S>> {
  const placed: PlacedSection<S>[] = [];
  const room = () => pageHeight - sum(placed.map(({ height }) => height + sectionGap));
  function* endPage(): Generator<FilledPage<S>> {
    if (placed.length > 0) yield { spare: room() + sectionGap, sections: placed.splice(0) };
  }

  for (const section of sections) {
    let head = section.head?.(false);
    const whole = (head?.height ?? 0) + Math.max(0, ...section.flows.map(({ slices }) => heightOf(slices)));
    if (section.startsPage || Math.min(whole, section.minRoom ?? 0) > room()) yield* endPage();
    const breakers = section.flows.map((flow) => new FlowBreaker(flow));
    for (;;) {
      const headHeight = head?.height ?? 0;
      const flows = breakers.map((breaker) => breaker.fillPage(room() - headHeight));
      const height = headHeight + Math.max(0, ...flows.map((flow) => flow.height));
      if (height > 0) placed.push({ section, head, flows, height });
      if (flows.every(({ isFinished }) => isFinished)) break;
      yield* endPage();
      head = section.head?.(true);
    }
  }
  yield* endPage();
}

const isGap = (slice: Slice | undefined) => slice && !slice.draw && !slice.span;

/** A float must stay in its chapter, and out of a table. */
const stopsFloats = ({ span, bookmark }: Slice) => span === 'page-break' || span === 'wide' || bookmark?.level === 1;

/** A flow's share of the page that is being filled. */
interface Frame {
  readonly stacks: Stack[];
  readonly height: Mm;
  used: Mm;
  followsFloat: boolean;
}

const emptyFrame = (height: Mm): Frame => ({ stacks: [], height, used: 0, followsFloat: false });

class FlowBreaker {
  private next = 0;
  private readonly waitingFloats: Slice[] = [];
  private frame = emptyFrame(0);

  constructor(private readonly flow: Flow) {}

  private get isFinished(): boolean {
    return this.next >= this.flow.slices.length && this.waitingFloats.length === 0;
  }

  /** Places as much as fits in the height, but always something, so that pagination comes to an end. */
  fillPage(height: Mm): PlacedFlow {
    const { x, slices } = this.flow;
    this.frame = emptyFrame(height);
    while (!this.isFinished) if (!this.placeNext() && this.frame.used > 0) break;
    while (isGap(slices[this.next])) this.next++;
    return { x, stacks: this.frame.stacks, height: this.frame.used, isFinished: this.isFinished };
  }

  /** Returns whether the page can take more. */
  private placeNext(): boolean {
    const slice = this.flow.slices[this.next];
    const [float] = this.waitingFloats;
    const isFloatDue = !slice || stopsFloats(slice);
    if (float && (this.frame.used === 0 || this.frame.followsFloat || isFloatDue) && this.tryFloat(float)) {
      this.waitingFloats.shift();
      return true;
    }
    if (!slice || (float && isFloatDue)) return false;
    if (slice.span !== 'float' && slice.span !== 'page-break') return this.placeBand(slice);
    this.next++;
    if (slice.span === 'page-break') return false;
    if (float || !this.tryFloat(slice)) this.waitingFloats.push(slice);
    return true;
  }

  private tryFloat(slice: Slice): boolean {
    const { frame } = this;
    const y = frame.used === 0 ? 0 : frame.used + FLOAT_GAP;
    const height = Math.min(slice.height, frame.height - y);
    if (frame.used > 0 && height < LEAST_FLOAT_SHARE * slice.height - TOLERANCE) return false;
    frame.stacks.push({ x: 0, items: [{ slice, y, height }] });
    frame.used = y + height;
    frame.followsFloat = true;
    return true;
  }

  /** Fills the page, or returns true if the slices end, or something crosses the columns, before it is full. */
  private placeBand(first: Slice): boolean {
    const { frame, flow } = this;
    const columns =
      (first.span === 'narrow' ? flow.narrowColumns : first.span !== 'wide' && flow.columns) || ONE_COLUMN;
    const top =
      frame.used === 0 ? 0 : frame.used + Math.max(first.spaceBefore ?? 0, frame.followsFloat ? FLOAT_GAP : 0);
    const room = frame.height - top;
    const { run, isWhole, beforeFloat } = this.upcoming(first, columns.length * room);
    const rule = flow.noteRule?.(first.span === 'wide');
    const fill = (slices: readonly Slice[], height: Mm) =>
      fillColumns(slices, columns, top, height, top === 0 && height === room, rule);
    const balanced = (slices: readonly Slice[]) =>
      fill(slices, bisect(room, 0.5, (height) => fill(slices, height).count === slices.length).high);

    // The band ends early if the next float then fits below it.
    const float = this.waitingFloats.length === 0 && beforeFloat !== undefined && flow.slices[this.next + beforeFloat];
    const short = float && balanced(run.slice(0, beforeFloat));
    const makesRoom =
      float &&
      short &&
      short.count === beforeFloat &&
      short.height + FLOAT_GAP + LEAST_FLOAT_SHARE * float.height <= room;
    const full = makesRoom ? short : fill(run, room);
    const isDone = makesRoom || (isWhole && full.count === run.length);
    if (isDone || room >= LEAST_BAND || top === 0) {
      const band = isDone && !makesRoom && columns.length > 1 ? balanced(run) : full;
      frame.stacks.push(...band.stacks);
      this.advance(band.count);
      // Notes go to the foot of the page, unless something that crosses the columns may yet come below them.
      const endsPage =
        !isDone ||
        this.isFinished ||
        (this.waitingFloats.length === 0 && flow.slices[this.next]?.span === 'page-break');
      for (const { x, notes } of band.feet)
        frame.stacks.push(stackAbove(top + (endsPage ? Math.max(room, band.height) : band.height), x, notes));
      if (band.count > 0) frame.used = Math.max(TOLERANCE, top + band.height);
    }
    frame.followsFloat = false;
    return isDone;
  }

  /** The slices that could go into a band, without the floats among them, and how many come before the first float. */
  private upcoming(first: Slice, capacity: Mm): { run: Slice[]; isWhole: boolean; beforeFloat?: number } {
    const run: Slice[] = [];
    let beforeFloat: number | undefined;
    let height = 0;
    for (let index = this.next; ; index++) {
      const slice = this.flow.slices[index];
      const hasFloat = beforeFloat !== undefined || this.waitingFloats.length > 0;
      if (slice?.span === 'float') beforeFloat ??= run.length;
      else if (!slice || slice.span !== first.span || (run.length > 0 && hasFloat && stopsFloats(slice)))
        return { run, isWhole: true, beforeFloat };
      else if (run.length > 0 && height > capacity) return { run, isWhole: false, beforeFloat };
      else {
        run.push(slice);
        height += slice.height;
      }
    }
  }

  /** Moves past the slices of a band. The floats among them have to wait. */
  private advance(count: number): void {
    for (let left = count; left > 0; this.next++) {
      const slice = this.flow.slices[this.next];
      if (slice?.span === 'float') this.waitingFloats.push(slice);
      else left--;
    }
  }
}

const depthOf = (notes: readonly Slice[]): Mm => sum(notes.map(({ height, spaceBefore = 0 }) => spaceBefore + height));

const stackAbove = (bottom: Mm, x: Mm, notes: readonly Slice[]): Stack => ({
  x,
  items: notes.map((slice, index) => ({ slice, y: bottom - depthOf(notes.slice(index + 1)) - slice.height })),
});

/** With `force`, on an empty page, what should stay together is split rather than put off for ever. */
function fillColumns(
  slices: readonly Slice[],
  columns: readonly Mm[],
  top: Mm,
  height: Mm,
  force: boolean,
  rule?: Slice,
): Band {
  const stacks: Stack[] = [];
  const feet: { x: Mm; notes: Slice[] }[] = [];
  let [start, tallest] = [0, 0];
  const notesUpTo = (end: number): Slice[] => {
    const cited = unique(slices.slice(start, end).flatMap(({ notes = [] }) => notes));
    const fresh = cited.filter((note) => !feet.some(({ notes }) => notes.includes(note)));
    return rule && fresh.length > 0 ? [rule, ...fresh] : fresh;
  };
  for (const x of columns) {
    const header = slices[start]?.header;
    const items = header ? [{ slice: header, y: top }] : [];
    let [bottom, foot] = [header?.height ?? 0, 0];
    let end = start;
    for (let slice = slices[end]; slice && !(slice.startsColumn && end > start); slice = slices[++end]) {
      const y = bottom + (end === start ? 0 : (slice.spaceBefore ?? 0));
      if (slice.notes?.length) foot = depthOf(notesUpTo(end + 1));
      if (y + Math.max(slice.height, slice.leastRoom ?? 0) + foot > height + TOLERANCE && !(force && end === start))
        break;
      items.push({ slice, y: top + y });
      bottom = y + slice.height;
    }
    let cut = end;
    while (end < slices.length && !slices[cut]?.startsColumn && cut > start && slices[cut - 1]?.keepWithNext) cut--;
    if (cut === start && force) cut = end;
    if (cut === start) break;
    items.length -= end - cut;
    const last = items.at(-1);
    const notes = foot > 0 ? notesUpTo(cut) : [];
    if (notes.length > 0) feet.push({ x, notes });
    tallest = Math.max(tallest, (last ? last.y + last.slice.height - top : 0) + depthOf(notes));
    stacks.push({ x, items });
    start = cut;
  }
  return { stacks, feet, height: tallest, count: start };
}

/** Narrows down the length, between 0 and `high`, from which `isEnough` holds. */
export function bisect(high: Mm, precision: Mm, isEnough: (length: Mm) => boolean) {
  const range = { low: 0, high };
  while (range.high - range.low > precision) {
    const middle = (range.low + range.high) / 2;
    range[isEnough(middle) ? 'high' : 'low'] = middle;
  }
  return range;
}
