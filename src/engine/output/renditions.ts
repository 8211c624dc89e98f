// Works out how many pixels of each picture an output needs, and cuts them out.
import { type Box, boxOf, clamp, fitInto, type Matrix, type Size, transformBox, union } from '../base/geometry.ts';
import type { Pixels } from '../base/host.ts';
import type { Picture, SceneNode } from '../scene/nodes.ts';
import { dpiOf, picturesIn } from '../scene/pictures/placed.ts';
import type { PictureSource } from '../scene/pictures/source.ts';

/** The resolution and the part of a picture that its uses add up to. */
export interface PictureDemand {
  /** In pixels, of the whole picture. */
  readonly size: Size;
  /** In widths and heights of the whole picture. */
  readonly part: Box;
}

/** A picture as one output stores it: scaled to `size`, then cropped to `region`. */
export interface Rendition {
  readonly size: Size;
  readonly region: Box;
}

export const UNIT_SQUARE: Box = { x: 0, y: 0, width: 1, height: 1 };

const STRETCHED = { fit: 'stretch', alignX: 0, alignY: 0 } as const;

/** The transform that lays one box exactly on another. */
export const stretchOnto = (from: Box, to: Box): Matrix => fitInto(from, to, STRETCHED);

/** Scaling by less than this would blur a picture and save next to nothing. */
const NEGLIGIBLE_SCALE = 0.95;
/** The longest side of a JPEG. */
const MOST_PIXELS_A_SIDE = 65_000;
const ROUNDING = 1e-3;

/** `toPaper` maps to millimetres. A picture is never scaled up. */
function demandOf(picture: Picture, toPaper: Matrix, dpi: number): PictureDemand {
  const { width, height } = picture.source.header;
  const [across, down] = dpiOf(picture, toPaper);
  const scaled = (pixels: number, own: number) =>
    dpi / own > NEGLIGIBLE_SCALE ? pixels : Math.max(1, Math.ceil((pixels * dpi) / own - ROUNDING));
  return {
    size: { width: scaled(width, across), height: scaled(height, down) },
    part: transformBox(stretchOnto(picture.box, UNIT_SQUARE), picture.shown),
  };
}

/** Raises the demand on each picture to cover a scene, whose units are millimetres. */
export function addDemands(demands: Map<PictureSource, PictureDemand>, nodes: readonly SceneNode[], dpi: number) {
  for (const [picture, toPaper] of picturesIn(nodes)) {
    const demand = demandOf(picture, toPaper, dpi);
    demands.set(picture.source, mergeDemands(demand, demands.get(picture.source) ?? demand));
  }
  return demands;
}

function mergeDemands(one: PictureDemand, other: PictureDemand): PictureDemand {
  const larger = (side: keyof Size) => Math.max(one.size[side], other.size[side]);
  return { size: { width: larger('width'), height: larger('height') }, part: union(one.part, other.part) ?? one.part };
}

export function renditionOf({ size, part }: PictureDemand): Rendition {
  const span = (start: number, length: number, pixels: number) => {
    const first = Math.min(pixels - 1, Math.floor(start * pixels + ROUNDING));
    return [first, Math.max(1, Math.ceil((start + length) * pixels - ROUNDING) - first)] as const;
  };
  const [x, width] = span(part.x, part.width, size.width);
  const [y, height] = span(part.y, part.height, size.height);
  return { size, region: { x, y, width, height } };
}

/** Where a rendition lies when the whole picture fills `box`. */
export const boxOfRendition = ({ size, region }: Rendition, box: Box): Box =>
  transformBox(stretchOnto(boxOf(size), box), region);

/** The bytes that `encode` makes of a rendition. `recipe` must change whenever what it does changes. */
export function encodeRendition(
  source: PictureSource,
  { size, region }: Rendition,
  recipe: string,
  encode: (pixels: Pixels) => Promise<Uint8Array>,
): Promise<Uint8Array | undefined> {
  return source.prepare(size, `${recipe} ${JSON.stringify(region)}`, (whole) => encode(crop(whole, region)));
}

/** Past the picture's edge, its outermost pixels are repeated. */
function crop(whole: Pixels, { x, y, width, height }: Box): Pixels {
  if (x === 0 && y === 0 && width === whole.width && height === whole.height) return whole;
  const { channels } = whole;
  const [left, right] = [Math.max(0, x), Math.min(whole.width, x + width)];
  const data = new Uint8Array(channels * width * height);
  for (let row = 0; row < height; row++) {
    const from = clamp(y + row, 0, whole.height - 1) * whole.width;
    const inside = whole.data.subarray(channels * (from + left), channels * (from + right));
    const line = data.subarray(channels * width * row, channels * width * (row + 1));
    const start = channels * (left - x);
    line.set(inside, start);
    for (let at = start - 1; at >= 0; at--) line[at] = line[at + channels] ?? 0;
    for (let at = start + inside.length; at < line.length; at++) line[at] = line[at - channels] ?? 0;
  }
  return { width, height, channels, data };
}

/** A picture this small costs almost nothing to store without loss. */
const FEW_PIXELS = 128 * 128;

/** Whether JPEG suits a picture. In flat art, most pixels are the same as their neighbour. */
export function isPhotograph({ header }: PictureSource, { data, width, height, channels }: Pixels): boolean {
  if (width * height <= FEW_PIXELS || Math.max(width, height) > MOST_PIXELS_A_SIDE) return false;
  if (header.format === 'jpeg') return true;
  let [seen, same] = [0, 0];
  for (let at = channels; at < data.length; at += channels) {
    if (channels === 4 && data[at + 3] === 0) continue;
    const before = at - channels;
    seen++;
    if (data[at] === data[before] && data[at + 1] === data[before + 1] && data[at + 2] === data[before + 2]) same++;
  }
  return same < seen / 2;
}
