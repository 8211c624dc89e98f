// Changes one entry of a language's PO file. Of that entry, only the parts that differ are written again.

import { basename } from 'pathe';
import { declaredEncoding, isEncoding } from '../base/bytes.ts';
import { SourceText, UsageError } from '../base/problems.ts';
import type { Splice } from '../base/splice.ts';
import { spliced } from '../base/splice.ts';
import { CHARSET, entryParts, type PoEntry, type PoFile, readPo, writePo } from '../formats/po.ts';
import { liveEntries } from '../model/translation/catalogue.ts';
import type { Draft } from './draft.ts';

/** Without `before`, the entry is a new one. */
export interface EntryChange {
  readonly before?: PoEntry;
  readonly after: PoEntry;
}

/** `file` is what `text` reads as. */
export function entrySplices(text: string, file: PoFile, { before, after }: EntryChange): Splice[] {
  const parts = entryParts(after);
  const extent = before && file.extentOf(before);
  if (!before || !extent) {
    // After the last entry in use, since obsolete ones and closing remarks belong at the end.
    const ends = [{ key: '', source: '' }, ...liveEntries(file)].map((entry) => file.extentOf(entry)?.end ?? 0);
    const end = ends.reduce((one, other) => Math.max(one, other));
    const entry = [...parts.values()].join('');
    return [{ start: end, end, text: end > 0 ? `\n\n${entry.slice(0, -1)}` : `${entry}\n` }];
  }
  const [old, names] = [entryParts(before), [...parts.keys()]];
  const lines = linesIn(text, extent.start, extent.end);
  return [...parts].flatMap(([name, written]) => {
    if (written === old.get(name)) return [];
    const own = lines.filter(({ part }) => part === name);
    const next = lines.find(({ part }) => names.indexOf(part) > names.indexOf(name))?.start ?? extent.start;
    if (own.length === 0) return { start: next, end: next, text: written };
    // The file's last line may have no line end, and the last part is always `msgstr`.
    if (name === 'msgstr') return { start: own[0]?.start ?? next, end: extent.end, text: written.slice(0, -1) };
    return own.map(({ start, end }, at) => ({ start, end, text: at === 0 ? written : '' }));
  });
}

/** Each line that says something, with its line end and the part that it belongs to. */
function linesIn(text: string, from: number, to: number) {
  let part = '';
  return Array.from(text.slice(from, to).matchAll(/[^\n]*\n?/g)).flatMap(({ 0: line, index }) => {
    const content = line.replace(/^(\s*#~(?!\|))+/, '').trim();
    if (content === '') return [];
    part = /^(#~\||#[:.,|]?|msg[a-z]+)/.exec(content)?.[0].replace('~', '') ?? part;
    return { part, start: from + index, end: from + index + line.length };
  });
}

/** Gives a note for the user if the file's own encoding could not hold the new text. */
export function changeEntries(draft: Draft, path: string, file: PoFile, changes: readonly EntryChange[]) {
  const encoding = declaredEncoding(draft.bytes(path), CHARSET);
  const text = draft.text(path, { encoding });
  const splices = changes.flatMap((change) => entrySplices(text, file, change));
  const named = CHARSET.exec(file.headers['Content-Type'] ?? '')?.[1] ?? 'utf-8';
  // A file of plain ASCII would be continued in UTF-8, whatever its header says.
  const isMisnamed = /^utf/.test(encoding ?? 'utf') && !(isEncoding(named) && /^utf/i.test(named));
  try {
    if (!isMisnamed || splices.every((splice) => /^\p{ASCII}*$/u.test(splice.text)))
      return void draft.splice(path, splices);
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
  }
  draft.write(path, writePo(readPo(new SourceText(path, spliced(text, splices)))));
  return `${basename(path)} is now saved in UTF-8, which has the letters of every language.`;
}
