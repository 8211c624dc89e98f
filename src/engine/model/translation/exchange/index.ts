import { basename, extname } from 'pathe';
import { filesAround, kindOfPath } from '../../../base/files.ts';
import type { Host } from '../../../base/host.ts';
import { Fault, type Place, type Report, UsageError } from '../../../base/problems.ts';
import type { ExchangeFormat, ImportedString } from '../../../formats/exchange.ts';
import { type PoEntry, type PoFile, readPoFile } from '../../../formats/po.ts';
import { XLIFF_FORMAT } from '../../../formats/xliff.ts';
import { isSpreadsheet } from '../../read/read-file.ts';
import { addedNoteLines, entriesByKey, similarity } from '../catalogue.ts';
import { comparable, isSameText } from '../strings.ts';
import { isOutdated, mergedComment } from './merge.ts';
import { CSV_FORMAT, XLSX_FORMAT } from './sheet.ts';

const FORMATS: Readonly<Record<string, ExchangeFormat>> = {
  '.xlsx': XLSX_FORMAT,
  '.csv': CSV_FORMAT,
  '.xlf': XLIFF_FORMAT,
  '.xliff': XLIFF_FORMAT,
};

export function exchangeFormatOf(path: string): ExchangeFormat {
  const format = FORMATS[extname(path).toLowerCase()];
  if (format) return format;
  const hint = /\.po$/i.test(path)
    ? 'a PO file needs no converting: it is the one in the locales folder'
    : 'use a file that ends in .xlsx, .csv, .xlf or .xliff; or export to .html, and import the .po that it saves';
  throw new UsageError(`translations cannot be exchanged as "${path}"`, hint);
}

export async function readImport(host: Host, path: string, language: string, report: Report) {
  if (kindOfPath(host, path) !== 'file')
    throw new UsageError(`there is no file "${path}"`, 'name the file that the translator sent back');
  if (/\.po$/i.test(path)) return stringsIn(readPoFile(filesAround(host, path), basename(path)));
  const format = isSpreadsheet(path) ? XLSX_FORMAT : exchangeFormatOf(path);
  return (await format.read(filesAround(host, path), basename(path), language, report)).strings;
}

const stringsIn = ({ entries, headers, placeOf }: PoFile): ImportedString[] =>
  entries.map(({ isFuzzy, ...entry }) => ({
    ...entry,
    state: !isFuzzy ? 'done' : entry.previousSource === undefined ? 'needs work' : 'stale',
    language: headers.Language || undefined,
    place: (part) => placeOf(part === 'language' ? undefined : entry.key),
  }));

const RENAME_HINT = 'export under another name; or, if the file is of no use, delete it';
const IMPORT_HINT = 'take it in with --import; or, if the file is out of date, delete it';

/** An edited source text is more similar to the old one than this, and a translation is not. */
const MIN_EDIT_SIMILARITY = 0.5;

export const notOverwritten = (place: Place, why: string, hint = RENAME_HINT): Fault =>
  new Fault('unwritable-output', place, `${why}, so the file is not overwritten`, hint);

/**
 * Export and import often use one file name. Only an earlier export, with nothing new in it, may be overwritten.
 * `entries` are about to be saved. `before` are the old ones, if the file is newer and so has no older source texts.
 */
export async function refuseToLoseWork(
  host: Host,
  path: string,
  language: string,
  entries: readonly PoEntry[],
  before?: readonly PoEntry[],
): Promise<void> {
  if (kindOfPath(host, path) !== 'file') return;
  const [files, name, format] = [filesAround(host, path), basename(path), exchangeFormatOf(path)];
  const refuse: Report = (code, place, message, hint) => {
    throw new Fault(code as Fault['code'], place, message, hint);
  };
  let rows: ImportedString[];
  let ignored: [Place, string] | undefined;
  try {
    if (files.read(name).length === 0) return;
    const file = await format.read(files, name, language, refuse);
    [rows, ignored] = [file.strings, file.findIgnored()];
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    const hint = `if it holds translations, mend it and import it: ${error.hint}. If not, export under another name`;
    throw notOverwritten(error.place, `this cannot be read as translations (${error.message})`, hint);
  }

  const byKey = entriesByKey({ entries });
  if (!rows.some(({ key }) => byKey.has(key)))
    throw notOverwritten({ file: path }, "this holds none of the deck's strings");
  // A string may have another key by now, or another source text.
  const pair = (owner = '', translation = '') => `${comparable(owner)}\n${comparable(translation)}`;
  const kept = new Set(
    entries.flatMap(({ key, source, previousSource, translation }) =>
      [key, source, previousSource ?? source].map((owner) => pair(owner, translation)),
    ),
  );
  const comments = entries.flatMap(({ comment }) => comment ?? []).join('\n');
  const sources = before && new Set([...before, ...entries].map(({ source }) => comparable(source)));

  for (const row of rows) {
    const entry = row.isObsolete ? undefined : byKey.get(row.key);
    const place = row.place('translation');
    const isTranslated = comparable(row.translation) !== '';
    if (isTranslated && ![row.key, row.source].some((owner) => kept.has(pair(owner, row.translation))))
      throw notOverwritten(place, 'this translation is not in the catalogue', IMPORT_HINT);
    if (row.comment && mergedComment({ comment: comments, note: entry?.note }, row) !== (comments || undefined))
      throw notOverwritten(row.place('comment'), 'this comment is not in the catalogue', IMPORT_HINT);
    if (!entry) continue;
    if (addedNoteLines(row.note, entry.note).length > 0)
      throw notOverwritten(row.place('notes'), "someone has written among Scrollwork's notes");
    if (isTranslated && hasNewStatus(row, entry))
      throw notOverwritten(place, 'the status of this translation is not in the catalogue', IMPORT_HINT);
    if (!isTranslated && sources && isTypedOver(row, entry, sources)) {
      const hint = 'move it to the translation column, and import the file; or, if it is out of date, delete it';
      throw notOverwritten(row.place('source'), 'this may be a translation that was typed over its source', hint);
    }
  }
  if (ignored) throw notOverwritten(...ignored);
}

/** Whether a stale translation has been approved, or a finished one has been marked as needing work. */
function hasNewStatus(row: ImportedString, entry: PoEntry): boolean {
  if (isOutdated(entry, row) || !isSameText(row.translation, entry.translation)) return false;
  return entry.isFuzzy ? row.state === 'done' && row.previousSource !== undefined : row.state === 'needs work';
}

const isTypedOver = ({ source }: ImportedString, entry: PoEntry, known: ReadonlySet<string>) =>
  source !== undefined && !known.has(comparable(source)) && similarity(source, entry.source) < MIN_EDIT_SIMILARITY;
