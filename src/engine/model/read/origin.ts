import type { EncodingHints } from '../../base/bytes.ts';
import type { Place } from '../../base/problems.ts';
import type { Fields, Key, Value } from '../../base/values.ts';
import type { CellTable } from '../../formats/table.ts';

/** Where in a spreadsheet some cards stand. */
export interface CellLayout {
  /** Upright, if the file is not. */
  readonly table: CellTable;
  readonly separator?: string;
  /** In a table with no headings, this is the row above the first card. */
  readonly headerRow: number;
  readonly hasHeadings: boolean;
  /** The row at which the sheet's next table starts, if it has one. */
  readonly end?: number;
  /** The columns that are read. */
  readonly columns?: readonly { readonly index: number; readonly path: readonly Key[]; readonly form: string }[];
}

/** Where and how some cards were read, for an editor that shows them as they are stored. */
export interface Origin {
  readonly path: string;
  /** Where the deck names the file. */
  readonly from?: Place;
  readonly hints: EncodingHints;
  /** The same objects become the `fields` of the cards. */
  readonly records: readonly Fields[];
  readonly columns: readonly Readonly<Record<'heading' | 'label' | 'field' | 'why', string>>[];
  /** The nearest come first. */
  readonly defaults: readonly (object | undefined)[];
  /** One of these two is given. */
  readonly layout?: CellLayout;
  readonly list?: readonly Value[];
}
