import { type Box, type Matrix, type Mm, type Size, transformBox } from '../../base/geometry.ts';
import { rounded } from '../../base/length.ts';

/** One side of the trim. */
export interface Edge {
  readonly name: string;
  readonly length: Mm;
  /** Turns the side so that this edge runs right from 0, 0, with the card below it. */
  readonly toTop: Matrix;
}

/** Lets the usual 3 mm of bleed pass for ⅛ inch. No cut drifts as far as the difference. */
export const BLEED_SLACK_MM = 0.2;

export const edgesOf = ({ width, height }: Size): Edge[] => [
  { name: 'top', length: width, toTop: [1, 0, 0, 1, 0, 0] },
  { name: 'right', length: height, toTop: [0, -1, 1, 0, 0, width] },
  { name: 'bottom', length: width, toTop: [-1, 0, 0, -1, width, height] },
  { name: 'left', length: height, toTop: [0, 1, -1, 0, height, 0] },
];

/** How far inside an edge a box stays. Negative if it crosses it. */
export const clearance = (box: Box, { toTop }: Edge): Mm => transformBox(toTop, box).y;

export const millimetres = (length: Mm): string => `${rounded(length)} mm`;
