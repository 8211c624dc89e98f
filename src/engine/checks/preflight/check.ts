import type { Code } from '../../base/codes.ts';
import { type Box, type Matrix, type Mm, rounded, type Size, transformBox } from '../../base/geometry.ts';
import type { Pixels } from '../../base/host.ts';
import type { Place } from '../../base/problems.ts';
import { wordsIn } from '../../scene/glyphs.ts';
import type { SceneNode, Text } from '../../scene/nodes.ts';
import type { ShapedEdge } from './edge.ts';

/** What a printer or a tabletop asks of the sides that it is given. A need that is left out is not checked. */
export interface PrintNeeds {
  /** Its name in messages, such as `MakePlayingCards`. */
  readonly who: string;
  /** The names of the card sizes that it makes. */
  readonly sizes?: readonly string[];
  /** How far past the trim art must reach, wherever it touches the trim. */
  readonly bleed?: Mm;
  /** How far inside the trim text and symbols must stay. */
  readonly safe?: Mm;
  readonly smallestTypePoints?: number;
  readonly thinnestLinePoints?: number;
  /** The four inks together, in percent. */
  readonly inkLimit?: number;
  /** Whether it prints spot inks and finishes. */
  readonly hasPlates?: boolean;
}

/** The smallest type and the thinnest line that any printer can print, in the four inks that any has. */
export const PRINT_LIMITS = { smallestTypePoints: 5, thinnestLinePoints: 0.25, hasPlates: false };

/** A face, a back or a page, and what it is checked against. */
export interface PreflightSide {
  /** Drawn in millimetres from the top left corner of the trim. It is empty if its template has an error. */
  readonly scene: SceneNode;
  readonly size: Size;
  /** Without it, the edge is the rectangle of that size. */
  readonly edge?: ShapedEdge;
  readonly needs: PrintNeeds;
  /** Paints the part `view` of a scene in four channels, on a clear ground. */
  rasterise(nodes: readonly SceneNode[], view: Box, size: Size): Promise<Pixels>;
}

export interface Finding {
  readonly code: Code;
  /** Take it from a mark of `marksIn`, as the scene's root has none. Without it, each card is reported by itself. */
  readonly place: (() => Place) | undefined;
  /** The same on every card that has this fault, so that it is reported once. What varies goes in the hint. */
  readonly message: string;
  readonly hint: string;
}

/** Checks one drawn side against what a printer needs. */
export type PreflightCheck = (side: PreflightSide) => Iterable<Finding> | AsyncIterable<Finding>;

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
