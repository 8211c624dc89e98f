import type { Place } from '../../core/place.ts';

/** The cells of a spreadsheet, each as the text that it shows. */
export interface Table {
  readonly file: string;
  readonly sheet?: string;
  readonly rows: readonly (readonly string[])[];
}

/** A, B, … Z, AA, from 0. */
export const columnLetters = (column: number): string =>
  (column >= 26 ? columnLetters(Math.floor(column / 26) - 1) : '') + String.fromCharCode(65 + (column % 26));

/** Rows and columns count from 0 here, and from 1 in the place. */
export function placeOfCell({ file, sheet, rows }: Table, row: number, column: number): Place {
  const excerpt = rows[row]?.[column]?.replaceAll('\n', ' ') ?? '';
  const cell = `${sheet === undefined ? '' : `sheet "${sheet}", `}cell ${columnLetters(column)}${row + 1}`;
  return { file, line: row + 1, column: column + 1, excerpt, length: excerpt.length, cell };
}
