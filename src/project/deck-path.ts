import { kindOfPath } from '../core/files.ts';
import { splitSheet } from '../deck/read-file.ts';

/** The file or folder of a deck as it was typed, which may name a workbook's sheet too. */
export const pathOfDeck = (deck = '.'): string => (kindOfPath(deck) ? deck : splitSheet(deck).path);
