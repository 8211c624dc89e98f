import { counted } from '../base/messages.ts';
import { Fault } from '../base/problems.ts';
import { guarded, type OutputRow } from './table.ts';

const EXCEL = { cellLength: 32_767, columns: 16_384 };

/** The text starts with a byte order mark, without which Excel does not take it for UTF-8. */
export async function csvOf(rows: readonly OutputRow[], delimiter: string): Promise<string> {
  const { stringify } = await import('csv-stringify/sync');
  return stringify([...rows], {
    delimiter,
    bom: true,
    record_delimiter: 'windows',
    // Some programs split at any of these, and what came after one could be run as a formula.
    quoted_match: /[\n\t,;|]|^\s/,
    cast: { string: guarded },
  });
}

/** A workbook reads `_x000D_` as a character's number, so text that looks like one has its first sign written so. */
function literal(text: string): string {
  return isInherited(text) ? DISGUISE + text : text.replace(/_(?=x[\da-fA-F]{4}_)/g, '_x005F_');
}

// The library looks texts up in a plain object, where it finds `constructor` and its like before they are written.
const DISGUISE = '_x0000_';
const isInherited = (cell: unknown) => typeof cell === 'string' && cell in {};

async function undisguised(workbook: Uint8Array): Promise<Uint8Array> {
  const { strFromU8, strToU8, unzipSync, zipSync } = await import('fflate');
  const parts = Object.entries(unzipSync(workbook));
  return zipSync(
    Object.fromEntries(parts.map(([name, xml]) => [name, strToU8(strFromU8(xml).replaceAll(`>${DISGUISE}`, '>'))])),
  );
}

export async function xlsxOf(
  rows: readonly OutputRow[],
  file: string,
  { sheet, widths }: { sheet: string; widths?: readonly number[] },
): Promise<Uint8Array> {
  const [headings = []] = rows;
  if (headings.length > EXCEL.columns || rows.flat().some((cell) => String(cell).length > EXCEL.cellLength)) {
    const message = `a workbook holds ${counted(EXCEL.columns, 'column')}, and ${counted(EXCEL.cellLength, 'character')} in a cell`;
    throw new Fault('over-limit', { file }, message, 'export a CSV file');
  }
  const { default: writeExcelFile } = await import('write-excel-file/universal');
  // The format "@" is Text, in which a spreadsheet leaves `007` and `5/9` as they are typed.
  const cellOf = (value: OutputRow[number], row: number) =>
    typeof value === 'string'
      ? {
          value: literal(value),
          type: String,
          format: '@',
          wrap: true,
          alignVertical: 'top' as const,
          ...(row === 0 && { fontWeight: 'bold' as const }),
        }
      : (value ?? null);
  const widthOf = (column: number) =>
    Math.min(60, 3 + rows.reduce((most, row) => Math.max(most, String(row[column] ?? '').length), 0));
  const cells = rows.map((row, index) => row.map((value) => cellOf(value, index)));
  const columns = headings.map((_, column) => ({ width: widths?.[column] ?? widthOf(column) }));
  const blob = await writeExcelFile(cells, { sheet, stickyRowsCount: 1, columns }).toBlob();
  const workbook = new Uint8Array(await blob.arrayBuffer());
  return rows.flat().some(isInherited) ? undisguised(workbook) : workbook;
}
