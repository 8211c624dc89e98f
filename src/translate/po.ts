import { type Message, type Messages, po } from 'gettext-parser';
import type { Place, SourceText } from '../core/place.ts';
import { Fault } from '../core/problems.ts';
import { errorMessage } from '../core/system-error.ts';
import type { Catalogue, Entry } from './model.ts';

export interface PoFile extends Catalogue {
  /** The line of an entry's translation, or of `snippet` in it. Without such an entry, the file's first line. */
  placeOf(key: string | undefined, snippet?: string): Place;
}

const QUOTED = String.raw`"(?:[^"\\]|\\.)*"`;
const LINE = new RegExp(String.raw`^\s*(?:#.*|(msgctxt|msgid|msgstr)?\s*(${QUOTED})\s*)?$`);
const ESCAPES: Readonly<Record<string, string>> = { n: '\n', t: '\t', r: '\r' };

const quote = (text: string) =>
  `"${text.replace(/[\\"]/g, '\\$&').replaceAll('\n', '\\n').replaceAll('\r', '\\r').replaceAll('\t', '\\t')}"`;

const unquote = (lines: string) =>
  Array.from(lines.matchAll(new RegExp(QUOTED, 'g')), ([part]) => part.slice(1, -1))
    .join('')
    .replace(/\\(.)/g, (_, letter: string) => ESCAPES[letter] ?? letter);

/** gettext-parser gives no line numbers, and lets some slips through, so the lines are looked over first. */
function survey(source: SourceText): Map<string, [start: number, end: number]> {
  const spans = new Map<string, [number, number]>();
  const follows: Readonly<Record<string, readonly string[]>> = {
    msgctxt: ['msgstr'],
    msgid: ['msgstr', 'msgctxt'],
    msgstr: ['msgid'],
  };
  let [offset, key, keyword, keywordAt] = [0, '', 'msgstr', 0];
  const fault = (at: number, message: string, hint: string) =>
    new Fault('syntax', source.placeAt(at, 7), message, hint);
  for (const line of source.text.split('\n')) {
    const [whole, word, quoted] = LINE.exec(line) ?? [];
    if (whole === undefined) {
      const hint =
        'put the text in straight double quotes, and type \\" for one inside it; a PO editor does this for you';
      throw fault(
        offset,
        /^\s*(msgid_plural|msgstr\[)/.test(line)
          ? "gettext's own plurals are not used here"
          : 'this line cannot be read',
        hint,
      );
    }
    if (word && !follows[word]?.includes(keyword))
      throw fault(offset, `${word} cannot follow ${keyword}`, 'an entry is msgctxt, msgid and msgstr, in that order');
    if (word === 'msgctxt' || (word === 'msgid' && keyword === 'msgstr')) key = '';
    if (word === 'msgstr' && key !== '' && spans.has(key))
      throw fault(offset, `"${key}" has two entries`, 'take one out');
    if (word) [keyword, keywordAt] = [word, offset];
    if (quoted && keyword === 'msgctxt') key += unquote(quoted);
    offset += line.length + 1;
    if (quoted && keyword === 'msgstr') spans.set(key, [keywordAt, offset - 1]);
  }
  if (keyword !== 'msgstr') throw fault(keywordAt, 'the file ends in the middle of an entry', 'add its msgstr');
  return spans;
}

export function readPo(source: SourceText): PoFile {
  const spans = survey(source);
  let table: ReturnType<typeof po.parse>;
  try {
    table = po.parse(source.text, { validation: false });
  } catch (error) {
    const line = Number(/at line (\d+)/.exec(errorMessage(error))?.[1] ?? 1);
    throw new Fault('syntax', source.placeAt(source.offsetOf(line)), 'this line cannot be read', 'check its quotes');
  }
  const entriesOf = (messages: Messages | undefined, isObsolete: boolean) =>
    Object.values(messages ?? {})
      .flatMap((group) => Object.values(group))
      .filter(({ msgctxt, msgid }) => msgctxt || msgid)
      .map((message) => entryOf(message, isObsolete));
  return {
    headers: table.headers ?? {},
    comment: table.translations['']?.['']?.comments?.translator,
    entries: [...entriesOf(table.translations, false), ...entriesOf(table.obsolete, true)],
    placeOf(key, snippet) {
      const [start, end] = spans.get(key ?? '\n') ?? [0, 1];
      const within = snippet ? source.text.slice(start, end).indexOf(quote(snippet).slice(1, -1), 'msgstr'.length) : -1;
      return within < 0 ? source.placeAt(start, end - start) : source.placeAt(start + within, snippet?.length);
    },
  };
}

function entryOf({ msgctxt = '', msgid, msgstr, comments = {} }: Message, isObsolete: boolean): Entry {
  const flags = comments.flag?.split(/[\s,]+/).filter(Boolean) ?? [];
  const previous = comments.previous?.split(/^msgid /m)[1];
  return {
    key: msgctxt,
    source: msgid,
    translation: msgstr?.[0] ?? '',
    isFuzzy: flags.includes('fuzzy'),
    previousSource: previous && unquote(previous),
    isObsolete,
    comment: comments.translator,
    note: comments.extracted,
    flags: flags.filter((flag) => flag !== 'fuzzy'),
  };
}

export function writePo({ headers, comment, entries }: Catalogue): string {
  const [translations, obsolete]: [Messages, Messages] = [Object.create(null), Object.create(null)];
  translations[''] = { '': { msgid: '', comments: { translator: comment } } };
  for (const { key, source, translation, isFuzzy, previousSource, isObsolete, comment, note, flags } of entries) {
    const messages = isObsolete ? obsolete : translations;
    const flag = [...(isFuzzy ? ['fuzzy'] : []), ...flags].join(', ');
    const previous = previousSource === undefined ? undefined : `msgid ${quote(previousSource)}`;
    const message = {
      msgctxt: key,
      msgid: source,
      msgstr: [translation],
      comments: { translator: comment, extracted: note, flag, previous },
    };
    messages[key] = { ...messages[key], [source]: message };
  }
  return po.compile({ charset: 'utf-8', headers: { ...headers }, translations, obsolete }).toString();
}
