import type { Colour } from '../../base/colour.ts';
import { decimal } from '../precision.ts';
import type { Profile } from '../press/profile.ts';

/** How a file writes its colours. Alpha is set apart, in a graphics state. */
export interface ColourSpace {
  readonly name: 'DeviceRGB' | 'DeviceCMYK';
  /** What turns a picture into inks. */
  readonly profile?: Profile;
  /** Each from 0 to 1. */
  components(colour: Colour): number[];
  /** The operator that makes it the fill; in capitals, it makes it the stroke. */
  operator(colour: Colour): string;
}

export const RGB: ColourSpace = {
  name: 'DeviceRGB',
  components: (colour) => colour.rgb.map((channel) => Math.round(channel / 0.255) / 1000),
  // Black is written as grey, which printers keep to their black ink.
  operator: ({ rgb: [red, green, blue] }) =>
    red + green + blue === 0
      ? '0 g'
      : `${decimal(red / 255, 3)} ${decimal(green / 255, 3)} ${decimal(blue / 255, 3)} rg`,
};

export function inkSpace(profile: Profile): ColourSpace {
  const components = (colour: Colour) =>
    (colour.cmyk ?? profile.inksOf(colour)).map((ink) => Math.round(ink * 1e4) / 1e4);
  return {
    name: 'DeviceCMYK',
    profile,
    components,
    operator: (colour) =>
      `${components(colour)
        .map((ink) => decimal(ink, 4))
        .join(' ')} k`,
  };
}
