// The band between a piece's trim and the end of its bleed, and what is painted on the lines that cross it.

import {
  type Box,
  boxOf,
  contains,
  grow,
  intersection,
  invert,
  type Mm,
  type Path,
  pathBounds,
  transformBox,
} from '../../base/geometry.ts';
import type { Pixels } from '../../base/host.ts';
import { group, type SceneNode } from '../../scene/nodes.ts';
import { encloses, flattened, type Point } from '../../scene/polygon.ts';
import { edgesOf, type PreflightSide, showsOnPaper, type TrimEdge } from './check.ts';
import type { ShapedEdge, Spoke } from './edge.ts';

/** Art that comes this near the trim was meant to run off it. */
const NEAR_MM = 0.5;
export const RAY_WIDTH_MM = 0.25;
const ROW_MM = 0.05;

/** What lies on one line that runs out through the strip. */
export interface Ray {
  /** Whether there is ink at the trim, or just inside it. */
  readonly touches: boolean;
  /** Whether there is ink at the far end. */
  readonly endsInInk: boolean;
  /** How far past the trim anything is painted, even in white. */
  readonly reach: Mm;
  readonly isPaintedToEnd: boolean;
}

export interface Strip {
  /** The side of a rectangle that it runs along. Empty if it goes all round. */
  readonly name: string;
  /** How exactly a ray's reach is known. */
  readonly precision: Mm;
  mayMeet(box: Box): boolean;
  isSurelyIn(path: Path): boolean;
  /** Paints some nodes, so that pictures, gradients, strokes and clips count just as they print. */
  rays(nodes: readonly SceneNode[]): Promise<Ray[]>;
}

/** From just inside the trim to `bleed` outside it. */
export const stripsOf = (side: PreflightSide, bleed: Mm): Strip[] =>
  side.edge ? [roundStrip(side, side.edge, bleed)] : edgesOf(side.size).map((edge) => straightStrip(side, edge, bleed));

/** `pixelAt` gives the index of a pixel, from the ray's far end in row 0 to the trim in `trimRow`, and on inside. */
function rayOf({ data, isPremultiplied }: Pixels, pixelAt: (row: number) => number, trimRow: number): Ray {
  const height = trimRow + Math.round(NEAR_MM / ROW_MM);
  const channel = (row: number, index: number) => data[pixelAt(row) * 4 + index] ?? 0;
  const hasInk = (row: number) => {
    const alpha = channel(row, 3) / 255;
    const straight = (index: number) => channel(row, index) / (isPremultiplied ? alpha : 1);
    return alpha > 0 && showsOnPaper(straight(0), straight(1), straight(2), alpha);
  };
  let first = 0;
  while (first < height && channel(first, 3) === 0) first++;
  let touches = false;
  for (let row = trimRow; row < height && !touches; row++) touches = hasInk(row);
  return { touches, endsInInk: hasInk(0), reach: (trimRow - first) * ROW_MM, isPaintedToEnd: first === 0 };
}

/** It is painted with its edge turned to the top, so that each column of pixels is a ray. */
function straightStrip({ rasterise }: PreflightSide, { name, length, toTop }: TrimEdge, bleed: Mm): Strip {
  const trimRow = Math.max(1, Math.round(bleed / ROW_MM));
  const view = { x: 0, y: -trimRow * ROW_MM, width: length, height: trimRow * ROW_MM + NEAR_MM };
  const area = transformBox(invert(toTop), view);
  const [width, height] = [Math.ceil(length / RAY_WIDTH_MM), Math.round(view.height / ROW_MM)];
  return {
    name,
    precision: 0,
    mayMeet: (box) => intersection(box, area) !== undefined,
    isSurelyIn: (path) => isRectangleAround(path, area),
    async rays(nodes) {
      const pixels = await rasterise([group(nodes, { transform: toTop })], view, { width, height });
      return Array.from({ length: width }, (_, column) => rayOf(pixels, (row) => row * width + column, trimRow));
    },
  };
}

function isRectangleAround(path: Path, area: Box): boolean {
  const box = path.steps === 'MLLLZ' ? pathBounds(path) : undefined;
  const [x1, y1, x2, y2, x3, y3, x4, y4] = path.points;
  const isUpright =
    (y1 === y2 && x2 === x3 && y3 === y4 && x4 === x1) || (x1 === x2 && y2 === y3 && x3 === x4 && y4 === y1);
  return box !== undefined && isUpright && contains(box, area);
}

const FINEST_PIXEL_MM = 0.1;
/** A board is painted more coarsely. */
const MOST_PIXELS_ACROSS = 2000;

const along = ({ from, step }: Spoke, distance: Mm): Point => [
  from[0] + distance * step[0],
  from[1] + distance * step[1],
];

/** The whole side is painted, and each ray is read along a spoke. */
function roundStrip({ size, rasterise }: PreflightSide, edge: ShapedEdge, bleed: Mm): Strip {
  const view = grow(boxOf(size), bleed);
  const pixel = Math.max(FINEST_PIXEL_MM, Math.max(view.width, view.height) / MOST_PIXELS_ACROSS);
  const [width, height] = [Math.ceil(view.width / pixel), Math.ceil(view.height / pixel)];
  // Art that ends just where it should may leave most of its last pixel bare.
  const depth = Math.max(ROW_MM, bleed - pixel);
  const trimRow = Math.round(depth / ROW_MM);
  return {
    name: '',
    precision: 2 * pixel,
    mayMeet: (box) => !edge.clears(box, NEAR_MM),
    isSurelyIn(path) {
      if (isRectangleAround(path, view)) return true;
      const outline = flattened(path, (isCurve) => (isCurve ? 16 : 1));
      const isIn = (spoke: Spoke) => [-NEAR_MM, 0, depth].every((at) => encloses(outline, along(spoke, at), true));
      return edge.spokes(depth, 4 * RAY_WIDTH_MM).every(isIn);
    },
    async rays(nodes) {
      const pixels = await rasterise(nodes, view, { width, height });
      const indexOf = ([x, y]: Point) =>
        Math.floor(((y - view.y) / view.height) * height) * width + Math.floor(((x - view.x) / view.width) * width);
      return edge
        .spokes(depth, RAY_WIDTH_MM)
        .map((spoke) => rayOf(pixels, (row) => indexOf(along(spoke, (trimRow - row) * ROW_MM)), trimRow));
    },
  };
}
