import svgpath from 'svgpath';
import { type Box, type Matrix, transformPoint } from './geometry.ts';

/** An outline in absolute coordinates. It never changes, so what is worked out from one can be cached by identity. */
export interface Path {
  /** One letter a step: M and L take a point, C takes three, Z takes none. */
  readonly steps: string;
  /** x, y, x, y, … */
  readonly points: readonly number[];
}

/** How far the control points of a quarter circle stand from its ends, in radii. */
const KAPPA = 0.5522847498;

/** Reads SVG path data; undefined if it is malformed. */
export function parsePath(data: string): Path | undefined {
  const parsed = svgpath(data);
  if ('err' in parsed && parsed.err) return undefined;
  let steps = '';
  const points: number[] = [];
  parsed
    .abs()
    .unshort()
    .unarc()
    .iterate((segment, _index, x, y) => {
      const [letter, ...numbers] = segment as [string, ...number[]];
      const [x1 = 0, y1 = 0, x2 = 0, y2 = 0] = numbers;
      if (letter === 'H') points.push(x1, y);
      else if (letter === 'V') points.push(x, x1);
      else if (letter === 'Q')
        points.push((x + 2 * x1) / 3, (y + 2 * y1) / 3, (x2 + 2 * x1) / 3, (y2 + 2 * y1) / 3, x2, y2);
      else points.push(...numbers);
      steps += letter === 'H' || letter === 'V' ? 'L' : letter === 'Q' ? 'C' : letter.toUpperCase();
    });
  return /^[MLCZ]*$/.test(steps) && points.every(Number.isFinite) ? { steps, points } : undefined;
}

export function polyline(points: readonly number[], closed = false): Path {
  const count = Math.floor(points.length / 2);
  const steps = count === 0 ? '' : `M${'L'.repeat(count - 1)}${closed ? 'Z' : ''}`;
  return { steps, points: points.slice(0, count * 2) };
}

export function rectangle({ x, y, width, height }: Box, radiusX = 0, radiusY = radiusX): Path {
  const right = x + width;
  const bottom = y + height;
  const rx = Math.min(radiusX, width / 2);
  const ry = Math.min(radiusY, height / 2);
  if (rx <= 0 || ry <= 0) return polyline([x, y, right, y, right, bottom, x, bottom], true);
  const cx = rx * (1 - KAPPA);
  const cy = ry * (1 - KAPPA);
  // biome-ignore format: one side and corner a line
  const points = [
    x + rx, y,
    right - rx, y, right - cx, y, right, y + cy, right, y + ry,
    right, bottom - ry, right, bottom - cy, right - cx, bottom, right - rx, bottom,
    x + rx, bottom, x + cx, bottom, x, bottom - cy, x, bottom - ry,
    x, y + ry, x, y + cy, x + cx, y, x + rx, y,
  ];
  return { steps: 'MLCLCLCLCZ', points };
}

export function ellipse(x: number, y: number, rx: number, ry = rx): Path {
  const cx = rx * KAPPA;
  const cy = ry * KAPPA;
  // biome-ignore format: one quarter a line
  const points = [
    x + rx, y,
    x + rx, y + cy, x + cx, y + ry, x, y + ry,
    x - cx, y + ry, x - rx, y + cy, x - rx, y,
    x - rx, y - cy, x - cx, y - ry, x, y - ry,
    x + cx, y - ry, x + rx, y - cy, x + rx, y,
  ];
  return { steps: 'MCCCCZ', points };
}

export function joinPaths(paths: readonly Path[]): Path {
  return { steps: paths.map((path) => path.steps).join(''), points: paths.flatMap((path) => path.points) };
}

export function subpathsOf({ steps, points }: Path): Path[] {
  let end = 0;
  return steps.split(/(?=M)/).map((part) => {
    const start = end;
    for (const step of part) end += step === 'C' ? 6 : step === 'Z' ? 0 : 2;
    return { steps: part, points: points.slice(start, end) };
  });
}

export function transformPath(matrix: Matrix, { steps, points }: Path): Path {
  const moved: number[] = [];
  for (let at = 0; at < points.length; at += 2)
    moved.push(...transformPoint(matrix, points[at] ?? 0, points[at + 1] ?? 0));
  return { steps, points: moved };
}

const knownBounds = new WeakMap<Path, Box>();

/** The tight box around a path; undefined for an empty one. */
export function pathBounds(path: Path): Box | undefined {
  if (path.points.length === 0) return undefined;
  let bounds = knownBounds.get(path);
  if (!bounds) {
    const [x, right] = extent(path, 0);
    const [y, bottom] = extent(path, 1);
    bounds = { x, y, width: right - x, height: bottom - y };
    knownBounds.set(path, bounds);
  }
  return bounds;
}

function extent({ steps, points }: Path, axis: 0 | 1): [number, number] {
  let low = Infinity;
  let high = -Infinity;
  const include = (value: number) => {
    low = Math.min(low, value);
    high = Math.max(high, value);
  };
  let at = axis - 2;
  for (const step of steps) {
    if (step === 'Z') continue;
    if (step === 'C') {
      for (const turn of turns(points[at] ?? 0, points[at + 2] ?? 0, points[at + 4] ?? 0, points[at + 6] ?? 0))
        include(turn);
    }
    at += step === 'C' ? 6 : 2;
    include(points[at] ?? 0);
  }
  return [low, high];
}

export const cubic = (t: number, p0: number, p1: number, p2: number, p3: number): number =>
  (1 - t) ** 3 * p0 + 3 * t * (1 - t) * ((1 - t) * p1 + t * p2) + t ** 3 * p3;

/** The values at which a cubic curve turns back. */
function turns(p0: number, p1: number, p2: number, p3: number): number[] {
  if (Math.min(p1, p2) >= Math.min(p0, p3) && Math.max(p1, p2) <= Math.max(p0, p3)) return [];
  const a = p3 - p0 + 3 * (p1 - p2);
  const b = 2 * (p0 - 2 * p1 + p2);
  const c = p1 - p0;
  const root = Math.sqrt(b * b - 4 * a * c);
  const times = Math.abs(a) < 1e-9 ? [-c / b] : [(root - b) / (2 * a), (-root - b) / (2 * a)];
  return times.filter((t) => t > 0 && t < 1).map((t) => cubic(t, p0, p1, p2, p3));
}
