import type { SourceText } from '../core/place.ts';
import { type Complaint, Fault } from '../core/problems.ts';

const QUOTED = String.raw`"[^"\\]*(?:\\.[^"\\]*)*"`;
const LINE = new RegExp(String.raw`^(msgctxt|msgid|msgstr)?\s*(${QUOTED})$`, 's');
const ESCAPES: Readonly<Record<string, string>> = { n: '\n', t: '\t', r: '\r', '"': '"', '\\': '\\' };
const FOLLOWS: Readonly<Record<string, readonly string[]>> = {
  msgctxt: ['msgstr'],
  msgid: ['msgstr', 'msgctxt'],
  msgstr: ['msgid'],
};
const ORDER = 'an entry is its comments, then msgctxt, msgid and msgstr';

export const quote = (text: string) =>
  `"${text.replace(/[\\"]/g, '\\$&').replaceAll('\n', '\\n').replaceAll('\r', '\\r').replaceAll('\t', '\\t')}"`;

export const unquote = (lines: string) =>
  Array.from(lines.matchAll(new RegExp(QUOTED, 'g')), ([part]) => part.slice(1, -1))
    .join('')
    .replace(/\\(.)/g, (_, letter: string) => ESCAPES[letter] ?? letter);

interface Survey {
  /** Where the translation of each key is. */
  readonly spans: ReadonlyMap<string, [start: number, end: number]>;
  /** Comments after the last entry, which gettext-parser drops. */
  readonly lastComments: readonly string[];
}

/** gettext-parser gives no line numbers, and lets some slips through, so the lines are looked over first. */
export function survey(source: SourceText): Survey {
  const spans = new Map<string, [number, number]>();
  const seen = new Set<string>();
  let comments: string[] = [];
  let [next, key, id, keyword, keywordAt, isOpen] = [0, '', '', 'msgstr', 0, false];
  for (const written of source.text.split('\n')) {
    const offset = next;
    next += written.length + 1;
    const fault = (message: string, hint: string, at = 0, length = written.length) =>
      new Fault('syntax', source.placeAt(offset + at, length), message, hint);
    const isObsolete = /^\s*#~(?!\|)/.test(written);
    const line = (isObsolete ? written.replace('#~', '') : written).trim();
    if (line === '') continue;
    if (line.startsWith('#')) {
      if (keyword !== 'msgstr') throw fault('a comment cannot stand inside an entry', ORDER);
      if (!/^#[,|~]/.test(line)) comments.push(line.replace(/^#[.:]?/, '').trim());
      isOpen = false;
      continue;
    }
    const [, word, quoted] = LINE.exec(line) ?? [];
    if (quoted === undefined) throw fault(...troubleWith(line));
    const stray = [...written.matchAll(/\\(.)/gs)].find(([, letter = '']) => !(letter in ESCAPES));
    if (stray) throw fault(`${stray[0]} means nothing in a PO file`, 'type a backslash twice', stray.index, 2);
    if (!word && !isOpen) throw fault('this text belongs to no entry', ORDER);
    if (word && !FOLLOWS[word]?.includes(keyword)) throw fault(`${word} cannot follow ${keyword}`, ORDER);
    if (word && keyword === 'msgstr') [key, id, comments] = ['', '', []];
    if (word === 'msgstr') {
      if (seen.has(`${key}\n${id}`) || (!isObsolete && key !== '' && spans.has(key)))
        throw fault(`"${key || id}" has two entries`, 'take one out');
      seen.add(`${key}\n${id}`);
    }
    if (word) [keyword, keywordAt, isOpen] = [word, offset, true];
    if (keyword === 'msgctxt') key += unquote(quoted);
    else if (keyword === 'msgid') id += unquote(quoted);
    else if (!isObsolete) spans.set(key, [keywordAt, next - 1]);
  }
  if (keyword === 'msgstr') return { spans, lastComments: comments };
  throw new Fault('syntax', source.placeAt(keywordAt, 7), 'the file ends in the middle of an entry', 'add its msgstr');
}

function troubleWith(line: string): Complaint {
  if (/^(msgid_plural|msgstr\[)/.test(line))
    return [
      "gettext's own plurals are not used here",
      'write one msgstr, with {count, plural, one {…} other {…}} in it',
    ];
  if (/^([<=>])\1{6}/.test(line))
    return ['this mark is left from merging two versions of the file', 'keep one version, and take the marks out'];
  return [
    'this line cannot be read',
    'put the text in straight double quotes, and type \\" for one inside it; a PO editor does this for you',
  ];
}
