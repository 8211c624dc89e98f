import { type Message, type Messages, po } from 'gettext-parser';
import type { DeckFiles } from '../../base/files.ts';
import type { Place, SourceText } from '../../base/place.ts';
import { Fault } from '../../base/problems.ts';
import { errorMessage } from '../../base/system-error.ts';
import { type Catalogue, type Entry, flagsIn } from '../../model/translation/model.ts';
import { survey } from './po-lines.ts';
import { CHARSET, charsetOf, quote, unquote } from './po-strings.ts';

export interface PoFile extends Catalogue {
  /** The line of an entry's translation, or of `snippet` in it. Without such an entry, the file's first line. */
  placeOf(key: string | undefined, snippet?: string): Place;
}

export const CONTENT_TYPE = 'text/plain; charset=utf-8';

/** A wrapped translation starts so. Quoting that line would make it look as if there were none. */
const EMPTY_FIRST_LINE = /^\s*msgstr\s*""\s+(?=")/;

export const poSource = (files: DeckFiles, path: string): SourceText => files.declaredText(path, CHARSET);

export const readPoFile = (files: DeckFiles, path: string): PoFile => readPo(poSource(files, path));

export function readPo(source: SourceText): PoFile {
  const { spans, lastComments, plain } = survey(source);
  const charset = charsetOf(source.text);
  let table: ReturnType<typeof po.parse>;
  try {
    table = po.parse(plain, { validation: false });
  } catch (error) {
    const line = Number(/at line (\d+)/.exec(errorMessage(error))?.[1] ?? 1);
    throw new Fault('syntax', source.placeAt(source.offsetOf(line)), 'this line cannot be read', 'check its quotes');
  }
  const entriesOf = (messages: Messages | undefined, isObsolete: boolean) =>
    Object.values(messages ?? {})
      .flatMap((group) => Object.values(group))
      .filter(({ msgctxt, msgid }) => msgctxt || msgid)
      .map((message) => entryOf(message, isObsolete, charset));
  const { translator, extracted: note, reference: references, flag } = table.translations['']?.['']?.comments ?? {};
  return {
    headers: table.headers ?? {},
    comment: [translator ?? [], lastComments].flat().join('\n') || undefined,
    remarks: note || references || flag ? { note, references, flag } : undefined,
    entries: [...entriesOf(table.translations, false), ...entriesOf(table.obsolete, true)],
    placeOf(key, snippet) {
      const [start, end] = spans.get(key ?? '\n') ?? [0, 1];
      const written = source.text.slice(start, end);
      const within = snippet ? written.indexOf(quote(snippet).slice(1, -1), 'msgstr'.length) : -1;
      if (within >= 0) return source.placeAt(start + within, snippet?.length);
      const wordsAt = EMPTY_FIRST_LINE.exec(written)?.[0].length ?? 0;
      return source.placeAt(start + wordsAt, written.length - wordsAt);
    },
  };
}

function entryOf({ msgctxt = '', msgid, msgstr, comments = {} }: Message, isObsolete: boolean, charset: string): Entry {
  const previous = comments.previous?.split(/^msgid /m)[1];
  return {
    key: msgctxt,
    source: msgid,
    translation: msgstr?.[0] ?? '',
    isFuzzy: /(^|[\s,])fuzzy([\s,]|$)/.test(comments.flag ?? ''),
    previousSource: previous && unquote(previous, charset),
    isObsolete,
    comment: comments.translator,
    note: comments.extracted,
    references: comments.reference,
    flags: flagsIn(comments.flag),
  };
}

export function writePo({ headers, comment, remarks = {}, entries }: Catalogue): string {
  const [translations, obsolete]: [Messages, Messages] = [Object.create(null), Object.create(null)];
  const opening = { translator: comment, extracted: remarks.note, reference: remarks.references, flag: remarks.flag };
  translations[''] = { '': { msgid: '', comments: opening } };
  for (const entry of entries) {
    const { key, source, translation, isFuzzy, previousSource, isObsolete, comment, note, references, flags } = entry;
    const messages = isObsolete ? obsolete : translations;
    const flag = [...(isFuzzy ? ['fuzzy'] : []), ...flags].join(', ');
    const previous = previousSource === undefined ? undefined : `msgid ${quote(previousSource)}`;
    const message = {
      msgctxt: key,
      msgid: source,
      msgstr: [translation],
      comments: { translator: comment, extracted: note, reference: references, flag, previous },
    };
    messages[key] = { ...messages[key], [source]: message };
  }
  const inUnicode = { ...headers, 'Content-Type': CONTENT_TYPE };
  return po.compile({ charset: 'utf-8', headers: inUnicode, translations, obsolete }).toString();
}
