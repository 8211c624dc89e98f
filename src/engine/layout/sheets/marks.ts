// The guides for cutting and folding a sheet. The cuts are the straight lines along the pieces' trims.

import { rgb, WHITE } from '../../base/colour.ts';
import { type Box, grow, intersection, type Mm, union } from '../../base/geometry.ts';
import { joinPaths, polyline } from '../../base/path.ts';
import type { MarkStyle } from '../../model/print-settings.ts';
import { type SceneNode, type Stroke, solidStroke } from '../../scene/nodes.ts';
import { type Axis, type FilledPosition, FOLD_GUTTER, SHEET_TOLERANCE } from './slots.ts';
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
/** Grey shows on dark cards and on light ones. */
const CUT_LINE = solidStroke(HAIRLINE, rgb(128, 128, 128));
const CROSS = [solidStroke(2.4 * HAIRLINE, WHITE), solidStroke(HAIRLINE)];
const FOLD_LINE = { ...solidStroke(0.15), dash: [2, 1.5] };
const FOLD_CLEARANCE: Mm = 0.2;

type Piece = Pick<FilledPosition, 'trim' | 'painted'>;

interface SheetMarks {
  readonly nodes: readonly SceneNode[];
  /** The paper that they cover, which the small print must avoid. */
  readonly taken: readonly Box[];
}

/**
 * The guides for cutting out `pieces`. Ticks stay off the cards. Crosses and lines lie on the cuts themselves,
 * and only on those of `cutFrom`: on a back, the least drift would leave them showing and give the card away.
 */
export function cropMarks(
  style: MarkStyle,
  pieces: readonly Piece[],
  cutFrom: readonly Piece[],
  printable: Box,
): SheetMarks {
  const block = blockOf(pieces);
  if (style === 'none' || !block) return { nodes: [], taken: [] };
  const down = ticksBeside(pieces, block, printable);
  const across = ticksBeside(pieces.map(transposePiece), transpose(block), transpose(printable)).map(transpose);
  const layers = [{ lines: [...down, ...across], strokes: [TICK] }];
  if (style === 'lines') layers.push({ lines: cutLines(cutFrom), strokes: [CUT_LINE] });
  else if (style === 'crosses' || !hasBothEnds(down, 'y', block) || !hasBothEnds(across, 'x', block)) {
    layers.push({ lines: crosses(cutFrom), strokes: CROSS });
  }
  const drawn = layers.map(({ lines, strokes }) => ({
    lines: lines.flatMap((line) => intersection(line, grow(printable, SHEET_TOLERANCE)) ?? []),
    strokes,
  }));
  return {
    nodes: drawn.flatMap(({ lines, strokes }) => strokes.flatMap((stroke) => strokeLines(lines, stroke))),
    taken: drawn.flatMap(({ lines }) => lines.map((line) => grow(line, 1.2 * HAIRLINE))),
  };
}

// Each kind of mark is worked out for the upright cuts; the level ones are the same with x and y exchanged.
const transposePiece = ({ trim, painted }: Piece): Piece => ({ trim: transpose(trim), painted: transpose(painted) });

const blockOf = (pieces: readonly Piece[]) =>
  pieces.map(({ painted }): Box | undefined => painted).reduce(union, undefined);

/** A straight edge needs a mark on either side of the cards. */
const hasBothEnds = (ticks: readonly Box[], axis: 'x' | 'y', block: Box) =>
  ticks.some((tick) => tick[axis] < block[axis]) && ticks.some((tick) => tick[axis] > block[axis]);

/** Rounds a coordinate, so that the same cut of two neighbours has one key. */
const keyOf = (at: Mm) => Math.round((at + SHEET_TOLERANCE) * 1000);

const distinct = <Item>(items: readonly Item[], key: (item: Item) => unknown): Item[] => [
  ...new Map(items.map((item) => [key(item), item])).values(),
];

function uprightCuts(pieces: readonly Piece[]): Mm[] {
  const edges = pieces.flatMap(({ trim }) => [trim.x, trim.x + trim.width]);
  return distinct(edges, keyOf);
}

/** The ticks above and below the block of pieces. */
function ticksBeside(pieces: readonly Piece[], block: Box, printable: Box): Box[] {
  const top = block.y - CLEARANCE;
  const bottom = block.y + block.height + CLEARANCE;
  const above = tickLength(top - printable.y);
  const below = tickLength(printable.y + printable.height - bottom);
  return uprightCuts(pieces)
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

function cutLines(pieces: readonly Piece[]): Box[] {
  const upright = (cards: readonly Piece[]) => {
    const block = blockOf(cards);
    return block ? uprightCuts(cards).map((x) => ({ ...grow(block, CLEARANCE), x, width: 0 })) : [];
  };
  return [...upright(pieces), ...upright(pieces.map(transposePiece)).map(transpose)];
}

function crosses(pieces: readonly Piece[]): Box[] {
  const corners = pieces.flatMap(({ trim }) =>
    [trim.x, trim.x + trim.width].flatMap((x) => [trim.y, trim.y + trim.height].map((y) => ({ x, y }))),
  );
  return distinct(corners, ({ x, y }) => `${keyOf(x)} ${keyOf(y)}`).flatMap(({ x, y }) => [
    { x: x - CROSS_ARM, y, width: 2 * CROSS_ARM, height: 0 },
    { x, y: y - CROSS_ARM, width: 0, height: 2 * CROSS_ARM },
  ]);
}

/** The line that a gutterfold is folded on, and the lane beside it that says so. */
export function foldMarks(axis: Axis, printable: Box): SheetMarks & { readonly lane: Lane } {
  const level = axis === 'horizontal' ? (box: Box) => box : transpose;
  const area = level(printable);
  const line = { ...area, y: area.y + area.height / 2, height: 0 };
  const beside = { ...line, y: line.y - FOLD_GUTTER + FOLD_CLEARANCE, height: FOLD_GUTTER - 2 * FOLD_CLEARANCE };
  return {
    nodes: strokeLines([level(line)], FOLD_LINE),
    taken: [grow(level(line), FOLD_CLEARANCE)],
    lane: { box: level(beside), turn: axis === 'horizontal' ? 0 : -90 },
  };
}

/** A line is a box with no width or no height. */
export function strokeLines(lines: readonly Box[], stroke: Stroke): SceneNode[] {
  const path = joinPaths(lines.map(({ x, y, width, height }) => polyline([x, y, x + width, y + height])));
  return lines.length > 0 ? [{ kind: 'shape', path, stroke }] : [];
}

/** Exchanges x and y, so that what is worked out for one direction serves the other. */
export const transpose = ({ x, y, width, height }: Box): Box => ({ x: y, y: x, width: height, height: width });
