// What the grid shows and asks for. Everything here is plain data, which survives JSON and `postMessage`.
// `tablesOf` (tables.ts) makes the tables, `cellsOfProblems` (problems.ts) places diagnostics, and `editTable`
// (edit-table.ts) makes an edit.

/** One source of cards as the user stored it: a CSV file, a sheet, or a list in a YAML or JSON file. */
export interface Table {
  /** Names the table in an edit. It stays the same while the cards stay in that file and list. */
  readonly id: string;
  /** For its tab: a component's name, or else the sheet's or the file's. */
  readonly title: string;
  /** From the deck's folder. */
  readonly file: string;
  readonly format: 'csv' | 'yaml' | 'json' | 'workbook' | 'pictures';
  /** The names of the components that take cards from it. */
  readonly components: readonly string[];
  readonly columns: readonly Column[];
  /** In the order of the file. A row's index here is how an edit names it. */
  readonly rows: readonly Row[];
  /** The index of the column that tells rows apart: the id's, else the name's, else 0. */
  readonly labelColumn: number;
  /** Changes whenever anything in the table does, so an equal one need not be sent or drawn again. */
  readonly version: string;
  /** Why nothing in it can be changed here, as a sentence for the user. */
  readonly readOnly?: string;
  /** Why rows cannot be added, removed or moved, although cells can be changed. */
  readonly fixedRows?: string;
  /** The edits of the whole file that are worth a button. They are allowed in a table that is read-only. */
  readonly offers: readonly ('copy-as-csv' | 'save-as-utf8')[];
  /** Fields that no column fills yet, such as `count` or those of the rules model: suggestions for a new column. */
  readonly unusedFields: readonly string[];
}

/** How to edit a cell. It is advice: any text is accepted, and the checks then say what is wrong with it. */
export type CellKind =
  /** One line of words. */
  | 'text'
  /** Card text, which may have several lines, markup and icons. */
  | 'long-text'
  | 'number'
  /** Write `true` or `false`. A cell may also hold `yes`, `no`, `TRUE` or `FALSE`. */
  | 'yes-no'
  /** One of `options`. */
  | 'choice'
  | 'icon'
  /** A picture's path from the deck's folder, or an icon's name. */
  | 'picture'
  | 'colour'
  /** Single values with commas between them, as in `fire, ice`. `options` are then those of an item. */
  | 'list'
  /** Anything deeper, as YAML on one line: `{cost: 2, tags: [a, b]}`. */
  | 'nested';

export interface Option {
  /** What is written in the cell. */
  readonly value: string;
  /** The term's printed name, if that is another. */
  readonly label?: string;
}

export interface CellEditor {
  readonly kind: CellKind;
  /** For a `choice` these are all that is allowed. For other kinds they are suggestions. */
  readonly options?: readonly Option[];
  readonly min?: number;
  readonly max?: number;
  readonly step?: number;
  readonly isRequired?: boolean;
}

export interface Column extends CellEditor {
  /** Names the column in an edit. No other column of the table has it. */
  readonly key: string;
  /** As it is typed in the file. It is empty if the column has none. */
  readonly heading: string;
  /** The field that it fills. It has none if the column is not read. */
  readonly field?: string;
  /** Why it fills that field, if the heading does not simply name it. */
  readonly why?: string;
  /** What an empty cell stands for, from `defaults:`. */
  readonly default?: string;
  /** By a row's `type`, where the rules model says something else for it. Null: that type has no such field. */
  readonly byType?: Readonly<Record<string, CellEditor | null>>;
  readonly readOnly?: string;
}

export interface Row {
  /** One for each column, as the user typed it, less the file's own quoting. */
  readonly cells: readonly string[];
  /** The ids of the cards that it makes: none for a blank or broken row, and several for an `each:`. */
  readonly cards: readonly string[];
  /** Its card's type, for `Column.byType`. */
  readonly type?: string;
  /** By a column's index: why that cell cannot be changed here. */
  readonly locked?: Readonly<Record<number, string>>;
  /** By a column's index: what an empty cell stands for in this row alone, since a `<<:` gives it. */
  readonly inherited?: Readonly<Record<number, string>>;
  /** Why none of its cells can be changed here. */
  readonly readOnly?: string;
  /** Changes whenever the above does. Equal rows have equal versions, wherever they stand. */
  readonly version: string;
}

/** Where a diagnostic shows. One about a whole card has no column, and one about a heading has no row. */
export interface CellPlace {
  readonly table: string;
  /** Indexes into the table's `rows` and `columns`. */
  readonly row?: number;
  readonly column?: number;
}

/** A row as the user saw it. If another stands at that index now, the edit is a `Clash`. */
export interface RowRef {
  readonly index: number;
  /** The text of its cell in the table's `labelColumn`, with the user's earlier edits in it. */
  readonly label: string;
}

export interface CellChange {
  /** An index at or past the end adds rows, as a long paste does. The label and `before` are then empty. */
  readonly row: RowRef;
  /** A column's `key`. */
  readonly column: string;
  /** The text that the user saw. Any other is a `Clash`, unless it is `text` already. */
  readonly before: string;
  /** Empty text clears the cell. */
  readonly text: string;
}

/** An edit of rows says how many the user saw, so that one which is sent twice is a `Clash` and is not made twice. */
type RowEdit = { readonly rowCount: number } & (
  | {
      readonly kind: 'insert-rows';
      /** The index that the first new row gets. */
      readonly at: number;
      /** Each row's texts by column key. `{}` is a blank row. */
      readonly rows: readonly Readonly<Record<string, string>>[];
    }
  /** The copies follow the last of the rows. Each gets a fresh id, if it has one written. */
  | { readonly kind: 'duplicate-rows'; readonly rows: readonly RowRef[] }
  | { readonly kind: 'remove-rows'; readonly rows: readonly RowRef[] }
  /** Puts the rows, in the order given, before the one that now has the index `to`. To sort the file, give them all. */
  | { readonly kind: 'move-rows'; readonly rows: readonly RowRef[]; readonly to: number }
);

export type TableEdit = { readonly table: string } & (
  | { readonly kind: 'set-cells'; readonly cells: readonly CellChange[] }
  | RowEdit
  /**
   * Goes after the column with the key `after`, or last, and has its heading as its key. In YAML and JSON an empty
   * column lives as a key with no value on one card, until a cell of it is filled.
   */
  | { readonly kind: 'add-column'; readonly heading: string; readonly after?: string }
  | { readonly kind: 'rename-column'; readonly column: string; readonly heading: string }
  | { readonly kind: 'remove-column'; readonly column: string }
  /** Writes a workbook's cards to CSV files, and makes the deck read those. The workbook stays as it is. */
  | { readonly kind: 'copy-as-csv' }
  /** For a file in an old encoding, which cannot hold every letter. */
  | { readonly kind: 'save-as-utf8' }
);

export interface EditResult {
  /** The indexes that new, copied or moved rows now have, for the selection. */
  readonly rows?: readonly number[];
  /** The deck's main file, if it is now another: a deck that was only a spreadsheet has been given a cards.yaml. */
  readonly main?: string;
}

export const rowRef = ({ rows, labelColumn }: Pick<Table, 'rows' | 'labelColumn'>, index: number): RowRef => ({
  index,
  label: rows[index]?.cells[labelColumn] ?? '',
});

/** How to edit a column's cell in one row. Null: cards of that type have no such field. */
export const editorOf = (column: Column, { type }: Pick<Row, 'type'>): CellEditor | null =>
  type !== undefined && column.byType && Object.hasOwn(column.byType, type) ? (column.byType[type] ?? null) : column;
