// A rulebook as it was written, before it is set.
import type { Mm } from '../../base/geometry.ts';
import type { Place } from '../../base/place.ts';
import { attempt, type Report } from '../../base/problems.ts';
import { resolvePhrase, type TextContext } from '../../model/card-text/resolve.ts';
import type { MarkupStyle, Phrase } from '../../model/card-text/runs.ts';
import type { Card, Side } from '../../model/game.ts';
import type { Template } from '../../template/handlebars/syntax.ts';
import type { Align } from '../../text/model.ts';

export interface Inline {
  /** The words, or the name of an icon. */
  readonly text: string;
  readonly isIcon?: boolean;
  readonly bold?: boolean;
  readonly italic?: boolean;
  /** Any further styling of quoted card text. */
  readonly look?: MarkupStyle;
  readonly link?: string;
  place(snippet?: string): Place;
}

export type Inlines = readonly Inline[];

export interface HeadingBlock {
  readonly kind: 'heading';
  /** A chapter has level 1. */
  readonly level: number;
  readonly anchor: string;
  readonly words: Inlines;
}

export interface ListBlock {
  readonly kind: 'list';
  /** A list without a first number has bullets. */
  readonly start?: number;
  readonly items: readonly (readonly RulebookBlock[])[];
}

export interface CalloutBlock {
  readonly kind: 'callout';
  readonly look: string;
  readonly blocks: readonly RulebookBlock[];
}

export interface TableBlock {
  readonly kind: 'table';
  readonly aligns: readonly Align[];
  /** The first row is the header. */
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
  | ListBlock
  | CalloutBlock
  | { readonly kind: 'rule' | 'page-break' };

/** A helper such as `picture` returns this, to carry a block through Handlebars and Markdown. */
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
