import type { Size } from '../../base/geometry.ts';
import type { SceneNode } from '../../scene/nodes.ts';
import type { Styled } from './styled.ts';

/** What a row or a column offers a child: sizes that it must take, and sizes that it should stay within. */
export interface Room {
  readonly width?: number;
  readonly height?: number;
  readonly maxWidth?: number;
  readonly maxHeight?: number;
}

/** Something that has been measured. Measuring may be done several times, so only drawing reports a misfit. */
export interface Block extends Size {
  /** The height to which it could shrink. */
  leastHeight?(): number;
  /** From its own top left corner, plus its `x` and `y`. `spare` is how much taller it could have been, if that is limited. */
  draw(spare?: number): SceneNode | undefined;
}

/** A child of a row or a column. */
export interface FlowChild {
  readonly grow: number;
  /** Whether it takes the width or the height that it is offered. */
  readonly yields: { readonly width: boolean; readonly height: boolean };
  measure(room: Room): Block;
}

export interface ElementKind {
  /** Beyond the common ones. Without this list, attributes are not checked. */
  readonly attributes?: readonly string[];
  /** Whether it can hold no other element. */
  readonly isEmpty?: boolean;
  /** Without this, the element only defines something. */
  draw?(styled: Styled): SceneNode | undefined;
  /** For an element that can take the size that it is offered. */
  measure?(styled: Styled, room: Room): Block;
}
