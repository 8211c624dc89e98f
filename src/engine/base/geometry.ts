import svgpath from 'svgpath';

export const MM_PER_INCH = 25.4;
const MM_PER_POINT = MM_PER_INCH / 72;

const MM_PER_UNIT: Record<string, number> = { mm: 1, cm: 10, in: MM_PER_INCH, pt: MM_PER_POINT, pc: 12 * MM_PER_POINT };

export const fromPoints = (points: number): Mm => points * MM_PER_POINT;

export const toPoints = (length: Mm): number => length / MM_PER_POINT;

/** Reads `3`, `3mm` or `0.125in`. A bare number is in millimetres. */
export function parseLength(text: string): Mm | undefined {
  const match = /^\s*([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)\s*(mm|cm|in|pt|pc)?\s*$/i.exec(text);
  if (!match) return undefined;
  const length = Number(match[1]) * (MM_PER_UNIT[match[2]?.toLowerCase() ?? 'mm'] ?? 1);
  return Number.isFinite(length) ? length : undefined;
}

/** Reads `59x86mm`, `2.5 × 3.5 in` or `63mm x 88mm`. */
export function parseSize(text: string): Size | undefined {
  const match = /^\s*([\d.,]+)\s*([a-z]{2})?\s*[x×]\s*([\d.,]+)\s*([a-z]{2})?\s*$/i.exec(text);
  if (!match) return undefined;
  const [, across = '', firstUnit, down = '', unit = firstUnit ?? 'mm'] = match;
  const width = parseLength(across.replace(',', '.') + (firstUnit ?? unit));
  const height = parseLength(down.replace(',', '.') + unit);
  return width && height ? { width, height } : undefined;
}

/** A number for people to read: at most two decimals, and no trailing zeros. */
export const rounded = (value: number, decimals = 2): number => Number(value.toFixed(decimals)) + 0;

export const describeSize = ({ width, height }: Size): string => `${rounded(width)} × ${rounded(height)} mm`;

/** The unit of every scene, with y pointing down. */
export type Mm = number;

export interface Size {
  readonly width: Mm;
  readonly height: Mm;
}

export interface Box extends Size {
  readonly x: Mm;
  readonly y: Mm;
}

/** An affine transform in the order of SVG and PDF: a b c d e f. */
export type Matrix = readonly [number, number, number, number, number, number];

export const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];

export const translation = (x: number, y: number): Matrix => [1, 0, 0, 1, x, y];

export const scaling = (x: number, y = x): Matrix => [x, 0, 0, y, 0, 0];

/** Clockwise, about a point. */
export function rotation(degrees: number, x = 0, y = 0): Matrix {
  const exact = (value: number) => (degrees % 90 === 0 ? Math.round(value) + 0 : value);
  const cos = exact(Math.cos((degrees * Math.PI) / 180));
  const sin = exact(Math.sin((degrees * Math.PI) / 180));
  return [cos, sin, 0 - sin, cos, x - cos * x + sin * y, y - sin * x - cos * y];
}

// These run for every element, and indexing a matrix is faster than destructuring it.

/** The transform that applies `inner` first. */
export function multiply(outer: Matrix, inner: Matrix): Matrix {
  return [
    outer[0] * inner[0] + outer[2] * inner[1],
    outer[1] * inner[0] + outer[3] * inner[1],
    outer[0] * inner[2] + outer[2] * inner[3],
    outer[1] * inner[2] + outer[3] * inner[3],
    outer[0] * inner[4] + outer[2] * inner[5] + outer[4],
    outer[1] * inner[4] + outer[3] * inner[5] + outer[5],
  ];
}

export function transformPoint(matrix: Matrix, x: number, y: number): [number, number] {
  return [matrix[0] * x + matrix[2] * y + matrix[4], matrix[1] * x + matrix[3] * y + matrix[5]];
}

/** The upright box around a transformed one. */
export function transformBox(matrix: Matrix, { x, y, width, height }: Box): Box {
  return {
    x: matrix[0] * x + matrix[2] * y + matrix[4] + Math.min(0, matrix[0] * width) + Math.min(0, matrix[2] * height),
    y: matrix[1] * x + matrix[3] * y + matrix[5] + Math.min(0, matrix[1] * width) + Math.min(0, matrix[3] * height),
    width: Math.abs(matrix[0] * width) + Math.abs(matrix[2] * height),
    height: Math.abs(matrix[1] * width) + Math.abs(matrix[3] * height),
  };
}

/** What a transform makes of an area of 1; negative if it mirrors. */
export const areaOf = (matrix: Matrix): number => matrix[0] * matrix[3] - matrix[1] * matrix[2];

/** How much a transform enlarges lengths, on average. */
export const scaleOf = (matrix: Matrix): number => Math.sqrt(Math.abs(areaOf(matrix)));

export const clamp = (value: number, min: number, max: number): number => Math.min(max, Math.max(min, value));

export const boxOf = ({ width, height }: Size): Box => ({ x: 0, y: 0, width, height });

export function grow(box: Box, by: Mm): Box {
  return { x: box.x - by, y: box.y - by, width: box.width + 2 * by, height: box.height + 2 * by };
}

export function union(one: Box | undefined, other: Box | undefined): Box | undefined {
  if (!one || !other) return one ?? other;
  const x = Math.min(one.x, other.x);
  const y = Math.min(one.y, other.y);
  const right = Math.max(one.x + one.width, other.x + other.width);
  const bottom = Math.max(one.y + one.height, other.y + other.height);
  return { x, y, width: right - x, height: bottom - y };
}

export function intersection(one: Box, other: Box): Box | undefined {
  const x = Math.max(one.x, other.x);
  const y = Math.max(one.y, other.y);
  const width = Math.min(one.x + one.width, other.x + other.width) - x;
  const height = Math.min(one.y + one.height, other.y + other.height) - y;
  return width >= 0 && height >= 0 ? { x, y, width, height } : undefined;
}

/** Boxes that overlap become one, until none do. */
export function joinOverlapping(boxes: readonly Box[]): Box[] {
  let apart: Box[] = [];
  for (let box of boxes) {
    for (let met = [box]; met.length > 0; ) {
      met = apart.filter((other) => intersection(other, box));
      apart = apart.filter((other) => !met.includes(other));
      box = met.reduce(union, box) ?? box;
    }
    apart.push(box);
  }
  return apart;
}

export function invert([a, b, c, d, e, f]: Matrix): Matrix {
  const area = a * d - b * c || Number.MIN_VALUE;
  return [d / area, -b / area, -c / area, a / area, (c * f - d * e) / area, (b * e - a * f) / area];
}

/** Where a picture goes in a box: all of it shown or the box covered, and aligned from 0 (start) to 1 (end). */
export interface Placement {
  readonly fit: 'contain' | 'cover' | 'stretch';
  readonly alignX: number;
  readonly alignY: number;
}

export const CENTRED: Placement = { fit: 'contain', alignX: 0.5, alignY: 0.5 };

export const COVERING: Placement = { ...CENTRED, fit: 'cover' };

export function fitInto(picture: Box, box: Box, { fit, alignX, alignY }: Placement = CENTRED): Matrix {
  const across = box.width / picture.width;
  const down = box.height / picture.height;
  const even = fit === 'cover' ? Math.max(across, down) : Math.min(across, down);
  const x = fit === 'stretch' ? across : even;
  const y = fit === 'stretch' ? down : even;
  const left = box.x + (box.width - picture.width * x) * alignX - picture.x * x;
  return [x, 0, 0, y, left, box.y + (box.height - picture.height * y) * alignY - picture.y * y];
}

export function contains(outer: Box, inner: Box, tolerance = 1e-6): boolean {
  const { x, y, width, height } = grow(outer, tolerance);
  return inner.x >= x && inner.y >= y && inner.x + inner.width <= x + width && inner.y + inner.height <= y + height;
}

export const turned = ({ width, height }: Size): Size => ({ width: height, height: width });

export const portrait = ({ width, height }: Size): Size => ({
  width: Math.min(width, height),
  height: Math.max(width, height),
});

/** Lays a side that is drawn lying down on an upright card. The two turn opposite ways, so their tops share an edge. */
export const quarterTurn = (card: Size, side: 'face' | 'back'): Matrix =>
  side === 'face'
    ? multiply(translation(card.width, 0), rotation(90))
    : multiply(translation(0, card.height), rotation(-90));

/** An outline in absolute coordinates. It never changes, so what is worked out from one can be cached by identity. */
export interface Path {
  /** One letter a step: M and L take a point, C takes three, Z takes none. */
  readonly steps: string;
  /** x, y, x, y, … */
  readonly points: readonly number[];
}

/** How far the control points of a quarter circle stand from its ends, in radii. */
const KAPPA = 0.5522847498;

/** Writes SVG path data. */
export function pathData({ steps, points }: Path, decimals: number): string {
  // Unlike PDF, SVG takes numbers as JavaScript writes them, and one join makes far less garbage than many additions.
  const power = 10 ** decimals;
  const parts: (string | number)[] = [];
  let at = 0;
  for (const step of steps) {
    parts.push(step);
    for (const end = at + (step === 'C' ? 6 : step === 'Z' ? 0 : 2); at < end; at++) {
      parts.push(Math.round((points[at] ?? 0) * power) / power);
    }
  }
  return parts.join(' ');
}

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
