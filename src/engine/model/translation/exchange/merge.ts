import { isDeepStrictEqual } from 'node:util';
import { counted, listed } from '../../../base/english.ts';
import type { Report } from '../../../base/problems.ts';
import { closest, suggestion } from '../../../base/suggest.ts';
import { match } from '../match.ts';
import { type Catalogue, type Entry, familyOf } from '../model.ts';
import { isOutdated, isSameText, mergeEntry } from './merge-entry.ts';
import type { ReturnedString } from './model.ts';

/** Past so many unknown keys the file is for another deck, and looking for near ones is only slow. */
const MOST_SUGGESTIONS = 100;

const hasText = ({ translation }: ReturnedString) => translation.trim() !== '';

/** A sound translation that an import has put another in place of. */
export interface Replacement {
  readonly key: string;
  readonly before: string;
  readonly after: string;
}

/** Puts what came back into a catalogue that is up to date with its deck. */
export function mergeReturned(
  catalogue: Catalogue,
  returned: readonly ReturnedString[],
  report: Report,
): { catalogue: Catalogue; changed: number; replaced: Replacement[] } {
  const live = new Map(catalogue.entries.filter(({ isObsolete }) => !isObsolete).map((entry) => [entry.key, entry]));
  const strings = Array.from(live.values(), (entry) => ({ key: entry.key, text: entry.source, entry }));
  const rows = withoutRepeats(
    returned.filter(({ isObsolete }) => !isObsolete),
    report,
  );
  // What was edited, moved or renamed since the export may have another key by now.
  const known = new Set([...live.values()].flatMap(({ source, previousSource }) => [source, previousSource]));
  const renamed = new Set(
    rows.filter(({ key, source }) => key.startsWith('card.') && source && known.has(source)).map(({ key }) => key),
  );
  const candidates = rows
    .filter(({ key }) => live.has(key) || familyOf(key) || renamed.has(key))
    .map((row) => ({ ...row, source: row.source ?? live.get(row.key)?.source ?? '', row }));
  const merged = new Map<Entry, Entry>();
  const unknown = new Set(rows);
  const unchecked: ReturnedString[] = [];
  const unfinished: ReturnedString[] = [];
  for (const [{ entry }, { row }] of match(strings, candidates).matches) {
    const result = mergeEntry(entry, row);
    unknown.delete(row);
    if (!hasText(row) && entry.translation === '' && row.source !== undefined && isOutdated(entry, row)) {
      const hint =
        'if it was typed over the source, move it to the translation column; if the deck has changed, export again';
      report(
        'misplaced-translation',
        row.place('key'),
        `${entry.key} has no translation, and another source text than the deck's`,
        hint,
      );
    }
    if (isDeepStrictEqual(plain(result), plain(entry))) continue;
    merged.set(entry, result);
    if (hasText(row) && row.source === undefined) unchecked.push(row);
    if (hasText(row) && row.doubt) unfinished.push(row);
    reviewChange(entry, row, report);
  }
  for (const [index, row] of [...unknown].entries()) {
    const otherwise = 'if the string is still in the game, export again and copy the translation to its row';
    const hint =
      index < MOST_SUGGESTIONS && !isOtherCard(row.key, live) ? suggestion(row.key, live.keys(), otherwise) : otherwise;
    const what = row.key === '' ? 'this translation has no key' : `the deck has no string "${row.key}"`;
    report('unknown-key', row.place('key'), `${what}, so it is not imported`, hint);
  }
  if (unchecked[0]) {
    const message = `${counted(unchecked.length, 'translation comes', 'translations come')} without the source text, and may be for an older one`;
    report('unchecked-translation', unchecked[0].place('translation'), message, 'leave the source column in the file');
  }
  if (unfinished[0]) {
    const marks = listed([...new Set(unfinished.flatMap(({ doubt }) => doubt ?? []))]);
    const message = `${counted(unfinished.length, 'translation has', 'translations have')} ${marks}, and will not print`;
    const hint =
      'confirm what is finished in the translation tool, and import again; or clear "needs work" in the catalogue';
    report('stale-translation', unfinished[0].place('translation'), message, hint);
  }
  const entries = catalogue.entries.map((entry) => merged.get(entry) ?? entry);
  const obsolete = unknownObsolete(entries, returned);
  const replaced = [...merged]
    .filter(([old, now]) => old.translation !== '' && !old.isFuzzy && old.translation !== now.translation)
    .map(([old, now]) => ({ key: old.key, before: old.translation, after: now.translation }));
  return {
    catalogue: { ...catalogue, entries: [...entries, ...obsolete] },
    changed: merged.size + obsolete.length,
    replaced,
  };
}

/** The keys of any two cards are much alike, so only a near id counts as a slip. */
function isOtherCard(key: string, live: ReadonlyMap<string, Entry>): boolean {
  const idOf = (each: string) => /^card\.([^.]+)\./.exec(each)?.[1];
  const id = idOf(key);
  return id !== undefined && closest(id, new Set([...live.keys()].flatMap((each) => idOf(each) ?? []))) === undefined;
}

const plain = (entry: Entry) => [entry.translation, entry.isFuzzy, entry.previousSource, entry.comment, entry.flags];

function withoutRepeats(rows: readonly ReturnedString[], report: Report): ReturnedString[] {
  const byKey = new Map<string | ReturnedString, ReturnedString>();
  for (const row of rows) {
    const first = byKey.get(row.key);
    if (!first || !hasText(first)) byKey.set(row.key || row, row);
    else if (hasText(row) && !isSameText(row.translation, first.translation)) {
      const message = `${row.key} has another translation at line ${first.place('key').line}`;
      report('duplicate-value', row.place('key'), message, 'take one out');
    }
  }
  return [...byKey.values()];
}

function reviewChange(entry: Entry, row: ReturnedString, report: Report): void {
  if (hasLostLetters(entry, row.translation)) {
    const message = 'letters of this translation have turned into question marks';
    report('unreadable-file', row.place('translation'), message, 'save the original as XLSX, or as CSV in UTF-8');
  } else if (hasText(row) && isOutdated(entry, row) && !isSameText(row.translation, entry.translation)) {
    const message = `the source of ${entry.key} has changed since the export, so its translation is marked fuzzy`;
    report('stale-translation', row.place('translation'), message, 'export again, and have it checked');
  }
}

/** What saving in a code page that lacks the language's letters does. */
function hasLostLetters({ source, translation: old }: Entry, text: string): boolean {
  const isLost = (letter: string, at: number) => letter === old[at] || (letter === '?' && old.charCodeAt(at) > 0xbf);
  // A question mark of another script may well be changed into a plain one.
  const hasLostLetter = text.split('').some((letter, at) => letter === '?' && /\p{L}/u.test(old.charAt(at)));
  if (text.length === old.length && hasLostLetter && text.split('').every(isLost)) return true;
  return /\?\? \?\?/.test(text) && !`${source}${old}`.includes('??');
}

function unknownObsolete(entries: readonly Entry[], returned: readonly ReturnedString[]): Entry[] {
  const known = new Set(entries.map(({ key, source }) => `${key}\n${source.trim()}`));
  return returned.flatMap((row) => {
    const { key, source, isObsolete } = row;
    if (!isObsolete || source === undefined || known.has(`${key}\n${source.trim()}`)) return [];
    known.add(`${key}\n${source.trim()}`);
    return [mergeEntry({ key, source, translation: '', isFuzzy: false, isObsolete, flags: [] }, row)];
  });
}
