// What a planner makes of a sheet: a list of slots, each with the position of a front and of the back behind it.

import type { Box, Mm, Size } from '../../base/geometry.ts';
import type { Component } from '../../model/game.ts';
import type { BackMode, SheetSettings } from '../../model/print-settings.ts';

/** A line through the middle of the page, about which the sheet is turned over or folded. */
export type Axis = 'horizontal' | 'vertical';

export type Edge = 'left' | 'top' | 'right' | 'bottom';

/** Where one side of a piece lies on a page. */
interface Position {
  /** The box around the piece as it lies. */
  readonly trim: Box;
  /** Degrees clockwise, about the middle of `trim`. */
  readonly turn: number;
}

interface Slot {
  readonly front: Position;
  readonly back: Position;
  /** The index of the slot that touches the front on each side, if one does. */
  readonly neighbours: Readonly<Partial<Record<Edge, number>>>;
}

export interface SheetPlan {
  readonly component: Component;
  readonly print: SheetSettings;
  /** The paper, turned the way that it is used. */
  readonly page: Size;
  /** In a gutterfold the fronts lie before this line, and the backs after it. */
  readonly fold?: Axis;
  /** In the order in which they are filled. */
  readonly slots: readonly Slot[];
}

/** A planner places only the fronts, since the backs follow from them. */
export interface Arrangement extends Pick<SheetPlan, 'page' | 'fold'> {
  readonly slots: readonly Omit<Slot, 'back'>[];
}

/** Arranges as many pieces as fit on the paper. It returns undefined if not even one does. */
export type Planner = (component: Component, print: SheetSettings) => Arrangement | undefined;

/** A position that holds a piece. */
export interface FilledPosition extends Position {
  /** The trim with its bleed, which is all that the piece may paint. */
  readonly painted: Box;
}

/** The blank paper on each side of a fold. */
export const FOLD_GUTTER: Mm = 3;

/** Three poker cards fill Letter exactly, which floating point would round down to two. */
export const SHEET_TOLERANCE: Mm = 1e-6;

/** How far a back with no bleed runs on where it has no neighbour, so that a little drift shows no white. */
const OVERRUN: Mm = 2;

/** Completes a planner's arrangement. The backs' positions are mirrored about the middle of the page; their art is not. */
export function withBacks(arrangement: Arrangement, component: Component, print: SheetSettings): SheetPlan {
  const sheet = { ...arrangement, component, print };
  const backTurn = turningAxis(sheet, print.backs) === 'horizontal' ? 180 : 0;
  const slots = sheet.slots.map(({ front, neighbours }) => ({
    front,
    back: { trim: behind(front.trim, sheet), turn: backTurn - front.turn },
    neighbours,
  }));
  return { ...sheet, slots };
}

/** The fronts of a sheet whose first `count` slots are filled. */
export const filledFronts = ({ slots, print }: SheetPlan, count: number): FilledPosition[] =>
  slots.slice(0, count).map((slot) => ({ ...slot.front, painted: paintedBox(slot, count, print.bleed, print.bleed) }));

export function filledBacks(plan: SheetPlan, count: number): FilledPosition[] {
  const { bleed } = plan.print;
  return plan.slots
    .slice(0, count)
    .map((slot) => ({ ...slot.back, painted: behind(paintedBox(slot, count, bleed, bleed || OVERRUN), plan) }));
}

/** Art runs `inner` past the trim towards a filled slot, and `outer` on any other side. */
function paintedBox({ front: { trim }, neighbours }: Slot, count: number, inner: Mm, outer: Mm): Box {
  return growSides(trim, (side) => ((neighbours[side] ?? count) < count ? inner : outer));
}

export function growSides({ x, y, width, height }: Box, reach: (side: Edge) => Mm): Box {
  const [left, top] = [reach('left'), reach('top')];
  return { x: x - left, y: y - top, width: left + width + reach('right'), height: top + height + reach('bottom') };
}

function behind(box: Box, sheet: Omit<SheetPlan, 'slots'>): Box {
  // The offset corrects a printer's drift between the two sides, and a gutterfold is all on one.
  const [right, down] = sheet.fold ? [0, 0] : sheet.print.backOffset;
  const { x, y } = mirror(box, sheet.page, turningAxis(sheet, sheet.print.backs));
  return { ...box, x: x + right, y: y + down };
}

export function turningAxis({ fold, page }: Pick<SheetPlan, 'fold' | 'page'>, backs: BackMode): Axis {
  const flipsUpward = backs === (orientationOf(page) === 'portrait' ? 'duplex-short' : 'duplex-long');
  return fold ?? (flipsUpward ? 'horizontal' : 'vertical');
}

export const orientationOf = ({ width, height }: Size) => (width > height ? 'landscape' : 'portrait');

export const mirror = (box: Box, page: Size, axis: Axis): Box =>
  axis === 'vertical' ? { ...box, x: page.width - box.x - box.width } : { ...box, y: page.height - box.y - box.height };
