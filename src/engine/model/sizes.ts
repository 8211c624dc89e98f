import { parseLength, parseSize, rounded, type Size } from '../base/geometry.ts';

export interface NamedSize extends Size {
  /** Safe in a file's name. */
  readonly name: string;
}

const POKER_TRIM: Size = { width: 63.5, height: 88.9 };

/** The size of a deck that names none. */
export const POKER: NamedSize = { name: 'poker', ...POKER_TRIM };

export const CARD_SIZES: Readonly<Record<string, Size>> = {
  poker: POKER_TRIM,
  bridge: { width: 57.15, height: 88.9 },
  tarot: { width: 69.85, height: 120.65 },
  'euro-poker': { width: 63, height: 88 },
  euro: { width: 59, height: 92 },
  'mini-us': { width: 41, height: 63 },
  'mini-euro': { width: 44, height: 68 },
  square: { width: 70, height: 70 },
};

export const A4: Size = { width: 210, height: 297 };

export const PAPER_SIZES: Readonly<Record<string, Size>> = {
  a3: { width: 297, height: 420 },
  a4: A4,
  a5: { width: 148, height: 210 },
  letter: { width: 215.9, height: 279.4 },
  legal: { width: 215.9, height: 355.6 },
  tabloid: { width: 279.4, height: 431.8 },
};

/** Mats and boards are named after paper. */
export const PIECE_SIZES: Readonly<Record<string, Size>> = {
  ...CARD_SIZES,
  ...PAPER_SIZES,
  a6: { width: 105, height: 148 },
};

const SMALLEST_MM = 10;
// A PDF page can be at most 200 inches long.
const LARGEST_MM = 5080;

/** Reads one of the known names, or a size such as `59x86mm`. */
export function namedSize(
  text: string,
  known: Readonly<Record<string, Size>>,
  least = SMALLEST_MM,
): NamedSize | undefined {
  const hyphenated = text
    .trim()
    .toLowerCase()
    .replace(/[\s_]+/g, '-');
  const name = Object.hasOwn(known, hyphenated)
    ? hyphenated
    : text.toLowerCase().replaceAll('×', 'x').replaceAll(',', '.').replace(/\s+/g, '');
  const size = Object.hasOwn(known, name) ? known[name] : parseSize(text);
  if (!size) return undefined;
  const sensible = [size.width, size.height].every((side) => side >= least && side <= LARGEST_MM);
  return sensible ? { name, ...size } : undefined;
}

/** The smallest tokens that factories punch are 8 mm. */
export const SMALLEST_PIECE_MM = 5;

/** Reads the size of a piece, which may also be one length for both sides. */
export function pieceSize(text: string): NamedSize | undefined {
  const isOneLength = parseLength(text.replace(',', '.')) !== undefined;
  return namedSize(isOneLength ? `${text}x${text}` : text, PIECE_SIZES, SMALLEST_PIECE_MM);
}

/** A size in the words of a ruler or a shop, such as `1 1/2 inches` or `2" by 3"`, as it must be written. */
export const respelt = (text: string): string =>
  text
    .slice(0, 80)
    .toLowerCase()
    .replace(/(?:(\d+)[ -])?(\d+)\/(\d+)/g, (_, whole = 0, over, under) => String(rounded(+whole + over / under, 4)))
    .replace(/inch(es)?|["”″]|''/g, 'in')
    .replace(/(m)illimet(er|re)s?|(c)entimet(er|re)s?/g, '$1$3m')
    .replace(/\bby\b|\*/g, 'x')
    .replace(/\b(wide|across|diameter|square)$|\s/g, '');

/** The hint for a size that is well written, but too small or too large. */
export const rangeHint = (text: string, least = SMALLEST_MM): string | undefined =>
  parseSize(text) &&
  `each side must be from ${least} to ${LARGEST_MM} mm; a size with no unit is in millimetres, so write inches as in 2.5x3.5in`;

/** The same size typed in another unit can be this far off. */
const SAME_MM = 0.05;

export const isSameSize = (one: Size | undefined, other: Size) =>
  one !== undefined && Math.abs(one.width - other.width) <= SAME_MM && Math.abs(one.height - other.height) <= SAME_MM;
