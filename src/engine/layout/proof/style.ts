import { type Colour, rgb } from '../../base/colour.ts';
import type { Mm } from '../../base/geometry.ts';
import { fromPoints } from '../../base/length.ts';
import { PLAIN_STYLE, type TextStyle } from '../../text/model.ts';

export const COLOURS = {
  ink: rgb(25, 25, 25),
  grey: rgb(100, 100, 100),
  rule: rgb(200, 200, 200),
  blue: rgb(31, 82, 135),
  red: rgb(176, 32, 32),
  amber: rgb(150, 92, 0),
  green: rgb(22, 110, 58),
};

/** How a stretch of words looks. */
export interface Voice {
  readonly style: TextStyle;
  readonly colour: Colour;
  /** Tells a change without colour. */
  readonly line?: 'through' | 'under';
}

const voice = (colour: Colour, style?: Partial<TextStyle>, line?: Voice['line']): Voice => ({
  colour,
  style: { ...PLAIN_STYLE, ...style },
  line,
});

const BOLD = { weight: 700 };

export const VOICES = {
  plain: voice(COLOURS.ink),
  strong: voice(COLOURS.ink, BOLD),
  quiet: voice(COLOURS.grey),
  aside: voice(COLOURS.grey, { italic: true }),
  heading: voice(COLOURS.blue, { ...BOLD, transform: 'uppercase', letterSpacing: 0.06 }),
  error: voice(COLOURS.red, BOLD),
  warning: voice(COLOURS.amber, BOLD),
  good: voice(COLOURS.green, BOLD),
  removed: voice(COLOURS.red, {}, 'through'),
  added: voice(COLOURS.green, {}, 'under'),
};

export const SIZES = {
  small: fromPoints(7.5),
  text: fromPoints(9),
  heading: fromPoints(14),
  figure: fromPoints(20),
  title: fromPoints(26),
};

/** Between columns. */
export const GUTTER: Mm = 6;
export const HAIRLINE: Mm = 0.15;
