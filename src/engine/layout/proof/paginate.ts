import { sum } from '../../base/collections.ts';
import type { Mm } from '../../base/geometry.ts';
import { moved, type SceneNode } from '../../scene/nodes.ts';
import { type Block, COLOURS, type Column, heightOf, stacked, stroked } from './typesetting.ts';

/** A part of the summary, or a card. Its columns run on from page to page, each at its own pace. */
export interface Section {
  readonly anchor: string;
  /** For the running head. */
  readonly label: string;
  head(isContinued: boolean): Block;
  readonly columns: readonly Column[];
  /** A card starts a page rather than be cut, and has lines for notes under its last column. */
  readonly isCard?: boolean;
}

/** What one page holds, from the corner of its margins. */
export interface Leaf {
  readonly nodes: readonly SceneNode[];
  readonly sections: readonly { readonly section: Section; readonly y: Mm }[];
}

interface Slice {
  readonly section: Section;
  readonly head: Block;
  readonly columns: readonly Column[];
  /** Whether the last column has come to its end. */
  readonly hasNotes: boolean;
}

const BETWEEN: Mm = 6;
const RULING: Mm = 7;
/** A section of the summary that is longer than this share of a page may start low on one. */
const SHORT = 0.25;

const tallest = (columns: readonly Column[]) => Math.max(0, ...columns.map(({ blocks }) => heightOf(blocks)));

const heightOfSlice = ({ head, columns }: Slice) => head.height + tallest(columns);

/** How many blocks from `start` go into the room. Never none, so that every page gets somewhere. */
function fitting(blocks: readonly Block[], start: number, room: Mm): number {
  let end = start;
  for (let used = 0; end < blocks.length; end++) {
    used += blocks[end]?.height ?? 0;
    if (used > room + 1e-6) break;
  }
  let cut = end;
  while (end < blocks.length && cut > start && blocks[cut - 1]?.keepsWithNext) cut--;
  return Math.max(1, (cut > start ? cut : end) - start);
}

/** Makes one page at a time, and asks for a section only when it is needed. */
export function* paginate(sections: Iterable<Section>, width: Mm, height: Mm): Generator<Leaf> {
  let slices: Slice[] = [];
  const room = () => height - sum(slices.map((slice) => heightOfSlice(slice) + BETWEEN));
  const turn = () => {
    const leaf = leafOf(slices, width, room() + BETWEEN);
    slices = [];
    return leaf;
  };
  for (const section of sections) {
    let head = section.head(false);
    const whole = head.height + tallest(section.columns);
    const needed = section.isCard ? whole : Math.min(whole, height * SHORT);
    const before = slices.at(-1)?.section;
    if (before && (needed > room() || before.isCard !== section.isCard)) yield turn();
    const starts = section.columns.map(() => 0);
    for (;;) {
      const columns = section.columns.map(({ x, blocks }, index) => {
        const start = starts[index] ?? 0;
        let end = start + fitting(blocks, start, room() - head.height);
        const taken = blocks.slice(start, end);
        while (end < blocks.length && !blocks[end]?.node) end++;
        starts[index] = end;
        return { x, blocks: taken };
      });
      const ended = section.columns.map(({ blocks }, index) => (starts[index] ?? 0) >= blocks.length);
      slices.push({ section, head, columns, hasNotes: ended.at(-1) === true });
      if (ended.every(Boolean)) break;
      yield turn();
      head = section.head(true);
    }
  }
  if (slices.length > 0) yield turn();
}

/** The cards of a page share out what is spare, as room for notes. */
function leafOf(slices: readonly Slice[], width: Mm, spare: Mm): Leaf {
  const nodes: SceneNode[] = [];
  let y = 0;
  const sections = slices.map((slice) => {
    const { section, head, columns } = slice;
    const top = y;
    y += heightOfSlice(slice) + (section.isCard ? spare / slices.length : 0);
    if (head.node) nodes.push(moved(head.node, 0, top));
    for (const { x, blocks } of columns) nodes.push(moved(stacked(blocks).node, x, top + head.height));
    const last = columns.at(-1);
    if (section.isCard && last && slice.hasNotes)
      for (let at = top + head.height + heightOf(last.blocks) + RULING; at <= y; at += RULING)
        nodes.push(stroked([last.x, at, width, at], COLOURS.rule));
    y += BETWEEN;
    return { section, y: top };
  });
  return { nodes, sections };
}
