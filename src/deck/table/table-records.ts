import type { Report } from '../../core/problems.ts';
import { type Fields, type Key, newFields, placeOf, typedValue, withOrigin } from '../values.ts';
import { columnLetters, placeOfCell, type Table } from './table.ts';

const filled = (row: readonly string[]) => row.filter((cell) => cell.trim() !== '').length;

/** `Hit Points ` becomes `hit-points`. */
const fieldName = (header: string) => header.trim().toLowerCase().replace(/\s+/g, '-');

const SAMPLE_ROWS = 50;
const FORMULA_ERROR = /^(#(DIV\/0!|N\/A|NAME\?|NULL!|NUM!|REF!|VALUE!|SPILL!|CALC!|ERROR!)|Err:5\d\d)$/;
const isIdentity = (header: string) => ['name', 'id'].includes(fieldName(header));

/** One set of fields for each row below the header. */
export function tableRecords(table: Table, report: Report): Fields[] {
  const headerRow = findHeader(table);
  const columns = new Map<Key | undefined, number>();
  const names = (table.rows[headerRow] ?? []).map((header, column) => {
    const name = fieldName(header);
    const first = columns.get(name);
    if (name !== '' && first !== undefined) {
      const message = `column ${columnLetters(first)} is also named "${name}"`;
      report('duplicate-column', placeOfCell(table, headerRow, column), message, 'rename one of the two');
    } else if (name !== '') columns.set(name, column);
    return name;
  });
  const [firstColumn] = columns.values();
  if (firstColumn === undefined) return [];
  if (!names.some(isIdentity)) {
    const hint = 'put a row of headings above the cards, with "name" over their names';
    report('missing-field', placeOfCell(table, headerRow, firstColumn), 'no column is headed "name"', hint);
    return [];
  }

  const records = table.rows.flatMap((cells, row): Fields[] => {
    if (row <= headerRow || filled(cells) === 0) return [];
    const fields = newFields();
    for (const [name, column] of columns) {
      const text = cells[column]?.trim() ?? '';
      fields[String(name)] = text === '' ? undefined : typedValue(text);
      if (FORMULA_ERROR.test(text)) {
        const hint = 'mend the formula in the spreadsheet, and save it again';
        report('formula-error', placeOfCell(table, row, column), `${text} is what a broken formula shows`, hint);
      }
    }
    const stray = cells.findIndex((cell, column) => !names[column] && cell.trim() !== '');
    if (stray >= 0) {
      const hint = 'name the column; in a CSV file, put quotes around text that holds the separator';
      report('stray-cell', placeOfCell(table, row, stray), 'this cell is under no heading, and is left out', hint);
    }
    withOrigin(fields, {
      value: (name) => placeOfCell(table, row, columns.get(name) ?? firstColumn),
      key: (name) => placeOfCell(table, headerRow, columns.get(name) ?? firstColumn),
    });
    return [fields];
  });
  warnOfTotalRow(records, report);
  return records;
}

/** It may be a card after all, so it is kept. */
function warnOfTotalRow(records: readonly Fields[], report: Report): void {
  const last = records.at(-1);
  if (!last || !/^(grand )?(totals?|sum):?$/i.test(String(last.name ?? last.id))) return;
  const message = 'this row looks like a sum of the others, and prints as a card';
  report('total-row', placeOf(last, 'name'), message, 'take the row out');
}

/** The row with the heading "name" or "id", else the first that is more than a title. */
function findHeader({ rows }: Table): number {
  const sample = rows.slice(0, SAMPLE_ROWS);
  const named = sample.findIndex((row) => row.some(isIdentity));
  if (named >= 0) return named;
  const widest = Math.max(0, ...sample.map(filled));
  return rows.findIndex((row) => filled(row) > (widest > 1 ? widest / 2 : 0));
}
