import { extname } from 'node:path';
import type { EncodingHints } from '../../base/decode.ts';
import type { DeckFiles } from '../../base/files.ts';
import { LIMITS } from '../../base/limits.ts';
import type { Place } from '../../base/place.ts';
import { Fault, type Report } from '../../base/problems.ts';
import { describeValue, type Fields, isFields, type Value } from '../../base/values.ts';
import type { CellTable } from '../../formats/table/table.ts';
import type { YamlParser } from '../../formats/yaml/parse.ts';
import { readYaml } from '../../formats/yaml/read-yaml.ts';
import { refuseNewerFormat } from '../format.ts';
import type { ReadContext } from './field-names.ts';
import { readText, refuseBinary } from './read-text.ts';
import type { SheetChoice, WorkbookSheet } from './table/sheets.ts';

export interface FileRequest extends EncodingHints {
  readonly path: string;
  /** Where the deck names the file. */
  readonly from?: Place;
  readonly sheet?: SheetChoice;
  /** Knows a heading, in a CSV file that does not hold cards. */
  readonly isHeading?: (cell: string) => boolean;
  readonly parseYaml?: YamlParser;
}

const SAVE_AGAIN = 'open it in a spreadsheet program, and save it as XLSX or as CSV in UTF-8';

export const isWorkbook = (path: string): boolean => /\.(xls[xm]|ods)$/i.test(path);
export const isSpreadsheet = (path: string): boolean => isWorkbook(path) || /\.(csv|tsv|tab|txt)$/i.test(path);

/** Splits `deck.xlsx#Items`. */
export function splitSheet(typed: string): { path: string; sheet?: string } {
  const [, path = typed, sheet] = /^(.*?\.(?:xls[xm]|ods))#(.+)$/i.exec(typed) ?? [];
  return { path, sheet };
}

const placeOfFile = (files: DeckFiles, { path, from }: FileRequest) =>
  from ?? { file: files.label(path), line: 1, column: 1 };

/** What a YAML or JSON file holds. Undefined if it is broken. */
export function readDocument(files: DeckFiles, request: FileRequest, report: Report): Fields | Value[] | undefined {
  const { path, from } = request;
  const place = placeOfFile(files, request);
  if (!/\.(ya?ml|json)$/i.test(path)) {
    const isOtherSheet = /^\.(xls|xlsb|fods|numbers|gsheet)$/i.test(extname(path));
    const hint = isOtherSheet ? SAVE_AGAIN : 'name a YAML, JSON, CSV, TSV, XLSX or ODS file';
    throw new Fault('unreadable-file', place, `cards cannot be read from "${path}"`, hint);
  }
  const source = readText(files, request, files.read(path, from, LIMITS.dataBytes), report);
  const data = readYaml(source, report, request.parseYaml);
  if (isFields(data)) refuseNewerFormat(data);
  if (data === undefined || typeof data === 'object') return data;
  const hint = 'write "cards:" and list the cards below it';
  throw new Fault('wrong-kind', place, `${path} holds only ${describeValue(data)}`, hint);
}

/** The first of a file's tables. */
export async function readTable(
  files: DeckFiles,
  request: FileRequest,
  report: Report,
): Promise<{ table: CellTable; sheets?: string[] }> {
  const { tables, sheets } = await readTables(files, request, report);
  return { table: tables[0] ?? { file: files.label(request.path), rows: [] }, sheets };
}

/** Goes by what the file holds, since a workbook is often given the name of a CSV file. */
export async function readTables(
  files: DeckFiles,
  request: FileRequest,
  report: Report,
  context?: ReadContext,
): Promise<{ tables: CellTable[]; sheets?: string[] }> {
  const { path, from } = request;
  const label = files.label(path);
  const bytes = files.read(path, from, isWorkbook(path) ? LIMITS.fileBytes : LIMITS.dataBytes);
  const start = Buffer.from(bytes.subarray(0, 4)).toString('hex');
  const refuse = (message: string, hint: string) =>
    new Fault('unreadable-file', { file: label, line: 1, column: 1 }, message, hint);
  if (start === 'd0cf11e0') {
    throw Buffer.from(bytes).includes('EncryptedPackage', 0, 'utf16le')
      ? refuse('this workbook is locked with a password', 'save a copy of it without one')
      : refuse('this is a workbook in the old XLS format', SAVE_AGAIN);
  }
  if (start === '504b0304') {
    const sheets = await sheetsOf(label, bytes);
    const { chooseSheets } = await import('./table/sheets.ts');
    const visible = sheets.flatMap(({ name, isHidden }) => (isHidden ? [] : name));
    return { tables: chooseSheets(label, sheets, request.sheet, context), sheets: visible };
  }
  if (isWorkbook(path))
    throw refuse(
      `this is not an ${/ods$/i.test(path) ? 'ODS' : 'XLSX'} workbook`,
      `if it is a CSV file, name it so; or ${SAVE_AGAIN}`,
    );
  const { readCsv } = await import('../../formats/table/read-csv.ts');
  const source = readText(files, request, bytes, report);
  refuseBinary(source);
  return { tables: [readCsv(source, request.isHeading)] };
}

async function sheetsOf(file: string, bytes: Uint8Array): Promise<WorkbookSheet[]> {
  const archive = new (await import('../../formats/xlsx/archive.ts')).Archive(file, bytes);
  const { isOds, readOds } = await import('../../formats/ods/read-ods.ts');
  return isOds(archive) ? readOds(archive) : (await import('../../formats/xlsx/read-xlsx.ts')).readXlsx(archive);
}
