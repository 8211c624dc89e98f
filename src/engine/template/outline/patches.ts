// What the lines of a drawing enclose, and the one area that those patches make together.

import { groupBy, sum } from '../../base/collections.ts';
import { type Box, contains, joinPaths, type Mm, type Path, pathBounds } from '../../base/geometry.ts';
import type { Figure } from './drawn-lines.ts';
import { loopsOf } from './join-lines.ts';
import {
  type Area,
  bandAlong,
  extentOf,
  filledBy,
  grownBy,
  holesOf,
  joined,
  lengthOf,
  pathOf,
  shared,
  without,
  withoutHoles,
} from './polygons.ts';

/** A drawing is judged at this length, so that the lengths below mean the same whatever its units. */
export const JUDGED_LENGTH: Mm = 100;

/** Ends and edges that are this close were meant to meet. */
export const REACH: Mm = 0.05;

/** A long line that comes this close to its own start was meant to be closed. */
const WIDEST_GAP: Mm = 1;

/** An area below this, in square millimetres, is a slip of the pen. */
export const SPECK = 0.1;

/** One subpath. */
export interface Line {
  readonly path: Path;
  readonly figure: Figure;
}

/** What one loop encloses, or what one element fills. */
export interface Patch {
  readonly area: Area;
  readonly extent: number;
  readonly box: Box;
  /** The loops that it was made from. */
  readonly loops: readonly Path[];
  readonly figure: Figure;
}

export const boxAround = (path: Path): Box => pathBounds(path) ?? { x: 0, y: 0, width: 0, height: 0 };

export const extentOfAll = (patches: readonly Patch[]): number => sum(patches.map(({ extent }) => extent));

export function isClosed({ path, figure }: Line): boolean {
  if (path.steps.endsWith('Z')) return true;
  const [x = 0, y = 0] = path.points;
  const [endX = 0, endY = 0] = path.points.slice(-2);
  const gap = Math.hypot(endX - x, endY - y);
  if (gap <= WIDEST_GAP && gap < lengthOf(path) / 50) return true;
  // A fill closes a path, but SVG also fills every line that does not say otherwise.
  return figure.fill !== undefined && !figure.stroke && extentOf(filledBy(path)) > SPECK;
}

const closed = ({ steps, points }: Path): Path => ({ steps: `${steps.replaceAll('Z', '')}Z`, points });

function patchOf(loops: readonly Path[], figure: Figure): Patch {
  const whole = filledBy(joinPaths(loops), figure.evenOdd);
  const area = figure.clips.reduce((left, { path, evenOdd }) => shared(left, filledBy(path, evenOdd)), whole);
  return { area, extent: extentOf(area), box: boxAround(pathOf(area)), loops, figure };
}

const bare = (figure: Figure): Figure => ({ ...figure, fill: undefined });

/** A filled element says by its fill rule where its holes are. Each loop of a bare line stands for itself. */
export function patchesOf(lines: readonly Line[]): Patch[] {
  const parted = groupBy(lines, isClosed);
  const [loops = [], open = []] = [parted.get(true), parted.get(false)];
  const drawn = [...groupBy(loops, ({ figure }) => figure)].flatMap(([figure, own]) => {
    const paths = own.map(({ path }) => closed(path));
    return figure.fill ? [patchOf(paths, figure)] : paths.map((path) => patchOf([path], figure));
  });
  const chained = loopsOf(open, REACH).map(({ path, line }) => patchOf([path], bare(line.figure)));
  const patches = [...drawn, ...chained].filter(({ extent }) => extent > SPECK);
  return open[0] ? [...patches, ...fencedBy(open, patches, bare(open[0].figure))] : patches;
}

/** What else open lines shut in, where they cross or end on an edge, as the three sides of a tab do. */
function fencedBy(open: readonly Line[], patches: readonly Patch[], figure: Figure): Patch[] {
  const covered = patches.map(({ area }) => withoutHoles(area));
  const fences = bandAlong(
    open.map(({ path }) => path),
    REACH,
  );
  return holesOf(joined([fences, ...covered]))
    .filter((ring) => extentOf([ring]) > 10 * SPECK)
    .map((ring) => patchOf([pathOf(grownBy([ring], REACH, 'sharp'))], figure));
}

/** Whether one patch lies in another without touching its edge. */
export const isAround = (outer: Patch, inner: Patch): boolean =>
  outer.extent > inner.extent &&
  contains(outer.box, inner.box) &&
  extentOf(without(grownBy(inner.area, 2 * REACH, 'sharp'), outer.area)) < REACH ** 2;

/**
 * Shapes that overlap or touch make one piece, and a bare line or an edged shape within them is a hole. White that is
 * painted over ink takes it away.
 */
export function areaOf(patches: readonly Patch[]): Area {
  const firstInk = patches.findIndex(({ figure }) => figure.fill === 'ink');
  const roles = groupBy(patches.entries(), ([index, patch]) => {
    const { fill, stroke } = patch.figure;
    if (fill === 'white' && !stroke && firstInk >= 0 && index > firstInk) return 'hole';
    if (!patches.some((other) => isAround(other, patch))) return 'part';
    return stroke || !fill ? 'hole' : 'decoration';
  });
  const [parts, holes] = (['part', 'hole'] as const).map((role) => roles.get(role)?.map(([, { area }]) => area));
  const whole = joined(parts ?? []);
  // Shapes that were laid side by side seldom meet exactly.
  const mended = whole.length > 1 ? grownBy(grownBy(whole, REACH, 'sharp'), -REACH, 'sharp') : whole;
  return without(mended, joined(holes ?? [])).filter((ring) => Math.abs(extentOf([ring])) > SPECK);
}
