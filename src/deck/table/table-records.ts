import type { Report } from '../../core/problems.ts';
import { type Fields, type Key, newFields, typedValue, withOrigin } from '../values.ts';
import { columnLetters, placeOfCell, type Table } from './table.ts';

const filled = (row: readonly string[]) => row.filter((cell) => cell.trim() !== '').length;

/** `Hit Points ` becomes `hit-points`. */
const fieldName = (header: string) => header.trim().toLowerCase().replace(/\s+/g, '-');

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
  const firstColumn = Math.min(...columns.values());

  return table.rows.flatMap((cells, row): Fields[] => {
    if (row <= headerRow || filled(cells) === 0) return [];
    const fields = newFields();
    for (const [name, column] of columns) {
      const text = cells[column]?.trim() ?? '';
      fields[String(name)] = text === '' ? undefined : typedValue(text);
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
}

/** The first row that is more than a title. */
function findHeader({ rows }: Table): number {
  const widest = Math.max(0, ...rows.slice(0, 50).map(filled));
  return rows.findIndex((row) => filled(row) > (widest > 1 ? widest / 2 : 0));
}
