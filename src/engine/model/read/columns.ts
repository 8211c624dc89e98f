import { countsOf } from '../../base/collections.ts';
import { suggestion } from '../../base/messages.ts';
import { isPicturePath, isWebAddress } from '../../base/picture-paths.ts';
import type { Report } from '../../base/problems.ts';
import { numberFrom, placeOfKey } from '../../base/values.ts';
import type { ColumnReading } from '../game.ts';
import { isInherited } from '../inherit.ts';
import type { DeckFacts } from './deck-facts.ts';
import { loosely } from './vocabulary.ts';

/** What `columns:` maps a heading to, to leave that column out. */
export const IGNORE = 'ignore';

/** A `columns:` setting. It records the headings that it is asked for, so that it can report entries that match none. */
export class ColumnMap {
  private readonly fields: ReadonlyMap<string, string>;
  private readonly met = new Map<string, string>();

  constructor(
    private readonly mapping: Readonly<Record<string, string>> = {},
    private readonly wider?: ColumnMap,
  ) {
    this.fields = new Map(Object.entries(mapping).map(([heading, field]) => [loosely(heading), field]));
  }

  has(heading: string): boolean {
    return this.fields.has(loosely(heading)) || Boolean(this.wider?.has(heading));
  }

  fieldFor(heading: string): string | undefined {
    this.met.set(loosely(heading), heading);
    const inherited = this.wider?.fieldFor(heading);
    return this.fields.get(loosely(heading)) ?? inherited;
  }

  reportUnmet(report: Report): void {
    for (const [heading, field] of Object.entries(this.mapping)) {
      if (this.met.has(loosely(heading)) || isInherited(this.mapping, heading)) continue;
      const hint = this.met.has(loosely(field))
        ? `put the heading first, as in "${field}: ${heading}"`
        : suggestion(heading, this.met.values());
      report('unknown-column', placeOfKey(this.mapping, heading), `no column is headed "${heading}"`, hint);
    }
  }
}

export interface ReadContext {
  readonly columns: ColumnMap;
  readonly deck: DeckFacts;
  /** The deck's `language`, if it states one. */
  readonly language?: string;
  /** Tells the user what was guessed or left out. The words complete a sentence that starts with the file's name. */
  note(words: string): void;
}

const MOST_SAMPLED = 400;
const WIDE_LETTER = /[\p{sc=Han}\p{sc=Hangul}\p{Extended_Pictographic}\u3000-\u30ff]/gu;

/** A text's width in Latin letters. An ideograph is as wide as two. */
export const widthInLetters = (text: string) => text.replace(WIDE_LETTER, '..').length;

export const isFileName = (text: string) =>
  isPicturePath(text) || /^[^\n]*[^\s.]\.(pdf|eps|ai|xcf|kra|ttf|otf|mp3|wav|ogg|json|csv|txt|html|tex)$/i.test(text);

/** The number in `3`, `x3` or `3×`. */
export const countIn = (value: unknown): number | undefined =>
  numberFrom(typeof value === 'string' ? value.replace(/^\s*[x×]|[x×]\s*$/i, '') : value);

export const looksLikeSentence = (text: string) =>
  widthInLetters(text) > 60 || /\s\S*[\p{L}\p{N})][.!?]$|。/u.test(text);

export const median = (numbers: readonly number[]) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1] ?? 0;

/** Statistics on the cells of one column. A long column is sampled from top to bottom. */
export class ColumnContent {
  /** The cells that are not empty. */
  readonly cells: readonly string[];
  /** The share of the rows that have a value. */
  readonly fill: number;

  constructor(all: readonly string[]) {
    const filled = all.filter((cell) => cell !== '');
    const step = Math.ceil(filled.length / MOST_SAMPLED);
    // Neighbours are kept together, so that a series still shows as one.
    this.cells = step > 1 ? filled.filter((_, row) => Math.floor(row / 20) % step === 0) : filled;
    this.fill = filled.length / Math.max(1, all.length);
  }

  share(test: (cell: string) => boolean): number {
    return this.cells.filter(test).length / Math.max(1, this.cells.length);
  }

  mostly(test: (cell: string) => boolean): boolean {
    return this.share(test) > 0.5;
  }

  get distinct(): number {
    return new Set(this.cells).size;
  }

  /** The share of the values that differ. */
  get variety(): number {
    return this.distinct / Math.max(1, this.cells.length);
  }

  get commonestShare(): number {
    return Math.max(0, ...countsOf(this.cells).values()) / Math.max(1, this.cells.length);
  }

  /** Whether nearly every one of several cards has its own value. */
  get isDistinct(): boolean {
    return this.cells.length > 3 && this.variety > 0.8;
  }

  get usualWidth(): number {
    return median(this.cells.map(widthInLetters));
  }

  get isText(): boolean {
    return this.mostly((cell) => /\p{L}/u.test(cell) && !/^(x\d+|\d+x|true|false)$/i.test(cell));
  }

  get isProse(): boolean {
    return this.isText && this.mostly(looksLikeSentence) && !this.isReferences;
  }

  get isPictures(): boolean {
    return this.mostly((cell) => isPicturePath(cell) && !isWebAddress(cell));
  }

  /** Whether the cells are addresses, file names or keys, which are not meant for players. */
  get isReferences(): boolean {
    return this.mostly(
      (cell) => isWebAddress(cell) || isFileName(cell) || /^[\da-f]{8}-[\da-f-]{27}$|^\{".*\},?$/is.test(cell),
    );
  }

  /** Whether the cells run 1, 2, 3, as row numbers and ranks do. */
  get isSeries(): boolean {
    const numbers = this.cells.map(Number);
    const steps = numbers.filter((number, row) => number - 1 === numbers[row - 1]).length;
    return steps > 0 && steps >= (numbers.length - 1) * (numbers.length > 4 ? 0.4 : 1);
  }

  /** Whether the numbers never fall, as with a level that the rows are sorted by. */
  get isRising(): boolean {
    return this.cells.every((cell, row) => row === 0 || Number(cell) >= Number(this.cells[row - 1]));
  }

  /** Whether nearly every card has a small whole number here, and few have 0. */
  get isCountLike(): boolean {
    const counts = this.cells.map((cell) => countIn(cell) ?? -1);
    return (
      this.fill >= 0.6 &&
      counts.every((count) => Number.isInteger(count) && count >= 0 && count <= 200) &&
      counts.filter((count) => count === 0).length < counts.length * 0.4 &&
      median(counts) <= 12
    );
  }
}

/** A column as it is found. Its `field` is the one that the heading or `columns:` names. */
export interface SourceColumn extends Omit<ColumnReading, 'why'> {
  /** The column holds one plain value for each card. */
  readonly isSingle: boolean;
  content(): ColumnContent;
}
