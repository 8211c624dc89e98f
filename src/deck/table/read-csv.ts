import { CsvError, parse } from 'csv-parse/sync';
import type { SourceText } from '../../core/place.ts';
import { Fault } from '../../core/problems.ts';
import type { Table } from './table.ts';

const SEPARATORS = ['\t', ';', ',', '|'];
const SAMPLE_ROWS = 50;
const OPTIONS = { relax_column_count: true, relax_quotes: true, record_delimiter: '\n' } as const;

export function readCsv({ file, text }: SourceText): Table {
  const [declaration = '', declared] = /^"?sep=(.)"?\n/i.exec(text) ?? [];
  const body = text.slice(declaration.length);
  try {
    return { file, rows: parse(body, { ...OPTIONS, delimiter: declared ?? separatorOf(body) }) };
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const place = { file, line: Number(error.records) + 1, column: Number(error.index ?? 0) + 1 };
    throw new Fault(
      'syntax',
      place,
      'a quote in this row is never closed',
      'close it; a quote inside a quoted cell is typed twice',
    );
  }
}

/** The separator that splits the most rows into the same number of cells. */
function separatorOf(text: string): string {
  const score = (delimiter: string) => {
    const rows = parse(text, { ...OPTIONS, delimiter, to: SAMPLE_ROWS, skip_records_with_error: true });
    const header = rows.find((row) => row.length > 1)?.length ?? 1;
    return header === 1 ? 0 : rows.filter((row) => row.length === header).length + header / 1000;
  };
  const scores = SEPARATORS.map(score);
  return Math.max(...scores) === 0 ? ',' : (SEPARATORS[scores.indexOf(Math.max(...scores))] ?? ',');
}
