import sharp from 'sharp';
import type { Colour } from '../base/colour.ts';
import type { Box, Mm } from '../base/geometry.ts';
import { MM_PER_INCH } from '../base/length.ts';
import type { SceneNode } from '../scene/nodes.ts';
import { rasterise } from './rasterise.ts';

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
