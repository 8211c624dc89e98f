import { filledCells } from '../../../formats/table.ts';
import { Archive } from '../../../formats/workbook/archive.ts';
import { openWorkbook, readSheet } from '../../../formats/workbook/xlsx.ts';

/** What a workbook holds besides the cells of one sheet, in words. */
export function extrasOfWorkbook(file: string, bytes: Uint8Array, sheetName: string): string | undefined {
  const workbook = openWorkbook(new Archive(file, bytes));
  const other = workbook.sheets.find(
    (sheet) => sheet.name !== sheetName && readSheet(workbook, sheet).rows.some(filledCells),
  );
  if (other) return `this workbook also has the sheet "${other.name}"`;
  // A zip file does not pack the names of its parts.
  const has = (part: string) => Buffer.from(bytes).includes(`xl/${part}`);
  if (has('comments') || has('threadedComments')) return 'this workbook has comments on its cells';
  return has('media/') || has('charts/') ? 'this workbook has pictures or charts' : undefined;
}
