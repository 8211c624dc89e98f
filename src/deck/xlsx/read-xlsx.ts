import type { Place } from '../../core/place.ts';
import { Fault } from '../../core/problems.ts';
import { suggestion } from '../../core/suggest.ts';
import { isUsualName } from '../field-names.ts';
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

/** The chosen sheet or, without a choice, the first that is not hidden and is more than a cover note. */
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
  let firstFilled: Table | undefined;
  for (const sheet of visible) {
    const table = readSheet(workbook, sheet);
    if (table.rows.some((row) => filledCells(row) > 1 || row.some(isUsualName))) return { table, sheets };
    if (table.rows.some(filledCells)) firstFilled ??= table;
  }
  return { table: firstFilled ?? { file, rows: [] }, sheets };
}
