import { csvOf } from '../../../formats/write-table.ts';
import type { Handout } from './model.ts';
import { sheetRows } from './sheet.ts';

export const writeCsv = (handout: Handout): Promise<string> => csvOf(sheetRows(handout), ',');
