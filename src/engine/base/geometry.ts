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
