import { extname } from 'pathe';
import type { EncodingHints } from '../../base/bytes.ts';
import { type DeckFiles, kindOfPath } from '../../base/files.ts';
import type { Host } from '../../base/host.ts';
import { LIMITS } from '../../base/limits.ts';
import { Fault, type Place, type Report, type SourceText, startOfFile } from '../../base/problems.ts';
import { describeValue, type Fields, isFields, type Value } from '../../base/values.ts';
import type { CellTable, WorkbookSheet } from '../../formats/table.ts';
import type { YamlParser } from '../../formats/yaml/parse.ts';
import { readYaml } from '../../formats/yaml/read-yaml.ts';
import type { DeckFile } from '../game.ts';
import { refuseNewerFormat } from '../settings-file.ts';
import type { ReadContext } from './columns.ts';
import type { SheetChoice } from './table/blocks.ts';
import { isUsualName } from './vocabulary.ts';

export interface FileRequest extends EncodingHints {
  readonly path: string;
  /** Where the deck names the file. */
  readonly from?: Place;
  readonly sheet?: SheetChoice;
  /** Recognises a heading in a CSV file that holds something other than cards. */
  readonly isHeading?: (cell: string) => boolean;
  readonly parseYaml?: YamlParser;
}

/** An OLE file holds an old XLS workbook, or a new one that has a password. */
const OLE_SIGNATURE = '\xd0\xcf\x11\xe0';
const ZIP_SIGNATURE = 'PK\x03\x04';
const SAVE_AGAIN = 'open it in a spreadsheet program, and save it as XLSX or as CSV in UTF-8';

export const isWorkbook = (path: string) => /\.(xls[xm]|ods)$/i.test(path);
export const isSpreadsheet = (path: string) => isWorkbook(path) || /\.(csv|tsv|tab|txt)$/i.test(path);

/** Splits `deck.xlsx#Items`. */
export function splitSheet(typed: string): { path: string; sheet?: string } {
  const [, path = typed, sheet] = /^(.*?\.(?:xls[xm]|ods))#(.+)$/i.exec(typed) ?? [];
  return { path, sheet };
}

/** The visible sheets of each workbook that no cards were read from, if it has any. */
export function unreadSheets(files: readonly DeckFile[]): Map<string, string[]> {
  const isRead = (path: string, name: string) => files.some((file) => file.path === path && file.sheet === name);
  const unread = files.map(({ path, sheets = [] }) => [path, sheets.filter((name) => !isRead(path, name))] as const);
  return new Map(unread.filter(([, names]) => names.length > 0));
}

export function readDocument(files: DeckFiles, request: FileRequest, report: Report): Fields | Value[] | undefined {
  const { path, from } = request;
  const place = from ?? startOfFile(files.label(path));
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

export async function readTable(files: DeckFiles, request: FileRequest, report: Report) {
  const { tables, sheets } = await readTables(files, request, report);
  const table: CellTable = tables[0] ?? { file: files.label(request.path), rows: [] };
  return { table, sheets };
}

/** Reads a spreadsheet. Its first bytes decide the format, since a workbook is often given the name of a CSV file. */
export async function readTables(
  files: DeckFiles,
  request: FileRequest,
  report: Report,
  context?: ReadContext,
): Promise<{ tables: CellTable[]; sheets?: string[] }> {
  const { path, from } = request;
  const label = files.label(path);
  const bytes = files.read(path, from, isWorkbook(path) ? LIMITS.fileBytes : LIMITS.dataBytes);
  const start = String.fromCharCode(...bytes.subarray(0, 4));
  const refuse = (message: string, hint: string) => new Fault('unreadable-file', startOfFile(label), message, hint);
  if (start === OLE_SIGNATURE) {
    throw new TextDecoder('utf-16le').decode(bytes).includes('EncryptedPackage')
      ? refuse('this workbook is locked with a password', 'save a copy of it without one')
      : refuse('this is a workbook in the old XLS format', SAVE_AGAIN);
  }
  if (start === ZIP_SIGNATURE) {
    const sheets = await sheetsOf(label, bytes);
    const { chooseSheets } = await import('./table/blocks.ts');
    const visible = sheets.flatMap(({ name, isHidden }) => (isHidden ? [] : name));
    return { tables: chooseSheets(label, sheets, request.sheet, context), sheets: visible };
  }
  if (isWorkbook(path))
    throw refuse(
      `this is not an ${/ods$/i.test(path) ? 'ODS' : 'XLSX'} workbook`,
      `if it is a CSV file, name it so; or ${SAVE_AGAIN}`,
    );
  const { readCsv } = await import('../../formats/read-csv.ts');
  const source = readText(files, request, bytes, report);
  // No spreadsheet program writes a NUL into a CSV file.
  if (source.text.includes('\0'))
    throw refuse('this is not a file of text', 'open it in its own program, and save it as XLSX or as CSV in UTF-8');
  return { tables: [readCsv(source, request.isHeading ?? isUsualName)] };
}

async function sheetsOf(file: string, bytes: Uint8Array): Promise<WorkbookSheet[]> {
  const archive = new (await import('../../formats/workbook/archive.ts')).Archive(file, bytes);
  const { isOds, readOds } = await import('../../formats/workbook/ods.ts');
  return isOds(archive) ? readOds(archive) : (await import('../../formats/workbook/xlsx.ts')).readXlsx(archive);
}

/** What UTF-8 turns into when a program opens it as Windows-1252 and saves it again. */
const GARBLED = /Ã[\u00a1-\u00aa\u00ac-\u00ba\u00bcŸ]|â€|\ufffd/;

/** The text of a file of cards, with a warning if it has letters that are not the ones that were typed. */
function readText(files: DeckFiles, request: FileRequest, bytes: Uint8Array, report: Report): SourceText {
  const source = files.decode(request.path, bytes, request);
  // Text copied from a chat or a web page often still has its Markdown code fence.
  const fence = source.text.search(/^```[a-z]*$/m);
  if (fence >= 0) {
    const hint = 'take out the lines of backticks, and whatever stands outside them';
    throw new Fault('syntax', source.placeAt(fence, 3), 'this line is Markdown, and no part of the data', hint);
  }
  const garbled = GARBLED.exec(source.text);
  if (garbled) {
    const message = `"${garbled[0]}" is a letter that was damaged by saving in the wrong encoding`;
    const hint = 'type it again, look for others like it, and save the file as UTF-8';
    report('unsure-encoding', source.placeAt(garbled.index, garbled[0].length), message, hint);
  }
  return source;
}

/** Splits the deck argument, which may name a workbook's sheet too. A file that really has `#` in its name wins. */
export const splitDeckPath = (host: Host, deck = '.'): { path: string; sheet?: string } =>
  kindOfPath(host, deck) ? { path: deck } : splitSheet(deck);

export const pathOfDeck = (host: Host, deck?: string) => splitDeckPath(host, deck).path;
