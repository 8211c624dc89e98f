import { type Box, type Matrix, type Mm, type Size, transformBox } from '../../base/geometry.ts';
import { rounded } from '../../base/length.ts';
import { wordsIn } from '../../scene/glyphs.ts';
import type { Text } from '../../scene/nodes.ts';

// Measures and wording that several preflight checks use.

/** One of the four edges of the trim. */
export interface TrimEdge {
  readonly name: string;
  readonly length: Mm;
  /** Turns the side so that this edge runs right from 0, 0, with the card below it. */
  readonly toTop: Matrix;
}

/** Lets the usual 3 mm of bleed pass for ⅛ inch. No cut drifts as far as the difference. */
export const BLEED_SLACK_MM = 0.2;

export const edgesOf = ({ width, height }: Size): TrimEdge[] => [
  { name: 'top', length: width, toTop: [1, 0, 0, 1, 0, 0] },
  { name: 'right', length: height, toTop: [0, -1, 1, 0, 0, width] },
  { name: 'bottom', length: width, toTop: [-1, 0, 0, -1, width, height] },
  { name: 'left', length: height, toTop: [0, 1, -1, 0, height, 0] },
];

/** How far inside an edge a box stays. It is negative if the box crosses the edge. */
export const clearance = (box: Box, { toTop }: TrimEdge): Mm => transformBox(toTop, box).y;

export const millimetres = (length: Mm): string => `${rounded(length)} mm`;

/** No channel of a colour that passes for bare paper is darker than this. */
const DARKEST_PAPER = 250;

/** Whether a colour shows on white paper. Channels are from 0 to 255, and alpha from 0 to 1. */
export const showsOnPaper = (red: number, green: number, blue: number, alpha = 1): boolean =>
  255 - (255 - Math.min(red, green, blue)) * alpha < DARKEST_PAPER;

const MOST_LETTERS = 30;

/** How a text begins, in quotes. */
export function quotedStart(text: Text): string {
  const letters = [...wordsIn(text)];
  return `"${letters.slice(0, MOST_LETTERS).join('')}${letters.length > MOST_LETTERS ? '…' : ''}"`;
}
