import { renderAsync } from '@resvg/resvg-js';
import sharp from 'sharp';
import type { Colour } from '../base/colour.ts';
import type { Box } from '../base/geometry.ts';
import type { SceneNode } from '../scene/nodes.ts';
import { suitsResvg } from './resvg-limits.ts';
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
