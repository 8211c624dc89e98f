import { kindOfPath } from '../../base/files.ts';
import type { Host } from '../../base/host.ts';
import { splitSheet } from './read-file.ts';

/** A deck as it was typed, which may name a workbook's sheet too. A file that has a `#` in its name comes first. */
export const splitDeckPath = (host: Host, deck = '.'): { path: string; sheet?: string } =>
  kindOfPath(host, deck) ? { path: deck } : splitSheet(deck);

export const pathOfDeck = (host: Host, deck?: string): string => splitDeckPath(host, deck).path;
