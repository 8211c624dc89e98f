import type { Box, Mm, Size } from '../base/geometry.ts';
import type { SceneNode, Structure } from './nodes.ts';

export interface Link {
  readonly box: Box;
  /** `#` and an anchor's name, or a web address. */
  readonly to: string;
  /** The `Link` element whose words are clicked. */
  readonly structure?: Structure;
}

export interface Bookmark {
  readonly title: string;
  readonly anchor: string;
  /** The top level is 1. */
  readonly level: number;
}

export interface Page extends Size {
  readonly nodes: readonly SceneNode[];
  /** How far past its own size the page is printed, to be trimmed. */
  readonly bleed?: Mm;
  readonly links?: readonly Link[];
  readonly anchors?: readonly { readonly name: string; readonly x: Mm; readonly y: Mm }[];
}

export interface PagedDocument {
  readonly title: string;
  /** A BCP 47 tag. */
  readonly language: string;
  /** Which edge a duplex printer should flip on; `none` asks for one side. */
  readonly duplex?: 'none' | 'long' | 'short';
  readonly bookmarks?: readonly Bookmark[];
  /** Whether groups carry their `structure`. Anything outside such a group then counts as decoration. */
  readonly isTagged?: boolean;
  /** Pages can be read only once, and are made one at a time, so that a large deck is never in memory whole. */
  readonly pages: Iterable<Page>;
}
