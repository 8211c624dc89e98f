// Decides which lines of a drawing are a piece's edge, which are holes, and which are scores.

import { groupBy } from '../../base/collections.ts';
import { type Box, contains, joinPaths, type Mm, type Path, pathBounds, subpathsOf } from '../../base/geometry.ts';
import { Fault } from '../../base/problems.ts';
import { reversed } from '../../scene/polygon.ts';
import type { Figure } from './drawn-lines.ts';
import { loopsOf } from './join-lines.ts';
import {
  type Area,
  extentOf,
  filledBy,
  grownBy,
  joined,
  partsWithin,
  pathOf,
  type Ring,
  ringOf,
  shared,
  without,
} from './polygons.ts';

/** A drawing is judged at this length, so that the lengths below mean the same whatever its units. */
export const JUDGED_LENGTH: Mm = 100;

/** Ends and edges that are this close were meant to meet. */
const REACH: Mm = 0.05;

/** An area below this, in square millimetres, is a slip of the pen. */
const SPECK = 0.1;

/** One subpath. */
interface Line {
  readonly path: Path;
  readonly figure: Figure;
}

/** What one loop encloses, or what one element fills. */
interface Patch {
  readonly area: Area;
  readonly extent: number;
  readonly box: Box;
  /** The loops that it was made from. */
  readonly loops: readonly Path[];
  readonly figure: Figure;
}

export interface Piece {
  readonly path: Path;
  readonly scores: Path;
  readonly holes: number;
  /** Lines that are neither its edge nor on it. */
  readonly strays: readonly Figure[];
}

const fault = ({ place }: Figure, message: string, hint: string) => new Fault('bad-outline', place(), message, hint);

const boxAround = (path: Path): Box => pathBounds(path) ?? { x: 0, y: 0, width: 0, height: 0 };

function isClosed({ steps, points }: Path): boolean {
  const [x = 0, y = 0] = points;
  const [endX = 0, endY = 0] = points.slice(-2);
  return steps.endsWith('Z') || Math.hypot(endX - x, endY - y) <= REACH;
}

const closed = ({ steps, points }: Path): Path => ({ steps: `${steps.replaceAll('Z', '')}Z`, points });

const enclosesAnything = (path: Path) => extentOf(filledBy(path)) > SPECK;

function patchOf(loops: readonly Path[], figure: Figure): Patch {
  const whole = filledBy(joinPaths(loops), figure.evenOdd);
  const area = figure.clips.reduce((left, { path, evenOdd }) => shared(left, filledBy(path, evenOdd)), whole);
  return { area, extent: extentOf(area), box: boxAround(pathOf(area)), loops, figure };
}

/** A loop that crosses itself goes round some places twice, or backwards. */
function crossesItself(loop: Path): boolean {
  const covered = extentOf(filledBy(loop));
  return Math.abs(Math.abs(extentOf([ringOf(loop)])) - covered) > Math.max(SPECK, covered / 500);
}

/** A filled element says by its fill rule where its holes are. Each loop of a bare line stands for itself. */
function patchesOf(lines: readonly Line[]): Patch[] {
  const [loops, open] = [lines.filter(({ path }) => isClosed(path)), lines.filter(({ path }) => !isClosed(path))];
  // A fill closes a path, but SVG also fills every line that does not say otherwise.
  const isShut = ({ figure, path }: Line) => figure.fill && !figure.stroke && enclosesAnything(path);
  const drawn = [...groupBy([...loops, ...open.filter(isShut)], ({ figure }) => figure)].flatMap(([figure, own]) => {
    const paths = own.map(({ path }) => closed(path));
    return figure.fill ? [patchOf(paths, figure)] : paths.map((path) => patchOf([path], figure));
  });
  const chained = loopsOf(
    open.filter((line) => !isShut(line)),
    REACH,
  ).map(({ path, line }) => patchOf([path], { ...line.figure, fill: undefined, stroke: line.figure.stroke ?? '' }));
  return [...drawn, ...chained].filter(({ extent }) => extent > SPECK);
}

/** Whether a patch lies in an area without touching its edge. */
const isWithin = ({ area }: Patch, outer: Area) =>
  extentOf(without(grownBy(area, 2 * REACH, 'sharp'), outer)) < REACH ** 2;

/** Shapes that overlap or touch make one piece. One that lies within it is a hole if it is a line, or white on ink. */
function areaOf(patches: readonly Patch[]): Area {
  const hasInk = patches.some(({ figure }) => figure.fill === 'ink');
  const isPaper = ({ figure }: Patch) => hasInk && figure.fill === 'white' && figure.stroke === undefined;
  const isAround = (outer: Patch, inner: Patch) =>
    outer.extent > inner.extent && contains(outer.box, inner.box) && isWithin(inner, outer.area);
  const depthOf = (patch: Patch) => patches.filter((other) => isAround(other, patch)).length;
  const firstInk = patches.findIndex(({ figure }) => figure.fill === 'ink');
  const cutAway = patches.filter(
    (patch, index) => isPaper(patch) && index > firstInk && !patches.some((other) => isAround(patch, other)),
  );
  const [outer, inner] = [true, false].map((isOuter) =>
    patches.filter((patch) => !cutAway.includes(patch) && (depthOf(patch) === 0) === isOuter),
  );
  const holes = [...cutAway, ...(inner ?? []).filter(({ figure }) => figure.stroke !== undefined || !figure.fill)];
  const whole = joined((outer ?? []).map(({ area }) => area));
  const isOne = outer?.length === 1;
  const mended = isOne ? whole : grownBy(grownBy(whole, REACH, 'sharp'), -REACH, 'sharp');
  return without(mended, joined(holes.map(({ area }) => area))).filter((ring) => Math.abs(extentOf([ring])) > SPECK);
}

/** A ring with its true curves, if one loop of the drawing is all of it. */
function asDrawn(ring: Ring, loops: readonly Path[]): Path {
  const [straight, extent] = [pathOf([ring]), extentOf([ring])];
  const box = boxAround(straight);
  const isAlike = (loop: Path) =>
    contains(box, boxAround(loop), REACH) &&
    contains(boxAround(loop), box, REACH) &&
    Math.abs(Math.abs(extentOf([ringOf(loop)])) - Math.abs(extent)) < SPECK;
  const loop = loops.find(isAlike);
  if (!loop) return straight;
  return extentOf([ringOf(loop)]) * extent > 0 ? loop : reversed(loop);
}

/** A line that runs past the edge is cut short there, and one that runs along the edge is no score. */
function scoreOf({ path }: Line, area: Area, inside: Area, around: Area): Path | undefined {
  if (partsWithin(inside, path).steps === '') return undefined;
  const [within, all] = [partsWithin(around, path), boxAround(path)];
  const isWhole = subpathsOf(within).length === 1 && contains(boxAround(within), all, REACH);
  return isWhole ? path : partsWithin(area, path);
}

/** Throws a Fault at the element that is in the way. */
export function pieceOf(figures: readonly [Figure, ...Figure[]]): Piece {
  const lines = figures.flatMap((figure) => subpathsOf(figure.path).map((path) => ({ path, figure })));
  const solid = patchesOf(lines.filter(({ figure }) => !figure.isDashed));
  // Without any other, a dashed line is the one to cut along.
  const patches = solid.length > 0 ? solid : patchesOf(lines);
  const [first] = patches;
  if (!first) {
    const longest = lines.reduce((one, other) => (other.path.points.length > one.path.points.length ? other : one));
    throw fault(
      longest.figure,
      'its line is not closed',
      'join the ends of the line, so that it goes all the way round',
    );
  }
  const area = areaOf(patches);
  const crossed = patches.find(({ loops }) => loops.some(crossesItself));
  if (crossed) throw fault(crossed.figure, 'its line crosses itself', 'untangle it, or merge it with Union or Unite');
  const pieces = area.filter((ring) => extentOf([ring]) > 0).length;
  if (pieces > 1) {
    const hint = 'keep one in the file, and give each other shape a file and a component of its own';
    throw fault((patches.at(-1) ?? first).figure, `it has ${pieces} separate shapes`, hint);
  }
  if (grownBy(area, -1).length === 0) {
    const hint = 'keep only the line to cut along, without guides for bleed, and do not turn its stroke into a shape';
    throw fault(first.figure, 'its lines enclose only a thin strip', hint);
  }
  const [inside, around] = [grownBy(area, -4 * REACH), grownBy(area, 4 * REACH)];
  const loose = lines.filter(({ figure, path }) => figure.isDashed || (figure.stroke && !isClosed(path)));
  const loops = patches.flatMap((patch) => patch.loops);
  const ordered = area.toSorted((one, other) => extentOf([other]) - extentOf([one]));
  return {
    path: joinPaths(ordered.map((ring) => asDrawn(ring, loops))),
    scores: joinPaths(loose.flatMap((line) => scoreOf(line, area, inside, around) ?? [])),
    holes: area.length - 1,
    strays: loose.filter(({ path }) => partsWithin(around, path).steps === '').map(({ figure }) => figure),
  };
}
