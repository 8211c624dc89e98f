// Areas as polygons on a fine grid, which is how Clipper joins, cuts and offsets them.

import { Clipper, Clipper64, ClipType, EndType, FillRule, JoinType, type Path64, type Paths64 } from 'clipper2-ts';
import { sum } from '../../base/collections.ts';
import { joinPaths, type Mm, type Path, polyline, subpathsOf } from '../../base/geometry.ts';
import { flattened } from '../../scene/polygon.ts';

/** Outer rings have a positive area, and holes a negative one. */
export type Area = Paths64;
export type Ring = Path64;

const STEPS_PER_MM = 10_000;

/** How far the straight lines may stray from a curve. */
const TOLERANCE: Mm = 0.005;

/** Enough lines for a curve that turns by a right angle. */
const fineness = (isCurve: boolean, length: Mm) => (isCurve ? Math.ceil(Math.sqrt(length / (5 * TOLERANCE))) : 1);

/** The corners of one subpath, taken as closed. Where a line doubles back on itself, Clipper can lose a corner. */
export const ringOf = (path: Path): Ring => Clipper.trimCollinear(cornersOf(path));

const cornersOf = (path: Path): Ring =>
  flattened(path, fineness).map(([x, y]) => ({ x: Math.round(x * STEPS_PER_MM), y: Math.round(y * STEPS_PER_MM) }));

export const pathOf = (area: Area, isClosed = true): Path =>
  joinPaths(
    area.map((ring) =>
      polyline(
        ring.flatMap(({ x, y }) => [x / STEPS_PER_MM, y / STEPS_PER_MM]),
        isClosed,
      ),
    ),
  );

export const filledBy = (path: Path, evenOdd = false): Area =>
  Clipper.union(
    subpathsOf(path)
      .map(ringOf)
      .filter(({ length }) => length > 2),
    evenOdd ? FillRule.EvenOdd : FillRule.NonZero,
  );

/** In square millimetres. */
export const extentOf = (area: Area): number => Clipper.areaPaths(area) / STEPS_PER_MM ** 2;

export const joined = (areas: readonly Area[]): Area => Clipper.union(areas.flat(), FillRule.NonZero);

export const without = (area: Area, other: Area): Area => Clipper.difference(area, other, FillRule.NonZero);

export const shared = (area: Area, other: Area): Area => Clipper.intersect(area, other, FillRule.NonZero);

/** What lies within `by` of an area, or at least that far inside it for a negative length. */
export function grownBy(area: Area, by: Mm, corners: 'round' | 'sharp' = 'round'): Area {
  const join = corners === 'round' ? JoinType.Round : JoinType.Miter;
  const tolerance = TOLERANCE * STEPS_PER_MM;
  const grown = Clipper.inflatePaths(area, by * STEPS_PER_MM, join, EndType.Polygon, 20, tolerance);
  return Clipper.simplifyPaths(grown, tolerance / 5).filter(({ length }) => length > 2);
}

/** The holes of an area, each as an area of its own. */
export const holesOf = (area: Area): Area => Clipper.reversePaths(area.filter((ring) => !Clipper.isPositive(ring)));

export const withoutHoles = (area: Area): Area => area.filter(Clipper.isPositive);

/** The points along one subpath, from its start to its end. */
function trackOf(line: Path): Ring {
  const [x = 0, y = 0] = line.steps.endsWith('Z') ? line.points : line.points.slice(-2);
  return [...cornersOf(line), { x: Math.round(x * STEPS_PER_MM), y: Math.round(y * STEPS_PER_MM) }];
}

export function lengthOf(path: Path): Mm {
  const steps = subpathsOf(path).flatMap((line) =>
    trackOf(line).map(({ x, y }, at, track) => Math.hypot(x - (track[at - 1]?.x ?? x), y - (track[at - 1]?.y ?? y))),
  );
  return sum(steps) / STEPS_PER_MM;
}

/** What lies within `reach` of some lines. */
export const bandAlong = (lines: readonly Path[], reach: Mm): Area =>
  Clipper.inflatePaths(lines.map(trackOf), reach * STEPS_PER_MM, JoinType.Miter, EndType.Square);

/** The parts of one subpath that lie in an area. */
export function partsWithin(area: Area, line: Path): Path {
  const [clipper, parts]: [Clipper64, Area] = [new Clipper64(), []];
  clipper.addOpenSubject([trackOf(line)]);
  clipper.addClip(area);
  clipper.execute(ClipType.Intersection, FillRule.NonZero, [], parts);
  return pathOf(parts, false);
}
