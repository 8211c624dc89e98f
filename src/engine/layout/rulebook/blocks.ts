import type { Mm } from '../../base/geometry.ts';
import type { Place } from '../../base/place.ts';
import type { MarkupStyle } from '../../model/card-text/runs.ts';
import type { Card, Side } from '../../model/game.ts';
import type { Template } from '../../template/handlebars/syntax.ts';
import type { Align } from '../../text/model.ts';

// A rulebook as it was written, before it is set.

export interface Inline {
  /** The words, or the name of an icon. */
  readonly text: string;
  readonly isIcon?: boolean;
  readonly bold?: boolean;
  readonly italic?: boolean;
  /** What quoted card text has besides. */
  readonly look?: MarkupStyle;
  readonly link?: string;
  place(snippet?: string): Place;
}

export type Words = readonly Inline[];

export interface Heading {
  readonly kind: 'heading';
  /** 1 for a chapter. */
  readonly level: number;
  readonly anchor: string;
  readonly words: Words;
}

export interface Table {
  readonly kind: 'table';
  readonly aligns: readonly Align[];
  /** The first is the header. */
  readonly rows: readonly (readonly Words[])[];
  place(): Place;
}

export interface Pictures {
  readonly kind: 'pictures';
  readonly cards: readonly Card[];
  readonly side: Side;
  readonly width?: Mm;
  readonly caption: Words;
}

export interface Illustration {
  readonly kind: 'illustration';
  readonly path: string;
  readonly caption: Words;
  place(): Place;
}

export interface Labelled {
  readonly kind: 'labelled';
  readonly card: Card;
  readonly labels: readonly { readonly part: string; readonly words: Words }[];
  place(): Place;
}

export interface Chart {
  readonly kind: 'chart';
  readonly name: string;
  readonly template: Template;
}

export type Block =
  | Heading
  | Table
  | Pictures
  | Illustration
  | Labelled
  | Chart
  | { readonly kind: 'paragraph'; readonly words: Words }
  /** A list without a `start` has bullets. */
  | { readonly kind: 'list'; readonly start?: number; readonly items: readonly (readonly Block[])[] }
  | { readonly kind: 'callout'; readonly look: string; readonly blocks: readonly Block[] }
  | { readonly kind: 'rule' | 'page-break' };

/** What a helper such as `picture` gives: a block that stands in the text as a value. */
export class Figure {
  constructor(readonly block?: Block) {}
}

export const textOf = (words: Words): string =>
  words
    .map(({ text, isIcon }) => (isIcon ? '' : text))
    .join('')
    .replace(/\s+/g, ' ')
    .trim();
