import parseCssColour from 'color-parse';
import { clamp } from './geometry.ts';

export interface Colour {
  readonly kind: 'colour';
  /** sRGB, each from 0 to 255. */
  readonly rgb: readonly [number, number, number];
  /** From 0 to 1. */
  readonly alpha: number;
  /** The inks that a press prints it with. `rgb` then says how they look. */
  readonly cmyk?: Inks;
  /** The ink of its own that a press prints it with. `cmyk` then stands in for it elsewhere. */
  readonly spot?: Spot;
}

export interface Spot {
  readonly name: string;
  /** What stands in for the solid ink. */
  readonly standIn: Inks;
  /** From 0 to 1. */
  readonly tint: number;
}

export function rgb(red: number, green: number, blue: number, alpha = 1): Colour {
  const channel = (value: number) => Math.round(clamp(value, 0, 255));
  return { kind: 'colour', rgb: [channel(red), channel(green), channel(blue)], alpha: clamp(alpha, 0, 1) };
}

export const inkColour = (inks: Inks, alpha = 1): Colour => ({ ...rgb(...lookOf(inks), alpha), cmyk: inks });

export function spotColour(spot: Spot, alpha = 1): Colour {
  const ink = (index: 0 | 1 | 2 | 3) => spot.standIn[index] * spot.tint;
  return { ...inkColour([ink(0), ink(1), ink(2), ink(3)], alpha), spot };
}

export const BLACK = rgb(0, 0, 0);
export const WHITE = rgb(255, 255, 255);
export const TRANSPARENT = rgb(0, 0, 0, 0);

export const toHex = (colour: Colour): string =>
  `#${colour.rgb.map((channel) => channel.toString(16).padStart(2, '0')).join('')}`;

/** A colour as text that a template can read again. Alpha is left out. */
export function colourText(colour: Colour): string {
  const { spot, cmyk } = colour;
  const percent = (...inks: number[]) => inks.map((ink) => Math.round(ink * 1e4) / 100).join(' ');
  if (spot)
    return `spot('${spot.name}', ${percent(...spot.standIn)}${spot.tint < 1 ? `, ${percent(spot.tint)}%` : ''})`;
  return cmyk ? `cmyk(${percent(...cmyk)})` : toHex(colour);
}

/** For the built-in designs, which print in RGB unless they are given a spot ink. */
export const paintText = (colour: Colour): string => (colour.spot ? colourText(colour) : toHex(colour));

/** Whether a press prints nothing for a colour. */
export const isPaper = (colour: Colour): boolean => inksOf(colour)?.every((ink) => ink === 0) ?? false;

/** White is no ink, so a tint of inks is inks too. */
const inksOf = (colour: Colour): Inks | undefined =>
  colour.cmyk ?? (toHex(colour) === '#ffffff' ? [0, 0, 0, 0] : undefined);

/** The colour that lies `share` of the way from one to the other. */
export function mix(from: Colour, to: Colour, share: number): Colour {
  const between = (start: number, end: number) => start + (end - start) * share;
  const spot = from.spot ?? to.spot;
  if (from.spot && share === 0) return from;
  if (spot && [from, to].every((end) => end.spot?.name === spot.name || isPaper(end))) {
    const tint = (end: Colour) => (end.spot?.name === spot.name ? end.spot.tint : 0);
    return spotColour({ ...spot, tint: between(tint(from), tint(to)) }, between(from.alpha, to.alpha));
  }
  const [first, last] = from.cmyk || to.cmyk ? [inksOf(from), inksOf(to)] : [];
  if (first && last) {
    const ink = (index: 0 | 1 | 2 | 3) => between(first[index], last[index]);
    return inkColour([ink(0), ink(1), ink(2), ink(3)], between(from.alpha, to.alpha));
  }
  const channel = (index: 0 | 1 | 2) => between(from.rgb[index], to.rgb[index]);
  return rgb(channel(0), channel(1), channel(2), between(from.alpha, to.alpha));
}

/** How light a colour looks, from 0 to 1. */
export const lightness = ({ rgb: [red, green, blue] }: Colour): number =>
  (0.299 * red + 0.587 * green + 0.114 * blue) / 255;

/** The same hue, strong, and as light as is asked. A grey stays grey. */
export function vivid(colour: Colour, light: number): Colour {
  const [least, most] = [Math.min(...colour.rgb), Math.max(...colour.rgb)];
  const share = (index: 0 | 1 | 2) => (colour.rgb[index] - least) / (most - least);
  // A pure green glares on a screen, and no ink can print it.
  const glare = share(1) * (1 - share(0)) * (1 - share(2) / 2);
  const stretched = (index: 0 | 1 | 2) => 48 + 12 * glare + (184 - 64 * glare) * share(index);
  const strong = most - least < 24 ? colour : rgb(stretched(0), stretched(1), stretched(2));
  const own = lightness(strong);
  return own > light ? mix(strong, BLACK, 1 - light / own) : mix(strong, WHITE, (light - own) / (1 - own || 1));
}

export const COLOUR_HINT = 'write a name such as red, or "#b3261e" in quotes';

export const SPOT_HINT = "write the ink's name and its four stand-in inks, as in spot('PANTONE 186 C', 0 100 81 4)";

/** Reads a CSS colour: a name, `#hex`, `rgb()`, `hsl()`, `cmyk()` or `spot()`. */
export function parseColour(text: string): Colour | undefined {
  const typed = text.trim().toLowerCase();
  if (/^#?\w+$/.test(typed)) {
    const { space, values, alpha } = parseCssColour(typed);
    const [red = 0, green = 0, blue = 0] = values;
    return space ? rgb(red, green, blue, alpha) : undefined;
  }
  if (typed.startsWith('spot(')) return parseSpot(text.trim());
  const printed = parseInks(typed);
  return printed ? inkColour(printed.inks, printed.alpha) : parseFunction(typed);
}

/**
 * Reads `rgb()` and `hsl()`. color-parse accepts text that is no CSS here, such as `rgb(1x 2 3)`, and it rounds 50% to
 * 128 where this gives 127, which would reopen cards that were signed off.
 */
function parseFunction(text: string): Colour | undefined {
  const [, name, inside = ''] = /^(rgb|hsl)a?\(([^)]*)\)$/.exec(text) ?? [];
  const parts = inside.trim().split(/[\s,/]+/);
  if (parts.length < 3 || parts.length > 4 || !parts.every((part) => /^-?\d*\.?\d+(%|deg)?$/.test(part))) {
    return undefined;
  }
  const part = (index: number, whole: number) => {
    const typed = parts[index] ?? '1';
    return Number.parseFloat(typed) * (typed.endsWith('%') ? whole / 100 : 1);
  };
  if (name === 'rgb') return rgb(part(0, 255), part(1, 255), part(2, 255), part(3, 1));
  const share = (index: number) => clamp(part(index, 100) / 100, 0, 1);
  const light = share(2);
  const reach = share(1) * Math.min(light, 1 - light);
  const channel = (turn: number) => {
    const sector = (((turn + part(0, 360) / 30) % 12) + 12) % 12;
    return 255 * (light - reach * Math.max(-1, Math.min(sector - 3, 9 - sector, 1)));
  };
  return rgb(channel(0), channel(8), channel(4), part(3, 1));
}

/** Cyan, magenta, yellow and black, each from 0 to 1. */
export type Inks = readonly [number, number, number, number];

/** In sRGB, every overprint of solid inks under TR 003. The bits of the index are the inks, from cyan up. */
const OVERPRINTS = [
  0xffffff, 0x00abeb, 0xe91a86, 0x3c3e91, 0xfff200, 0x00a356, 0xe7272d, 0x414142, 0x313131, 0x092832, 0x311620,
  0x1d1524, 0x2e2e1a, 0x0b291e, 0x301a18, 0x1a1b1a,
];

/** About how inks look on paper, in sRGB: each overprint by the share of the paper that its dots cover. */
function lookOf(inks: Inks): [number, number, number] {
  const channel = (shift: number) =>
    OVERPRINTS.reduce((total, overprint, index) => {
      const share = inks.reduce((part, ink, bit) => part * ((index >> bit) & 1 ? ink : 1 - ink), 1);
      return total + share * ((overprint >> shift) & 0xff);
    }, 0);
  return [channel(16), channel(8), channel(0)];
}

/** Reads `cmyk(60 40 40 100)` in percent, or CSS's `device-cmyk(0.6 40% 0.4 1)`. Either may end in `/ alpha`. */
function parseInks(text: string): { inks: Inks; alpha: number } | undefined {
  const [, isCss, inside = ''] = /^(device-)?cmyk\(([^)]*)\)$/.exec(text) ?? [];
  const parts = inside.trim().split(/[\s,/]+/);
  if (parts.length > 5 || !parts.every((part) => /^\d*\.?\d+%?$/.test(part))) return undefined;
  const shares = parts.map(
    (part, index) => Number.parseFloat(part) / (part.endsWith('%') || (!isCss && index < 4) ? 100 : 1),
  );
  const [cyan = 0, magenta = 0, yellow = 0, black, alpha = 1] = shares;
  return black === undefined || shares.some((share) => share > 1)
    ? undefined
    : { inks: [cyan, magenta, yellow, black], alpha };
}

/** In a PDF these name the process inks, every ink and no ink. Quotes could not be written back. */
export const isInkName = (name: string): boolean =>
  /^[^"'\p{Cc}]{1,40}$/u.test(name) && !/^(cyan|magenta|yellow|black|all|none)$/i.test(name);

/** Reads `spot("PANTONE 186 C", 0 100 81 4)`, with any quotes or none. A tint such as `, 40%` and `/ alpha` may follow. */
function parseSpot(text: string): Colour | undefined {
  const [, quoted = '', numbers = '', opacity = ''] = /^spot\(([^,]*),([^/)]*)(\/[^)]*)?\)$/i.exec(text) ?? [];
  const name = quoted.replace(/^[\s"'‘’“”„«»]+|[\s"'‘’“”„«»]+$/g, '').replace(/\s+/g, ' ');
  const parts = numbers.trim().split(/[\s,]+/);
  const printed = parseInks(`cmyk(${parts.slice(0, 4).join(' ')}${opacity})`);
  const tint = Number(/^(\d*\.?\d+)%$/.exec(parts.slice(4).join() || '100%')?.[1]) / 100;
  return printed && parts.length >= 4 && tint <= 1 && isInkName(name)
    ? spotColour({ name, standIn: printed.inks, tint }, printed.alpha)
    : undefined;
}
