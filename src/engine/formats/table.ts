import type { Code } from '../base/codes.ts';
import { LIMITS } from '../base/limits.ts';
import { counted } from '../base/messages.ts';
import { type Complaint, Fault, type Place, startOfFile } from '../base/problems.ts';

export interface CellStretch {
  text: string;
  /** `b` for bold, `i` for italic, both or neither. */
  readonly style: string;
}

/** What a workbook knows of a cell besides the text that it shows. */
export interface CellDetail {
  /** Given if only a part of the text is bold or italic. */
  readonly stretches?: readonly CellStretch[];
  /** The number behind a text such as `1,200` or `5 gold`. */
  readonly number?: number;
  /** The cell is merged with the cells to its right. */
  readonly isWide?: boolean;
  readonly problem?: readonly [code: Code, message: string, hint: string];
}

/** The cells of a spreadsheet, each as the text that it shows. */
export interface CellTable {
  readonly file: string;
  readonly sheet?: string;
  readonly rows: readonly (readonly string[])[];
  /** Keyed by `cellKey`. */
  readonly details?: ReadonlyMap<string, CellDetail>;
  readonly hiddenRows?: ReadonlySet<number>;
  /** The table was transposed, so its rows are the file's columns. */
  readonly isTurned?: boolean;
  readonly separator?: string;
  /** The file comes from a country where a comma marks decimals, so a point may mark thousands. */
  readonly hasDecimalCommas?: boolean;
}

export interface WorkbookSheet {
  readonly name: string;
  readonly isHidden: boolean;
  read(): CellTable;
}

export type OutputRow = (string | number | undefined)[];

/** How many rows are looked at to guess a table's layout. */
export const SAMPLE_ROWS = 50;

export const cellKey = (row: number, column: number) => `${row} ${column}`;

export const cellText = ({ rows }: CellTable, row: number, column: number) => rows[row]?.[column]?.trim() ?? '';

export const filledCells = (row: readonly string[]) => row.filter((cell) => cell.trim() !== '').length;

export function refuseTooManyCells(cells: number, file: string): void {
  if (cells <= LIMITS.cells) return;
  const message = `a sheet can have ${counted(LIMITS.cells, 'cell')}`;
  throw new Fault('over-limit', startOfFile(file), message, 'delete the rows and columns that hold no cards');
}

/** Names column 0 A, column 25 Z and column 26 AA. */
export const columnLetters = (column: number): string =>
  (column >= 26 ? columnLetters(Math.floor(column / 26) - 1) : '') + String.fromCharCode(65 + (column % 26));

/** Rows and columns count from 0 here, and from 1 in the place. It is narrowed to `snippet` if that is in the cell. */
export function placeOfCell(
  { file, sheet, rows, isTurned }: CellTable,
  down: number,
  across: number,
  snippet?: string,
): Place {
  const excerpt = rows[down]?.[across]?.replaceAll('\n', ' ') ?? '';
  const [row, column] = isTurned ? [across, down] : [down, across];
  const cell = `${sheet === undefined ? '' : `sheet "${sheet}", `}cell ${columnLetters(column)}${row + 1}`;
  const whole = { file, line: row + 1, column: column + 1, excerpt, length: excerpt.length, cell };
  const inCell = snippet ? excerpt.indexOf(snippet.replaceAll('\n', ' ')) : -1;
  return inCell < 0 ? whole : { ...whole, inCell, length: snippet?.length };
}

/** A CSV file keeps only the text that a broken formula shows, so that text has to identify it. */
export const isFormulaError = (text: string) =>
  /^(#(DIV\/0!|N\/A|NAME\?|NULL!|NUM!|REF!|VALUE!|SPILL!|CALC!|ERROR!)|Err:5\d\d)$/.test(text);

export const brokenFormula = (
  shown: string,
  hint = 'mend the formula in the spreadsheet, and save it again',
): Complaint => [`${shown} is what a broken formula shows`, hint];

/** A spreadsheet program runs a CSV cell that starts with one of these signs, unless an apostrophe comes first. */
export const guarded = (text: string) => (/^'*[=+\-@]/.test(text) ? `'${text}` : text);

export const unguarded = (cell: string) => (/^'+[=+\-@]/.test(cell) ? cell.slice(1) : cell);
