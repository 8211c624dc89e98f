import type { Mm, Size } from './geometry.ts';

export const MM_PER_INCH = 25.4;
const MM_PER_POINT = MM_PER_INCH / 72;

const MM_PER_UNIT: Record<string, number> = { mm: 1, cm: 10, in: MM_PER_INCH, pt: MM_PER_POINT, pc: 12 * MM_PER_POINT };

export const fromPoints = (points: number): Mm => points * MM_PER_POINT;

export const toPoints = (length: Mm): number => length / MM_PER_POINT;

/** Reads `3`, `3mm` or `0.125in`. A bare number is in millimetres. */
export function parseLength(text: string): Mm | undefined {
  const match = /^\s*([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)\s*(mm|cm|in|pt|pc)?\s*$/i.exec(text);
  if (!match) return undefined;
  const length = Number(match[1]) * (MM_PER_UNIT[match[2]?.toLowerCase() ?? 'mm'] ?? 1);
  return Number.isFinite(length) ? length : undefined;
}

/** Reads `59x86mm`, `2.5 × 3.5 in` or `63mm x 88mm`. */
export function parseSize(text: string): Size | undefined {
  const match = /^\s*([\d.,]+)\s*([a-z]{2})?\s*[x×]\s*([\d.,]+)\s*([a-z]{2})?\s*$/i.exec(text);
  if (!match) return undefined;
  const [, across = '', firstUnit, down = '', unit = firstUnit ?? 'mm'] = match;
  const width = parseLength(across.replace(',', '.') + (firstUnit ?? unit));
  const height = parseLength(down.replace(',', '.') + unit);
  return width && height ? { width, height } : undefined;
}

/** A number for people to read: at most two decimals, and no trailing zeros. */
export const rounded = (value: number, decimals = 2): number => Number(value.toFixed(decimals)) + 0;

export const describeSize = ({ width, height }: Size): string => `${rounded(width)} × ${rounded(height)} mm`;
