// A rulebook as it was written, before it is set.
import type { Mm } from '../../base/geometry.ts';
import { attempt, type Place, type Report } from '../../base/problems.ts';
import { isObject } from '../../base/values.ts';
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
  /** Whether it is a value of the deck's data, and so is written elsewhere. */
  readonly isQuoted?: boolean;
  place(snippet?: string): Place;
}

export type Inlines = readonly Inline[];

export type RulebookBlock = Readonly<
  | { kind: 'paragraph'; words: Inlines }
  /** A chapter has level 1. */
  | { kind: 'heading'; level: number; anchor: string; words: Inlines }
  /** A list without a first number has bullets. */
  | { kind: 'list'; start?: number; items: readonly (readonly RulebookBlock[])[] }
  | { kind: 'callout'; look: string; blocks: readonly RulebookBlock[] }
  /** The first row is the header. */
  | { kind: 'table'; aligns: readonly Align[]; rows: readonly (readonly Inlines[])[]; place(): Place }
  | { kind: 'pictures'; cards: readonly Card[]; side: Side; width?: Mm; caption: Inlines }
  /** What is in the box, with pictures. */
  | { kind: 'contents'; items: readonly { cards: readonly Card[]; words: Inlines }[] }
  | { kind: 'illustration'; path: string; caption: Inlines; place(): Place }
  | { kind: 'labelled'; card: Card; labels: readonly { part: string; words: Inlines }[]; place(): Place }
  | { kind: 'chart'; name: string; template: Template }
  | { kind: 'rule' | 'page-break' }
>;

export type BlockOf<Kind> = Extract<RulebookBlock, { kind: Kind }>;

/** A helper such as `picture` returns this, to carry a block through Handlebars and Markdown. */
export class BlockValue {
  constructor(readonly block?: RulebookBlock) {}
}

const figures = new WeakMap<object, BlockValue>();

/** Lets data that a loop can go through print as a block where it stands alone. */
export function printedAs(data: object, block: RulebookBlock): object {
  figures.set(data, new BlockValue(block));
  return data;
}

export const figureOf = (value: unknown): BlockValue | undefined =>
  value instanceof BlockValue ? value : isObject(value) ? figures.get(value) : undefined;

export const textOf = (words: Inlines): string =>
  words
    .map(({ text, isIcon }) => (isIcon ? '' : text))
    .join('')
    .replace(/\s+/g, ' ')
    .trim();

/** Card text as words of the rulebook. */
export function phraseInlines(phrase: () => Phrase, text: TextContext, report: Report): Inline[] {
  const pieces = attempt(report, () => resolvePhrase(phrase(), text, report)) ?? [];
  return pieces.map(({ phrase, ...piece }) => ({ ...piece, isQuoted: phrase.isField, place: phrase.place }));
}
