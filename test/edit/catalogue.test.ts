import fc from 'fast-check';
import { expect, test } from 'vitest';
import { spliced } from '../../src/engine/base/splice.ts';
import { entrySplices } from '../../src/engine/edit/catalogue.ts';
import { hasGettext, msgfmtComplaints, parsePo } from '../support/catalogue.ts';

const HEADER = `# Kept.
msgid ""
msgstr ""
"Project-Id-Version: Tides\\nPO-Revision-Date: 2000-01-01 00:00+0000\\nLast-Translator: \\nLanguage-Team: \\n"
"Language: de\\nMIME-Version: 1.0\\nContent-Type: text/plain; charset=utf-8\\nContent-Transfer-Encoding: 8bit\\n"`;

const words = fc
  .array(
    fc.constantFrom(
      'a',
      'Zug ',
      '"',
      '\\',
      'x\ny',
      '\t',
      'ß',
      'ж',
      '😀',
      '#',
      'msgid ',
      '{n}',
      'long words '.repeat(4),
    ),
    {
      minLength: 1,
      maxLength: 8,
    },
  )
  .map((parts) => parts.join(''));

/** An entry as some editor or person may have written it. */
const written = fc.record({
  source: words,
  translation: fc.oneof(fc.constant(''), words),
  comments: fc.shuffledSubarray(['# mine', '#and more', '#. A note', '#: a.c:1  b.c:2', '#,fuzzy', '#, no-wrap']),
  hasPrevious: fc.boolean(),
  isObsolete: fc.boolean(),
  width: fc.constantFrom(3, 30, 999),
  indent: fc.constantFrom('', '  '),
  gap: fc.constantFrom('\n', '\n\n', '\n \n\n'),
});

function textOf({ source, translation, comments, hasPrevious, isObsolete, width, indent, gap }, at) {
  const field = (name, text) =>
    (text.match(new RegExp(`.{1,${width}}`, 'gsu')) ?? ['']).map(
      (piece, line) => `${isObsolete ? '#~ ' : indent}${line ? '' : `${name}  `}${JSON.stringify(piece)}`,
    );
  const previous = hasPrevious ? ['msgid ""', '"old"'].map((line) => `${isObsolete ? '#~|' : '#|'} ${line}`) : [];
  const flags = comments.filter((line) => line.startsWith('#,')).slice(1);
  const fields = [...field('msgctxt', `key.${at}`), ...field('msgid', source), ...field('msgstr', translation)];
  return gap + [...comments.filter((line) => !flags.includes(line)), ...previous, ...fields].join('\n');
}

const change = fc.record(
  {
    translation: fc.oneof(fc.constant(''), words),
    source: words,
    key: fc.constant('key.new'),
    isFuzzy: fc.boolean(),
    previousSource: fc.option(words, { nil: undefined }),
    comment: fc.constantFrom(undefined, 'Why?', 'One\nTwo'),
    isObsolete: fc.boolean(),
  },
  { requiredKeys: [] },
);

const FRESH = { key: 'key.added', source: 'New', translation: '', isFuzzy: false, isObsolete: false, flags: [] };
const byKey = (entries) => Object.fromEntries(entries.map((entry) => [entry.key, entry]));

test('a change to an entry reads back, touches no other, and is accepted by gettext', () => {
  const files = fc.array(written, { maxLength: 4 }).map((entries) => entries.map(textOf));
  let runs = 0;
  fc.assert(
    fc.property(files, fc.constantFrom('', '\n', '\n\n# The end\n'), fc.nat(4), change, (blocks, end, at, parts) => {
      const text = HEADER + blocks.join('') + end;
      const file = parsePo(text);
      const before = byKey(file.entries)[`key.${at}`];
      const after = { ...(before ?? FRESH), ...parts };
      const result = spliced(text, entrySplices(text, file, { before, after }));
      const { entries, headers, comment } = parsePo(result);
      expect(byKey(entries)).toEqual(byKey([...file.entries.filter((entry) => entry !== before), after]));
      expect([headers, comment]).toEqual([file.headers, file.comment]);
      if (before) {
        expect(result.startsWith(HEADER + blocks.slice(0, at).join(''))).toBe(true);
        expect(result.endsWith(blocks.slice(at + 1).join('') + end)).toBe(true);
      } else for (const block of [HEADER, ...blocks]) expect(result).toContain(block);
      if (hasGettext && runs++ % 10 === 0) expect(msgfmtComplaints(result)).toBe('');
    }),
    { seed: 16, numRuns: 200 },
  );
});

test("a new translation leaves the entry's other lines as they were typed", () => {
  const entry = (flags, previous, translation) =>
    `#:  x.c:1\n${flags}#mine\n${previous}  msgctxt   "a"\nmsgid "On"\n"e"\n\n${translation}`;
  const text = entry('#, fuzzy, no-wrap\n', '#| msgid "Two"\n', 'msgstr ""\n  "Zwei"');
  const file = parsePo(text);
  const [before] = file.entries;
  const after = { ...before, translation: 'Eins', isFuzzy: false, previousSource: undefined };
  expect(spliced(text, entrySplices(text, file, { before, after }))).toBe(entry('#, no-wrap\n', '', 'msgstr "Eins"'));
});
