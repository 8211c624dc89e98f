import { remember } from '../../base/cache.ts';
import { type Colour, rgb, WHITE } from '../../base/colour.ts';
import type { Box, Size } from '../../base/geometry.ts';
import type { SceneNode } from '../../scene/nodes.ts';
import { mapColours } from '../../scene/paints.ts';
import { FilteredPicture } from '../../scene/pictures/filtered-picture.ts';
import type { Pixels } from '../../scene/pictures/sharp.ts';
import type { PictureSource } from '../../scene/pictures/source.ts';
import { rasterise } from '../rasterise.ts';
import { limitInk, type Profile } from './profile.ts';
import { recolourer } from './recolour.ts';

// A rasteriser knows three channels, so four inks are painted in two passes. Blending inks, and not light, keeps a
// given CMYK value exact, and the blend of two colours within an ink limit is within it too.

/** The inks that a pass carries in its red, green and blue. */
type Pass = readonly [number, number, number];

const PASSES: readonly Pass[] = [
  [0, 1, 2],
  [3, 3, 3],
];

async function inksOfPass(pixels: Pixels, pass: Pass, profile: Profile): Promise<Pixels> {
  const { data, channels } = pixels;
  const inks = await profile.separate(pixels);
  for (let pixel = 0; 4 * pixel < inks.length; pixel++)
    for (let channel = 0; channel < 3; channel++)
      data[channels * pixel + channel] = 255 - (inks[4 * pixel + (pass[channel] ?? 0)] ?? 0);
  return pixels;
}

function passOf(pass: Pass, profile: Profile) {
  const level = ({ cmyk }: Colour, channel: 0 | 1 | 2) => 255 * (1 - (cmyk?.[pass[channel]] ?? 0));
  const shown = (colour: Colour) => rgb(level(colour, 0), level(colour, 1), level(colour, 2), colour.alpha);
  const sources = new WeakMap<PictureSource, PictureSource>();
  const filtered = (source: PictureSource) =>
    new FilteredPicture(source, `${profile.digest} ${pass}`, (pixels) => inksOfPass(pixels, pass, profile));
  return recolourer({
    paint: (paint) => mapColours(paint, shown),
    picture: (picture) => ({ ...picture, source: remember(sources, picture.source, () => filtered(picture.source)) }),
  });
}

export type PaintPlates = (nodes: readonly SceneNode[], view: Box, size: Size) => Promise<Uint8Array>;

/** Gives a function that paints a separated scene on white paper, as four bytes of ink a pixel. */
export function platePainter(profile: Profile, inkLimit: number): PaintPlates {
  const passes = PASSES.map((pass) => passOf(pass, profile));
  return async (nodes, view, size) => {
    const [coloured, black] = await Promise.all(passes.map((pass) => rasterise(pass(nodes), view, size, WHITE)));
    const inks = new Uint8Array(4 * size.width * size.height);
    for (let at = 0; at < inks.length; at++)
      inks[at] = 255 - ((at % 4 === 3 ? black?.pixels[at - 1] : coloured?.pixels[at]) ?? 0);
    // A picture is resampled as it is painted, which overshoots at its sharp edges.
    return limitInk(inks, inkLimit);
  };
}
