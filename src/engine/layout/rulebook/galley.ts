import type { Box, Mm } from '../../base/geometry.ts';
import { group, moved, type SceneNode, type Structure } from '../../scene/nodes.ts';
import type { Link } from '../../scene/page.ts';
import type { Edition } from '../../template/edition.ts';
import type { Heading } from './blocks.ts';
import type { Theme } from './theme.ts';

/** From a slice's top left corner. */
export interface Marks {
  readonly nodes: readonly SceneNode[];
  readonly links?: readonly Link[];
}

/** What is drawn behind a run of slices, such as a call-out's tint. */
export interface Backdrop {
  draw(top: Mm, height: Mm): SceneNode[];
}

/** What is never split between columns: a line, a table's row or a figure. */
export interface Slice {
  readonly height: Mm;
  /** Dropped at the top of a column. */
  spaceBefore: Mm;
  keepWithNext?: boolean;
  /** A `wide` slice crosses the columns, and so does a `float`, which may wait for the next page. */
  span?: 'wide' | 'float' | 'page-break';
  /** Goes above it when it starts a column. */
  readonly header?: Slice;
  readonly backdrops: readonly Backdrop[];
  readonly heading?: Heading;
  /** Called only once all pages are known. A float may be given a little less than its height. */
  draw(height?: Mm): Marks;
}

/** The room in which blocks are set. */
export interface Measure {
  /** From the side at which lines start. */
  readonly indent: Mm;
  readonly width: Mm;
  readonly isWide?: boolean;
  readonly backdrops: readonly Backdrop[];
  readonly parent?: Structure;
}

/** The whole text as one long column of slices. */
export class Galley {
  readonly slices: Slice[] = [];
  readonly column: Measure;
  readonly wide: Measure;
  private space = 0;
  private isSpaceFixed = false;

  constructor(
    readonly edition: Edition,
    readonly theme: Theme,
    /** Where links may lead. */
    readonly anchors: ReadonlySet<string>,
  ) {
    this.column = { indent: 0, width: theme.columnWidth, backdrops: [] };
    this.wide = { indent: 0, width: theme.area.width, backdrops: [], isWide: true };
  }

  /** Asks for room before the next slice, in ems. Of several wishes the largest holds, unless one was `fixed`. */
  skip(ems: number, fixed = false): void {
    if (fixed || !this.isSpaceFixed) this.space = Math.max(fixed ? 0 : this.space, ems * this.theme.size);
    this.isSpaceFixed ||= fixed;
  }

  add(measure: Measure, slice: Omit<Slice, 'spaceBefore' | 'backdrops'>): void {
    this.slices.push({
      span: measure.isWide ? 'wide' : undefined,
      ...slice,
      spaceBefore: this.space,
      backdrops: measure.backdrops,
    });
    this.space = 0;
    this.isSpaceFixed = false;
  }

  /** Keeps the slices from `start` on in one column with whatever comes next. */
  keep(start: number, end = this.slices.length): void {
    for (const slice of this.slices.slice(Math.max(0, start), end)) slice.keepWithNext = true;
  }

  /** The left edge of something that stands `offset` from the start of a measure. */
  left(measure: Measure, offset = 0, width = measure.width): Mm {
    const whole = measure.isWide ? this.theme.area.width : this.theme.columnWidth;
    return this.theme.rightToLeft ? whole - measure.indent - offset - width : measure.indent + offset;
  }
}

const shifted = (box: Box, x: Mm, y: Mm): Box => ({ ...box, x: box.x + x, y: box.y + y });

export function movedMarks({ nodes, links = [] }: Marks, x: Mm, y: Mm): Marks {
  return {
    nodes: [moved(group(nodes), x, y)],
    links: links.map((link) => ({ ...link, box: shifted(link.box, x, y) })),
  };
}

export const joinMarks = (all: readonly Marks[]): Marks => ({
  nodes: all.flatMap(({ nodes }) => nodes),
  links: all.flatMap(({ links = [] }) => links),
});
