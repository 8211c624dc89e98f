import { counted } from '../../core/english.ts';
import type { Report } from '../../core/problems.ts';
import { refuseTooManyCards } from '../cards.ts';
import type { Naming } from '../field-names.ts';
import { type Fields, placeOf } from '../values.ts';
import { findHeader, readColumns } from './columns.ts';
import { RowReader } from './row-reader.ts';
import { cellKey, filledCells, placeOfCell, refuseTooManyCells, type Table } from './table.ts';

/** One set of fields for each row below the header. */
export function tableRecords(table: Table, naming: Naming, report: Report): Fields[] {
  const headerRow = findHeader(table, naming);
  const headings = table.rows[headerRow] ?? [];
  const repeatsHeader = (cells: readonly string[]) =>
    headings.length > 1 && headings.every((heading, column) => heading.trim() === (cells[column] ?? '').trim());
  const filled = table.rows.flatMap((cells, row) => (row > headerRow && filledCells(cells) > 0 ? row : []));
  refuseTooManyCells(filled.length * headings.length, table.file);
  const columns = readColumns(table, headerRow, naming, report);
  if (columns.length === 0) return [];
  const rows = filled.filter((row) => !repeatsHeader(table.rows[row] ?? []) && !isBanner(table, row, report));
  refuseTooManyCards(rows, (row) => placeOfCell(table, row, 0));

  const reader = new RowReader(table, headerRow, columns, naming.model, report);
  const records = rows.map((row) => {
    const stray = table.rows[row]?.findIndex((cell, column) => !headings[column]?.trim() && cell.trim() !== '') ?? -1;
    if (stray >= 0) {
      const hint = 'name the column; in a CSV file, put quotes around text that holds the separator';
      report('stray-cell', placeOfCell(table, row, stray), 'this cell is under no heading, and is left out', hint);
    }
    return reader.read(row);
  });
  warnOfHiddenRows(table, rows, report);
  warnOfTotalRow(records, report);
  return records;
}

/** Whether the row is one merged cell that heads the cards below it. Other cells merged sideways get a warning too. */
function isBanner(table: Table, row: number, report: Report): boolean {
  if (!table.details?.size) return false;
  const cells = table.rows[row] ?? [];
  const wide = cells.findIndex((cell, column) => cell !== '' && table.details?.get(cellKey(row, column))?.isWide);
  if (wide < 0) return false;
  const isAlone = filledCells(cells) === 1;
  const message = isAlone
    ? 'this row is one merged cell, so it is not read as a card'
    : 'this cell is merged across columns, and only the first of them gets its value';
  report('merged-cells', placeOfCell(table, row, wide), message, 'unmerge the cell, or delete the row');
  return isAlone;
}

/** A filter hides rows too, so hiding one cannot be taken to mean that its card is out. */
function warnOfHiddenRows(table: Table, rows: readonly number[], report: Report): void {
  const hidden = rows.filter((row) => table.hiddenRows?.has(row));
  if (hidden[0] === undefined) return;
  const message = `the sheet has ${counted(hidden.length, 'hidden row')}, and hidden cards print too`;
  report('hidden-rows', placeOfCell(table, hidden[0], 0), message, 'to leave a card out, give it a count of 0');
}

/** It may be a card after all, so it is kept. */
function warnOfTotalRow(records: readonly Fields[], report: Report): void {
  const last = records.at(-1);
  if (!last || !/^(grand )?(totals?|sum):?$/i.test(String(last.name ?? last.id))) return;
  const message = 'this row looks like a sum of the others, and prints as a card';
  report('total-row', placeOf(last, 'name'), message, 'take the row out');
}
