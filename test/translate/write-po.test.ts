import fc from 'fast-check';
import { po } from 'gettext-parser';
import { expect, test } from 'vitest';
import { CONTENT_TYPE, isWrittenAs, writePo } from '../../src/engine/formats/po.ts';

const headers = { 'Content-Type': CONTENT_TYPE };
const entry = (source, isObsolete = false) => ({ key: 'k', source, translation: source, isObsolete, flags: [] });

function expectWrappedAsGettext(text, isObsolete) {
  const table = {
    [isObsolete ? 'obsolete' : 'translations']: { k: { [text]: { msgctxt: 'k', msgid: text, msgstr: text } } },
  };
  expect(writePo({ headers, entries: [entry(text, isObsolete)] })).toBe(String(po.compile({ headers, ...table })));
}

test.each(['ab ', 'щит ', '"a"\t\\ ', '剣', 'a\n'])(
  'a string of %j of any length is wrapped as gettext would',
  (piece) => {
    for (let length = 1; length <= 85; length++)
      for (const isObsolete of [false, true]) expectWrappedAsGettext(piece.repeat(length).slice(0, length), isObsolete);
  },
);

test('plain words and stops are wrapped as gettext would', () => {
  const word = fc.constantFrom(..."a Zé ÿɏЯё 7 1.5 **b** x,y l'a 'q' it: z; o! p? w. ww:7".split(' '), 'w'.repeat(30));
  const odd = fc.constantFrom('', ' ', ' .5', '!a', '-b', ' :sun:', 'w'.repeat(80));
  const words = fc.array(word, { minLength: 10, maxLength: 40, size: 'max' }).map((all) => all.join(' '));
  fc.assert(
    fc.property(words, odd, words, fc.boolean(), (before, middle, after, isObsolete) => {
      for (const text of [`${before}${middle} ${after}`, before + middle]) expectWrappedAsGettext(text, isObsolete);
    }),
    { numRuns: 200 },
  );
});

test('a catalogue is written as its own text, and as no shorter, longer or other one', () => {
  const catalogues = [[], ['a'], ['b'], ['a', 'b']].map((texts) => ({
    headers,
    entries: texts.map((text) => entry(text)),
  }));
  for (const one of catalogues)
    for (const other of catalogues) expect(isWrittenAs(one, writePo(other))).toBe(one === other);
});
