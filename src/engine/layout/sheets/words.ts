import type { Mm } from '../../base/geometry.ts';
import type { SceneNode } from '../../scene/nodes.ts';

export type SheetSide = 'fronts' | 'backs' | 'both';

/** Something drawn from 0,0. */
export interface Piece {
  readonly node: SceneNode;
  readonly width: Mm;
  readonly height: Mm;
}

/** What a sheet says, translated, and the means to set it in type. */
export interface SheetWords {
  label(sheet: number, sheets: number, side: SheetSide): string;
  /** Such as "50 mm. Print at actual size." */
  readonly ruler: string;
  /** For the icons; may be empty. */
  readonly credit: string;
  readonly fold: string;
  /** One line, shrunk a little if needed; undefined if it cannot fit. */
  set(text: string, size: Mm, maxWidth: Mm): Piece | undefined;
}
