import type { Size } from '../core/geometry.ts';
import type { SceneNode } from './nodes.ts';

export interface Page extends Size {
  readonly nodes: readonly SceneNode[];
}

export interface PagedDocument {
  readonly title: string;
  /** A BCP 47 tag. */
  readonly language: string;
  /** Which edge a duplex printer should flip on; `none` asks for one side. */
  readonly duplex?: 'none' | 'long' | 'short';
  /** Read once, and made one at a time, so that a large deck is never in memory whole. */
  readonly pages: Iterable<Page>;
}
