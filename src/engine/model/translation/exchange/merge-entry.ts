import type { Entry } from '../model.ts';
import { cleaned, type ReturnedString } from './model.ts';

/** Without the differences that a program may bring about by saving a file. */
export const comparable = (text: string): string => cleaned(text).trim().normalize('NFC');

export const isSameText = (first: string, second: string): boolean => comparable(first) === comparable(second);

export const isOutdated = (entry: Entry, { source = entry.source }: ReturnedString): boolean =>
  !isSameText(source, entry.source);

/** An entry with what came back for it. Nothing empty ever replaces anything. */
export function mergeEntry(entry: Entry, returned: ReturnedString): Entry {
  const flags = [...new Set([...entry.flags, ...returned.flags])];
  const kept = { ...entry, flags, comment: commentOf(entry, returned) };
  if (cleaned(returned.translation).trim() === '') {
    const isMarked = returned.state === 'stale' || returned.state === 'doubted';
    return { ...kept, isFuzzy: entry.isFuzzy || (isMarked && entry.translation === '') };
  }
  const isChanged = !isSameText(returned.translation, entry.translation);
  const translation = isChanged ? withEndsOf(entry.source, cleaned(returned.translation)) : entry.translation;
  const { isFuzzy, previousSource } = markOf(entry, returned, isChanged);
  // An old file that is imported late, or a draft, must not cost finished work.
  const losesWork = isChanged && isFuzzy && isSound(entry);
  const comment = losesWork
    ? [kept.comment, `Before the import: ${entry.translation}`].filter(Boolean).join('\n')
    : kept.comment;
  return { ...kept, translation, isFuzzy, previousSource, comment };
}

const isSound = ({ translation, isFuzzy }: Entry) => translation.trim() !== '' && !isFuzzy;

function markOf(entry: Entry, returned: ReturnedString, isChanged: boolean): Pick<Entry, 'isFuzzy' | 'previousSource'> {
  const { state, source, previousSource } = returned;
  const isEdited = isChanged && entry.translation.trim() !== '';
  if (isOutdated(entry, returned)) {
    if (!isChanged && (isSound(entry) || state !== 'done')) return entry;
    return { isFuzzy: true, previousSource: state === 'stale' && !isEdited ? (previousSource ?? source) : source };
  }
  if (state === 'done' || (state === undefined && isChanged)) return { isFuzzy: false };
  if (state === undefined || (entry.isFuzzy && !isChanged)) return entry;
  if (state === 'doubted') return { isFuzzy: true, previousSource: isEdited ? undefined : previousSource };
  if (entry.isFuzzy && isEdited) return { isFuzzy: false };
  // These very words have been passed since the export, perhaps by importing this file before.
  if (!isChanged && previousSource !== undefined) return entry;
  return { isFuzzy: true, previousSource };
}

/** gettext refuses a translation that starts or ends with a line break unless its source does. */
function withEndsOf(source: string, text: string): string {
  let result = text;
  if (source.startsWith('\n') !== result.startsWith('\n'))
    result = source.startsWith('\n') ? `\n${result}` : result.trimStart();
  if (source.endsWith('\n') !== result.endsWith('\n'))
    result = source.endsWith('\n') ? `${result}\n` : result.trimEnd();
  return result;
}

/** The entry's comment, and the lines that have come back which it lacks. */
export function commentOf(
  { comment = '', note = '' }: Pick<Entry, 'comment' | 'note'>,
  returned: ReturnedString,
): string | undefined {
  // A tool may hand Scrollwork's note back as if it were the translator's.
  const text = cleaned(returned.comment ?? '');
  const own = (note && text.startsWith(note) ? text.slice(note.length + 1) : text).replace(/(?<=^|\n)[^\S\n]+/g, '');
  const lacking = (some: string, others: string) => {
    const known = new Set(others.split('\n').map(comparable)).add('');
    return some.split('\n').filter((line) => !known.has(comparable(line)));
  };
  if (own.trim() === '' || lacking(own, comment).length === 0) return comment || undefined;
  // The catalogue's may be newer than the export. One that the translator has only added to is not said twice.
  return [...lacking(comment, own).filter((line) => !own.includes(line)), own].join('\n');
}
