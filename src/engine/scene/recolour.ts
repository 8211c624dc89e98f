// Changes the colours of shapes, text and pictures alike, so that what was vector stays vector.
import { RecentMap, remember } from '../base/collections.ts';
import { BLACK, type Colour, lightness, mix, rgb, toHex, WHITE } from '../base/colour.ts';
import type { Pixels } from '../base/host.ts';
import { coloursIn, recoloured, type SceneNode } from './nodes.ts';
import { holdsPicture } from './pictures/placed.ts';
import { FilteredPicture, type PictureSource } from './pictures/source.ts';

interface ColourChange {
  /** Names the change. It is part of a picture's digest, and so of a sign-off. */
  readonly recipe: string;
  colour(colour: Colour): Colour;
  /** Changes red, green and blue in place. */
  pixels(data: Uint8ClampedArray, channels: number): void;
}

const changedSources = new WeakMap<PictureSource, RecentMap<string, PictureSource>>();

function changed(node: SceneNode, { recipe, colour, pixels }: ColourChange): SceneNode {
  const filter = async (given: Pixels) => {
    const data = new Uint8ClampedArray(given.data);
    pixels(data, given.channels);
    return { ...given, data: new Uint8Array(data.buffer) };
  };
  const picture = (source: PictureSource) => {
    const known = remember(changedSources, source, () => new RecentMap(200));
    return remember(known, recipe, () => new FilteredPicture(source, recipe, filter));
  };
  return recoloured([node], colour, picture)[0] ?? node;
}

/** `matrix` has a row for each of red, green and blue, and `lift` is then added to each, as a share of white. */
export function withColourMatrix(node: SceneNode, recipe: string, matrix: readonly number[], lift = 0): SceneNode {
  const channel = (row: number, red = 0, green = 0, blue = 0) =>
    (matrix[3 * row] ?? 0) * red + (matrix[3 * row + 1] ?? 0) * green + (matrix[3 * row + 2] ?? 0) * blue + 255 * lift;
  return changed(node, {
    recipe,
    colour(colour) {
      const result = rgb(channel(0, ...colour.rgb), channel(1, ...colour.rgb), channel(2, ...colour.rgb), colour.alpha);
      return toHex(result) === toHex(colour) ? colour : result;
    },
    pixels(data, channels) {
      for (let at = 0; at < data.length; at += channels) {
        const [red, green, blue] = [data[at], data[at + 1], data[at + 2]];
        for (let row = 0; row < 3; row++) data[at + row] = channel(row, red, green, blue);
      }
    },
  });
}

/** Pixels that differ by no more than this are one colour, which allows for scaling. */
const SAME_LEVEL = 24;

/** Whether a picture is one colour on a clear ground. Faint pixels have no exact colour, and are passed over. */
function isSilhouette(data: Uint8ClampedArray, channels: number): boolean {
  let first: number | undefined;
  for (let at = 0; at < data.length; at += channels) {
    if (channels === 4 && (data[at + 3] ?? 0) < 128) continue;
    first ??= at;
    for (let channel = 0; channel < 3; channel++)
      if (Math.abs((data[at + channel] ?? 0) - (data[first + channel] ?? 0)) > SAME_LEVEL) return false;
  }
  return first !== undefined;
}

/** Middle grey becomes the tint, and black and white stay. What has only one colour takes the tint itself. */
export function tinted(node: SceneNode, tint: Colour): SceneNode {
  const [solid, strength] = [{ ...tint, alpha: 1 }, tint.alpha];
  const shadeOf = (light: number) => (light < 0.5 ? mix(BLACK, solid, 2 * light) : mix(solid, WHITE, 2 * light - 1));
  const isOneColour = !holdsPicture(node) && new Set(coloursIn(node).map(toHex)).size === 1;
  return changed(node, {
    recipe: `tint ${toHex(tint)} ${strength}`,
    colour(colour) {
      const shade = isOneColour ? solid : shadeOf(lightness(colour));
      return { ...(strength < 1 ? mix(colour, shade, strength) : shade), alpha: colour.alpha };
    },
    pixels(data, channels) {
      const isFlat = isSilhouette(data, channels);
      const shades = Array.from({ length: 256 }, (_, level) => (isFlat ? solid : shadeOf(level / 255)).rgb);
      for (let at = 0; at < data.length; at += channels) {
        const level = 0.299 * (data[at] ?? 0) + 0.587 * (data[at + 1] ?? 0) + 0.114 * (data[at + 2] ?? 0);
        const shade = shades[Math.round(level)] ?? solid.rgb;
        for (let channel = 0; channel < 3; channel++)
          data[at + channel] = (1 - strength) * (data[at + channel] ?? 0) + strength * (shade[channel] ?? 0);
      }
    },
  });
}
