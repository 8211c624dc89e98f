import { renderAsync } from '@resvg/resvg-js';
import sharp from 'sharp';
import { remember } from '../base/cache.ts';
import type { Colour } from '../base/colour.ts';
import { type Box, IDENTITY, type Matrix, type Mm, multiply, transformBox, union } from '../base/geometry.ts';
import { MM_PER_INCH } from '../base/length.ts';
import type { Group, Picture, SceneNode } from '../scene/nodes.ts';
import { boundsOf } from '../scene/walk.ts';
import { toSvg } from './svg.ts';

export interface PixelSize {
  readonly width: number;
  readonly height: number;
}

export interface Raster extends PixelSize {
  /** RGBA. */
  readonly pixels: Uint8Array;
  /** Whether the colours are already multiplied by their alpha. */
  readonly premultiplied?: boolean;
}

/** So many sides in hand keep the other cores busy, and memory flat. */
export const PAINTED_AT_ONCE = 6;

/** Paints on another thread, so several calls at once use several cores. */
export async function rasterise(
  nodes: readonly SceneNode[],
  view: Box,
  size: PixelSize,
  background?: Colour,
): Promise<Raster> {
  const svg = await toSvg(nodes, view, { pixels: size, background });
  // resvg is up to twice as fast as sharp's librsvg, which takes the scenes that resvg cannot.
  if (suitsResvg(nodes, view)) {
    const { pixels } = await renderAsync(svg, { font: { loadSystemFonts: false }, logLevel: 'off' });
    return { ...size, pixels, premultiplied: background?.alpha !== 1 };
  }
  const image = sharp(Buffer.from(svg), { unlimited: true, limitInputPixels: false });
  return { ...size, pixels: await image.ensureAlpha().raw().toBuffer() };
}

interface PngOptions {
  readonly dpi: number;
  /** An opaque one gives a file with no alpha channel, which is what printers ask for. */
  readonly background?: Colour;
}

export async function toPng(nodes: readonly SceneNode[], view: Box, options: PngOptions): Promise<Uint8Array> {
  const { dpi, background } = options;
  const toPixels = (length: Mm) => Math.max(1, Math.round((length / MM_PER_INCH) * dpi));
  const size = { width: toPixels(view.width), height: toPixels(view.height) };
  const { pixels, premultiplied } = await rasterise(nodes, view, size, background);
  const opaque = background?.alpha === 1;
  const image = sharp(pixels, { raw: { ...size, channels: 4, premultiplied }, limitInputPixels: false });
  return (opaque ? image.removeAlpha() : image).withDensity(dpi).png().toBuffer();
}

/** In widths and heights of the picture. resvg's limit is 2, but its boxes may be a little larger than ours. */
const FURTHEST = 1.8;

/**
 * resvg 2.6 paints a clipped or translucent group on a layer, and cuts that off at a distance from the corner of the
 * layer below. If nothing is left it aborts the whole process, so it must not be given such a scene.
 */
function suitsResvg(nodes: readonly SceneNode[], view: Box): boolean {
  const isNear = (box: Box, below: Box) =>
    Math.max(below.x - box.x, box.x + box.width - below.x) < FURTHEST * view.width &&
    Math.max(below.y - box.y, box.y + box.height - below.y) < FURTHEST * view.height;
  const suits = (node: SceneNode, toView: Matrix, below: Box): boolean => {
    if (node.kind === 'picture') return isNear(transformBox(toView, reachOf(node)), below);
    if (node.kind !== 'group') return true;
    const inner = node.transform ? multiply(toView, node.transform) : toView;
    const content = node.clip || (node.opacity ?? 1) < 1 ? contentOf(node) : undefined;
    const layer = content && transformBox(inner, content);
    return (!layer || isNear(layer, below)) && node.children.every((child) => suits(child, inner, layer ?? below));
  };
  return nodes.every((node) => suits(node, IDENTITY, view));
}

/** A picture is clipped, and up to all of it lies under the clip. */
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
