import { strFromU8 } from 'fflate';
import { basename } from 'pathe';
import { type DeckFiles, filesAround } from '../../../base/files.ts';
import type { Host } from '../../../base/host.ts';
import { Fault, type Place, type Report } from '../../../base/problems.ts';
import type { ExchangeFormat, ExportedStrings, ImportedString, ReviewState } from '../../../formats/exchange.ts';
import { type PoEntry, parsePoFlags } from '../../../formats/po.ts';
import {
  brokenFormula,
  type CellTable,
  cellKey,
  filledCells,
  isFormulaError,
  placeOfCell,
} from '../../../formats/table.ts';
import { Archive } from '../../../formats/workbook/archive.ts';
import { readXlsx } from '../../../formats/workbook/xlsx.ts';
import { csvOf, xlsxOf } from '../../../formats/write-table.ts';
import { readTable } from '../../read/read-file.ts';
import { loosely } from '../../read/vocabulary.ts';

/** The columns in their order, each with the other headings that it is known by. */
const COLUMNS = {
  key: ['keys', 'id', 'msgctxt', 'context'],
  source: ['sourcetext', 'original', 'msgid'],
  translation: ['translations', 'target', 'msgstr'],
  status: ['state'],
  'previous source': ['previous', 'oldsource'],
  comment: ['comments'],
  notes: ['note'],
  language: [],
  flags: [],
  'about this file': [],
} as const satisfies Record<string, readonly string[]>;
type Column = keyof typeof COLUMNS;
const NAMES = Object.keys(COLUMNS) as Column[];

const STATES: readonly [RegExp, ReviewState | undefined][] = [
  [/^(|translated|done|ok|final|approved|reviewed)$/, 'done'],
  [/^(stale|fuzzy|needsl10n)$/, 'stale'],
  [/^needs(work|review)$/, 'needs work'],
  [/^(missing|new|untranslated)$/, undefined],
];

/** In characters. Key, source, translation and status fit on a laptop's screen together. */
const WIDTHS = [26, 52, 52, 12, 36, 28, 48, 10];

/** It reads any kind of spreadsheet. */
export const XLSX_FORMAT: ExchangeFormat = {
  write: (strings, file) => xlsxOf(sheetRows(strings), file, { sheet: 'Translation', widths: WIDTHS }),
  async read(files, path, language, report) {
    const table = await readSheetOfStrings(files, path, language, report);
    const findIgnored = (): [Place, string] | undefined => {
      const cell = firstIgnoredCell(table);
      if (cell) return [cell, 'no import takes what is in this cell'];
      const extras =
        table.sheet === undefined ? undefined : extrasOfWorkbook(table.file, files.read(path), table.sheet);
      return extras ? [{ file: table.file }, extras] : undefined;
    };
    return { strings: importedRows(table, report), findIgnored };
  },
};

export const CSV_FORMAT: ExchangeFormat = { ...XLSX_FORMAT, write: (strings) => csvOf(sheetRows(strings), ',') };

/** Gives undefined unless a spreadsheet is a translator's, with a row for each string. It may have lost its headings. */
export async function readIfTranslationSheet(host: Host, path: string, language: string, report: Report) {
  const found: Parameters<Report>[] = [];
  const table = await readSheetOfStrings(
    filesAround(host, path),
    basename(path),
    language,
    (...each) => void found.push(each),
  );
  // Cards may have an id and a target too.
  const isHeadings = (row: readonly string[]) =>
    isTranslationHeadings(row) && row.some((cell) => /^\s*(keys?|msgctxt)\s*$/i.test(cell));
  const isOfStrings = table.rows.some(
    (row) => isHeadings(row) || row.some((cell) => /^\s*(card\..+\..|deck\.title|label\.[^.]+-)/.test(cell)),
  );
  if (!isOfStrings) return undefined;
  for (const problem of found) report(...problem);
  return importedRows(table, report);
}

async function readSheetOfStrings(files: DeckFiles, path: string, language: string, report: Report) {
  const request = { path, language, isHeading };
  const { table, sheets = [] } = await readTable(files, request, report);
  let candidate = table;
  // A translator may have put a glossary in front.
  for (const name of sheets)
    if (!candidate.rows.some(isTranslationHeadings))
      candidate = (await readTable(files, { ...request, sheet: { name } }, report)).table;
  return candidate;
}

function statusOf({ translation, isFuzzy, isObsolete }: PoEntry): string {
  if (isObsolete) return isFuzzy ? 'obsolete, stale' : 'obsolete';
  return isFuzzy ? 'stale' : translation.trim() === '' ? 'missing' : 'translated';
}

/** Every row names the language, so that it is still known after the sheet is sorted or saved as CSV. */
function sheetRows({ entries, language, metadata = '' }: ExportedStrings): string[][] {
  const unused = [metadata === '' && 'about this file', entries.every(({ flags }) => flags.length === 0) && 'flags'];
  const names = NAMES.filter((name) => !unused.includes(name));
  const rows = entries.map((entry, row) => {
    const { previousSource = '', comment = '', note = '', flags } = entry;
    const cells = {
      ...entry,
      status: statusOf(entry),
      'previous source': previousSource,
      comment,
      notes: note,
      language,
      flags: flags.join(', '),
      'about this file': row === entries.length - 1 ? metadata : '',
    };
    return names.map((name) => cells[name]);
  });
  return [names, ...rows];
}

const BY_HEADING = new Map(NAMES.flatMap((name) => [loosely(name), ...COLUMNS[name]].map((word) => [word, name])));

const columnOf = (heading: string): Column | undefined =>
  BY_HEADING.get(loosely(heading).replace(/\([^()]*\)$|:$/, ''));

const isHeading = (cell: string) => columnOf(cell) !== undefined;

export const isTranslationHeadings = (row: readonly string[]) =>
  ['key', 'translation'].every((name) => row.some((cell) => columnOf(cell) === name));

function importedRows(table: CellTable, report: Report): ImportedString[] {
  const top = table.rows.findIndex(isTranslationHeadings);
  const headings = table.rows[top];
  if (!headings) {
    const hint = 'put back the row of headings that the exported file has';
    throw new Fault('unreadable-file', placeOfCell(table, 0, 0), 'no row has the headings key and translation', hint);
  }
  const columns = headings.map(columnOf);
  const repeat = columns.findIndex((name, index) => name && name !== 'notes' && columns.indexOf(name) < index);
  if (repeat >= 0) {
    const message = `two columns hold the ${columns[repeat]}`;
    throw new Fault('duplicate-column', placeOfCell(table, top, repeat), message, 'rename the one that is not meant');
  }
  const isFilled = (column: number) => table.rows.some((cells, row) => row > top && cells[column]?.trim());
  const own = headings.findIndex((_, column) => !columns[column] && isFilled(column));
  if (own >= 0 && !isFilled(columns.indexOf('translation'))) {
    const hint = 'if it holds the translations, move them to the column "translation"';
    const message = 'this column is not read, and the column "translation" is empty';
    report('stray-cell', placeOfCell(table, top, own), message, hint);
  }
  const headingLanguage = /\(([a-z]{2,3}(?:[-_]\w+)*)\)/.exec(headings[columns.indexOf('translation')] ?? '')?.[1];

  return table.rows.flatMap((cells, row): ImportedString | [] => {
    const cell = (name: Column) => cells[columns.indexOf(name)] ?? '';
    const place = (name: Column) =>
      placeOfCell(table, row, columns.indexOf(columns.includes(name) ? name : 'translation'));
    const [key, translation] = [cell('key').trim(), cell('translation')];
    const isObsolete = /^\s*obsolete/i.test(cell('status'));
    // The headings may be repeated. A key's full stop rules that out quickly.
    const isHeadings = !key.includes('.') && isTranslationHeadings(cells);
    if (row <= top || isHeadings || (key === '' && translation.trim() === '' && !isObsolete)) return [];

    const problem = table.details?.get(cellKey(row, columns.indexOf('translation')))?.problem;
    if (problem) report(problem[0], place('translation'), problem[1], problem[2]);
    else if (isFormulaError(translation)) {
      const hint = 'type the translation again, with an apostrophe before it';
      report('formula-error', place('translation'), ...brokenFormula(translation, hint));
    }
    const status = loosely(cell('status')).replace(/^obsolete,?/, '');
    const known = STATES.find(([words]) => words.test(status));
    if (!known) {
      const message = `"${cell('status')}" is not a status, so the translation is taken to need work`;
      report('unknown-status', place('status'), message, 'write "translated" or "needs work"');
    }
    return {
      key,
      source: cell('source') || undefined,
      translation,
      state: !columns.includes('status') ? undefined : known ? known[1] : 'needs work',
      isObsolete,
      previousSource: cell('previous source') || undefined,
      comment: cell('comment') || undefined,
      note: cells.filter((_, column) => columns[column] === 'notes').join('\n'),
      flags: parsePoFlags(cell('flags')),
      language: cell('language').trim() || headingLanguage,
      metadata: cell('about this file') || undefined,
      place,
    };
  });
}

/** The first filled cell that an import ignores: above the headings, in a column of its own, or beside no key. */
function firstIgnoredCell(table: CellTable): Place | undefined {
  const top = table.rows.findIndex(isTranslationHeadings);
  const columns = table.rows[top]?.map(columnOf) ?? [];
  for (const [row, cells] of table.rows.entries()) {
    const isRead = row > top && cells[columns.indexOf('key')]?.trim();
    const column = cells.findIndex((cell, at) => cell.trim() !== '' && !(isRead && columns[at]));
    if (column >= 0 && !isTranslationHeadings(cells)) return placeOfCell(table, row, column);
  }
  return undefined;
}

/** Describes what a workbook holds besides the cells of one sheet, if anything. */
export function extrasOfWorkbook(file: string, bytes: Uint8Array, sheetName: string): string | undefined {
  const other = readXlsx(new Archive(file, bytes)).find(
    (sheet) => sheet.name !== sheetName && sheet.read().rows.some(filledCells),
  );
  if (other) return `this workbook also has the sheet "${other.name}"`;
  // A zip file does not compress the names of its parts.
  const zip = strFromU8(bytes, true);
  const has = (part: string) => zip.includes(`xl/${part}`);
  if (has('comments') || has('threadedComments')) return 'this workbook has comments on its cells';
  return has('media/') || has('charts/') ? 'this workbook has pictures or charts' : undefined;
}
