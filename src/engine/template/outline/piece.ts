// Decides which lines of a drawing are a piece's edge, which are holes, and which are scores.

import { sum } from '../../base/collections.ts';
import { type Box, contains, joinPaths, type Path, subpathsOf } from '../../base/geometry.ts';
import { type Complaint, Fault } from '../../base/problems.ts';
import { reversed } from '../../scene/polygon.ts';
import type { Figure } from './drawn-lines.ts';
import {
  areaOf,
  boxAround,
  extentOfAll,
  isAround,
  isClosed,
  type Line,
  type Patch,
  patchesOf,
  REACH,
  SPECK,
} from './patches.ts';
import {
  type Area,
  extentOf,
  filledBy,
  grownBy,
  lengthOf,
  partsWithin,
  pathOf,
  type Ring,
  ringOf,
} from './polygons.ts';

export interface Piece {
  readonly path: Path;
  readonly scores: Path;
  readonly holes: number;
  /** Whether a rectangle that fills the page was left out. */
  readonly hadBackdrop: boolean;
  /** The first line that is neither its edge nor on it. */
  readonly stray: Figure | undefined;
}

const PROBLEMS = {
  open: ['its line is not closed', 'join the ends of the line, so that it goes all the way round'],
  crossed: ['its line crosses itself', 'untangle it, or merge it with Union or Unite'],
  guides: [
    'it has one line inside another',
    'keep only the line to cut along, and hide guides for bleed and safe zone',
  ],
  thin: [
    'its lines enclose only a thin strip',
    'keep only the line to cut along, and do not turn its stroke into a shape',
  ],
} satisfies Record<string, Complaint>;

const fault = ({ place }: Figure, complaint: Complaint) => new Fault('bad-outline', place(), ...complaint);

/** A loop that crosses itself goes round some places twice, or backwards. */
function crossesItself(loop: Path): boolean {
  const covered = extentOf(filledBy(loop));
  return Math.abs(Math.abs(extentOf([ringOf(loop)])) - covered) > Math.max(SPECK, covered / 200);
}

/** A piece that is itself the whole page has at most small holes, and no paint on it. */
function isBackdrop(lowest: Figure, page: Box, above: readonly Patch[]): boolean {
  const box = boxAround(lowest.path);
  const isPlain = !lowest.stroke && extentOf(filledBy(lowest.path)) > 0.999 * box.width * box.height;
  const slack = Math.max(page.width, page.height) / 200;
  const isShape = ({ figure, box: own }: Patch) =>
    lowest.fill === 'white' || figure.fill === 'ink' || own.width > box.width / 2 || own.height > box.height / 2;
  return (
    isPlain &&
    contains(box, page, slack) &&
    above.every((patch) => contains(box, patch.box, slack)) &&
    above.some(isShape)
  );
}

/** A dashed line is the one to cut along only if the solid ones enclose little or nothing. */
function edgesAmong(lines: readonly Line[]): Patch[] {
  const solid = patchesOf(lines.filter(({ figure }) => !figure.isDashed));
  if (!lines.some(({ figure }) => figure.isDashed)) return solid;
  const all = patchesOf(lines);
  return all.some(({ extent }) => extent > 4 * extentOfAll(solid)) ? all : solid;
}

/** A printer's template has lines of several colours close together, which would make a frame of the piece. */
const isGuide = (inner: Patch, outer: Patch) =>
  inner.figure.stroke !== undefined &&
  inner.figure.stroke !== outer.figure.stroke &&
  inner.extent > 0.6 * outer.extent &&
  isAround(outer, inner);

function checkEdge(area: Area, patches: readonly Patch[], first: Figure): void {
  const guide = patches.find((inner) => patches.some((outer) => isGuide(inner, outer)));
  if (guide) throw fault(guide.figure, PROBLEMS.guides);
  const pieces = area.filter((ring) => extentOf([ring]) > 0).length;
  if (pieces > 1) {
    const hint = 'keep one in the file, and give each other shape a file and a component of its own';
    throw fault(patches.at(-1)?.figure ?? first, [`it has ${pieces} separate shapes`, hint]);
  }
  if (grownBy(area, -1).length === 0) throw fault(patches[0]?.figure ?? first, PROBLEMS.thin);
}

/** A ring with its true curves, if one loop of the drawing is all of it. */
function asDrawn(ring: Ring, loops: readonly Path[]): Path {
  const [straight, extent] = [pathOf([ring]), extentOf([ring])];
  const box = boxAround(straight);
  const isAlike = (loop: Path) =>
    contains(box, boxAround(loop), REACH) &&
    contains(boxAround(loop), box, REACH) &&
    Math.abs(Math.abs(extentOf([ringOf(loop)])) - Math.abs(extent)) < (lengthOf(straight) * REACH) / 10;
  const loop = loops.find(isAlike);
  if (!loop) return straight;
  return extentOf([ringOf(loop)]) * extent > 0 ? loop : reversed(loop);
}

/** A line that runs past the edge is cut short there, and what runs along the edge is no score. */
function sortLoose(lines: readonly Line[], area: Area) {
  const [inside, around] = [grownBy(area, -4 * REACH), grownBy(area, 4 * REACH)];
  const scores: Path[] = [];
  const strays: { figure: Figure; length: number }[] = [];
  for (const { path, figure } of lines) {
    const [whole, inner] = [lengthOf(path), partsWithin(inside, path)];
    const outside = whole - lengthOf(partsWithin(around, path));
    const isAllInside = lengthOf(inner) > whole - 2 && outside < REACH;
    if (inner.steps) scores.push(isAllInside ? path : outside < REACH ? inner : partsWithin(area, path));
    else if (outside > REACH) strays.push({ figure, length: figure.isDashed ? 0 : outside });
  }
  return { scores: joinPaths(scores), strays };
}

/** Throws a Fault at the element that is in the way. */
export function pieceOf(figures: readonly [Figure, ...Figure[]], page: Box): Piece {
  const [lowest] = figures;
  const all = figures.flatMap((figure) => subpathsOf(figure.path).map((path) => ({ path, figure })));
  const above = all.filter(({ figure }) => figure !== lowest);
  const hadBackdrop = isBackdrop(lowest, page, patchesOf(above.filter(({ figure }) => !figure.isDashed)));
  const lines = hadBackdrop ? above : all;
  const patches = edgesAmong(lines);
  const loops = patches.flatMap(({ loops, figure }) => loops.map((path) => ({ path, figure })));
  const crossed = loops.find(({ path }) => crossesItself(path));
  if (crossed) throw fault(crossed.figure, PROBLEMS.crossed);
  const area = areaOf(patches).sort((one, other) => extentOf([other]) - extentOf([one]));
  const loose = lines.filter((line) => line.figure.isDashed || (line.figure.stroke && !isClosed(line)));
  const { scores, strays } = sortLoose(loose, area);
  // An edge that is open may well have a hole that is closed, or a fold that shuts a part of it in.
  if (patches.length === 0 || sum(strays.map(({ length }) => length)) > lengthOf(pathOf(area)) / 5)
    throw fault(strays[0]?.figure ?? lowest, PROBLEMS.open);
  checkEdge(area, patches, lowest);
  const drawn = loops.map(({ path }) => path);
  const path = joinPaths(area.map((ring) => asDrawn(ring, drawn)));
  return { path, scores, holes: area.length - 1, hadBackdrop, stray: strays[0]?.figure };
}
