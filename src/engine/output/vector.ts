import { remember } from '../base/collections.ts';
import { BLACK } from '../base/colour.ts';
import { areaOf, type Box, clamp, grow, type Matrix, type Path } from '../base/geometry.ts';
import {
  type LinearGradient,
  type Paint,
  type RadialGradient,
  type SceneNode,
  type Stroke,
  strokeOn,
} from '../scene/nodes.ts';
import { boundsOfAll } from '../scene/walk.ts';

// What the PDF and SVG writers agree on: what paints and strokes really show, and how finely numbers are written.
export type Gradient = LinearGradient | RadialGradient;

/** Gives nothing for a wholly clear paint, and the last colour for a gradient of no length, as SVG does. */
export function visiblePaint(paint: Paint | undefined): Paint | undefined {
  if (!paint) return undefined;
  if (paint.kind === 'colour') return paint.alpha > 0 ? paint : undefined;
  if (paint.kind === 'pattern') return isFlat(paint.transform) ? undefined : paint;
  const hasLength =
    paint.kind === 'radial' ? paint.radius > 0 : paint.from[0] !== paint.to[0] || paint.from[1] !== paint.to[1];
  return hasLength && !isFlat(paint.transform) ? paint : visiblePaint(paint.stops.at(-1)?.colour ?? BLACK);
}

/** A stroke of no width is nothing in SVG, but the thinnest possible line in PDF. */
export function visibleStroke(stroke: Stroke | undefined): Stroke | undefined {
  const paint = visiblePaint(stroke?.paint);
  if (!stroke || !paint || !(stroke.width > 0) || isAllGaps(stroke)) return undefined;
  return paint === stroke.paint ? stroke : { ...stroke, paint };
}

export const isDashed = ({ dash }: Stroke): boolean =>
  dash.some((length) => length > 0) && dash.every((length) => length >= 0);

/** PDF readers would still draw the joins of a line whose dashes have no length. */
const isAllGaps = (stroke: Stroke) =>
  stroke.cap === 'butt' &&
  isDashed(stroke) &&
  stroke.dash.length % 2 === 0 &&
  stroke.dash.every((length, index) => index % 2 === 1 || length === 0);

export const hasTranslucentStop = (gradient: Gradient): boolean =>
  gradient.stops.some(({ colour }) => colour.alpha < 1);

/** A path of this many numbers is stored once, and then referred to. */
export const isLargePath = (path: Path): boolean => path.points.length >= 64;

const extents = new WeakMap<readonly SceneNode[], Box | undefined>();

/** The bounds of nodes with their mitres and square caps, since a PDF form cuts off whatever is outside its box. */
export function extentOf(nodes: readonly SceneNode[]): Box | undefined {
  return remember(extents, nodes, () => {
    const bounds = boundsOfAll(nodes);
    return bounds && grow(bounds, overshootOf(nodes));
  });
}

function overshootOf(nodes: readonly SceneNode[]): number {
  let most = 0;
  for (const node of nodes) {
    if (node.kind === 'picture') continue;
    if (node.kind !== 'group') most = Math.max(most, overshoot(strokeOn(node)));
    else most = Math.max(most, overshootOf(node.children) * (node.transform ? stretchOf(node.transform) : 1));
  }
  return most;
}

const overshoot = (stroke: Stroke | undefined): number =>
  stroke ? (stroke.width / 2) * (stroke.join === 'miter' ? Math.max(1, stroke.miterLimit) : 1) : 0;

/** The coarsest step in which a coordinate is written, in millimetres on the paper: about 2,000 dpi. */
const STEP_MM = 0.0125;
const MOST_DECIMALS = 9;
const POWERS = Array.from({ length: MOST_DECIMALS + 1 }, (_, power) => 10 ** power);

/** Looked up, since `**` would take 1% of a PNG export. */
export const powerOfTen = (decimals: number): number => POWERS[decimals] ?? 1;

/** How many decimals a coordinate needs where one unit is `scale` millimetres. */
export const decimalsAt = (scale: number): number => clamp(Math.ceil(Math.log10(scale / STEP_MM)), 0, MOST_DECIMALS);

/** The most that a transform stretches either axis. */
export const stretchOf = ({ 0: a, 1: b, 2: c, 3: d }: Matrix): number =>
  Math.sqrt(Math.max(a * a + b * b, c * c + d * d));

/** Whether a transform squashes everything to a line, which SVG does not draw and PDF readers complain of. */
export const isFlat = (matrix: Matrix): boolean => !(Math.abs(areaOf(matrix)) > 1e-16);

/** A number as short as it can be, and never with an exponent, which PDF lacks. */
export function decimal(value: number, decimals: number): string {
  const power = powerOfTen(decimals);
  const steps = Math.round(Math.min(Math.abs(value), 1e9) * power);
  if (!steps) return '0';
  const sign = value < 0 ? '-' : '';
  const whole = Math.floor(steps / power);
  const fraction = steps - whole * power;
  if (fraction === 0) return sign + whole;
  const text = decimals <= CACHED_DECIMALS ? cachedFraction(fraction, decimals) : fractionText(fraction, decimals);
  return sign + (whole || '') + text;
}

const fractionText = (fraction: number, decimals: number) =>
  `.${String(fraction).padStart(decimals, '0').replace(/0+$/, '')}`;

/** Nearly every number of a page has so few decimals that their text can be looked up. */
const CACHED_DECIMALS = 4;
const fractions: (string | undefined)[] = new Array(10 ** CACHED_DECIMALS).fill(undefined);

function cachedFraction(fraction: number, decimals: number): string {
  const index = fraction * powerOfTen(CACHED_DECIMALS - decimals);
  fractions[index] ??= fractionText(fraction, decimals);
  return fractions[index];
}

/** For a length that must not round to nothing, however small it is: five significant digits. */
export function precise(value: number): string {
  return decimal(value, clamp(4 - Math.floor(Math.log10(Math.abs(value))), 2, MOST_DECIMALS));
}

/** How many decimals the first four numbers of a transform need. */
export const decimalsOfTurn = (matrix: Matrix): number =>
  clamp(5 - Math.floor(Math.log10(stretchOf(matrix))), 0, MOST_DECIMALS);

/** `decimals` applies to the last two numbers, which are coordinates. */
export function matrixText(matrix: Matrix, decimals: number): string {
  const [a, b, c, d, e, f] = matrix;
  const fine = decimalsOfTurn(matrix);
  const turn = `${decimal(a, fine)} ${decimal(b, fine)} ${decimal(c, fine)} ${decimal(d, fine)}`;
  return `${turn} ${decimal(e, decimals)} ${decimal(f, decimals)}`;
}
