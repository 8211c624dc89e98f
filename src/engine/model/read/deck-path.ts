import { kindOfPath } from '../../base/files.ts';
import { splitSheet } from './read-file.ts';

/** A deck as it was typed, which may name a workbook's sheet too. A file that has a `#` in its name comes first. */
export const splitDeckPath = (deck = '.'): { path: string; sheet?: string } =>
  kindOfPath(deck) ? { path: deck } : splitSheet(deck);

export const pathOfDeck = (deck?: string): string => splitDeckPath(deck).path;
