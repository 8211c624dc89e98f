import { BLACK, type Colour, lightness, mix, rgb, WHITE } from '../../base/colour.ts';
import type { Paint } from '../nodes.ts';
import { mapColours } from '../paints.ts';

const withAlpha = ({ rgb: channels }: Colour, alpha: number) => rgb(...channels, alpha);

export const opaque = (colour: Colour): Colour => withAlpha(colour, 1);

/** A gradient that fades keeps its fade, and any other becomes flat. */
export function recoloured(paint: Paint, colour: Colour): Paint {
  const isFlat = paint.kind !== 'colour' && paint.stops.every((stop) => stop.colour.alpha === 1);
  return isFlat ? opaque(colour) : mapColours(paint, ({ alpha }) => withAlpha(colour, alpha));
}

/** How far from grey a colour is, from 0 to 1. */
export const chromaOf = ({ rgb: channels }: Colour): number => (Math.max(...channels) - Math.min(...channels)) / 255;

/** Fainter than this, a printer scatters a few dots that look like dirt. */
const FAINTEST = 0.975;

/** A colour on about `share` of its ink. Most of its grey goes, since the hue is what tells things apart. */
export function tint(colour: Colour, share: number): Colour {
  const lift = 0.6 * (255 - Math.max(...colour.rgb));
  const [red, green, blue] = colour.rgb;
  // A light, strong colour such as gold has little ink to lose, and would vanish at the same share.
  const boost = chromaOf(colour) > 0.3 ? Math.min(2, Math.max(1, 0.5 / (1 - lightness(colour)))) : 1;
  const pale = mix(WHITE, rgb(red + lift, green + lift, blue + lift), Math.min(0.6, share * boost));
  return lightness(pale) > FAINTEST ? WHITE : pale;
}

const PALE = 0.08;

/** A pale colour stays as it is, and of two darker ones the darker stays darker. */
export function shade(colour: Colour): Colour {
  const depth = 1 - lightness(colour);
  return softened(colour, depth <= PALE ? 1 : (PALE + 0.2 * (depth - PALE)) / depth);
}

export const softened = (colour: Colour, share: number): Colour => mix(WHITE, opaque(colour), share);

/** The same hue, no lighter than `most`. */
export const darkened = (colour: Colour, most: number): Colour =>
  mix(opaque(colour), BLACK, Math.max(0, 1 - most / lightness(colour)));
