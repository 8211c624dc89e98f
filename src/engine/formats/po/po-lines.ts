import type { SourceText } from '../../base/place.ts';
import { type Complaint, Fault } from '../../base/problems.ts';
import { badEscapeIn, charsetOf, QUOTED, quote, unquote } from './po-strings.ts';

const LINE = new RegExp(String.raw`^(msgctxt|msgid|msgstr)?\s*(${QUOTED})$`, 's');
/** The escapes that gettext-parser misreads. */
const RARE_ESCAPE = /\\[0-7xabfv]/;
const FOLLOWS: Readonly<Record<string, readonly string[]>> = {
  msgctxt: ['msgstr'],
  msgid: ['msgstr', 'msgctxt'],
  msgstr: ['msgid'],
};
const ORDER = 'an entry is its comments, then msgctxt, msgid and msgstr';

interface Survey {
  /** Where the translation of each key is. */
  readonly spans: ReadonlyMap<string, [start: number, end: number]>;
  /** Comments after the last entry, which gettext-parser drops. */
  readonly lastComments: readonly string[];
  /** The file, line for line, with no escape that gettext-parser misreads. */
  readonly plain: string;
}

/** gettext-parser gives no line numbers, and lets some slips through, so the lines are looked over first. */
export function survey(source: SourceText): Survey {
  const spans = new Map<string, [number, number]>();
  const seen = new Set<string>();
  let comments: string[] = [];
  let [next, key, id, keyword, keywordAt, isOpen] = [0, '', '', 'msgstr', 0, false];
  const lines = source.text.split('\n');
  const plain = [...lines];
  const charset = charsetOf(source.text);
  /** The lines of the keyword in hand. */
  let strings: { number: number; quoted: string }[] = [];
  const endKeyword = () => {
    const typed = strings.map(({ quoted }) => quoted).join('');
    const isRare = RARE_ESCAPE.test(typed);
    const text = isRare || keyword !== 'msgstr' ? unquote(typed, charset) : '';
    if (keyword === 'msgctxt') key = text;
    else if (keyword === 'msgid') id = text;
    if (isRare && text.includes('\ufffd') && !typed.includes('\ufffd')) {
      const hint = 'type the letters themselves, or name the right charset in the header';
      throw new Fault(
        'syntax',
        source.placeAt(keywordAt, 7),
        `the escaped bytes here are no letters in ${charset}`,
        hint,
      );
    }
    for (const [index, { number, quoted }] of isRare ? strings.entries() : [])
      plain[number] = lines[number]?.replace(quoted, () => quote(index === 0 ? text : '')) ?? '';
    strings = [];
  };
  for (const [number, written] of lines.entries()) {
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
    const bad = badEscapeIn(written);
    if (bad) throw fault(bad[2], bad[3], bad[0], bad[1]);
    if (!word && !isOpen) throw fault('this text belongs to no entry', ORDER);
    if (word && !FOLLOWS[word]?.includes(keyword)) throw fault(`${word} cannot follow ${keyword}`, ORDER);
    if (word) endKeyword();
    if (word && keyword === 'msgstr') [key, id, comments] = ['', '', []];
    if (word === 'msgstr') {
      if (seen.has(`${key}\n${id}`) || (!isObsolete && key !== '' && spans.has(key)))
        throw fault(`"${key || id}" has two entries`, 'take one out');
      seen.add(`${key}\n${id}`);
    }
    if (word) [keyword, keywordAt, isOpen] = [word, offset, true];
    strings.push({ number, quoted });
    if (keyword === 'msgstr' && !isObsolete) spans.set(key, [keywordAt, next - 1]);
  }
  endKeyword();
  if (keyword === 'msgstr') return { spans, lastComments: comments, plain: plain.join('\n') };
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
