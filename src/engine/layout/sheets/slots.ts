// A sheet as a list of slots, each with the position of a front and of the back that belongs to it.

import { groupBy, remember } from '../../base/collections.ts';
import {
  type Box,
  boxOf,
  clamp,
  grow,
  intersection,
  type Matrix,
  type Mm,
  multiply,
  type Path,
  pathBounds,
  rectangle,
  rotation,
  type Size,
  transformBox,
  translation,
  union,
} from '../../base/geometry.ts';
import type { Component, Side } from '../../model/game.ts';
import { grownOutlineOf } from '../../model/outline.ts';
import { type BackMode, isFoldOver, type SheetSettings } from '../../model/print-settings.ts';
import { nearerTo, type Point } from '../../scene/polygon.ts';

/** A line through the middle of the page, about which the sheet is turned over or folded. */
export type Axis = 'horizontal' | 'vertical';

export type Edge = 'left' | 'top' | 'right' | 'bottom';

/** Where one side of a piece lies on a page. */
export interface Position {
  /** The box around the piece as it lies. */
  readonly trim: Box;
  /** Degrees clockwise, about the middle of `trim`. */
  readonly turn: number;
}

/** A component with its own settings. On a shared sheet, its bleed, gap and backs may differ from the sheet's. */
export interface Part {
  readonly component: Component;
  readonly print: SheetSettings;
}

export interface Slot extends Part {
  /** The box that is cut out: the front's trim, or for a fold-over the strip that holds both sides. */
  readonly cut: Box;
  readonly front: Position;
  readonly back: Position;
}

export interface Paper {
  readonly print: SheetSettings;
  /** The paper, turned the way that it is used. */
  readonly page: Size;
  /** In a gutterfold the fronts lie before this line, and the backs after it. */
  readonly fold?: Axis;
}

export interface Sheet extends Paper {
  /** In the order in which they are filled. */
  readonly slots: readonly Slot[];
  /** A sheet that holds a part of a larger piece has no slots. */
  readonly tiled?: TiledSheet;
}

export interface TiledSheet {
  readonly tiling: Tiling;
  /** Without one, the sheet holds the key. */
  readonly tile?: Tile;
  /** Whether a copy of the piece begins here. */
  readonly isFirst: boolean;
}

/** Its boxes are from the top left corner of the piece's trim. */
export interface Tile {
  /** Its column's letter and its row's number. */
  readonly name: string;
  readonly column: number;
  readonly row: number;
  /** What it shows of the finished piece. */
  readonly cell: Box;
  /** What it prints: the cell with the strips that it shares, and the bleed. */
  readonly window: Box;
}

export interface Tiling extends Part {
  readonly side: Side;
  /** The paper, held so that the piece is upright on it. */
  readonly page: Size;
  /** Where every tile's window lies on that page. */
  readonly window: Box;
  readonly columns: number;
  readonly rows: number;
  /** Row by row, without those that would be empty. */
  readonly tiles: readonly Tile[];
  /** How far the art runs on past a join, under the next tile. */
  readonly flap: Mm;
  /** Where the key goes: in spare room on the page, on the flaps, or on a sheet of its own. One tile needs none. */
  readonly key?: Box | 'flaps' | 'sheet';
}

/** The blank paper on each side of a fold. */
export const FOLD_GUTTER: Mm = 3;

/** Three poker cards fill Letter exactly, which floating point would round down to two. */
export const SHEET_TOLERANCE: Mm = 1e-6;

/** How far a back with no bleed runs on where it has no neighbour, so that a little drift shows no white. */
export const OVERRUN: Mm = 2;

/** The depth of the flap under each side of a standee. */
export const flapOf = ({ component, print }: Part): Mm =>
  print.backs === 'standee' ? clamp(component.size.width / 2, 6, 25) : 0;

/** Only a rectangle is folded on its edge. Another shape is folded first and then cut, so it has bleed there too. */
const hingeOf = ({ component, print }: Part): Mm => (component.shape.kind === 'rectangle' ? 0 : print.bleed);

export function cutSizeOf(component: Component, print: SheetSettings): Size {
  const { width, height } = component.size;
  const part = { component, print };
  return { width, height: isFoldOver(print.backs) ? 2 * (height + hingeOf(part) + flapOf(part)) : height };
}

/** From the coordinates of a box of `size` to those of the page, on which it lies at `position`. */
export function toPage({ width, height }: Size, { trim, turn }: Position): Matrix {
  const shift = translation(trim.x + (trim.width - width) / 2, trim.y + (trim.height - height) / 2);
  return turn ? multiply(shift, rotation(turn, width / 2, height / 2)) : shift;
}

/** The slot of a piece that is cut out at `cut`. A back's position is mirrored about the page's middle; its art is not. */
export function slotAt(cut: Box, part: Part, paper: Paper): Slot {
  const { component, print } = part;
  const size = cutSizeOf(component, print);
  const turn = cut.width === size.width ? 0 : 90;
  if (!isFoldOver(print.backs)) {
    const backTurn = turningAxis(paper, paper.print.backs) === 'horizontal' ? 180 : 0;
    return { ...part, cut, front: { trim: cut, turn }, back: { trim: behind(cut, paper), turn: backTurn - turn } };
  }
  // The two sides lie head to head, so that both are upright once the strip is folded.
  const { width, height } = component.size;
  const at = (y: Mm) => transformBox(toPage(size, { trim: cut, turn }), { x: 0, y, width, height });
  const front = { trim: at(size.height / 2 + hingeOf(part)), turn };
  return { ...part, cut, front, back: { trim: at(flapOf(part)), turn: turn + 180 } };
}

/** One side of a piece on a page. */
export interface PlacedSide extends Position {
  readonly slot: Slot;
  readonly side: Side;
  /** The box around all that it may paint. */
  readonly painted: Box;
  /** How far a piece that is no rectangle is painted past its outline. */
  readonly reach: Mm;
  /** Where it must stop short of that, for its neighbours' sake. */
  readonly cell?: Path;
}

export function placedSide(slot: Slot, side: Side, sheet: Sheet): PlacedSide {
  const { component, print } = slot;
  const position = side === 'face' ? slot.front : slot.back;
  const runsOver = side === 'back' && print.bleed === 0 && !isFoldOver(print.backs);
  const { kind } = component.shape;
  const reach = runsOver ? OVERRUN : print.bleed;
  const matrix = toPage(component.size, position);
  const placed = (painted: Box, cell?: Path) => ({ ...position, slot, side, reach, painted, cell });
  if (runsOver && (kind === 'rectangle' || kind === 'outline')) {
    const painted = behind(withOverrun(slot, sheet), sheet);
    return placed(painted, rectangle(painted));
  }
  if (isFoldOver(print.backs)) {
    // A strip has no room for the points of a hexagon's bleed, which lie further out than any cut can stray.
    const past = (edge: Edge) => (edge === 'top' ? hingeOf(slot) : reach);
    const painted = transformBox(matrix, growSides(boxOf(component.size), past));
    return placed(painted, rectangle(painted));
  }
  if (kind === 'rectangle') return placed(grow(position.trim, reach));
  if (runsOver) return placed(grow(position.trim, reach), cellOf(slot, sheet));
  return placed(transformBox(matrix, pathBounds(grownOutlineOf(component, reach, side)) ?? position.trim));
}

/** Finds the boxes that touch an area. It goes row by row, since a sheet may hold thousands of tokens. */
export function finderOf(boxes: readonly Box[]): (area: Box) => Box[] {
  const rows = [...groupBy(boxes, ({ y }) => y).values()].map((row) => ({
    row,
    around: row.reduce<Box | undefined>(union, undefined),
  }));
  return (area) =>
    rows
      .filter(({ around }) => around && intersection(around, area))
      .flatMap(({ row }) => row.filter((box) => intersection(box, area)));
}

const finders = new WeakMap<Sheet['slots'], ReturnType<typeof finderOf>>();

function neighboursOf({ cut }: Slot, { slots }: Sheet, reach: Mm): Box[] {
  const find = remember(finders, slots, () => finderOf(slots.map((slot) => slot.cut)));
  return find(grow(cut, reach)).filter((other) => other !== cut);
}

const middleOf = ({ x, y, width, height }: Box): Point => [x + width / 2, y + height / 2];

/** The paper around the back of a nested piece that is nearer to it than to any of its like. */
function cellOf(slot: Slot, sheet: Sheet): Path {
  const { trim } = slot.back;
  const others = neighboursOf(slot, sheet, 2 * OVERRUN - SHEET_TOLERANCE).map((box) => middleOf(behind(box, sheet)));
  return nearerTo(middleOf(trim), others, grow(trim, OVERRUN));
}

function withOverrun(slot: Slot, sheet: Sheet): Box {
  const { cut, print } = slot;
  const inner = grow(cut, -2 * SHEET_TOLERANCE);
  const reach = print.gap + OVERRUN;
  const near = neighboursOf(slot, sheet, reach);
  return growSides(cut, (edge) => {
    const ahead = growSides(inner, (each) => (each === edge ? reach : 0));
    return near.some((other) => intersection(other, ahead)) ? 0 : OVERRUN;
  });
}

export function growSides({ x, y, width, height }: Box, reach: (side: Edge) => Mm): Box {
  const [left, top] = [reach('left'), reach('top')];
  return { x: x - left, y: y - top, width: left + width + reach('right'), height: top + height + reach('bottom') };
}

export function behind(box: Box, paper: Paper): Box {
  // The offset corrects a printer's drift between the two sides, and a gutterfold is all on one.
  const [right, down] = paper.fold ? [0, 0] : paper.print.backOffset;
  const { x, y } = mirror(box, paper.page, turningAxis(paper, paper.print.backs));
  return { ...box, x: x + right, y: y + down };
}

export function turningAxis({ fold, page }: Pick<Paper, 'fold' | 'page'>, backs: BackMode): Axis {
  const flipsUpward = backs === (orientationOf(page) === 'portrait' ? 'duplex-short' : 'duplex-long');
  return fold ?? (flipsUpward ? 'horizontal' : 'vertical');
}

export const orientationOf = ({ width, height }: Size) => (width > height ? 'landscape' : 'portrait');

export const mirror = (box: Box, page: Size, axis: Axis): Box =>
  axis === 'vertical' ? { ...box, x: page.width - box.x - box.width } : { ...box, y: page.height - box.y - box.height };

/** Exchanges x and y, so that what is worked out for one direction serves the other. */
export const transpose = ({ x, y, width, height }: Box): Box => ({ x: y, y: x, width: height, height: width });
