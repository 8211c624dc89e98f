import { basename, extname } from 'node:path';
import { type DeckFiles, filesAround, kindOfPath } from '../../core/files.ts';
import { type Report, UsageError } from '../../core/problems.ts';
import { readTable } from '../../deck/read-file.ts';
import { writeCsv } from './csv.ts';
import type { Handout, ReturnedString } from './model.ts';
import { readXliff } from './read-xliff.ts';
import { isHeading, isHeadingRow, readSheetRows } from './sheet.ts';
import { writeXliff } from './write-xliff.ts';
import { writeXlsx } from './xlsx.ts';

interface Format {
  write(handout: Handout, file: string): string | Promise<string | Uint8Array>;
  read(files: DeckFiles, path: string, language: string, report: Report): ReturnedString[] | Promise<ReturnedString[]>;
}

const readSheet: Format['read'] = async (files, path, language, report) => {
  const request = { path, language, isHeading };
  const { table, sheets = [] } = await readTable(files, request, report);
  let found = table;
  // A translator may have put a glossary in front.
  for (const name of sheets)
    if (!found.rows.some(isHeadingRow)) found = (await readTable(files, { ...request, sheet: { name } }, report)).table;
  return readSheetRows(found, report);
};

const XLIFF: Format = {
  write: writeXliff,
  read: (files, path) => readXliff(files.declaredText(path, /encoding=["']([\w-]+)/)),
};

const FORMATS: Readonly<Record<string, Format>> = {
  '.xlsx': { write: writeXlsx, read: readSheet },
  '.csv': { write: writeCsv, read: readSheet },
  '.xlf': XLIFF,
  '.xliff': XLIFF,
};

export function formatOf(path: string): Format {
  const format = FORMATS[extname(path).toLowerCase()];
  if (format) return format;
  const hint = /\.po$/i.test(path)
    ? 'a PO file needs no converting: it is the one in the locales folder'
    : 'use a file that ends in .xlsx, .csv, .xlf or .xliff';
  throw new UsageError(`translations cannot be exchanged as "${path}"`, hint);
}

export async function readReturned(path: string, language: string, report: Report): Promise<ReturnedString[]> {
  const format = formatOf(path);
  if (kindOfPath(path) !== 'file')
    throw new UsageError(`there is no file "${path}"`, 'name the file that the translator sent back');
  return format.read(filesAround(path), basename(path), language, report);
}
