// The part of a page that pieces may fill.

import { type Box, boxOf, grow, type Size } from '../../base/geometry.ts';
import type { PrintSettings } from '../../model/print-settings.ts';
import { keepOuts, leastRegistration } from './registration.ts';
import { type Axis, FOLD_GUTTER, OVERRUN, transpose } from './slots.ts';

export interface Room {
  /** What the pieces and their bleed must stay within. */
  readonly area: Box;
  /** Boxes at the area's corners that they must stay off. */
  readonly clear: readonly Box[];
}

export function roomOn(page: Size, print: PrintSettings): Room {
  const marks = leastRegistration(print);
  if (!marks) return { area: grow(boxOf(page), -print.margin), clear: [] };
  // A machine cuts only within its marks, but bleed may lie outside them.
  const area = grow(boxOf(page), -Math.max(print.margin, marks.inset - (print.bleed ?? 0)));
  // A gutterfold has its backs on the same page, and they run over.
  const overrun = print.backs === 'gutterfold' && !print.bleed ? OVERRUN : 0;
  return { area, clear: keepOuts(page, marks).map((box) => grow(box, overrun)) };
}

/** The areas that a planner may choose from. In a gutterfold they hold only the fronts. */
export function areasOn(page: Size, print: PrintSettings, fold?: Axis): Box[] {
  const { area, clear } = roomOn(page, print);
  const areas =
    clear.length === 0 ? [area] : [between(area, clear), transpose(between(transpose(area), clear.map(transpose)))];
  return areas.map((each) => {
    if (fold === 'vertical') return { ...each, width: page.width / 2 - FOLD_GUTTER - each.x };
    return fold ? { ...each, height: page.height / 2 - FOLD_GUTTER - each.y } : each;
  });
}

/** Narrows an area from both sides until it passes between the boxes. */
function between(area: Box, boxes: readonly Box[]): Box {
  const reach = boxes.map(({ x, width }) => Math.min(x + width - area.x, area.x + area.width - x));
  const by = Math.max(0, ...reach);
  return { ...area, x: area.x + by, width: area.width - 2 * by };
}
