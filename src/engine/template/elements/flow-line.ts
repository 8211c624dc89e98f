import { sum } from '../../base/sum.ts';
import type { Block, FlowChild, Room } from '../svg/element-kind.ts';

// How the children of a row or a column share its room.

export const ROW = { along: 'width', across: 'height', maxAlong: 'maxWidth', maxAcross: 'maxHeight' } as const;
export const COLUMN = { along: 'height', across: 'width', maxAlong: 'maxHeight', maxAcross: 'maxWidth' } as const;
export const TOLERANCE = 0.01;

interface Layout {
  readonly axis: typeof ROW | typeof COLUMN;
  readonly gap: number;
  readonly stretches: boolean;
}

interface FlowLine {
  readonly cells: readonly { readonly block: Block; readonly length: number }[];
  readonly length: number;
  readonly breadth: number;
}

export function wrap(children: readonly FlowChild[], { maxWidth }: Room, { gap }: Layout): FlowChild[][] {
  const lines: FlowChild[][] = [];
  let used = 0;
  for (const child of children) {
    const { width } = child.measure({ maxWidth });
    used += gap + width;
    if (lines.length === 0 || used > (maxWidth ?? Infinity) + TOLERANCE) {
      lines.push([]);
      used = width;
    }
    lines.at(-1)?.push(child);
  }
  return lines;
}

export function fitLine(children: readonly FlowChild[], room: Room, { axis, gap, stretches }: Layout): FlowLine {
  const gaps = gap * Math.max(0, children.length - 1);
  const offer = {
    maxWidth: room.maxWidth,
    [axis.maxAcross]: room[axis.maxAcross],
    [axis.across]: stretches ? room[axis.across] : undefined,
  };
  const isFixed = room[axis.along] !== undefined;
  const fills = (child: FlowChild) => isFixed && child.grow > 0 && child.yields[axis.along];
  const wanted = children.map((child) => (fills(child) ? 0 : child.measure(offer)[axis.along]));
  const spare = (room[axis.maxAlong] ?? Infinity) - gaps - sum(wanted);
  const shares = sum(children.map(({ grow }) => grow));
  let lengths = wanted;
  if (spare < -TOLERANCE) {
    const slack = children.map((child, index) => {
      const own = wanted[index] ?? 0;
      if (!child.yields[axis.along] || fills(child)) return 0;
      // Long texts give way first, so that a short label beside one stays whole.
      return axis === ROW
        ? Math.max(0, own - (sum(wanted) + spare) / children.length / 2)
        : own - (child.measure(offer).leastHeight?.() ?? own);
    });
    const squeeze = Math.min(1, -spare / sum(slack));
    lengths = wanted.map((own, index) => own - (slack[index] ?? 0) * squeeze);
    // What still has no room is laid on the longest text, which can then say how much of it to cut.
    const lacking = -spare - sum(slack);
    const texts = children.map((child, index) =>
      axis === COLUMN && child.yields.height && child.measure(offer).leastHeight ? (lengths[index] ?? 0) : 0,
    );
    const longest = Math.max(...texts);
    if (lacking > TOLERANCE && longest > lacking) lengths[texts.indexOf(longest)] = longest - lacking;
  } else if (isFixed && shares > 0)
    lengths = children.map(({ grow }, index) => (wanted[index] ?? 0) + (Math.max(0, spare) * grow) / shares);

  const rooms = children.map((child, index) =>
    lengths[index] === wanted[index] && !fills(child) ? offer : { ...offer, [axis.along]: lengths[index] },
  );
  const blocks = children.map((child, index) => child.measure(rooms[index] ?? offer));
  const breadth = room[axis.across] ?? Math.max(0, ...blocks.map((block) => block[axis.across]));
  const cells = children.map((child, index) => {
    const block = blocks[index] ?? child.measure(offer);
    const isShort = stretches && child.yields[axis.across] && block[axis.across] < breadth;
    return {
      block: isShort ? child.measure({ ...rooms[index], [axis.across]: breadth }) : block,
      length: lengths[index] ?? 0,
    };
  });
  return { cells, length: sum(lengths) + gaps, breadth };
}
