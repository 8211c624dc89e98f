import sharp from 'sharp';
import { readBytes } from '../support/host.ts';

/** A picture's size, and the colour at a pixel in hexadecimal. */
export async function picture(path) {
  const { data, info } = await sharp(readBytes(path)).raw().toBuffer({ resolveWithObject: true });
  const at = (x, y) => {
    const start = info.channels * (Math.floor(y) * info.width + Math.floor(x));
    return data.toString('hex', start, start + info.channels);
  };
  return { ...info, data, at, density: (await sharp(readBytes(path)).metadata()).density };
}

/** One colour with 3.2 mm of bleed, and a black band along the top. */
export const banded = (colour) => `<svg xmlns="http://www.w3.org/2000/svg">
  <rect width="{{@width}}" height="{{@height}}" fill="${colour}" stroke="${colour}" stroke-width="6.4"/>
  <rect x="-3.2" y="-3.2" width="999" height="8"/></svg>`;
