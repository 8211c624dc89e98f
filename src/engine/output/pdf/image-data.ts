import { promisify } from 'node:util';
import { deflate } from 'node:zlib';
import type { Pixels } from '../../scene/pictures/sharp.ts';
import type { PictureSource } from '../../scene/pictures/source.ts';
import { Patch } from '../press/patch.ts';
import { encodeRendition, isPhotograph, type Rendition, toJpeg } from '../renditions.ts';
import type { ColourSpace } from './colour.ts';

// The one place where a picture becomes the samples of a PDF image.

export interface Samples {
  readonly colourSpace: string;
  readonly filter: 'DCTDecode' | 'FlateDecode';
  readonly bytes: Uint8Array;
}

export interface ImageData {
  readonly colour: Samples;
  readonly alpha?: Samples;
}

/** Before the samples: whether the colours are a JPEG, and their length. */
const HEAD_BYTES = 5;
const FRINGE_PIXELS = 2;

const compress = promisify(deflate);

/** Undefined for a picture that is damaged. */
export async function imageData(
  source: PictureSource,
  rendition: Rendition,
  space: ColourSpace,
): Promise<ImageData | undefined> {
  if (source instanceof Patch)
    return { colour: { colourSpace: space.name, filter: 'FlateDecode', bytes: source.deflated } };
  const recipe = `pdf 1 ${space.profile?.digest ?? space.name}`;
  const packed = await encodeRendition(source, rendition, recipe, (pixels) => pack(source, pixels, space));
  if (!packed) return undefined;
  const end = HEAD_BYTES + new DataView(packed.buffer, packed.byteOffset).getUint32(1);
  const filter = packed[0] ? 'DCTDecode' : 'FlateDecode';
  const alpha = packed.subarray(end);
  return {
    colour: { colourSpace: space.name, filter, bytes: packed.subarray(HEAD_BYTES, end) },
    alpha: alpha.length > 0 ? { colourSpace: 'DeviceGray', filter: 'FlateDecode', bytes: alpha } : undefined,
  };
}

async function pack(source: PictureSource, pixels: Pixels, { profile }: ColourSpace): Promise<Uint8Array> {
  // The ringing of a JPEG could go over an ink limit.
  const isLossy = !profile && isPhotograph(source, pixels);
  const { colours, alpha } = pixels.channels === 4 ? splitAlpha(pixels) : { colours: pixels, alpha: undefined };
  const colour = await (isLossy ? toJpeg(colours) : compress((await profile?.separate(colours)) ?? colours.data));
  const head = Buffer.alloc(HEAD_BYTES, Number(isLossy));
  head.writeUInt32BE(colour.length, 1);
  return Buffer.concat([head, colour, ...(alpha ? [await compress(alpha)] : [])]);
}

/** There is no alpha if all is opaque. */
function splitAlpha({ data, width, height }: Pixels): { colours: Pixels; alpha?: Uint8Array } {
  const alpha = new Uint8Array(width * height);
  const colours = new Uint8Array(3 * alpha.length);
  for (let pixel = 0; pixel < alpha.length; pixel++) {
    const opacity = data[4 * pixel + 3] ?? 0;
    alpha[pixel] = opacity;
    for (let channel = 0; channel < 3; channel++)
      colours[3 * pixel + channel] = opacity === 0 ? 255 : (data[4 * pixel + channel] ?? 0);
  }
  if (alpha.includes(0)) spreadColours(colours, alpha, width);
  return {
    colours: { width, height, channels: 3, data: colours },
    alpha: alpha.some((opacity) => opacity < 255) ? alpha : undefined,
  };
}

/** A viewer scales colour and alpha apart, so the colour of a clear pixel beside the art would show as a fringe. */
function spreadColours(colours: Uint8Array, alpha: Uint8Array, width: number): void {
  let coloured = alpha;
  for (let round = 0; round < FRINGE_PIXELS; round++) {
    const next = coloured.slice();
    for (let pixel = 0; pixel < alpha.length; pixel++) {
      if (coloured[pixel]) continue;
      const column = pixel % width;
      let step = 0;
      if (column > 0 && coloured[pixel - 1]) step = -1;
      else if (column < width - 1 && coloured[pixel + 1]) step = 1;
      else if (coloured[pixel - width]) step = -width;
      else if (coloured[pixel + width]) step = width;
      else continue;
      colours.copyWithin(3 * pixel, 3 * (pixel + step), 3 * (pixel + step + 1));
      next[pixel] = 1;
    }
    coloured = next;
  }
}
