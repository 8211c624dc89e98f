// The guides for cutting and folding that a sheet carries.

import { rgb, WHITE } from '../../base/colour.ts';
import {
  type Box,
  contains,
  grow,
  intersection,
  joinPaths,
  type Mm,
  type Path,
  polyline,
  union,
} from '../../base/geometry.ts';
import type { Component, Side } from '../../model/game.ts';
import { outlineOf, seenFrom } from '../../model/outline.ts';
import { isFoldOver, isSilhouette, type MarkStyle } from '../../model/print-settings.ts';
import { type SceneNode, type Stroke, solidStroke, stroked } from '../../scene/nodes.ts';
import { linesOfSide, linesOfStrip } from './cut-lines.ts';
import { type Axis, FOLD_GUTTER, finderOf, growSides, type PlacedSide, SHEET_TOLERANCE, transpose } from './slots.ts';
import { LANE, LANE_HEIGHT, type Lane } from './small-print.ts';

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

const SCORE_LINE = { ...CUT_LINE, width: 1.5 * HAIRLINE, dash: [1, 1] };

/** What is cut out, and the box that its art covers. */
interface Piece {
  readonly trim: Box;
  readonly painted: Box;
  /** Whether it is cut along the sides of `trim`. */
  readonly isStraight: boolean;
}

function piecesOf(sides: readonly PlacedSide[]): Piece[] {
  return sides.flatMap(({ slot: { component, print, cut }, side, trim, painted }) => {
    if (!isFoldOver(print.backs)) return [{ trim, painted, isStraight: component.shape.kind === 'rectangle' }];
    return side === 'face' ? [{ trim: cut, painted: grow(cut, print.bleed), isStraight: true }] : [];
  });
}

/**
 * The guides for cutting out the pieces that a page shows. Ticks stay off them. The other guides lie on the cuts
 * themselves, and only on those of `cutFrom`: on a back, the least drift would leave them showing and give the card away.
 */
export function cutGuides(
  style: MarkStyle,
  all: readonly PlacedSide[],
  cutFrom: readonly PlacedSide[],
  printable: Box,
) {
  if (style === 'none' || isSilhouette(style)) return { nodes: [], taken: [] };
  const straight = piecesOf(cutFrom).filter(({ isStraight }) => isStraight);
  const pieces = piecesOf(all);
  const room = all.some(({ slot }) => slot.component.isNamed) ? roomForMarks(pieces, printable) : printable;
  const { nodes, taken } = cropMarks(style, pieces, straight, room);
  return { nodes: [...nodes, ...outlines(cutFrom)], taken };
}

/** A hairline around each piece that straight cuts do not finish, and dashes where a piece is folded. */
function outlines(sides: readonly PlacedSide[]): SceneNode[] {
  const [cuts, scores]: [Path[], Path[]] = [[], []];
  for (const { slot, side } of sides) {
    const { shape, settings } = slot.component;
    const isFolded = isFoldOver(slot.print.backs);
    const isPlain = shape.kind === 'rectangle' && (isFolded || !settings.corner);
    for (const lines of [...(isFolded ? [linesOfStrip(slot)] : []), ...(isPlain ? [] : [linesOfSide(slot, side)])]) {
      cuts.push(...lines.cuts);
      scores.push(...lines.scores);
    }
  }
  return [stroked(joinPaths(cuts), CUT_LINE), stroked(joinPaths(scores), SCORE_LINE)].filter(({ path }) => path.steps);
}

/** The same for a piece that is tiled, in its own coordinates. */
export function edgeGuides(component: Component, side: Side, bleed: Mm): SceneNode[] {
  const { size, shape } = component;
  const scores = shape.kind === 'outline' && shape.scores ? [seenFrom(side, size, shape.scores)] : [];
  // Within bleed this line is the only guide, so it must show on art of any tone.
  const edges = (bleed > 0 ? CROSS : [CUT_LINE]).map((stroke) => stroked(outlineOf(component, side), stroke));
  return [...edges, ...scores.map((path) => stroked(path, SCORE_LINE))];
}

function cropMarks(style: MarkStyle, pieces: readonly Piece[], cutFrom: readonly Piece[], printable: Box) {
  const block = blockOf(pieces.filter(({ isStraight }) => isStraight));
  if (!block) return { nodes: [], taken: [] };
  const level = pieces.map(transposePiece);
  const down = ticksBeside(pieces, block, printable);
  const across = ticksBeside(level, transpose(block), transpose(printable)).map(transpose);
  const layers = [{ lines: [...down, ...across], strokes: [TICK] }];
  const isGrid = [pieces, level].every((each) => throughCuts(each).length === uprightCuts(each).length);
  if (style === 'lines') layers.push({ lines: cutLines(cutFrom, pieces), strokes: [CUT_LINE] });
  else if (style === 'crosses' || !isGrid || !hasBothEnds(down, 'y', block) || !hasBothEnds(across, 'x', block)) {
    layers.push({ lines: crosses(cutFrom, isGrid ? [] : pieces), strokes: CROSS });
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

/** The paper that marks may take. If no edge has room for both them and the small print, that gets the top and the left. */
function roomForMarks(pieces: readonly Piece[], printable: Box): Box {
  const block = blockOf(pieces);
  if (!block || !contains(grow(block, LANE_HEIGHT + 2 * CLEARANCE + USEFUL_TICK), printable)) return printable;
  const spare = { left: block.x - printable.x, top: block.y - printable.y, right: 0, bottom: 0 };
  return growSides(printable, (edge) => (spare[edge] + SHEET_TOLERANCE >= LANE ? -LANE : 0));
}

// Each kind of mark is worked out for the upright cuts; the level ones are the same with x and y exchanged.
const transposePiece = (piece: Piece): Piece => ({
  ...piece,
  trim: transpose(piece.trim),
  painted: transpose(piece.painted),
});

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
  const edges = pieces.flatMap(({ trim, isStraight }) => (isStraight ? [trim.x, trim.x + trim.width] : []));
  return distinct(edges, keyOf);
}

const runsThrough = (x: Mm, pieces: readonly Piece[]) =>
  pieces.every(({ trim }) => keyOf(x) <= keyOf(trim.x) || keyOf(x) >= keyOf(trim.x + trim.width));

/** The cuts that can run across the whole sheet. Only these get ticks, so that no tick leads a knife into a piece. */
const throughCuts = (pieces: readonly Piece[]) => uprightCuts(pieces).filter((x) => runsThrough(x, pieces));

/** The ticks above and below the block of pieces that are cut straight, where no other piece is in their way. */
function ticksBeside(pieces: readonly Piece[], block: Box, printable: Box): Box[] {
  const top = block.y - CLEARANCE;
  const bottom = block.y + block.height + CLEARANCE;
  const above = tickLength(top - printable.y);
  const below = tickLength(printable.y + printable.height - bottom);
  return throughCuts(pieces)
    .flatMap((x) => [
      { x, y: top - above, width: 0, height: above },
      { x, y: bottom, width: 0, height: below },
    ])
    .filter(({ height }) => height >= SHORTEST_TICK)
    .filter((tick) => pieces.every(({ isStraight, painted }) => isStraight || !intersection(tick, painted)));
}

function tickLength(room: Mm): Mm {
  const clearOfLane = room - LANE_HEIGHT - CLEARANCE;
  return Math.min(LONGEST_TICK, clearOfLane >= USEFUL_TICK ? clearOfLane : room);
}

function cutLines(cutFrom: readonly Piece[], all: readonly Piece[]): Box[] {
  const upright = (cards: readonly Piece[], others: readonly Piece[]) => {
    const block = blockOf(cards);
    return uprightCuts(cards).flatMap((x) => {
      if (block && runsThrough(x, others)) return [{ ...grow(block, CLEARANCE), x, width: 0 }];
      const beside = cards.filter((card) => uprightCuts([card]).some((edge) => keyOf(edge) === keyOf(x)));
      return beside.map(({ trim }) => ({ ...trim, x, width: 0 }));
    });
  };
  return [...upright(cutFrom, all), ...upright(cutFrom.map(transposePiece), all.map(transposePiece)).map(transpose)];
}

/** An arm that would reach into one of `others` is left off. */
function crosses(pieces: readonly Piece[], others: readonly Piece[]): Box[] {
  const corners = pieces.flatMap(({ trim }) =>
    [trim.x, trim.x + trim.width].flatMap((x) => [trim.y, trim.y + trim.height].map((y) => ({ x, y }))),
  );
  const piecesAt = finderOf(others.map(({ trim }) => grow(trim, -HAIRLINE / 10)));
  const arm = (x: Mm, y: Mm) => (piecesAt({ x, y, width: 0, height: 0 }).length > 0 ? 0 : CROSS_ARM);
  return distinct(corners, ({ x, y }) => `${keyOf(x)} ${keyOf(y)}`).flatMap(({ x, y }) => {
    const [left, up] = [arm(x - CROSS_ARM, y), arm(x, y - CROSS_ARM)];
    return [
      { x: x - left, y, width: left + arm(x + CROSS_ARM, y), height: 0 },
      { x, y: y - up, width: 0, height: up + arm(x, y + CROSS_ARM) },
    ];
  });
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
