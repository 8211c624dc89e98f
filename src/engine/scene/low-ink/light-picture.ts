import { remember } from '../../base/collections.ts';
import { clamp } from '../../base/geometry.ts';
import type { PictureTools, Pixels } from '../../base/host.ts';
import { FilteredPicture, type PictureSource } from '../pictures/source.ts';

/** Must change whenever `lightened` does, since prepared pictures are kept between runs. */
const RECIPE = 'low-ink 3';
/** The share of a picture's ink that it aims at. */
const BUDGET = 0.27;
/** The share of its colours that it keeps as a wash, at least and at most. */
const WASH = [0.12, 0.26] as const;
/** The share of its grey that the wash leaves out, which keeps it from looking muddy. */
const GREY_DROPPED = 0.55;
/** How strongly its detail is drawn. Below the least, lettering in a picture could not be read. */
const DETAIL = [1.3, 2.6] as const;
/** Differences in grey up to this are grain. */
const GRAIN = 5;
/** How strongly the edge of what is not transparent is drawn. */
const EDGE = 2;

/** A pale wash of a picture's colours, with a pencil line wherever it is darker than its surroundings. */
async function lightened(tools: PictureTools, pixels: Pixels): Promise<Pixels> {
  const { width, height, channels, data } = pixels;
  const reach = clamp(Math.max(width, height) / 250, 1.5, 12);
  const grey = await tools.toGrey(pixels);
  const around = await tools.blur(grey, pixels, reach);
  const detailAt = (pixel: number) => Math.max(0, (around[pixel] ?? 0) - (grey[pixel] ?? 0) - GRAIN);
  let [ink, detail] = [1, 1];
  for (let pixel = 0; pixel < grey.length; pixel++) {
    ink += 255 - (grey[pixel] ?? 0);
    detail += detailAt(pixel);
  }
  const strength = clamp((0.6 * BUDGET * ink) / detail, ...DETAIL);
  const wash = clamp(BUDGET - (strength * detail) / ink, ...WASH);
  const alpha = channels === 4 ? grey.map((_, pixel) => data[4 * pixel + 3] ?? 0) : undefined;
  const alphaAround = alpha && (await tools.blur(alpha, pixels, reach));
  const light = Uint8ClampedArray.from(data);
  for (let pixel = 0; pixel < grey.length; pixel++) {
    const line = strength * detailAt(pixel);
    const first = pixel * channels;
    const shade = GREY_DROPPED * (255 - Math.max(data[first] ?? 0, data[first + 1] ?? 0, data[first + 2] ?? 0));
    // A white symbol on nothing was made for a dark ground, which has gone, so it gets an edge.
    const edge = alphaAround ? EDGE * Math.max(0, (data[first + 3] ?? 0) - (alphaAround[pixel] ?? 0) - GRAIN) : 0;
    for (let at = first; at < first + 3; at++) {
      const own = 255 - (data[at] ?? 0);
      light[at] = 255 - Math.max(edge, Math.min(own, wash * (own - shade) + line));
    }
  }
  return { ...pixels, data: new Uint8Array(light.buffer) };
}

const pictures = new WeakMap<PictureSource, PictureSource>();

export const lightPicture = (original: PictureSource): PictureSource =>
  remember(
    pictures,
    original,
    () => new FilteredPicture(original, RECIPE, (pixels) => lightened(original.context.host.pictures, pixels)),
  );
