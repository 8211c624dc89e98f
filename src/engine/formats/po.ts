import { foldLine, generateHeader, HEADERS, parseHeader } from 'gettext-parser/lib/shared.js';
import { isEncoding } from '../base/bytes.ts';
import { groupBy } from '../base/collections.ts';
import type { DeckFiles } from '../base/files.ts';
import { type Complaint, Fault, type Place, type SourceText } from '../base/problems.ts';

export interface PoEntry {
  /** The `msgctxt`. */
  readonly key: string;
  /** The `msgid`: the source text as it was when the file was last updated. */
  readonly source: string;
  readonly translation: string;
  readonly isFuzzy: boolean;
  /** The source text that a fuzzy translation was made for. */
  readonly previousSource?: string;
  readonly isObsolete: boolean;
  /** The translator's own `#` lines. */
  readonly comment?: string;
  /** The `#.` lines. */
  readonly note?: string;
  /** The `#:` lines. */
  readonly references?: string;
  /** All but `fuzzy`. */
  readonly flags: readonly string[];
}

export interface Catalogue {
  readonly headers: Readonly<Record<string, string>>;
  readonly comment?: string;
  /** The header's other comments. */
  readonly remarks?: Pick<Comments, 'note' | 'references' | 'flag'>;
  readonly entries: readonly PoEntry[];
}

export interface PoFile extends Catalogue {
  /** The line of an entry's translation, or of `snippet` in it. Without such an entry, the file's first line. */
  placeOf(key: string | undefined, snippet?: string): Place;
  /** Where an entry is written, with its comments. The header has an empty key and source. */
  extentOf(entry: Pick<PoEntry, 'key' | 'source'>): Extent | undefined;
}

/** Whole lines, without the last line end. */
interface Extent {
  readonly start: number;
  end: number;
}

/** The sign after the `#` of each kind of comment, in the order that they are written. */
const COMMENT_SIGNS = [
  ['comment', ''],
  ['references', ':'],
  ['note', '.'],
  ['flag', ','],
  ['previous', '|'],
] as const;
type Comments = Partial<Record<(typeof COMMENT_SIGNS)[number][0], string>>;

interface Message extends Pick<PoEntry, 'key' | 'source' | 'translation' | 'isObsolete'> {
  readonly comments: Comments;
}

export const CONTENT_TYPE = 'text/plain; charset=utf-8';
export const CHARSET = /charset=([\w-]+)/;
const QUOTED = String.raw`"[^"\\]*(?:\\.[^"\\]*)*"`;
const LINE = new RegExp(String.raw`^(msgctxt|msgid|msgstr)?\s*(${QUOTED})$`, 's');
/** A wrapped translation starts with this. A message that quoted it would seem to say that there is no translation. */
const EMPTY_FIRST_LINE = /^\s*msgstr\s*""\s+(?=")/;
const MAY_FOLLOW: Readonly<Record<string, readonly string[]>> = {
  msgctxt: ['msgstr'],
  msgid: ['msgstr', 'msgctxt'],
  msgstr: ['msgid'],
};
const ORDER = 'an entry is its comments, then msgctxt, msgid and msgstr';
const LINE_WIDTH = 79;

export const poSource = (files: DeckFiles, path: string): SourceText => files.declaredText(path, CHARSET);

export const readPoFile = (files: DeckFiles, path: string): PoFile => readPo(poSource(files, path));

export const parsePoFlags = (list = '') =>
  list
    .split(/[,\n]/)
    .map((flag) => flag.trim())
    .filter((flag) => flag !== '' && flag !== 'fuzzy');

export function readPo(source: SourceText): PoFile {
  const named = CHARSET.exec(source.text)?.[1] ?? '';
  const charset = isEncoding(named) && !/^utf/i.test(named) ? named : 'utf-8';
  const { messages, spans, extents, lastComments } = parseMessages(source, charset);
  const header = messages.find((message) => isHeader(message) && !message.isObsolete);
  const { comment, note, references, flag } = header?.comments ?? {};
  return {
    headers: parseHeader(header?.translation),
    comment: [comment ?? [], lastComments].flat().join('\n') || undefined,
    remarks: note || references || flag ? { note, references, flag } : undefined,
    entries: entriesInOrder(messages).map(({ key, source, translation, isObsolete, comments }) => {
      const { comment, note, references, flag = '', previous } = comments;
      const previousSource = previous?.split(/^msgid /m)[1];
      return {
        key,
        source,
        translation,
        isObsolete,
        comment,
        note,
        references,
        isFuzzy: /(^|[\s,])fuzzy([\s,]|$)/.test(flag),
        previousSource: previousSource && unquote(previousSource.match(new RegExp(QUOTED, 'g')) ?? [], charset),
        flags: parsePoFlags(flag),
      };
    }),
    extentOf: ({ key, source }) => extents.get(`${key}\n${source}`),
    placeOf(key, snippet) {
      const [start, end] = spans.get(key ?? '\n') ?? [0, 1];
      const written = source.text.slice(start, end);
      const within = snippet ? written.indexOf(escaped(snippet), 'msgstr'.length) : -1;
      if (within >= 0) return source.placeAt(start + within, snippet?.length);
      const wordsAt = EMPTY_FIRST_LINE.exec(written)?.[0].length ?? 0;
      return source.placeAt(start + wordsAt, written.length - wordsAt);
    },
  };
}

export const writePo = (catalogue: Catalogue): string => [...blocksOf(catalogue)].join('\n');

/** Whether `writePo` would give this text. It stops at the first difference. */
export function isWrittenAs(catalogue: Catalogue, text: string): boolean {
  let at = 0;
  for (const block of blocksOf(catalogue)) {
    if (!text.startsWith(at === 0 ? block : `\n${block}`, Math.max(0, at - 1))) return false;
    at += block.length + 1;
  }
  return at === text.length + 1;
}

function* blocksOf({ headers, comment, remarks, entries }: Catalogue): Generator<string> {
  const spelt = Object.entries(headers).map(([name, value]) => [HEADERS.get(name.toLowerCase()) ?? name, value]);
  const translation = generateHeader({ ...Object.fromEntries(spelt), 'Content-Type': CONTENT_TYPE });
  const header = { key: '', source: '', translation, isObsolete: false, comments: { ...remarks, comment } };
  // A lone surrogate is saved as U+FFFD, and the text must compare equal to what is read back.
  for (const message of [header, ...entriesInOrder([header, ...entries.map(messageOf)])]) {
    let block = '';
    for (const [, lines] of partsOf(message)) block += lines;
    yield block.replace(/\p{Cs}/gu, '\ufffd');
  }
}

function messageOf(entry: PoEntry): Message {
  const { key, source, translation, isObsolete, isFuzzy, previousSource, comment, note, references, flags } = entry;
  const flag = (isFuzzy ? ['fuzzy', ...flags] : flags).join(', ');
  const previous = previousSource === undefined ? undefined : `msgid "${escaped(previousSource)}"`;
  return { key, source, translation, isObsolete, comments: { comment, note, references, flag, previous } };
}

/** The lines of each part of an entry, in their order, by how they start: `#`, `#,`, `msgid` and so on. */
export const entryParts = (entry: PoEntry): ReadonlyMap<string, string> => new Map(partsOf(messageOf(entry)));

/** A line break, or a letter that may take two columns. */
const MAY_FOLD_EARLY = /\\n|[\u1100-\uffff]/;

/** Text with none of these is folded after its spaces and nowhere else. */
const NOT_PLAIN = /[^A-Za-z0-9À-ÖØ-öø-ɏА-яЁё*' ,.:;!?]|[!?][^ ]|(?:^| )[ ,.:;!?]/;

/** A fast path for a text that is too long for its first line. It saves a seventh of a large import. */
function foldPlainWords(text: string, width: number): string[] | undefined {
  if (NOT_PLAIN.test(text) || !text.trimEnd().includes(' ')) return undefined;
  const lines = [''];
  for (let start = 0, end = 0; start < text.length; start = end) {
    end = text.length - start <= width ? text.length : text.lastIndexOf(' ', start + width - 1) + 1;
    if (end <= start) return undefined;
    lines.push(text.slice(start, end));
  }
  return lines;
}

function partsOf({ key, source, translation, isObsolete, comments }: Message): (readonly [string, string])[] {
  const prefix = isObsolete ? '#~ ' : '';
  const field = (name: string, text: string) => {
    const written = escaped(text);
    const whole = `${prefix}${name} "${written}"`;
    // Most strings are short, and looking for their breaks would double the time that a catalogue takes to write.
    if (whole.length <= LINE_WIDTH && !MAY_FOLD_EARLY.test(written)) return `${whole}\n`;
    const lines =
      foldPlainWords(written, LINE_WIDTH - `${prefix}""`.length) ??
      foldLine(written, LINE_WIDTH, { name, obsolete: isObsolete });
    return `${prefix}${name} "${lines.join(`"\n${prefix}"`)}"\n`;
  };
  const commentParts = COMMENT_SIGNS.map(([kind, sign]) => {
    const start = isObsolete && kind === 'previous' ? '#~|' : `#${sign}`;
    const text = comments[kind];
    return [`#${sign}`, text ? `${start} ${text.replace(/\r?\n|\r/g, `\n${start} `)}\n` : ''] as const;
  });
  return [
    ...commentParts,
    ['msgctxt', key && field('msgctxt', key)],
    ['msgid', field('msgid', source)],
    ['msgstr', field('msgstr', translation)],
  ];
}

const isHeader = ({ key, source }: Message) => key === '' && source === '';

/** Leaves out the header, puts obsolete entries last, and keeps those of one key together. */
function entriesInOrder(messages: readonly Message[]): Message[] {
  return [false, true].flatMap((isObsolete) => {
    const chosen = messages.filter((each) => each.isObsolete === isObsolete && !isHeader(each));
    return [...groupBy(chosen, ({ key }) => key).values()].flatMap((group) =>
      group.length > 1 ? [...new Map(group.map((each) => [each.source, each])).values()] : group,
    );
  });
}

/** Refuses whatever gettext would refuse or misread, at its line. `spans` says where each key's translation is. */
function parseMessages(source: SourceText, charset: string) {
  const messages: Message[] = [];
  const spans = new Map<string, [start: number, end: number]>();
  const extents = new Map<string, Extent>();
  let extent: Extent = { start: 0, end: 0 };
  let commentsStart: number | undefined;
  const emptyMessage = () => ({ key: '', source: '', translation: '', isObsolete: false });
  let message = emptyMessage();
  let comments: Comments = {};
  let lastComments: string[] = [];
  let field: { keyword: string; offset: number; strings: string[] } = { keyword: 'msgstr', offset: 0, strings: [] };
  let mayContinue = false;
  const endField = () => {
    const { keyword, offset, strings } = field;
    const text = unquote(strings, charset);
    if (text.includes('\ufffd') && !strings.join('').includes('\ufffd')) {
      const hint = 'type the letters themselves, or name the right charset in the header';
      throw new Fault('syntax', source.placeAt(offset, 7), `the escaped bytes here are no letters in ${charset}`, hint);
    }
    message[keyword === 'msgctxt' ? 'key' : keyword === 'msgid' ? 'source' : 'translation'] = text;
  };
  let end = -1;
  for (const written of source.text.split('\n')) {
    const offset = end + 1;
    end = offset + written.length;
    const fault = (message: string, hint: string, at = 0, length = written.length) =>
      new Fault('syntax', source.placeAt(offset + at, length), message, hint);
    const content = written.includes('#~') ? written.replace(/^(\s*#~(?!\|))+/, '') : written;
    const line = content.trim();
    if (line === '') continue;
    if (line.startsWith('#')) {
      if (field.keyword !== 'msgstr') throw fault('a comment cannot stand inside an entry', ORDER);
      if (!/^#[,|~]/.test(line)) lastComments.push(line.replace(/^#[.:]?/, '').trim());
      addComment(comments, content);
      commentsStart ??= offset;
      mayContinue = false;
      continue;
    }
    const { 1: keyword, 2: quoted } = LINE.exec(line) ?? [];
    if (quoted === undefined) throw fault(...whyUnreadable(line));
    const badEscape = written.includes('\\') && badEscapeIn(written);
    if (badEscape) throw fault(...badEscape);
    if (keyword) {
      if (!MAY_FOLLOW[keyword]?.includes(field.keyword))
        throw fault(`${keyword} cannot follow ${field.keyword}`, ORDER);
      endField();
      if (field.keyword === 'msgstr') {
        message = emptyMessage();
        messages.push(Object.assign(message, { comments }));
        extent = { start: commentsStart ?? offset, end };
        comments = {};
        lastComments = [];
        commentsStart = undefined;
      }
      if (keyword === 'msgid') message.isObsolete = content !== written;
      field = { keyword, offset, strings: [] };
      mayContinue = true;
    } else if (!mayContinue) throw fault('this text belongs to no entry', ORDER);
    const { key, source: id } = message;
    if (keyword === 'msgstr') {
      if (extents.has(`${key}\n${id}`) || (content === written && key !== '' && spans.has(key)))
        throw fault(`"${key || id}" has two entries`, 'take one out');
      extents.set(`${key}\n${id}`, extent);
    }
    field.strings.push(quoted);
    extent.end = end;
    if (field.keyword === 'msgstr' && content === written) spans.set(key, [field.offset, end]);
  }
  endField();
  if (field.keyword === 'msgstr') return { messages, spans, extents, lastComments };
  const place = source.placeAt(field.offset, 7);
  throw new Fault('syntax', place, 'the file ends in the middle of an entry', 'add its msgstr');
}

function addComment(comments: Comments, line: string): void {
  const [, typed, text = ''] = /^\s*#(?:~(?=\|))?([:.,|]?)\s*(.*)/s.exec(line.replaceAll('\r', '')) ?? [];
  const [kind] = COMMENT_SIGNS.find(([, sign]) => sign === typed) ?? COMMENT_SIGNS[0];
  const before = comments[kind] === undefined ? '' : `${comments[kind]}\n`;
  comments[kind] = before + (kind === 'references' ? text.trimEnd() : text);
}

function whyUnreadable(line: string): Complaint {
  if (/^(msgid_plural|msgstr\[)/.test(line)) {
    const hint = 'write one msgstr, with {count, plural, one {…} other {…}} in it';
    return ["gettext's own plurals are not used here", hint];
  }
  if (/^([<=>])\1{6}/.test(line))
    return ['this mark is left from merging two versions of the file', 'keep one version, and take the marks out'];
  return [
    'this line cannot be read',
    'put the text in straight double quotes, and type \\" for one inside it; a PO editor does this for you',
  ];
}

/** As in C, an escape is a letter, or one byte in octal or hexadecimal. */
const ESCAPE = /\\(?:([0-7]{1,3})|x([\da-fA-F]+)|(.))/gs;
const ESCAPE_LETTERS = new Map(
  Object.entries({ n: '\n', t: '\t', r: '\r', a: '\x07', b: '\b', f: '\f', v: '\v', '"': '"', '\\': '\\' }),
);
/** No text can hold these, since gettext ends a string and a context with them. */
const RESERVED_BYTES = [0, 4];

const byteOf = (octal: string | undefined, hexadecimal = '') =>
  octal === undefined ? Number.parseInt(hexadecimal, 16) : Number.parseInt(octal, 8);

const escaped = (text: string) => text.replace(/[\\"\n\r\t]/g, (sign) => JSON.stringify(sign).slice(1, -1));

/** Joins quoted strings. Their escaped bytes are in `charset`, and those of one letter may be split between two. */
function unquote(strings: readonly string[], charset: string): string {
  const parts = strings.map((quoted) => quoted.slice(1, -1));
  if (!parts.some((part) => part.includes('\\'))) return parts.join('');
  // Until it is decoded, a byte is held as a lone surrogate, which no decoded text has.
  const unescaped = (_: string, octal?: string, hexadecimal?: string, letter?: string) =>
    letter === undefined
      ? String.fromCharCode(0xdc00 + (byteOf(octal, hexadecimal) & 0xff))
      : (ESCAPE_LETTERS.get(letter) ?? letter);
  // In Shift JIS and its like, the second byte of a letter may be written as a plain character.
  return parts
    .map((part) => part.replace(ESCAPE, unescaped))
    .join('')
    .replace(/\p{Cs}[\p{Cs}\p{ASCII}]*/gu, (run) => {
      const decoder = new TextDecoder(charset, { ignoreBOM: true });
      const bytes = Uint8Array.from(run, (byte) => byte.charCodeAt(0));
      // Streamed for the same reason as in `decodeText`.
      return decoder.decode(bytes, { stream: true }) + decoder.decode();
    });
}

/** The first escape in a line that gettext refuses, or that it would not read as it was meant. */
function badEscapeIn(line: string): [...Complaint, at: number, length: number] | undefined {
  for (const { 0: typed, 1: octal, 2: hexadecimal, 3: letter, index } of line.matchAll(ESCAPE)) {
    const where = [index, typed.length] as const;
    if (letter !== undefined) {
      if (ESCAPE_LETTERS.has(letter)) continue;
      const hint = letter === 'u' ? 'type the letter itself' : 'type a backslash twice';
      return [`${typed} means nothing in a PO file`, hint, ...where];
    }
    const byte = byteOf(octal, hexadecimal);
    if (byte > 0xff) return [`${typed} is more than one byte`, 'type the letter itself', ...where];
    if (RESERVED_BYTES.includes(byte)) return [`${typed} cannot stand in a text`, 'take it out', ...where];
  }
  return undefined;
}
