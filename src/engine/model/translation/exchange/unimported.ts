import { basename } from 'node:path';
import { filesAround, kindOfPath } from '../../../base/files.ts';
import type { Host } from '../../../base/host.ts';
import type { Place } from '../../../base/place.ts';
import { Fault, type Report } from '../../../base/problems.ts';
import { likeness } from '../match.ts';
import type { Entry } from '../model.ts';
import { foreignLines } from '../notes.ts';
import { formatOf } from './formats.ts';
import { commentOf, comparable, isOutdated, isSameText } from './merge-entry.ts';
import type { ReturnedString } from './model.ts';

const ELSEWHERE = 'export under another name; or, if the file is of no use, delete it';
const IMPORT = 'take it in with --import; or, if the file is out of date, delete it';

/** An edit to a source text leaves it more alike than this, and a translation does not. */
const LIKE_A_TRANSLATION = 0.5;

export const notOverwritten = (place: Place, why: string, hint = ELSEWHERE): Fault =>
  new Fault('unwritable-output', place, `${why}, so the file is not overwritten`, hint);

interface Holdings {
  /** The catalogue as it is about to be saved. */
  readonly entries: readonly Entry[];
  /** The catalogue as it was, if the file was saved after it and so can hold no other source texts. */
  readonly exported?: readonly Entry[];
}

/** Export and import often go by one file name. Only an earlier export, with nothing new in it, may be overwritten. */
export async function refuseToLoseWork(
  host: Host,
  path: string,
  language: string,
  { entries, exported }: Holdings,
): Promise<void> {
  if (kindOfPath(host, path) !== 'file') return;
  const [files, name, format] = [filesAround(host, path), basename(path), formatOf(path)];
  const refuse: Report = (code, place, message, hint) => {
    throw new Fault(code as Fault['code'], place, message, hint);
  };
  let rows: ReturnedString[];
  let stray: [Place, string] | undefined;
  try {
    if (files.read(name).length === 0) return;
    rows = await format.read(files, name, language, refuse);
    stray = await format.stray(files, name, language);
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    const hint = `if it holds translations, mend it and import it: ${error.hint}. If not, export under another name`;
    throw notOverwritten(error.place, `this cannot be read as translations (${error.message})`, hint);
  }

  const byKey = new Map(entries.filter(({ isObsolete }) => !isObsolete).map((entry) => [entry.key, entry]));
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
  const sources = exported && new Set([...exported, ...entries].map(({ source }) => comparable(source)));

  for (const row of rows) {
    const entry = row.isObsolete ? undefined : byKey.get(row.key);
    const place = row.place('translation');
    const isTranslated = comparable(row.translation) !== '';
    if (isTranslated && ![row.key, row.source].some((owner) => kept.has(pair(owner, row.translation))))
      throw notOverwritten(place, 'this translation is not in the catalogue', IMPORT);
    if (row.comment && commentOf({ comment: comments, note: entry?.note }, row) !== (comments || undefined))
      throw notOverwritten(row.place('comment'), 'this comment is not in the catalogue', IMPORT);
    if (!entry) continue;
    if (foreignLines(row.note, entry.note).length > 0)
      throw notOverwritten(row.place('notes'), "someone has written among Scrollwork's notes");
    if (isTranslated && hasNewMark(row, entry))
      throw notOverwritten(place, 'the status of this translation is not in the catalogue', IMPORT);
    if (!isTranslated && sources && isTypedOver(row, entry, sources)) {
      const hint = 'move it to the translation column, and import the file; or, if it is out of date, delete it';
      throw notOverwritten(row.place('source'), 'this may be a translation that was typed over its source', hint);
    }
  }
  if (stray) throw notOverwritten(...stray);
}

/** A stale translation that has been passed, or a finished one that has been doubted. */
function hasNewMark(row: ReturnedString, entry: Entry): boolean {
  if (isOutdated(entry, row) || !isSameText(row.translation, entry.translation)) return false;
  return entry.isFuzzy ? row.state === 'done' && row.previousSource !== undefined : row.state === 'doubted';
}

const isTypedOver = ({ source }: ReturnedString, entry: Entry, known: ReadonlySet<string>) =>
  source !== undefined && !known.has(comparable(source)) && likeness(source, entry.source) < LIKE_A_TRANSLATION;
