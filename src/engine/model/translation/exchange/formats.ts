import { basename, extname } from 'node:path';
import { type DeckFiles, filesAround, kindOfPath } from '../../../base/files.ts';
import type { Host } from '../../../base/host.ts';
import type { Place } from '../../../base/place.ts';
import { ignoreProblems, type Report, UsageError } from '../../../base/problems.ts';
import type { CellTable } from '../../../formats/table.ts';
import { isSpreadsheet, readTable } from '../../read/read-file.ts';
import { writeCsv } from './csv.ts';
import type { Handout, ReturnedString } from './model.ts';
import { readXliff, strayNoteOf } from './read-xliff.ts';
import { isHeading, isHeadingRow, readSheetRows, strayCellOf } from './sheet.ts';
import { extrasOfWorkbook } from './workbook-extras.ts';
import { writeXliff } from './write-xliff.ts';
import { writeXlsx } from './xlsx.ts';

interface Format {
  write(handout: Handout, file: string): string | Promise<string | Uint8Array>;
  read(files: DeckFiles, path: string, language: string, report: Report): ReturnedString[] | Promise<ReturnedString[]>;
  /** Something in the file that reading passes over, and what it is. */
  stray(files: DeckFiles, path: string, language: string): Promise<[Place, string] | undefined>;
}

async function tableOf(files: DeckFiles, path: string, language: string, report: Report): Promise<CellTable> {
  const request = { path, language, isHeading };
  const { table, sheets = [] } = await readTable(files, request, report);
  let found = table;
  // A translator may have put a glossary in front.
  for (const name of sheets)
    if (!found.rows.some(isHeadingRow)) found = (await readTable(files, { ...request, sheet: { name } }, report)).table;
  return found;
}

const SHEET: Omit<Format, 'write'> = {
  read: async (files, path, language, report) => readSheetRows(await tableOf(files, path, language, report), report),
  async stray(files, path, language) {
    const table = await tableOf(files, path, language, ignoreProblems);
    const cell = strayCellOf(table);
    if (cell) return [cell, 'no import takes what is in this cell'];
    const extras = table.sheet === undefined ? undefined : extrasOfWorkbook(table.file, files.read(path), table.sheet);
    return extras ? [{ file: table.file }, extras] : undefined;
  },
};

const xmlOf = (files: DeckFiles, path: string) => files.declaredText(path, /encoding=["']([\w-]+)/);

const XLIFF: Format = {
  write: writeXliff,
  read: (files, path) => readXliff(xmlOf(files, path)),
  async stray(files, path) {
    const note = strayNoteOf(xmlOf(files, path));
    return note && [note, 'no import takes this note'];
  },
};

const FORMATS: Readonly<Record<string, Format>> = {
  '.xlsx': { write: writeXlsx, ...SHEET },
  '.csv': { write: writeCsv, ...SHEET },
  '.xlf': XLIFF,
  '.xliff': XLIFF,
};

/** Whether a spreadsheet is a translator's, with a row for each string. It may have lost its headings. */
export async function holdsStrings(host: Host, path: string, language: string): Promise<boolean> {
  const { rows } = await tableOf(filesAround(host, path), basename(path), language, ignoreProblems);
  // Cards may have an id and a target too.
  const isHeadings = (row: readonly string[]) =>
    isHeadingRow(row) && row.some((cell) => /^\s*(keys?|msgctxt)\s*$/i.test(cell));
  return rows.some(
    (row) => isHeadings(row) || row.some((cell) => /^\s*(card\..+\..|deck\.title|label\.[^.]+-)/.test(cell)),
  );
}

export function formatOf(path: string): Format {
  const format = FORMATS[extname(path).toLowerCase()];
  if (format) return format;
  const hint = /\.po$/i.test(path)
    ? 'a PO file needs no converting: it is the one in the locales folder'
    : 'use a file that ends in .xlsx, .csv, .xlf or .xliff';
  throw new UsageError(`translations cannot be exchanged as "${path}"`, hint);
}

export async function readReturned(
  host: Host,
  path: string,
  language: string,
  report: Report,
): Promise<ReturnedString[]> {
  if (kindOfPath(host, path) !== 'file')
    throw new UsageError(`there is no file "${path}"`, 'name the file that the translator sent back');
  const format = isSpreadsheet(path) ? SHEET : formatOf(path);
  return format.read(filesAround(host, path), basename(path), language, report);
}
