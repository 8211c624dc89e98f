// A grey shadow on a pale ground prints in black ink alone. From four inks it would take on a cast, and coloured fringes.
import { remember } from '../../base/collections.ts';
import type { Pixels } from '../../base/host.ts';
import { FilteredPicture, type PictureSource } from '../../scene/pictures/source.ts';
import type { PressProfile } from './profile.ts';

/** How light solid black ink looks, of 255. */
const BLACK_INK_LEVEL = 49;

/** The share of black ink that looks like a grey. */
export const blackInkFor = (level: number): number => Math.min(1, (255 - level) / (255 - BLACK_INK_LEVEL));

class InBlackInk extends FilteredPicture {}

const known = new WeakMap<PictureSource, PictureSource>();

export const inBlackInkIfGrey = (source: PictureSource): PictureSource =>
  remember(known, source, () => new InBlackInk(source, 'black ink', async (pixels) => pixels));

/** Four bytes of ink a pixel. */
export async function inksOfPicture(source: PictureSource, pixels: Pixels, profile: PressProfile): Promise<Uint8Array> {
  if (!(source instanceof InBlackInk)) return profile.separate(pixels);
  const { data, channels, width, height } = pixels;
  const inks = new Uint8Array(4 * width * height);
  for (let at = 0, black = 3; at < data.length; at += channels, black += 4) {
    const level = data[at] ?? 0;
    if (data[at + 1] !== level || data[at + 2] !== level) return profile.separate(pixels);
    inks[black] = Math.round(255 * blackInkFor(level));
  }
  return inks;
}
