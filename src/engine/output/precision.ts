// Writes numbers with as few decimals as their size on paper allows.
import { areaOf, type Matrix } from '../base/geometry.ts';

/** The coarsest step in which a coordinate is written, in millimetres on the paper: about 2,000 dpi. */
const STEP_MM = 0.0125;
const MOST_DECIMALS = 9;
const POWERS = Array.from({ length: MOST_DECIMALS + 1 }, (_, power) => 10 ** power);

/** How many decimals a coordinate needs where one unit is `scale` millimetres. */
export const decimalsAt = (scale: number): number =>
  Math.min(MOST_DECIMALS, Math.max(0, Math.ceil(Math.log10(scale / STEP_MM))));

/** The most that a transform stretches either axis. */
export const stretchOf = (matrix: Matrix): number =>
  Math.sqrt(Math.max(matrix[0] ** 2 + matrix[1] ** 2, matrix[2] ** 2 + matrix[3] ** 2));

/** Whether a transform squashes everything to a line, which SVG does not draw and PDF readers complain of. */
export const isFlat = (matrix: Matrix): boolean => !(Math.abs(areaOf(matrix)) > 1e-16);

/** A number as short as it can be, and never with an exponent, which PDF lacks. */
export function decimal(value: number, decimals: number): string {
  const power = POWERS[decimals] ?? 1;
  const steps = Math.round(Math.min(Math.abs(value), 1e9) * power);
  if (!steps) return '0';
  const sign = value < 0 ? '-' : '';
  const whole = Math.floor(steps / power);
  const fraction = steps - whole * power;
  if (fraction === 0) return sign + whole;
  return (
    sign +
    (whole || '') +
    (decimals <= CACHED_DECIMALS ? cachedFraction(fraction, decimals) : fractionText(fraction, decimals))
  );
}

const fractionText = (fraction: number, decimals: number) =>
  `.${String(fraction).padStart(decimals, '0').replace(/0+$/, '')}`;

/** Nearly every number of a page has so few decimals that their text can be looked up. */
const CACHED_DECIMALS = 4;
const fractions: (string | undefined)[] = new Array(10 ** CACHED_DECIMALS).fill(undefined);

function cachedFraction(fraction: number, decimals: number): string {
  const index = fraction * (POWERS[CACHED_DECIMALS - decimals] ?? 1);
  fractions[index] ??= fractionText(fraction, decimals);
  return fractions[index];
}

/** For a length that must not round to nothing, however small it is: five significant digits. */
export function precise(value: number): string {
  return decimal(value, Math.min(MOST_DECIMALS, Math.max(2, 4 - Math.floor(Math.log10(Math.abs(value))))));
}

/** How many decimals the first four numbers of a transform need. */
export const decimalsOfTurn = (matrix: Matrix): number =>
  Math.min(MOST_DECIMALS, Math.max(0, 5 - Math.floor(Math.log10(stretchOf(matrix)))));

/** `decimals` applies to the last two numbers, which are coordinates. */
export function matrixText(matrix: Matrix, decimals: number): string {
  const [a, b, c, d, e, f] = matrix;
  const fine = decimalsOfTurn(matrix);
  const turn = `${decimal(a, fine)} ${decimal(b, fine)} ${decimal(c, fine)} ${decimal(d, fine)}`;
  return `${turn} ${decimal(e, decimals)} ${decimal(f, decimals)}`;
}
