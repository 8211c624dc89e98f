import { rgb, WHITE } from '../../base/colour.ts';
import { type Box, grow, intersection, type Mm, union } from '../../base/geometry.ts';
import { joinPaths, polyline } from '../../base/path.ts';
import type { MarkStyle } from '../../model/print-settings.ts';
import { type SceneNode, type Stroke, solidStroke } from '../../scene/nodes.ts';
import { type Axis, FIT_TOLERANCE, FOLD_GUTTER } from './grid.ts';
import type { Slot } from './slots.ts';
import { LANE_HEIGHT, type Lane } from './small-print.ts';

const HAIRLINE: Mm = 0.1;
/** Between a card's art and a crop mark. */
const CLEARANCE: Mm = 0.5;
const LONGEST_TICK: Mm = 5;
/** A tick gives way to the small print, but only as far as this. */
const USEFUL_TICK: Mm = 2;
const SHORTEST_TICK: Mm = 0.8;
const CROSS_ARM: Mm = 1;

const TICK = solidStroke(1.5 * HAIRLINE);
/** Shows on dark cards and light ones. */
const CUT_LINE = solidStroke(HAIRLINE, rgb(128, 128, 128));
const CROSS = [solidStroke(2.4 * HAIRLINE, WHITE), solidStroke(HAIRLINE)];

interface SheetMarks {
  readonly nodes: readonly SceneNode[];
  /** Where they are. */
  readonly taken: readonly Box[];
}

/**
 * The guides for cutting out `slots`. Ticks stay off the cards. Crosses and lines lie on the cuts themselves,
 * and only on those of `cutFrom`: on a back, the least drift would leave them showing and give the card away.
 */
export function cropMarks(
  style: MarkStyle,
  slots: readonly Slot[],
  cutFrom: readonly Slot[],
  printable: Box,
): SheetMarks {
  const block = blockOf(slots);
  if (style === 'none' || !block) return { nodes: [], taken: [] };
  const down = ticksBeside(slots, block, printable);
  const across = ticksBeside(slots.map(transposeSlot), transpose(block), transpose(printable)).map(transpose);
  const layers = [{ lines: [...down, ...across], strokes: [TICK] }];
  if (style === 'lines') layers.push({ lines: cutLines(cutFrom), strokes: [CUT_LINE] });
  else if (style === 'crosses' || !hasBothEnds(down, 'y', block) || !hasBothEnds(across, 'x', block)) {
    layers.push({ lines: crosses(cutFrom), strokes: CROSS });
  }
  const drawn = layers.map(({ lines, strokes }) => ({
    lines: lines.flatMap((line) => intersection(line, grow(printable, FIT_TOLERANCE)) ?? []),
    strokes,
  }));
  return {
    nodes: drawn.flatMap(({ lines, strokes }) => strokes.flatMap((stroke) => strokeLines(lines, stroke))),
    taken: drawn.flatMap(({ lines }) => lines.map((line) => grow(line, 1.2 * HAIRLINE))),
  };
}

// Each kind of mark is worked out for the upright cuts; the level ones are the same with x and y exchanged.
const transposeSlot = (slot: Slot): Slot => ({ ...slot, trim: transpose(slot.trim), painted: transpose(slot.painted) });

const blockOf = (slots: readonly Slot[]) =>
  slots.map(({ painted }): Box | undefined => painted).reduce(union, undefined);

/** A straight edge needs a mark on either side of the cards. */
const hasBothEnds = (ticks: readonly Box[], axis: 'x' | 'y', block: Box) =>
  ticks.some((tick) => tick[axis] < block[axis]) && ticks.some((tick) => tick[axis] > block[axis]);

const onceEach = <Item>(items: readonly Item[], numbers: (item: Item) => number[]): Item[] => [
  ...new Map(
    items.map((item) => [
      numbers(item)
        .map((value) => Math.round((value + FIT_TOLERANCE) * 1000))
        .join(),
      item,
    ]),
  ).values(),
];

const uprightCuts = (slots: readonly Slot[]): Mm[] =>
  onceEach(
    slots.flatMap(({ trim }) => [trim.x, trim.x + trim.width]),
    (x) => [x],
  );

/** Above and below the block. */
function ticksBeside(slots: readonly Slot[], block: Box, printable: Box): Box[] {
  const top = block.y - CLEARANCE;
  const bottom = block.y + block.height + CLEARANCE;
  const above = tickLength(top - printable.y);
  const below = tickLength(printable.y + printable.height - bottom);
  return uprightCuts(slots)
    .flatMap((x) => [
      { x, y: top - above, width: 0, height: above },
      { x, y: bottom, width: 0, height: below },
    ])
    .filter(({ height }) => height >= SHORTEST_TICK);
}

function tickLength(room: Mm): Mm {
  const clearOfLane = room - LANE_HEIGHT - CLEARANCE;
  return Math.min(LONGEST_TICK, clearOfLane >= USEFUL_TICK ? clearOfLane : room);
}

function cutLines(slots: readonly Slot[]): Box[] {
  const upright = (cards: readonly Slot[]) => {
    const block = blockOf(cards);
    return block ? uprightCuts(cards).map((x) => ({ ...grow(block, CLEARANCE), x, width: 0 })) : [];
  };
  return [...upright(slots), ...upright(slots.map(transposeSlot)).map(transpose)];
}

function crosses(slots: readonly Slot[]): Box[] {
  const corners = slots.flatMap(({ trim }) =>
    [trim.x, trim.x + trim.width].flatMap((x) => [trim.y, trim.y + trim.height].map((y) => ({ x, y }))),
  );
  return onceEach(corners, ({ x, y }) => [x, y]).flatMap(({ x, y }) => [
    { x: x - CROSS_ARM, y, width: 2 * CROSS_ARM, height: 0 },
    { x, y: y - CROSS_ARM, width: 0, height: 2 * CROSS_ARM },
  ]);
}

const DASHED = { ...solidStroke(0.15), dash: [2, 1.5] };
const FOLD_CLEARANCE: Mm = 0.2;

/** The line that a gutterfold is folded on, and the lane beside it that says so. */
export function foldMarks(axis: Axis, printable: Box): SheetMarks & { readonly lane: Lane } {
  const level = axis === 'horizontal' ? (box: Box) => box : transpose;
  const area = level(printable);
  const line = { ...area, y: area.y + area.height / 2, height: 0 };
  const beside = { ...line, y: line.y - FOLD_GUTTER + FOLD_CLEARANCE, height: FOLD_GUTTER - 2 * FOLD_CLEARANCE };
  return {
    nodes: strokeLines([level(line)], DASHED),
    taken: [grow(level(line), FOLD_CLEARANCE)],
    lane: { box: level(beside), turn: axis === 'horizontal' ? 0 : -90 },
  };
}

/** A line is a box with no width or no height. */
export function strokeLines(lines: readonly Box[], stroke: Stroke): SceneNode[] {
  const path = joinPaths(lines.map(({ x, y, width, height }) => polyline([x, y, x + width, y + height])));
  return lines.length > 0 ? [{ kind: 'shape', path, stroke }] : [];
}

/** With x and y exchanged, so that what is worked out for one direction serves the other. */
export const transpose = ({ x, y, width, height }: Box): Box => ({ x: y, y: x, width: height, height: width });
