import type { Place } from '../../core/place.ts';
import { Fault } from '../../core/problems.ts';
import { suggestion } from '../../core/suggest.ts';
import { filledCells, type Table } from '../table/table.ts';
import { Archive } from './archive.ts';
import { readSheet } from './read-sheet.ts';
import { openWorkbook } from './workbook.ts';

export interface SheetChoice {
  readonly name: string;
  /** Where it was chosen, unless by a flag. */
  readonly place?: Place;
}

const simplified = (name: string) => name.trim().toLowerCase();

/** The chosen sheet or, without a choice, the first that is neither hidden nor empty. */
export function readXlsx(file: string, bytes: Uint8Array, choice?: SheetChoice): { table: Table; sheets: string[] } {
  const workbook = openWorkbook(new Archive(file, bytes));
  const visible = workbook.sheets.filter(({ isHidden }) => !isHidden);
  const sheets = visible.map(({ name }) => name);
  if (choice) {
    const sheet = workbook.sheets.find(({ name }) => simplified(name) === simplified(choice.name));
    if (sheet) return { table: readSheet(workbook, sheet), sheets };
    const place = choice.place ?? { file, line: 1, column: 1 };
    throw new Fault(
      'unknown-sheet',
      place,
      `the workbook has no sheet "${choice.name}"`,
      suggestion(choice.name, sheets),
    );
  }
  for (const sheet of visible) {
    const table = readSheet(workbook, sheet);
    if (table.rows.some(filledCells)) return { table, sheets };
  }
  return { table: { file, rows: [] }, sheets };
}
