import { withoutControls } from '../../../base/bytes.ts';
import { closest, counted, listed, suggestion } from '../../../base/messages.ts';
import type { Report } from '../../../base/problems.ts';
import type { ImportedString } from '../../../formats/exchange.ts';
import type { Catalogue, PoEntry } from '../../../formats/po.ts';
import { entriesByKey, matchEntries } from '../catalogue.ts';
import { comparable, isSameText, keyFamily } from '../strings.ts';

/** With more unknown keys than this, the file is for another deck, and looking for near ones only wastes time. */
const MAX_SUGGESTIONS = 100;

const hasText = ({ translation }: ImportedString) => translation.trim() !== '';

export interface ReplacedTranslation {
  readonly key: string;
  readonly before: string;
  readonly after: string;
}

/** Merges imported strings into a catalogue, which must be up to date with its deck. */
export function mergeImport(
  catalogue: Catalogue,
  imported: readonly ImportedString[],
  report: Report,
): { catalogue: Catalogue; changed: number; replaced: ReplacedTranslation[] } {
  const live = entriesByKey(catalogue);
  const strings = Array.from(live.values(), (entry) => ({ key: entry.key, text: entry.source, entry }));
  const rows = distinctLiveRows(imported, report);
  // What was edited, moved or renamed since the export may have another key by now.
  let known: Set<string | undefined> | undefined;
  const isRenamed = ({ key, source }: ImportedString) => {
    known ??= new Set([...live.values()].flatMap(({ source, previousSource }) => [source, previousSource]));
    return key.startsWith('card.') && source && known.has(source);
  };
  const candidates = rows
    .filter((row) => live.has(row.key) || keyFamily(row.key) || isRenamed(row))
    .map((row) => {
      const { key, source = live.get(key)?.source ?? '', translation, isObsolete } = row;
      return { key, source, translation, isObsolete, row };
    });
  const merged = new Map<PoEntry, PoEntry>();
  const unknown = new Set(rows);
  const unchecked: ImportedString[] = [];
  const unfinished: ImportedString[] = [];
  for (const [{ entry }, { row }] of matchEntries(strings, candidates).matches) {
    const result = mergeEntry(entry, row);
    unknown.delete(row);
    if (!hasText(row) && entry.translation === '' && row.source !== undefined && isOutdated(entry, row)) {
      const hint =
        'if it was typed over the source, move it to the translation column; if the deck has changed, export again';
      const message = `${entry.key} has no translation, and another source text than the deck's`;
      report('misplaced-translation', row.place('key'), message, hint);
    }
    if (result.translation === entry.translation && workIn(result) === workIn(entry)) continue;
    merged.set(entry, result);
    if (hasText(row) && row.source === undefined) unchecked.push(row);
    if (hasText(row) && row.unfinishedBy) unfinished.push(row);
    checkChange(entry, row, report);
  }
  reportUnknownKeys([...unknown], live, report);
  if (unchecked[0]) {
    const message = `${counted(unchecked.length, 'translation comes', 'translations come')} without the source text, and may be for an older one`;
    report('unchecked-translation', unchecked[0].place('translation'), message, 'leave the source column in the file');
  }
  if (unfinished[0]) {
    const marks = listed([...new Set(unfinished.flatMap(({ unfinishedBy }) => unfinishedBy ?? []))]);
    const message = `${counted(unfinished.length, 'translation has', 'translations have')} ${marks}, and will not print`;
    const hint =
      'confirm what is finished in the translation tool, and import again; or clear "needs work" in the catalogue';
    report('stale-translation', unfinished[0].place('translation'), message, hint);
  }
  const entries = catalogue.entries.map((entry) => merged.get(entry) ?? entry);
  const obsolete = newObsoleteEntries(entries, imported);
  const replaced = [...merged]
    .filter(([old, now]) => old.translation !== '' && !old.isFuzzy && old.translation !== now.translation)
    .map(([old, now]) => ({ key: old.key, before: old.translation, after: now.translation }));
  return {
    catalogue: { ...catalogue, entries: [...entries, ...obsolete] },
    changed: merged.size + obsolete.length,
    replaced,
  };
}

function reportUnknownKeys(rows: readonly ImportedString[], live: ReadonlyMap<string, PoEntry>, report: Report): void {
  for (const [index, row] of rows.entries()) {
    const otherwise = 'if the string is still in the game, export again and copy the translation to its row';
    const hint =
      index < MAX_SUGGESTIONS && !isOtherCard(row.key, live) ? suggestion(row.key, live.keys(), otherwise) : otherwise;
    const what = row.key === '' ? 'this translation has no key' : `the deck has no string "${row.key}"`;
    report('unknown-key', row.place('key'), `${what}, so it is not imported`, hint);
  }
}

/** The keys of any two cards are much alike, so only a similar id suggests a typo. */
function isOtherCard(key: string, live: ReadonlyMap<string, PoEntry>): boolean {
  const idOf = (each: string) => /^card\.([^.]+)\./.exec(each)?.[1];
  const id = idOf(key);
  return id !== undefined && closest(id, new Set([...live.keys()].flatMap((each) => idOf(each) ?? []))) === undefined;
}

/** All that an import can change in an entry besides its translation, as one text to compare. */
const workIn = ({ isFuzzy, previousSource, comment, flags }: PoEntry) =>
  JSON.stringify([isFuzzy, previousSource, comment, flags]);

function distinctLiveRows(rows: readonly ImportedString[], report: Report): ImportedString[] {
  const byKey = new Map<string | ImportedString, ImportedString>();
  for (const row of rows) {
    if (row.isObsolete) continue;
    const first = byKey.get(row.key);
    if (!first || !hasText(first)) byKey.set(row.key || row, row);
    else if (hasText(row) && !isSameText(row.translation, first.translation)) {
      const message = `${row.key} has another translation at line ${first.place('key').line}`;
      report('duplicate-value', row.place('key'), message, 'take one out');
    }
  }
  return [...byKey.values()];
}

function checkChange(entry: PoEntry, row: ImportedString, report: Report): void {
  if (hasLostLetters(entry, row.translation)) {
    const message = 'letters of this translation have turned into question marks';
    report('unreadable-file', row.place('translation'), message, 'save the original as XLSX, or as CSV in UTF-8');
  } else if (hasText(row) && isOutdated(entry, row) && !isSameText(row.translation, entry.translation)) {
    const message = `the source of ${entry.key} has changed since the export, so its translation is marked fuzzy`;
    report('stale-translation', row.place('translation'), message, 'export again, and have it checked');
  }
}

/** Saving in a code page that lacks the language's letters turns them into question marks. */
function hasLostLetters({ source, translation: old }: PoEntry, text: string): boolean {
  if (!text.includes('?')) return false;
  const isLost = (letter: string, at: number) => letter === old[at] || (letter === '?' && old.charCodeAt(at) > 0xbf);
  // A question mark of another script may well be changed into a plain one.
  const hasLostLetter = text.split('').some((letter, at) => letter === '?' && /\p{L}/u.test(old.charAt(at)));
  if (text.length === old.length && hasLostLetter && text.split('').every(isLost)) return true;
  return /\?\? \?\?/.test(text) && !`${source}${old}`.includes('??');
}

function newObsoleteEntries(entries: readonly PoEntry[], imported: readonly ImportedString[]): PoEntry[] {
  if (!imported.some(({ isObsolete }) => isObsolete)) return [];
  const identity = (key: string, source: string) => `${key}\n${source.trim()}`;
  const known = new Set(entries.map(({ key, source }) => identity(key, source)));
  return imported.flatMap((row) => {
    const { key, source, isObsolete } = row;
    if (!isObsolete || source === undefined || known.has(identity(key, source))) return [];
    known.add(identity(key, source));
    return [mergeEntry({ key, source, translation: '', isFuzzy: false, isObsolete, flags: [] }, row)];
  });
}

export const isOutdated = (entry: PoEntry, { source = entry.source }: ImportedString) =>
  !isSameText(source, entry.source);

/** An empty translation or comment never replaces anything. */
function mergeEntry(entry: PoEntry, imported: ImportedString): PoEntry {
  const flags = [...new Set([...entry.flags, ...imported.flags])];
  const kept = { ...entry, flags, comment: mergedComment(entry, imported) };
  if (comparable(imported.translation) === '') {
    const isMarked = imported.state === 'stale' || imported.state === 'needs work';
    return { ...kept, isFuzzy: entry.isFuzzy || (isMarked && entry.translation === '') };
  }
  const isChanged = !isSameText(imported.translation, entry.translation);
  const translation = isChanged
    ? withLineEndsOf(entry.source, withoutControls(imported.translation))
    : entry.translation;
  const { isFuzzy, previousSource } = fuzzyMark(entry, imported, isChanged);
  // An old file that is imported late, or a draft, must not cost finished work.
  const losesWork = isChanged && isFuzzy && isFinished(entry);
  const comment = losesWork
    ? [kept.comment, `Before the import: ${entry.translation}`].filter(Boolean).join('\n')
    : kept.comment;
  return { ...kept, translation, isFuzzy, previousSource, comment };
}

const isFinished = ({ translation, isFuzzy }: PoEntry) => translation.trim() !== '' && !isFuzzy;

function fuzzyMark(
  entry: PoEntry,
  imported: ImportedString,
  isChanged: boolean,
): Pick<PoEntry, 'isFuzzy' | 'previousSource'> {
  const { state, source, previousSource } = imported;
  const isEdited = isChanged && entry.translation.trim() !== '';
  if (isOutdated(entry, imported)) {
    if (!isChanged && (isFinished(entry) || state !== 'done')) return entry;
    return { isFuzzy: true, previousSource: state === 'stale' && !isEdited ? (previousSource ?? source) : source };
  }
  if (state === 'done' || (state === undefined && isChanged)) return { isFuzzy: false };
  if (state === undefined || (entry.isFuzzy && !isChanged)) return entry;
  if (state === 'needs work') return { isFuzzy: true, previousSource: isEdited ? undefined : previousSource };
  if (entry.isFuzzy && isEdited) return { isFuzzy: false };
  // These very words have been approved since the export, perhaps by importing this file before.
  if (!isChanged && previousSource !== undefined) return entry;
  return { isFuzzy: true, previousSource };
}

/** gettext refuses a translation that starts or ends with a line break unless its source does. */
function withLineEndsOf(source: string, text: string): string {
  let result = text;
  if (source.startsWith('\n') !== result.startsWith('\n'))
    result = source.startsWith('\n') ? `\n${result}` : result.trimStart();
  if (source.endsWith('\n') !== result.endsWith('\n'))
    result = source.endsWith('\n') ? `${result}\n` : result.trimEnd();
  return result;
}

export function mergedComment(
  { comment = '', note = '' }: Pick<PoEntry, 'comment' | 'note'>,
  imported: ImportedString,
): string | undefined {
  if (!imported.comment) return comment || undefined;
  // A tool may hand Scrollwork's note back as if it were the translator's.
  const text = withoutControls(imported.comment);
  const own = (note && text.startsWith(note) ? text.slice(note.length + 1) : text).replace(/(?<=^|\n)[^\S\n]+/g, '');
  const lacking = (some: string, others: string) => {
    const known = new Set(others.split('\n').map(comparable)).add('');
    return some.split('\n').filter((line) => !known.has(comparable(line)));
  };
  if (own.trim() === '' || lacking(own, comment).length === 0) return comment || undefined;
  // The catalogue's comment may be newer than the export. A line that the translator has extended is kept once.
  return [...lacking(comment, own).filter((line) => !own.includes(line)), own].join('\n');
}
