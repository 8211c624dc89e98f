// A galley is a book's text, set as one long column of slices. paginate.ts breaks it into columns and pages.

import { sum } from '../base/collections.ts';
import type { Mm } from '../base/geometry.ts';
import { group, moved, type SceneNode } from '../scene/nodes.ts';
import type { Bookmark, Link } from '../scene/page.ts';

/** What a break never cuts, such as a line, a table's row or a figure. */
export interface Slice {
  readonly height: Mm;
  /** This space is dropped at the top of a column. */
  readonly spaceBefore?: Mm;
  keepWithNext?: boolean;
  /** A `wide` slice crosses the columns, and so does a `float`, which may wait for the next page. */
  readonly span?: 'wide' | 'float' | 'page-break';
  /** The header is repeated above this slice when it starts a column. */
  readonly header?: Slice;
  readonly backdrops?: readonly Backdrop[];
  /** The heading that starts here. Floats stay on their side of a heading of level 1. */
  readonly bookmark?: Bookmark;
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
