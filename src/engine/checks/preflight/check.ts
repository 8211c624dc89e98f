import type { Code } from '../../base/codes.ts';
import type { Box, Mm, Size } from '../../base/geometry.ts';
import type { Pixels } from '../../base/host.ts';
import type { Place } from '../../base/place.ts';
import type { SceneNode } from '../../scene/nodes.ts';

/** What a printer or a tabletop asks of the sides that it is given. What is left out is not checked. */
export interface PrintNeeds {
  /** As messages name it, such as `MakePlayingCards`. */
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

/** What any printer can hold. */
export const PRINT_LIMITS = { smallestTypePoints: 5, thinnestLinePoints: 0.25 };

export interface Finding {
  readonly code: Code;
  readonly place: (() => Place) | undefined;
  /** The same on every card that has this fault, so that it is reported once. What varies goes in the hint. */
  readonly message: string;
  readonly hint: string;
}

/** Paints the part `view` of a scene in four channels, on a clear ground. */
export type Rasterise = (nodes: readonly SceneNode[], view: Box, size: Size) => Promise<Pixels>;

/** Looks at one side, which is drawn in millimetres from the top left corner of its trim. */
export type PreflightCheck = (
  side: SceneNode,
  size: Size,
  needs: PrintNeeds,
  rasterise: Rasterise,
) => Iterable<Finding> | AsyncIterable<Finding>;
