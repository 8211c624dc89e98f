// The marks by which a Silhouette cutter finds the sheet. They must be as Silhouette Studio would draw them.

import { unique } from '../../base/collections.ts';
import { BLACK } from '../../base/colour.ts';
import {
  type Box,
  boxOf,
  grow,
  intersection,
  type Matrix,
  type Mm,
  polyline,
  rectangle,
  rounded,
  type Size,
  transformPath,
} from '../../base/geometry.ts';
import { isSilhouette, LEAST_INSET, type PrintSettings } from '../../model/print-settings.ts';
import { filled, type SceneNode } from '../../scene/nodes.ts';
import { mirror, placedSide, SHEET_TOLERANCE, type Sheet } from './slots.ts';

/** What the user types into Studio. */
export interface Registration {
  readonly marks: 3 | 4;
  /** From the edge of the paper to the middle of an arm. */
  readonly inset: Mm;
  /** From the corner of a mark to the end of each arm. */
  readonly length: Mm;
  readonly thickness: Mm;
}

const SHORTEST_ARM: Mm = 5;
export const LONGEST_ARM: Mm = 20;
const THICKNESS: Mm = 0.5;
const SQUARE: Mm = 5;
/** The blank paper past the ends of the arms, where the sensor would take art for a mark. */
const CLEARANCE: Mm = 2;

/** The marks that a sheet has at the least. Returns undefined if it is not for a Silhouette. */
export function leastRegistration({ marks, margin, markInset = LEAST_INSET }: PrintSettings): Registration | undefined {
  if (!isSilhouette(marks)) return undefined;
  const inset = Math.max(markInset, Math.ceil(margin + THICKNESS / 2));
  return { marks: marks === 'silhouette' ? 3 : 4, inset, length: SHORTEST_ARM, thickness: THICKNESS };
}

/** Gives a box at the top left of the page, and its mirror images at the top right, bottom left and bottom right. */
function atCorners(box: Box, page: Size): Box[] {
  const top = [box, mirror(box, page, 'vertical')];
  return [...top, ...top.map((each) => mirror(each, page, 'horizontal'))];
}

/** The corners of the page that must stay blank. */
export function keepOuts(page: Size, { marks, inset, length }: Registration): Box[] {
  const side = inset + length + CLEARANCE;
  return atCorners(boxOf({ width: side, height: side }), page).slice(0, marks);
}

/** The marks of a file of sheets. Their arms are as long, in whole millimetres, as every sheet leaves room for. */
export function registrationOf(sheets: readonly Sheet[]): Registration | undefined {
  const least = sheets[0] && leastRegistration(sheets[0].print);
  if (!least) return undefined;
  const fronts = unique(sheets).map((sheet) => ({ page: sheet.page, covered: coveredOn(sheet) }));
  const isClear = (length: Mm) =>
    fronts.every(({ page, covered }) =>
      keepOuts(page, { ...least, length }).every((corner) => !covered.some((box) => overlap(corner, box))),
    );
  let { length } = least;
  while (length < LONGEST_ARM && isClear(length + 1)) length++;
  return { ...least, length };
}

export function describeRegistration(sheets: readonly Sheet[]): string | undefined {
  const found = registrationOf(sheets);
  if (!found) return undefined;
  const { marks, length, thickness, inset } = found;
  return `in Silhouette Studio, set ${marks} marks, length ${length} mm, thickness ${thickness} mm, inset ${rounded(inset)} mm`;
}

/** The boxes around all that pieces paint on the front of a sheet. */
const coveredOn = (sheet: Sheet): Box[] =>
  sheet.slots.flatMap((slot) => [
    grow(slot.cut, slot.print.bleed),
    placedSide(slot, 'face', sheet).painted,
    ...(sheet.fold ? [placedSide(slot, 'back', sheet).painted] : []),
  ]);

const overlap = (one: Box, other: Box) => intersection(grow(one, -SHEET_TOLERANCE), other) !== undefined;

/** An L at each corner or, with three marks, a square at the top left and nothing at the bottom right. */
export function registrationMarks(page: Size, { marks, inset, length, thickness }: Registration): SceneNode[] {
  const [outer, inner, end] = [inset - thickness / 2, inset + thickness / 2, inset + length];
  const ell = polyline([outer, outer, end, outer, end, inner, inner, inner, inner, end, outer, end], true);
  const square = rectangle(grow({ x: inset, y: inset, width: SQUARE, height: SQUARE }, thickness / 2));
  const flips: Matrix[] = [
    [-1, 0, 0, 1, page.width, 0],
    [1, 0, 0, -1, 0, page.height],
    [-1, 0, 0, -1, page.width, page.height],
  ];
  const paths = [marks === 3 ? square : ell, ...flips.map((flip) => transformPath(flip, ell))];
  return paths.slice(0, marks).map((path) => filled(path, BLACK));
}
