import type { Colour } from '../../core/colour.ts';
import { decimal } from '../precision.ts';

export const COLOUR_SPACE = 'DeviceRGB';

/** In `COLOUR_SPACE`, each from 0 to 1. */
export const components = (colour: Colour): number[] => colour.rgb.map((channel) => Math.round(channel / 0.255) / 1000);

/** Black is written as grey, which printers keep to their black ink. Alpha is set apart, in a graphics state. */
export function colourOperator(colour: Colour, target: 'fill' | 'stroke'): string {
  const [red, green, blue] = colour.rgb;
  if (red + green + blue === 0) return target === 'fill' ? '0 g' : '0 G';
  const channels = `${decimal(red / 255, 3)} ${decimal(green / 255, 3)} ${decimal(blue / 255, 3)}`;
  return `${channels} ${target === 'fill' ? 'rg' : 'RG'}`;
}
