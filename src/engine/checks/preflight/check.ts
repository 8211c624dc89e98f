import type { Code } from '../../base/codes.ts';
import type { Size } from '../../base/geometry.ts';
import type { Place } from '../../base/place.ts';
import type { SceneNode } from '../../scene/nodes.ts';
import type { Needs } from './needs.ts';

export interface Finding {
  readonly code: Code;
  readonly place: (() => Place) | undefined;
  /** The same on every card that has this fault, so that it is reported once. What varies goes in the hint. */
  readonly message: string;
  readonly hint: string;
}

/** Looks at one side, which is drawn in millimetres from the top left corner of its trim. */
export type Check = (side: SceneNode, size: Size, needs: Needs) => Iterable<Finding> | AsyncIterable<Finding>;
