import { createHash } from 'node:crypto';
import type { Size } from '../../core/geometry.ts';
import { loadSharp } from '../pictures/header.ts';
import { PictureSource, type Pixels } from '../pictures/source.ts';

/** Must change whenever `lightened` does, since prepared pictures are kept between runs. */
const RECIPE = 'low-ink 1';
/** The share of a picture's ink that it aims at. */
const BUDGET = 0.25;
/** The share of its colours that it keeps as a wash, at least and at most. */
const WASH = [0.08, 0.2] as const;
/** How strongly its detail is drawn. Below the least, lettering in a picture could not be read. */
const DETAIL = [0.7, 1.6] as const;
/** Differences in grey up to this are grain. */
const GRAIN = 5;

const within = ([least, most]: readonly [number, number], value: number) => Math.min(most, Math.max(least, value));

/** A pale wash of a picture's colours, with a pencil line wherever it is darker than its surroundings. */
export async function lightened(pixels: Pixels): Promise<Pixels> {
  const { width, height, channels, data } = pixels;
  const open = () =>
    loadSharp()(data, { raw: { width, height, channels }, limitInputPixels: false })
      .flatten({ background: 'white' })
      .greyscale();
  const reach = Math.min(12, Math.max(1.5, Math.max(width, height) / 250));
  const [grey, around] = await Promise.all([open().raw().toBuffer(), open().blur(reach).raw().toBuffer()]);
  const detailAt = (pixel: number) => Math.max(0, (around[pixel] ?? 0) - (grey[pixel] ?? 0) - GRAIN);
  let [ink, detail] = [1, 1];
  for (let pixel = 0; pixel < grey.length; pixel++) {
    ink += 255 - (grey[pixel] ?? 0);
    detail += detailAt(pixel);
  }
  const strength = within(DETAIL, ((BUDGET / 2) * ink) / detail);
  const wash = within(WASH, BUDGET - (strength * detail) / ink);
  const light = Uint8ClampedArray.from(data);
  for (let pixel = 0; pixel < grey.length; pixel++) {
    const line = strength * detailAt(pixel);
    for (let at = pixel * channels; at < pixel * channels + 3; at++) {
      const own = 255 - (data[at] ?? 0);
      light[at] = 255 - Math.min(own, wash * own + line);
    }
  }
  return { ...pixels, data: new Uint8Array(light.buffer) };
}

/** Another picture, on less ink. */
export class LightPicture extends PictureSource {
  constructor(private readonly original: PictureSource) {
    // Through this class, the place and context that `original` keeps for its own messages and cache can be read.
    const { place, context } = original as LightPicture;
    super(original.name, '', place, context, original.header);
  }

  override async decode(size: Size): Promise<Pixels | undefined> {
    const pixels = await this.original.decode(size);
    return pixels && lightened(pixels);
  }

  override async digest(): Promise<string> {
    const digest = await this.original.digest();
    return digest && createHash('sha256').update(`${RECIPE} ${digest}`).digest('hex');
  }
}
