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
  /** Each of these four stands in place of words, and has no text. This one is the name whose page number prints. */
  readonly pageOf?: string;
  readonly note?: Footnote;
  readonly picture?: InlinePicture;
  /** The mark of an entry of the index, which the word beside it gets. */
  readonly entry?: string;
  /** The anchors that lead to the line that it is on. */
  readonly anchors?: readonly string[];
  place(snippet?: string): Place;
}

export type Inlines = readonly Inline[];

export interface Footnote {
  readonly number: number;
  readonly blocks: readonly RulebookBlock[];
}

export type InlinePicture = Readonly<{ alt: string; width?: Mm } & ({ path: string } | { card: Card; side: Side })>;

export const SIDES_OF_COLUMN = ['left', 'right'] as const;

/** What any block may have. */
export interface Placing {
  /** The names that page references and links may use for it. */
  readonly anchors?: readonly string[];
  /** The side at which a figure stands, with the text beside it. A book that reads from the right is mirrored. */
  readonly beside?: (typeof SIDES_OF_COLUMN)[number];
}

export type RulebookBlock = Placing &
  Readonly<
    /** One that `leadsOn` stays with what follows it, and a label is coloured too. */
    | { kind: 'paragraph'; words: Inlines; isLabel?: boolean; leadsOn?: boolean }
    /** A chapter has level 1. */
    | { kind: 'heading'; level: number; anchor: string; words: Inlines }
    /** A list without a first number has bullets. */
    | { kind: 'list'; start?: number; items: readonly (readonly RulebookBlock[])[] }
    | { kind: 'callout'; look: string; blocks: readonly RulebookBlock[] }
    /** The first row is the header. */
    | { kind: 'table'; aligns: readonly Align[]; rows: readonly (readonly Inlines[])[]; place(): Place }
    | { kind: 'pictures'; cards: readonly Card[]; side: Side; width?: Mm; caption: Inlines; place(): Place }
    /** What is in the box, with pictures. */
    | { kind: 'contents'; items: readonly { cards: readonly Card[]; words: Inlines }[] }
    | { kind: 'illustration'; path: string; width?: Mm; caption: Inlines; place(): Place }
    | { kind: 'labelled'; card: Card; labels: readonly { part: string; words: Inlines }[]; place(): Place }
    | { kind: 'chart'; name: string; template: Template }
    | { kind: 'gallery'; cards: readonly Card[]; side: Side; width?: Mm; hasNames: boolean; place(): Place }
    | { kind: 'index'; place(): Place }
    | { kind: 'rule' | 'page-break' | 'column-break' }
  >;

export type BlockOf<Kind> = Extract<RulebookBlock, { kind: Kind }>;

/** A helper such as `picture` returns this, to carry its blocks through Handlebars and Markdown. */
export class BlockValue {
  constructor(readonly blocks: readonly RulebookBlock[]) {}
}

/** The same for a helper such as `page`, which stands in a sentence. */
export class InlineValue {
  constructor(readonly inline: Inline) {}
}

/** Headings have no colon in their names, so these can never be taken for one. */
export const anchorOf = (kind: 'card' | 'chart' | 'keyword' | 'note' | 'index', name: string | number) =>
  `${kind}:${name}`;

/** Every block, with those in lists and call-outs. */
export const blocksIn = (blocks: readonly RulebookBlock[]): RulebookBlock[] =>
  blocks.flatMap((block) => [
    block,
    ...blocksIn(block.kind === 'list' ? block.items.flat() : block.kind === 'callout' ? block.blocks : []),
  ]);

const figures = new WeakMap<object, BlockValue>();

/** Lets data that a loop can go through print as a block where it stands alone. */
export function printedAs(data: object, block: RulebookBlock): object {
  figures.set(data, new BlockValue([block]));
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
