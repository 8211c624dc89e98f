import { po } from 'gettext-parser';
import { expect, test } from 'vitest';
import { CONTENT_TYPE, isWrittenAs, writePo } from '../../src/engine/formats/po.ts';

const headers = { 'Content-Type': CONTENT_TYPE };
const entry = (source, isObsolete = false) => ({ key: 'k', source, translation: source, isObsolete, flags: [] });

test.each(['ab ', 'щит ', '"a"\t\\ ', '剣', 'a\n'])(
  'a string of %j of any length is wrapped as gettext would',
  (piece) => {
    for (let length = 1; length <= 85; length++)
      for (const isObsolete of [false, true]) {
        const text = piece.repeat(length).slice(0, length);
        const table = {
          [isObsolete ? 'obsolete' : 'translations']: { k: { [text]: { msgctxt: 'k', msgid: text, msgstr: text } } },
        };
        expect(writePo({ headers, entries: [entry(text, isObsolete)] })).toBe(
          String(po.compile({ headers, ...table })),
        );
      }
  },
);

test('a catalogue is written as its own text, and as no shorter, longer or other one', () => {
  const catalogues = [[], ['a'], ['b'], ['a', 'b']].map((texts) => ({
    headers,
    entries: texts.map((text) => entry(text)),
  }));
  for (const one of catalogues)
    for (const other of catalogues) expect(isWrittenAs(one, writePo(other))).toBe(one === other);
});
