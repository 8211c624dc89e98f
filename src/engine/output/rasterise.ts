import { eachAtOnce, remember } from '../base/collections.ts';
import { type Colour, rgb, WHITE } from '../base/colour.ts';
import {
  type Box,
  IDENTITY,
  type Matrix,
  MM_PER_INCH,
  type Mm,
  multiply,
  type Size,
  transformBox,
  union,
} from '../base/geometry.ts';
import type { Host, Pixels } from '../base/host.ts';
import { isLayer, patternsOn } from '../scene/effects.ts';
import type { Group, Picture, SceneNode } from '../scene/nodes.ts';
import { boundsOf } from '../scene/walk.ts';
import { FlatFills } from './flat-fills.ts';
import { SharedStarts } from './shared-starts.ts';
import { toSvg } from './svg.ts';

// Turns scenes into pixels, by way of SVG and the host's renderer.
/** Painting this many scenes at once keeps the other cores busy without using much memory. */
export const PAINTED_AT_ONCE = 4;

/** Gives four channels. The host may paint on another thread, so several calls at once can use several cores. */
export async function rasterise(
  host: Host,
  nodes: readonly SceneNode[],
  view: Box,
  size: Size,
  background?: Colour,
): Promise<Pixels> {
  const svg = await toSvg(host, nodes, view, { pixels: size, background });
  const pixels = await host.pictures.rasterise(svg, size, canvasForResvg(nodes, view, size));
  // Opaque colours are the same either way, and this spares the encoder a division.
  return background?.alpha === 1 ? { ...pixels, isPremultiplied: false } : pixels;
}

/** What the shared starts of one series of scenes may take up. */
const PIXELS_KEPT = 8_000_000;
const MOST_STARTS = 16;
/** With no background at all, the SVG has a style sheet, which resvg would try on each element. */
const CLEAR = rgb(0, 0, 0, 0);

/** The pixels are lent to `use`, until it has finished. */
type PaintScene = <Result>(
  nodes: readonly SceneNode[],
  use: (pixels: Pixels) => Result | Promise<Result>,
) => Promise<Result>;

/**
 * Paints scenes on white, in three channels. What several of them start with is painted once, and the rest of each is
 * laid over that.
 */
export function seriesPainter(host: Host, view: Box, size: Size): PaintScene {
  // New memory for each card would cost it 5 ms, in collecting garbage and paging in.
  const spare: Pixels[] = [];
  const sheet = (): Pixels =>
    spare.pop() ?? { ...size, channels: 3, data: new Uint8Array(3 * size.width * size.height) };
  const paintWhole = async (nodes: readonly SceneNode[]) =>
    layOver(await rasterise(host, nodes, view, size, WHITE), sheet());
  const fills = new FlatFills(view, size);
  const kept = Math.min(MOST_STARTS, PIXELS_KEPT / (size.width * size.height));
  const starts = new SharedStarts(paintWhole, kept, (rest) => fills.canPaint(rest));
  const paint = async (nodes: readonly SceneNode[]) => {
    // A scene that reaches further may go to another renderer, which smooths edges in its own way.
    const { width, height } = canvasForResvg(nodes, view, size);
    const parts = width <= size.width && height <= size.height ? starts.divide(nodes) : undefined;
    if (!parts) return paintWhole(nodes);
    const rest = fills.canPaint(parts.rest) ? undefined : rasterise(host, parts.rest, view, size, CLEAR);
    const [start, above] = await Promise.all([parts.start, rest]);
    if (!above) await host.pause();
    const pixels = sheet();
    pixels.data.set(start.data);
    if (above) layOver(above, pixels);
    else fills.paintOn(pixels, parts.rest);
    return pixels;
  };
  return async (nodes, use) => {
    const pixels = await paint(nodes);
    const result = await use(pixels);
    spare.push(pixels);
    return result;
  };
}

/** Lays four premultiplied channels over three, in place. */
function layOver({ data, width }: Pixels, below: Pixels): Pixels {
  const above = new Int32Array(data.buffer, data.byteOffset, data.length / 4);
  for (let from = 0; from < above.length; from += width) layRowOver(above, below.data, from, from + width);
  return below;
}

/** Alpha is the highest byte. */
function layRowOver(above: Int32Array, below: Uint8Array, from: number, to: number): void {
  for (let pixel = from; pixel < to; pixel++) {
    const top = above[pixel] ?? 0;
    if (top === 0) continue;
    const at = 3 * pixel;
    const through = 255 - (top >>> 24);
    if (through === 0) {
      below[at] = top;
      below[at + 1] = top >> 8;
      below[at + 2] = top >> 16;
    } else {
      for (let channel = 0; channel < 3; channel++) {
        const shown = (below[at + channel] ?? 0) * through + 128;
        below[at + channel] = (top >> (8 * channel)) + ((shown + (shown >> 8)) >> 8);
      }
    }
  }
}

export function pixelsAt(view: Size, dpi: number): Size {
  const toPixels = (length: Mm) => Math.max(1, Math.round((length / MM_PER_INCH) * dpi));
  return { width: toPixels(view.width), height: toPixels(view.height) };
}

interface PngOptions {
  readonly dpi: number;
  /** An opaque one gives a file with no alpha channel, which is what printers ask for. */
  readonly background?: Colour;
}

export async function toPng(host: Host, nodes: readonly SceneNode[], view: Box, { dpi, background }: PngOptions) {
  const pixels = await rasterise(host, nodes, view, pixelsAt(view, dpi), background);
  return host.pictures.toPng(pixels, { dpi, dropsAlpha: background?.alpha === 1 });
}

/** Tiles in rows, measured in pixels. */
export interface TileGrid {
  readonly columns: number;
  readonly rows: number;
  readonly cell: Size;
  /** Between the tiles. The margin around them is twice as wide. */
  readonly gap?: number;
  /** What shows where there is no tile. The default is white. */
  readonly ground?: Colour;
}

/** Paints scenes side by side on one opaque picture. Each scene is made when its turn comes, and is not kept. */
export async function rasteriseGrid(
  host: Host,
  tiles: readonly (() => readonly SceneNode[])[],
  view: Box,
  { columns, rows, cell, gap = 0, ground = WHITE }: TileGrid,
  atOnce = PAINTED_AT_ONCE,
): Promise<Pixels> {
  const [across, down] = [cell.width + gap, cell.height + gap];
  const [width, height] = [columns * across + 3 * gap, rows * down + 3 * gap];
  const sheet: Pixels = { width, height, channels: 3, data: new Uint8Array(3 * width * height) };
  sheet.data.set(ground.rgb);
  for (let filled = 3; filled < sheet.data.length; filled *= 2) sheet.data.copyWithin(filled, 0, filled);
  const paint = seriesPainter(host, view, cell);
  await eachAtOnce(tiles.entries(), atOnce, async ([index, draw]) => {
    const [left, top] = [2 * gap + (index % columns) * across, 2 * gap + Math.floor(index / columns) * down];
    await paint(draw(), (tile) => paste(tile, sheet, left, top));
  });
  return sheet;
}

function paste({ width, height, data }: Pixels, sheet: Pixels, left: number, top: number): void {
  for (let y = 0, row = 3 * width; y < height; y++)
    sheet.data.set(data.subarray(y * row, (y + 1) * row), 3 * ((top + y) * sheet.width + left));
}

/** In widths and heights of the picture. resvg's limit is 2, but its boxes may be a little larger than ours. */
const FURTHEST = 1.8;

/**
 * resvg 2.6 paints a clipped or translucent group on a layer, and cuts that off at a distance from the corner of the
 * layer below. If nothing is left it aborts the whole process, so it must not be given such a scene. That distance
 * grows with the canvas, and this gives the smallest canvas, in pixels, on which it is far enough.
 */
function canvasForResvg(nodes: readonly SceneNode[], view: Box, size: Size): Size {
  let [across, down] = [0, 0];
  const reach = (box: Box, below: Box) => {
    across = Math.max(across, below.x - box.x, box.x + box.width - below.x);
    down = Math.max(down, below.y - box.y, box.y + box.height - below.y);
  };
  const visit = (node: SceneNode, toView: Matrix, below: Box): void => {
    if (node.kind === 'picture') reach(transformBox(toView, reachOf(node)), below);
    for (const { tile, transform } of patternsOn(node)) {
      const toTile = multiply(toView, transform);
      for (const part of tile.nodes) visit(part, toTile, transformBox(toTile, { ...tile, x: 0, y: 0 }));
    }
    if (node.kind !== 'group') return;
    const inner = node.transform ? multiply(toView, node.transform) : toView;
    const content = isLayer(node) ? contentOf(node) : undefined;
    const layer = content && transformBox(inner, content);
    if (layer) reach(layer, below);
    for (const child of node.children) visit(child, inner, layer ?? below);
    for (const part of node.mask ?? []) visit(part, inner, layer ?? below);
  };
  for (const node of nodes) visit(node, IDENTITY, view);
  const pixels = (side: keyof Size, far: number) => Math.ceil(size[side] * Math.max(1, far / (FURTHEST * view[side])));
  return { width: pixels('width', across), height: pixels('height', down) };
}

/** A picture is drawn through a clip, and all of it may lie under that. */
const reachOf = ({ box, shown }: Picture): Box => union(box, shown) ?? box;

const contents = new WeakMap<Group, Box | undefined>();

/** The box around a group's children, with no regard for clips. */
function contentOf(group: Group): Box | undefined {
  const boxOf = (node: SceneNode) => {
    if (node.kind === 'picture') return reachOf(node);
    if (node.kind !== 'group') return boundsOf(node);
    const content = contentOf(node);
    return content && transformBox(node.transform ?? IDENTITY, content);
  };
  return remember(contents, group, () => group.children.map(boxOf).reduce(union, undefined));
}
