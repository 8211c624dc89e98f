import { renderAsync } from '@resvg/resvg-js';
import type { Colour } from '../core/colour.ts';
import type { Box } from '../core/geometry.ts';
import type { SceneNode } from '../scene/nodes.ts';
import { toSvg } from './svg.ts';

export interface PixelSize {
  readonly width: number;
  readonly height: number;
}

export interface Raster extends PixelSize {
  /** RGBA, with the colours already multiplied by their alpha. */
  readonly pixels: Uint8Array;
}

/** Paints on another thread, so several calls at once use several cores. */
export async function rasterise(
  nodes: readonly SceneNode[],
  view: Box,
  size: PixelSize,
  background?: Colour,
): Promise<Raster> {
  const svg = toSvg(nodes, view, { pixels: size, background });
  const { width, height, pixels } = await renderAsync(svg, { font: { loadSystemFonts: false }, logLevel: 'off' });
  return { width, height, pixels };
}
