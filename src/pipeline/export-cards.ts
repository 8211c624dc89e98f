import { statSync } from 'node:fs';
import { basename, dirname, extname } from 'node:path';
import { kindOfPath } from '../core/files.ts';
import { Output } from '../core/output.ts';
import { UsageError } from '../core/problems.ts';
import { recordsTable } from '../deck/table/records-table.ts';
import { csvOf, xlsxOf } from '../deck/table/write-table.ts';
import type { Fields } from '../deck/values.ts';
import { modelOf } from '../project/reading-model.ts';
import type { Source } from '../project/source.ts';

/** Writes cards as a spreadsheet that reads back to the same cards. */
export async function exportCards(source: Source, records: readonly Fields[], path: string) {
  const extension = extname(path).toLowerCase();
  if (!['.xlsx', '.csv', '.tsv'].includes(extension))
    throw new UsageError(`cards cannot be written to "${path}"`, 'end the name with .xlsx, .csv or .tsv');
  const rows = recordsTable(records, modelOf(source.files, source.rules));
  const content =
    extension === '.xlsx' ? await xlsxOf(rows, path) : await csvOf(rows, extension === '.tsv' ? '\t' : ',');
  writeExport(source, path, content);
}

/** Writes the one file that `--export` names. */
export function writeExport({ files, deck }: Source, path: string, content: string | Uint8Array): void {
  if (deck.files?.some((file) => isSameFile(files.label(file.path), path)))
    throw new UsageError(`the deck is read from "${path}", so that file is not overwritten`, 'choose another name');
  const output = new Output(dirname(path));
  try {
    output.write(basename(path), content);
    output.commit();
  } finally {
    output.discard();
  }
}

/** Also through a link, or in another letter case. */
function isSameFile(first: string, second: string): boolean {
  if (!kindOfPath(first) || !kindOfPath(second)) return false;
  const [a, b] = [statSync(first, { bigint: true }), statSync(second, { bigint: true })];
  return a.dev === b.dev && a.ino === b.ino;
}
