import { basename, extname } from 'pathe';
import { filesAround, identityOf, kindOfPath } from '../base/files.ts';
import { Fault, ignoreProblems, UsageError } from '../base/problems.ts';
import { SharedFile, saveAll } from '../base/shared-file.ts';
import type { Fields } from '../base/values.ts';
import { csvOf, xlsxOf } from '../formats/write-table.ts';
import { deckFactsOf } from '../model/read/deck-facts.ts';
import { readTable } from '../model/read/read-file.ts';
import { recordsTable } from '../model/read/table/records-table.ts';
import { isUsualName, loosely } from '../model/read/vocabulary.ts';
import { notOverwritten } from '../model/translation/exchange/index.ts';
import { extrasOfWorkbook, isTranslationHeadings } from '../model/translation/exchange/sheet.ts';
import type { Source } from '../template/project.ts';

/** Writes cards as a spreadsheet that reads back to the same cards. */
export async function exportCards(source: Source, records: readonly Fields[], path: string) {
  const extension = extname(path).toLowerCase();
  if (!['.xlsx', '.csv', '.tsv'].includes(extension))
    throw new UsageError(`cards cannot be written to "${path}"`, 'end the name with .xlsx, .csv or .tsv');
  const file = exportedFile(source, path);
  await refuseOtherThanCards(source, path);
  const rows = recordsTable(records, deckFactsOf(source.files, source.rules));
  const content =
    extension === '.xlsx'
      ? await xlsxOf(rows, path, { sheet: 'Cards' })
      : await csvOf(rows, extension === '.tsv' ? '\t' : ',');
  saveAll([[file, content]]);
}

/** The one file that `--export` names. */
export function exportedFile({ files }: Source, path: string): SharedFile {
  if (files.identitiesRead().has(identityOf(files.host, path)))
    throw new UsageError(`the deck is read from "${path}", so that file is not overwritten`, 'choose another name');
  return new SharedFile(path, files);
}

/** Only a spreadsheet of cards may be overwritten, and not a translator's file or some other spreadsheet. */
async function refuseOtherThanCards({ game, files: { host } }: Source, path: string): Promise<void> {
  if (kindOfPath(host, path) !== 'file') return;
  const [files, name, place] = [filesAround(host, path), basename(path), { file: path }];
  if (files.read(name).length === 0) return;
  const { table } = await readTable(files, { path: name }, ignoreProblems).catch((error) => {
    throw error instanceof Fault ? notOverwritten(error.place, `this cannot be read (${error.message})`) : error;
  });
  const extras = table.sheet === undefined ? undefined : extrasOfWorkbook(path, files.read(name), table.sheet);
  if (extras) throw notOverwritten(place, extras);
  const rows = table.rows.map((row) => row.map(loosely).filter(Boolean)).filter((row) => row.length > 0);
  const [headings = []] = rows;
  const fields = new Set(['cost', ...game.cards.flatMap((card) => Object.keys(card.fields).map(loosely))]);
  const known = headings.filter((heading) => fields.has(heading) || isUsualName(heading));
  const isExported = headings.includes('count') && headings.some((heading) => /^\W*(name|id)\b/.test(heading));
  if (isExported || rows.length === 0) return;
  if (table.rows.some(isTranslationHeadings)) throw notOverwritten(place, 'this is a file of translations');
  const names = new Set(game.cards.map((card) => loosely(card.name)));
  const named = rows.filter((row) => row.some((cell) => names.has(cell)));
  if (2 * known.length <= headings.length && 2 * named.length < Math.max(1, rows.length - 1))
    throw notOverwritten(place, 'this does not look like a spreadsheet of cards');
}
