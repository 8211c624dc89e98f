// Finds the loops among lines that meet end to end, as CAD programs and laser-cutter generators save an edge.

import { remember } from '../../base/collections.ts';
import type { Mm, Path } from '../../base/geometry.ts';
import { reversed } from '../../scene/polygon.ts';

/** A line, walked in one of its two directions. */
interface Way<Line> {
  readonly line: Line;
  readonly path: Path;
  readonly from: Junction<Line>;
  readonly to: Junction<Line>;
  readonly angle: number;
  back?: Way<Line>;
}

interface Junction<Line> {
  readonly x: Mm;
  readonly y: Mm;
  readonly ways: Way<Line>[];
}

/** The loop that lines make, with the first of them. */
export interface Loop<Line> {
  readonly path: Path;
  readonly line: Line;
}

/** The direction in which a path sets out. */
function angleOf({ points }: Path): number {
  const [x = 0, y = 0] = points;
  for (let at = 2; at < points.length; at += 2) {
    const [dx, dy] = [(points[at] ?? 0) - x, (points[at + 1] ?? 0) - y];
    if (Math.hypot(dx, dy) > 1e-6) return Math.atan2(dy, dx);
  }
  return 0;
}

function junctionsOf<Line extends { readonly path: Path }>(lines: readonly Line[], reach: Mm): Junction<Line>[] {
  const cells = new Map<string, Junction<Line>[]>();
  const junctionAt = ({ points: [x = 0, y = 0] }: Path) => {
    const [column, row] = [Math.floor(x / reach), Math.floor(y / reach)];
    const near = [-1, 0, 1].flatMap((dx) => [-1, 0, 1].flatMap((dy) => cells.get(`${column + dx} ${row + dy}`) ?? []));
    const known = near.find((other) => Math.hypot(other.x - x, other.y - y) <= reach);
    const junction = known ?? { x, y, ways: [] };
    if (!known) remember(cells, `${column} ${row}`, () => []).push(junction);
    return junction;
  };
  for (const line of lines) {
    const [forth, reverse] = [line.path, reversed(line.path)];
    const [from, to] = [junctionAt(forth), junctionAt(reverse)];
    const angle = angleOf(forth);
    // An edge that two shapes share is often there twice.
    if (from === to || from.ways.some((way) => way.to === to && Math.abs(way.angle - angle) < 1e-3)) continue;
    const way: Way<Line> = { line, path: forth, from, to, angle };
    way.back = { line, path: reverse, from: to, to: from, angle: angleOf(reverse), back: way };
    from.ways.push(way);
    to.ways.push(way.back);
  }
  const junctions = [...cells.values()].flat();
  for (const { ways } of junctions) ways.sort((one, other) => one.angle - other.angle);
  return junctions;
}

const pathAlong = <Line>(ways: readonly Way<Line>[]): Path => ({
  steps: `M${ways.map(({ path }) => path.steps.slice(1)).join('')}Z`,
  points: ways.flatMap(({ path }, index) => path.points.slice(index === 0 ? 0 : 2)),
});

/** The loops that a walk goes round. Where it goes along a line and back, it encloses nothing. */
function loopsIn<Line>(walk: readonly Way<Line>[]): Way<Line>[][] {
  const [loops, open]: [Way<Line>[][], Way<Line>[]] = [[], []];
  const left = new Map<Junction<Line>, number>();
  for (const way of walk) {
    left.set(way.from, open.push(way) - 1);
    const start = left.get(way.to);
    if (start === undefined) continue;
    const loop = open.splice(start);
    for (const { from } of loop) left.delete(from);
    if (loop[0] !== way.back) loops.push(loop);
  }
  return loops;
}

/**
 * Walks round each space between the lines, and round their outside. Together these loops cover what the lines enclose,
 * so a fold that runs from corner to corner does not lead the edge astray. Ends within `reach` count as joined.
 */
export function loopsOf<Line extends { readonly path: Path }>(lines: readonly Line[], reach: Mm): Loop<Line>[] {
  const walked = new Set<Way<Line>>();
  const walkFrom = (start: Way<Line>) => {
    const walk: Way<Line>[] = [];
    for (let way: Way<Line> | undefined = start; way?.back && !walked.has(way); ) {
      walked.add(way);
      walk.push(way);
      const ways: Way<Line>[] = way.to.ways;
      way = ways[(ways.indexOf(way.back) + 1) % ways.length];
    }
    return walk;
  };
  return junctionsOf(lines, reach)
    .flatMap(({ ways }) => ways.flatMap((way) => loopsIn(walkFrom(way))))
    .flatMap((ways) => (ways[0] ? [{ path: pathAlong(ways), line: ways[0].line }] : []));
}
