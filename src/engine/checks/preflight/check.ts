import type { Code } from '../../base/codes.ts';
import type { Box, Mm, Size } from '../../base/geometry.ts';
import type { Pixels } from '../../base/host.ts';
import type { Place } from '../../base/place.ts';
import type { SceneNode } from '../../scene/nodes.ts';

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
}

/** The smallest type and the thinnest line that any printer can print. */
export const PRINT_LIMITS = { smallestTypePoints: 5, thinnestLinePoints: 0.25 };

/** A face, a back or a page, and what it is checked against. */
export interface PreflightSide {
  /** Drawn in millimetres from the top left corner of the trim. */
  readonly scene: SceneNode;
  readonly size: Size;
  readonly needs: PrintNeeds;
  /** Paints the part `view` of a scene in four channels, on a clear ground. */
  rasterise(nodes: readonly SceneNode[], view: Box, size: Size): Promise<Pixels>;
}

export interface Finding {
  readonly code: Code;
  readonly place: (() => Place) | undefined;
  /** The same on every card that has this fault, so that it is reported once. What varies goes in the hint. */
  readonly message: string;
  readonly hint: string;
}

/** Checks one drawn side against what a printer needs. */
export type PreflightCheck = (side: PreflightSide) => Iterable<Finding> | AsyncIterable<Finding>;
