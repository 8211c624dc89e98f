import { rgb, WHITE } from '../../base/colour.ts';
import {
  type Box,
  grow,
  IDENTITY,
  intersection,
  joinPaths,
  type Matrix,
  type Mm,
  multiply,
  polyline,
  rotation,
  transformBox,
  translation,
  union,
} from '../../base/geometry.ts';
import type { MarkStyle } from '../../model/print-settings.ts';
import { group, type SceneNode, type Stroke, solidStroke, stroked } from '../../scene/nodes.ts';
import type { SizedNode } from '../plain-text.ts';
import { type Axis, type Edge, type FilledPosition, FOLD_GUTTER, SHEET_TOLERANCE } from './slots.ts';

// What a sheet carries besides its pieces: the guides for cutting and folding, and the small print.
// The cuts are the straight lines along the pieces' trims.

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

/**
 * The guides for cutting out `pieces`. Ticks stay off the cards. Crosses and lines lie on the cuts themselves,
 * and only on those of `cutFrom`: on a back, the least drift would leave them showing and give the card away.
 */
export function cropMarks(style: MarkStyle, pieces: readonly Piece[], cutFrom: readonly Piece[], printable: Box) {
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
    // The small print must avoid this paper.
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
export function foldMarks(axis: Axis, printable: Box) {
  const level = axis === 'horizontal' ? (box: Box) => box : transpose;
  const area = level(printable);
  const line = { ...area, y: area.y + area.height / 2, height: 0 };
  const beside = { ...line, y: line.y - FOLD_GUTTER + FOLD_CLEARANCE, height: FOLD_GUTTER - 2 * FOLD_CLEARANCE };
  return {
    nodes: strokeLines([level(line)], FOLD_LINE),
    taken: [grow(level(line), FOLD_CLEARANCE)],
    lane: { box: level(beside), turn: axis === 'horizontal' ? 0 : -90 } satisfies Lane,
  };
}

/** A line is a box with no width or no height. */
export function strokeLines(lines: readonly Box[], stroke: Stroke): SceneNode[] {
  const path = joinPaths(lines.map(({ x, y, width, height }) => polyline([x, y, x + width, y + height])));
  return lines.length > 0 ? [stroked(path, stroke)] : [];
}

/** Exchanges x and y, so that what is worked out for one direction serves the other. */
export const transpose = ({ x, y, width, height }: Box): Box => ({ x: y, y: x, width: height, height: width });

// The small print is a sheet's label, ruler and credit. It goes wherever the cards and the marks leave blank paper.

export const RULER_LENGTH: Mm = 50;

const RULER_HEIGHT: Mm = 2.2;
const RULER_LINE: Mm = 0.12;

/** The height of a lane along the edge of the printable area. */
const LANE_HEIGHT: Mm = 3;

/** The space along a lane between small print and anything else. */
const SPACING: Mm = 2;

const TYPE_SIZE: Mm = 2.4;
const CREDIT_SIZE: Mm = 2.1;

export type SheetSide = 'fronts' | 'backs' | 'both';

/** What a sheet says, translated, and the means to set it in type. */
export interface SheetWords {
  label(sheet: number, sheets: number, side: SheetSide): string;
  /** Such as "50 mm. Print at actual size." */
  readonly ruler: string;
  /** The icons' credit, which is empty if they need none. */
  readonly credit: string;
  readonly fold: string;
  /** Sets one line, shrunk a little if needed. It returns undefined if the line cannot fit. */
  set(text: string, size: Mm, maxWidth: Mm): SizedNode | undefined;
}

interface SmallPrintPage {
  /** The other side of the same sheet has the ruler and the credit already. */
  readonly labelOnly: boolean;
  readonly printable: Box;
  /** The paper that cards and marks cover. */
  readonly taken: readonly Box[];
  readonly foldLane?: Lane;
}

/** Whatever finds no blank paper is left out. */
export function smallPrint(page: SmallPrintPage, label: string, words: SheetWords): SceneNode[] {
  const { top, bottom, left, right } = edgeLanes(page.printable);
  const space = new BlankSpace(page.taken);
  const line = (text: string, size = TYPE_SIZE): NodeForRoom => {
    return (width, height) => {
      const item = words.set(text, size, width);
      // Some scripts need a taller line than the lane has.
      return item && item.height > height ? words.set(text, (0.99 * size * height) / item.height, width) : item;
    };
  };
  if (page.foldLane) space.put([page.foldLane], line(words.fold));
  space.put([top, left, bottom, right], line(label));
  if (page.labelOnly) return space.nodes;
  space.put([bottom, right, top, left], () => RULER, line(words.ruler));
  if (words.credit) space.put([top, bottom, left, right], line(words.credit, CREDIT_SIZE));
  return space.nodes;
}

/** A strip of the page that one line of small print can go in. */
interface Lane {
  readonly box: Box;
  /** Degrees clockwise that the print is turned. */
  readonly turn: 0 | 90 | -90;
}

function edgeLanes(printable: Box): Record<Edge, Lane> {
  const { x, y, width, height } = printable;
  const [tall, wide] = [Math.min(LANE_HEIGHT, height), Math.min(LANE_HEIGHT, width)];
  return {
    top: { box: { x, y, width, height: tall }, turn: 0 },
    bottom: { box: { x, y: y + height - tall, width, height: tall }, turn: 0 },
    left: { box: { x, y, width: wide, height }, turn: -90 },
    right: { box: { x: x + width - wide, y, width: wide, height }, turn: 90 },
  };
}

/** Draws an item for the room that there is, or returns undefined if that is too little. */
type NodeForRoom = (width: Mm, height: Mm) => SizedNode | undefined;

class BlankSpace {
  readonly nodes: SceneNode[] = [];

  constructor(private taken: readonly Box[]) {}

  /** Puts all the items in the first lane with room for them, or else none of them anywhere. */
  put(lanes: readonly Lane[], ...items: readonly NodeForRoom[]): void {
    for (const lane of lanes) {
      const trial = new BlankSpace(this.taken);
      if (!items.every((make) => trial.putIn(lane, make))) continue;
      this.taken = trial.taken;
      this.nodes.push(...trial.nodes);
      return;
    }
  }

  private putIn({ box, turn }: Lane, make: NodeForRoom): boolean {
    // The search is done with the page turned so that the lane runs from left to right.
    const [level, toPage]: [Matrix, Matrix] = turn ? [rotation(-turn), rotation(turn)] : [IDENTITY, IDENTITY];
    const lane = transformBox(level, box);
    const taken = turn ? this.taken.map((each) => transformBox(level, each)) : this.taken;
    for (const [start, end] of freeStretches(lane, taken)) {
      const item = make(end - start, lane.height);
      if (!item || item.width > end - start + SHEET_TOLERANCE || item.height > lane.height + SHEET_TOLERANCE) continue;
      const transform = multiply(toPage, translation(start, lane.y + (lane.height - item.height) / 2));
      this.nodes.push(group([item.node], { transform }));
      this.taken = [...this.taken, transformBox(toPage, { ...lane, x: start, width: item.width })];
      return true;
    }
    return false;
  }
}

function freeStretches(lane: Box, taken: readonly Box[]): [Mm, Mm][] {
  const inTheWay = taken
    .filter(({ y, height }) => y < lane.y + lane.height - SHEET_TOLERANCE && y + height > lane.y + SHEET_TOLERANCE)
    .map((box) => grow(box, SPACING))
    .sort((one, other) => one.x - other.x);
  const laneEnd = lane.x + lane.width;
  const stretches: [Mm, Mm][] = [];
  let start = lane.x;
  for (const { x, width } of inTheWay) {
    stretches.push([start, Math.min(x, laneEnd)]);
    start = Math.max(start, x + width);
  }
  stretches.push([start, laneEnd]);
  return stretches.filter(([from, to]) => to - from > SPACING);
}

function drawRuler(): SizedNode {
  const [left, foot] = [RULER_LINE / 2, RULER_HEIGHT - RULER_LINE / 2];
  const ticks = Array.from({ length: RULER_LENGTH + 1 }, (_, mm) => {
    const share = mm % 10 === 0 ? 1 : mm % 5 === 0 ? 0.65 : 0.35;
    return polyline([left + mm, foot, left + mm, foot - share * (RULER_HEIGHT - RULER_LINE)]);
  });
  const path = joinPaths([polyline([left, foot, left + RULER_LENGTH, foot]), ...ticks]);
  return { node: stroked(path, solidStroke(RULER_LINE)), width: RULER_LENGTH + RULER_LINE, height: RULER_HEIGHT };
}

/** Shows whether the page was scaled, which a PDF viewer may do whatever the file asks. */
export const RULER = drawRuler();
