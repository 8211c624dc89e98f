import type { Colour } from '../../base/colour.ts';
import type { Mm } from '../../base/geometry.ts';
import { polyline, rectangle } from '../../base/path.ts';
import { sum } from '../../base/sum.ts';
import { group, moved, type SceneNode, solidStroke } from '../../scene/nodes.ts';
import { COLOURS, HAIRLINE } from './style.ts';

/** What a page break never cuts, such as a line of text or a picture. */
export interface Block {
  readonly height: Mm;
  /** From 0, 0. Without one, it is a gap. */
  readonly node?: SceneNode;
  readonly keepsWithNext?: boolean;
}

export interface Column {
  readonly x: Mm;
  readonly blocks: readonly Block[];
}

export const gap = (height: Mm): Block => ({ height });

export const heightOf = (blocks: readonly Block[]): Mm => sum(blocks.map(({ height }) => height));

export const kept = (blocks: readonly Block[]): Block[] => blocks.map((block) => ({ ...block, keepsWithNext: true }));

export const stroked = (points: readonly number[], colour: Colour, width = HAIRLINE): SceneNode => ({
  kind: 'shape',
  path: polyline(points),
  stroke: solidStroke(width, colour),
});

export const rule = (width: Mm, colour = COLOURS.rule, weight = HAIRLINE): Block => ({
  height: weight,
  node: stroked([0, 0, width, 0], colour, weight),
});

export const TICK_BOX: Mm = 3;

export const tickBox: Block = {
  height: TICK_BOX,
  node: {
    kind: 'shape',
    path: rectangle({ x: 0, y: 0, width: TICK_BOX, height: TICK_BOX }, 0.3),
    stroke: solidStroke(0.2, COLOURS.grey),
  },
};

/** One under another, as one block. */
export function stacked(blocks: readonly Block[]): Block & { readonly node: SceneNode } {
  let y = 0;
  const nodes = blocks.flatMap(({ node, height }) => {
    y += height;
    return node ? moved(node, 0, y - height) : [];
  });
  return { height: y, node: group(nodes) };
}

/** Columns side by side, line for line, so that a page can end between any two lines. */
export function abreast(...columns: readonly Column[]): Block[] {
  const length = Math.max(0, ...columns.map(({ blocks }) => blocks.length));
  return Array.from({ length }, (_, index) => {
    const height = Math.max(...columns.map(({ blocks }) => blocks[index]?.height ?? 0));
    const nodes = columns.flatMap(({ x, blocks }) => {
      const block = blocks[index];
      return block?.node ? moved(block.node, x, (height - block.height) / 2) : [];
    });
    return { height, node: group(nodes) };
  });
}
