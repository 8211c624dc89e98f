import type { WorkbookSheet } from '../../model/read/table/sheets.ts';
import type { Archive } from './archive.ts';
import { readSheet } from './read-sheet.ts';
import { openWorkbook } from './workbook.ts';

export function readXlsx(archive: Archive): WorkbookSheet[] {
  const workbook = openWorkbook(archive);
  return workbook.sheets.map((sheet) => ({ ...sheet, read: () => readSheet(workbook, sheet) }));
}
