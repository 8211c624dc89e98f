// The part of a page that pieces may fill.

import { type Box, boxOf, grow, type Size } from '../../base/geometry.ts';
import type { PrintSettings } from '../../model/print-settings.ts';
import { keepOuts, LONGEST_ARM, leastRegistration, type Registration } from './registration.ts';
import { type Axis, FOLD_GUTTER, OVERRUN, transpose } from './slots.ts';

/** The areas that a planner may choose from, the best first. In a gutterfold they hold only the fronts. */
export function areasOn(page: Size, print: PrintSettings, fold?: Axis): Box[] {
  const marks = leastRegistration(print);
  const areas = marks ? areasAmongMarks(page, print, marks) : [grow(boxOf(page), -print.margin)];
  return areas.map((each) => {
    if (fold === 'vertical') return { ...each, width: page.width / 2 - FOLD_GUTTER - each.x };
    return fold ? { ...each, height: page.height / 2 - FOLD_GUTTER - each.y } : each;
  });
}

/** A sensor finds long arms more easily, so the areas that leave room for them come first. */
function areasAmongMarks(page: Size, print: PrintSettings, marks: Registration): Box[] {
  // A machine cuts only within its marks, but bleed may lie outside them.
  const area = grow(boxOf(page), -Math.max(print.margin, marks.inset - (print.bleed ?? 0)));
  // A gutterfold has its backs on the same page, and they run over.
  const overrun = print.backs === 'gutterfold' && !print.bleed ? OVERRUN : 0;
  return [LONGEST_ARM, LONGEST_ARM / 2, marks.length].flatMap((length) => {
    const clear = keepOuts(page, { ...marks, length }).map((box) => grow(box, overrun));
    return [between(area, clear), transpose(between(transpose(area), clear.map(transpose)))];
  });
}

/** Narrows an area from both sides until it passes between the boxes. */
function between(area: Box, boxes: readonly Box[]): Box {
  const reach = boxes.map(({ x, width }) => Math.min(x + width - area.x, area.x + area.width - x));
  const by = Math.max(0, ...reach);
  return { ...area, x: area.x + by, width: area.width - 2 * by };
}
