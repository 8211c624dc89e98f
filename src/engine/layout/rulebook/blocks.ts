import type { Mm } from '../../base/geometry.ts';
import type { Place } from '../../base/place.ts';
import { attempt, type Report } from '../../base/problems.ts';
import { type Phrase, resolvePhrase, type TextContext } from '../../model/card-text/resolve.ts';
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

export type Inlines = readonly Inline[];

export interface HeadingBlock {
  readonly kind: 'heading';
  /** 1 for a chapter. */
  readonly level: number;
  readonly anchor: string;
  readonly words: Inlines;
}

export interface TableBlock {
  readonly kind: 'table';
  readonly aligns: readonly Align[];
  /** The first is the header. */
  readonly rows: readonly (readonly Inlines[])[];
  place(): Place;
}

export interface PicturesBlock {
  readonly kind: 'pictures';
  readonly cards: readonly Card[];
  readonly side: Side;
  readonly width?: Mm;
  readonly caption: Inlines;
}

export interface IllustrationBlock {
  readonly kind: 'illustration';
  readonly path: string;
  readonly caption: Inlines;
  place(): Place;
}

export interface LabelledBlock {
  readonly kind: 'labelled';
  readonly card: Card;
  readonly labels: readonly { readonly part: string; readonly words: Inlines }[];
  place(): Place;
}

export interface ChartBlock {
  readonly kind: 'chart';
  readonly name: string;
  readonly template: Template;
}

export type RulebookBlock =
  | HeadingBlock
  | TableBlock
  | PicturesBlock
  | IllustrationBlock
  | LabelledBlock
  | ChartBlock
  | { readonly kind: 'paragraph'; readonly words: Inlines }
  /** A list without a `start` has bullets. */
  | { readonly kind: 'list'; readonly start?: number; readonly items: readonly (readonly RulebookBlock[])[] }
  | { readonly kind: 'callout'; readonly look: string; readonly blocks: readonly RulebookBlock[] }
  | { readonly kind: 'rule' | 'page-break' };

/** What a helper such as `picture` gives: a block that stands in the text as a value. */
export class BlockValue {
  constructor(readonly block?: RulebookBlock) {}
}

export const textOf = (words: Inlines): string =>
  words
    .map(({ text, isIcon }) => (isIcon ? '' : text))
    .join('')
    .replace(/\s+/g, ' ')
    .trim();

/** Card text as words of the rulebook. */
export function phraseInlines(phrase: () => Phrase, text: TextContext, report: Report): Inline[] {
  const pieces = attempt(report, () => resolvePhrase(phrase(), text, report)) ?? [];
  return pieces.map(({ phrase, ...piece }) => ({ ...piece, place: phrase.place }));
}
