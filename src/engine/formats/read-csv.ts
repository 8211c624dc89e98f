import { CsvError, parse } from 'csv-parse/sync';
import { Fault, type SourceText } from '../base/problems.ts';
import { type CellTable, SAMPLE_ROWS, unguarded } from './table.ts';

const SEPARATORS = ['\t', ';', ',', '|'];
const OPTIONS = { relax_column_count: true, relax_quotes: true, record_delimiter: '\n' } as const;
const DECLARATION = /^"?sep=([^"\n])"?\n/i;
/** Anki gives the headings as one of the settings at the top. */
const ANKI_HEADINGS = /^((?:#[a-z ]+:.*\n){0,12})#columns:/;

export function readCsv({ file, text }: SourceText, isHeading: (cell: string) => boolean): CellTable {
  const [declaration = '', declared] = DECLARATION.exec(text) ?? [];
  const body = text.slice(declaration.length).replace(ANKI_HEADINGS, '$1');
  const unclosed = (row: number, column: number) =>
    new Fault(
      'syntax',
      { file, line: row + 1, column: column + 1 },
      'a quote in this row is never closed',
      'close it; a quote inside a quoted cell is typed twice',
    );
  const delimiter = declared ?? separatorOf(body, isHeading);
  let rows: string[][];
  try {
    rows = tidyRows(body, delimiter) ?? parse(body, { ...OPTIONS, delimiter, ltrim: true });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw unclosed(Number(error.records), Number(error.index ?? 0));
  }
  const isAsQuoted = (cell: string) => body.includes(`"${cell.replaceAll('"', '""')}"`);
  // The parser keeps the quotes of a cell if a space follows the closing one.
  rows = rows.map((cells) =>
    cells.map((cell) => (/^"[^"]*" +$/.test(cell) && !isAsQuoted(cell) ? cell.trim().slice(1, -1) : cell)),
  );
  // A quote that is left open swallows the rows up to the next one.
  const hasSwallowed = (cell: string) => cell.startsWith('"') && cell.includes('\n') && !isAsQuoted(cell);
  const row = rows.findIndex((cells) => cells.some(hasSwallowed));
  if (row >= 0) throw unclosed(row, rows[row]?.findIndex(hasSwallowed) ?? 0);
  return {
    file,
    rows: rows.map((cells) => cells.map(unguarded)),
    separator: delimiter,
    hasDecimalCommas: delimiter === ';',
  };
}

/** Where a row stands in the text, without its line end, and its cells as they are spelt there. */
export interface CsvLine {
  readonly start: number;
  readonly end: number;
  readonly cells: readonly { readonly start: number; readonly text: string }[];
}

/** Finds the first rows of those that `readCsv` reads, for an editor. */
export function csvLines(text: string, separator: string, most: number): CsvLine[] {
  const sign = `\\u${separator.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const pattern = new RegExp(String.raw`[^\S\n${sign}]*(?:"[^"]*(?:""[^"]*)*")?[^\n${sign}]*`, 'y');
  const top = DECLARATION.exec(text)?.[0].length ?? 0;
  const [marked = '', settings] = ANKI_HEADINGS.exec(text.slice(top)) ?? [];
  const lines: CsvLine[] = [];
  for (let at = top; at < text.length && lines.length < most; at++) {
    const start = at;
    const cells = [];
    if (at - top === settings?.length) at = top + marked.length;
    do {
      pattern.lastIndex = at;
      cells.push({ start: at, text: pattern.exec(text)?.[0] ?? '' });
      at = pattern.lastIndex + 1;
    } while (text[at - 1] === separator);
    lines.push({ start, end: --at, cells });
  }
  return lines;
}

/** The separator that sets a usual heading apart, and splits the most rows into the same number of cells. */
function separatorOf(text: string, isHeading: (cell: string) => boolean): string {
  const score = (delimiter: string) => {
    const rows = parse(text, { ...OPTIONS, delimiter, to: SAMPLE_ROWS, skip_records_with_error: true });
    const named = rows.find((row) => row.length > 1 && row.some(isHeading));
    const header = (named ?? rows.find((row) => row.length > 1))?.length ?? 1;
    return header === 1
      ? 0
      : (named ? SAMPLE_ROWS : 0) + rows.filter((row) => row.length === header).length + header / 1000;
  };
  const present = SEPARATORS.filter((separator) => text.includes(separator));
  if (present.every((separator) => separator === ',')) return ',';
  const scores = present.map(score);
  const best = Math.max(...scores);
  return (best > 0 && present[scores.indexOf(best)]) || ',';
}

/**
 * Splits a strictly valid CSV file, as spreadsheet programs write it, and returns undefined for any other. csv-parse
 * reads those, but takes seven to ten times as long, which the live preview would pay on every save. The fast libraries
 * misread hand-typed quotes. A property test holds this function and csv-parse to the same rows.
 */
export function tidyRows(text: string, delimiter: string): string[][] | undefined {
  const rows: string[][] = [];
  let row: string[] = [];
  for (let at = 0; at < text.length || row.length > 0; ) {
    let end = at;
    if (text[at] === '"') {
      do end = text.indexOf('"', end + 1) + 1;
      while (end > 0 && text[end] === '"');
      if (end === 0) return undefined;
      row.push(text.slice(at + 1, end - 1).replaceAll('""', '"'));
    } else {
      while (end < text.length && text[end] !== delimiter && text[end] !== '\n') end++;
      const cell = text.slice(at, end);
      if (/^\s|"/.test(cell)) return undefined;
      row.push(cell);
    }
    if (end === text.length || text[end] === '\n') {
      rows.push(row);
      row = [];
    } else if (text[end] !== delimiter) return undefined;
    at = end + 1;
  }
  return rows;
}
