import { remember } from '../../core/cache.ts';
import { type Colour, rgb, WHITE } from '../../core/colour.ts';
import type { Box, Size } from '../../core/geometry.ts';
import type { Paint, SceneNode } from '../../scene/nodes.ts';
import { PictureSource, type Pixels } from '../../scene/pictures/source.ts';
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

class PicturePass extends PictureSource {
  constructor(
    private readonly picture: PictureSource,
    private readonly pass: Pass,
    private readonly profile: Profile,
  ) {
    super(picture.name, '', picture.place, picture.context, picture.header);
  }

  override async decode(size: Size): Promise<Pixels | undefined> {
    const pixels = await this.picture.decode(size);
    if (!pixels) return undefined;
    const { data, channels } = pixels;
    const inks = await this.profile.separate(pixels);
    for (let pixel = 0; 4 * pixel < inks.length; pixel++)
      for (let channel = 0; channel < 3; channel++)
        data[channels * pixel + channel] = 255 - (inks[4 * pixel + (this.pass[channel] ?? 0)] ?? 0);
    return pixels;
  }

  override async digest(): Promise<string> {
    return `${await this.picture.digest()} ${this.profile.digest} ${this.pass}`;
  }
}

function passOf(pass: Pass, profile: Profile) {
  const level = ({ cmyk }: Colour, channel: 0 | 1 | 2) => 255 * (1 - (cmyk?.[pass[channel]] ?? 0));
  const shown = (colour: Colour) => rgb(level(colour, 0), level(colour, 1), level(colour, 2), colour.alpha);
  const sources = new WeakMap<PictureSource, PictureSource>();
  return recolourer({
    paint: (paint): Paint =>
      paint.kind === 'colour'
        ? shown(paint)
        : { ...paint, stops: paint.stops.map((stop) => ({ ...stop, colour: shown(stop.colour) })) },
    picture: (picture) => ({
      ...picture,
      source: remember(sources, picture.source, () => new PicturePass(picture.source, pass, profile)),
    }),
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
