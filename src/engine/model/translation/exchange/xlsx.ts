import { xlsxOf } from '../../../formats/write-table.ts';
import type { Handout } from './model.ts';
import { sheetRows } from './sheet.ts';

/** In characters. Key, source, translation and status fit on a laptop's screen together. */
const WIDTHS = [26, 52, 52, 12, 36, 28, 48, 10];

export const writeXlsx = (handout: Handout, file: string): Promise<Uint8Array> =>
  xlsxOf(sheetRows(handout), file, { sheet: 'Translation', widths: WIDTHS });
