import { RecentMap, remember } from '../../base/collections.ts';
import {
  type Box,
  IDENTITY,
  type Matrix,
  multiply,
  type Placement,
  rotation,
  scaling,
  translation,
} from '../../base/geometry.ts';

const NUMBER = /[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?/gi;

/** Numbers with spaces or commas between them. */
export function parseNumbers(text: string): number[] | undefined {
  const numbers = text.match(NUMBER)?.map(Number) ?? [];
  return /^[\s,]*$/.test(text.replace(NUMBER, '')) && numbers.every((each) => Math.abs(each) < 1e9)
    ? numbers
    : undefined;
}

/** `0.5` or `50%` */
export function parseFraction(text: string): number | undefined {
  if (/^\d{0,8}\.?\d{1,8}$/.test(text)) return Number(text);
  const [number, another] = parseNumbers(text.replace(/%$/, '')) ?? [];
  return number === undefined || another !== undefined ? undefined : text.endsWith('%') ? number / 100 : number;
}

export function parseViewBox(text: string): Box | undefined {
  const [x = 0, y = 0, width = 0, height = 0, extra] = parseNumbers(text) ?? [];
  return width > 0 && height > 0 && extra === undefined ? { x, y, width, height } : undefined;
}

export function parsePlacement(text: string): Placement | undefined {
  if (text === 'none') return { fit: 'stretch', alignX: 0, alignY: 0 };
  const [, x = '', y = '', fit] = /^x(Min|Mid|Max)Y(Min|Mid|Max)(?:\s+(meet|slice))?$/.exec(text) ?? [];
  const share = (word: string) => ['Min', 'Mid', 'Max'].indexOf(word) / 2;
  return x ? { fit: fit === 'slice' ? 'cover' : 'contain', alignX: share(x), alignY: share(y) } : undefined;
}

const slope = (degrees: number) => Math.tan((degrees * Math.PI) / 180);

const TRANSFORMS = new Map<string, { counts: number[]; matrix(...numbers: number[]): Matrix }>([
  ['matrix', { counts: [6], matrix: (a = 1, b = 0, c = 0, d = 1, e = 0, f = 0) => [a, b, c, d, e, f] }],
  ['translate', { counts: [1, 2], matrix: (x = 0, y = 0) => translation(x, y) }],
  ['scale', { counts: [1, 2], matrix: scaling }],
  ['rotate', { counts: [1, 3], matrix: rotation }],
  ['skewX', { counts: [1], matrix: (degrees = 0) => [1, 0, slope(degrees), 1, 0, 0] }],
  ['skewY', { counts: [1], matrix: (degrees = 0) => [1, slope(degrees), 0, 1, 0, 0] }],
]);

const matrices = new RecentMap<string, Matrix | undefined>(1000);

export const parseTransform = (text: string): Matrix | undefined => remember(matrices, text, () => matrixOf(text));

function matrixOf(text: string): Matrix | undefined {
  let matrix = IDENTITY;
  if (text === 'none') return matrix;
  const steps = text.split(')');
  if (steps.pop()?.trim()) return undefined;
  for (const step of steps) {
    const [, name = '', inside = ''] = /^[\s,]*(\w+)\s*\((.*)$/s.exec(step) ?? [];
    const transform = TRANSFORMS.get(name);
    const numbers = parseNumbers(inside.replace(/deg|px/g, ''));
    if (!numbers || !transform?.counts.includes(numbers.length)) return undefined;
    matrix = multiply(matrix, transform.matrix(...numbers));
  }
  return matrix;
}

/** The id in `url(#id)`. */
export const parseReference = (text: string): string | undefined =>
  /^url\(\s*["']?#([^"')\s]+)["']?\s*\)/.exec(text)?.[1];
