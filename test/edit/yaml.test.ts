import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { SourceText } from '../../src/engine/base/problems.ts';
import { spliced } from '../../src/engine/base/splice.ts';
import { YamlEditor } from '../../src/engine/formats/yaml/edit.ts';
import { readYaml } from '../../src/engine/formats/yaml/read-yaml.ts';
import { typedText } from './typed-text.ts';

function edited(text, change, file = 'a.yaml') {
  const yaml = new YamlEditor(new SourceText(file, text));
  change(yaml);
  return spliced(text, yaml.splices());
}

test.each([
  ['a: 1 # one\nb: 2\n', (y) => y.set(['a'], 'yes'), 'a: "yes" # one\nb: 2\n'],
  ["a: 'x'\n", (y) => y.set(['a'], "it's"), "a: 'it''s'\n"],
  ['a: &n x\nb: *n\n', (y) => y.set(['a'], '007'), 'a: &n "007"\nb: *n\n'],
  ['a:  # none\nb: 2\n', (y) => y.set(['a'], ':icon: text'), 'a: ":icon: text"  # none\nb: 2\n'],
  ['a: x\nb: 2\n', (y) => y.set(['a'], 'one\ntwo'), 'a: |-\n  one\n  two\nb: 2\n'],
  ['a: >-\n    one two\n    three\n', (y) => y.set(['a'], 'one 2 three'), 'a: >-\n    one 2\n    three\n'],
  ['a: | # c\n   one\nb: 1\n', (y) => y.set(['a'], 'x\ny'), 'a: | # c\n   x\n   y\nb: 1\n'],
  ['a: 1\n', (y) => y.set(['b', 'c', 'd'], 2).set(['b', 'e'], ['x']), 'a: 1\nb:\n  c:\n    d: 2\n  e: [x]\n'],
  ['a: { b: 1 }\n', (y) => y.set(['a', 'c'], 'x, y'), 'a: { b: 1, c: "x, y" }\n'],
  ['# only this', (y) => y.set(['a'], 1), '# only this\na: 1\n'],
  ['a: 1\nc: 3', (y) => y.set(['b'], 2, ['a', 'b', 'c']).rename(['c'], 'd'), 'a: 1\nb: 2\nd: 3'],
  ['- a: 1\n  b: 2\n', (y) => y.remove([0, 'a']), '- b: 2\n'],
  ['a:\n  - 1\nb: 2\n', (y) => y.remove(['a', 0]), 'a: []\nb: 2\n'],
  ['a: []\n', (y) => y.insert(['a'], 0, [{ b: 1, c: 2 }]), 'a:\n  - b: 1\n    c: 2\n'],
  ['- a\n\n# stays\n- b\n\n- c\n', (y) => y.remove([1]), '- a\n\n# stays\n- c\n'],
  ['- a\n\n- b\n\n- c\n', (y) => y.remove([1]).remove([2]), '- a\n'],
  ['- a\n# --- rest\n# of b\n- b\n- c\n', (y) => y.move([], [1], 3), '- a\n# --- rest\n- c\n# of b\n- b\n'],
  ['- &x {a: 1} # c\n- *x\n', (y) => y.copy([], [0], 1), '- &x {a: 1} # c\n- {a: 1} # c\n- *x\n'],
  ['a:\n  - x # c\n  - z\n', (y) => y.set(['a'], ['x', 'y', 'z']), 'a:\n  - x # c\n  - y\n  - z\n'],
])('an edit of %j keeps the rest as it is', (text, change, expected) => {
  expect(edited(text, change)).toBe(expected);
});

test('JSON keeps its layout', () => {
  const data = { cards: [{ a: 1 }] };
  const change = (y) => y.set(['cards', 0, 'b'], 'x').insert(['cards'], 1, [{ c: { d: true } }]);
  const after = { cards: [{ a: 1, b: 'x' }, { c: { d: true } }] };
  expect(edited(JSON.stringify(data, null, '\t'), change, 'a.json')).toBe(JSON.stringify(after, null, '\t'));
});

test('what would not read back is refused', () => {
  expect(() => edited('- &x a\n- *x\n', (y) => y.remove([0]))).toThrow(/refers to this one by an alias/);
  expect(() => edited('a: &x {b: 1}\nc: *x\n', (y) => y.set(['c', 'b'], 2))).toThrow(/"c" is an alias/);
  expect(() => edited('a: [1\n', (y) => y.set(['a'], 2))).toThrow(/line 1 of a.yaml has a mistake/);
});

const scalar = fc.oneof(typedText, fc.integer(), fc.boolean());
const key = fc.constantFrom('a', 'b', 'name', 'two words', 'no', 'x: y', '#');
const { value } = fc.letrec((tie) => ({
  value: fc.oneof({ maxDepth: 3 }, scalar, fc.array(tie('value'), { maxLength: 4 }), fc.dictionary(key, tie('value'))),
}));
const written = fc.constantFrom(
  ['a.json', (data) => JSON.stringify(data)],
  ['a.json', (data) => JSON.stringify(data, null, 2)],
  ['a.yaml', (data) => stringify(data, { lineWidth: 30, blockQuote: false })],
  ['a.yaml', (data) => stringify(data, { indent: 4, indentSeq: false, defaultStringType: 'QUOTE_SINGLE' })],
  ['a.yaml', (data) => stringify(data, { lineWidth: 30, defaultStringType: 'BLOCK_FOLDED', defaultKeyType: 'PLAIN' })],
  ['a.yaml', (data) => stringify(data, { collectionStyle: 'flow', lineWidth: 40 })],
  [
    'a.yaml',
    (data) =>
      stringify(data, {
        lineWidth: 0,
        blockQuote: false,
        doubleQuotedAsJSON: true,
        defaultStringType: 'QUOTE_DOUBLE',
      }).replaceAll('\n', '  # note\n'),
  ],
);
const read = (file, text) => JSON.parse(JSON.stringify(readYaml(new SourceText(file, text), () => {}) ?? null));
const ownersIn = (data, path = []) =>
  typeof data === 'object' && data
    ? [[path, data], ...Object.keys(data).flatMap((each) => ownersIn(data[each], [...path, each]))]
    : [];

test('any edit reads back as it was meant, and leaves the other values and their text alone', () => {
  const deed = fc.constantFrom('set', 'add', 'remove', 'rename', 'move', 'copy');
  const picks = fc.tuple(fc.nat(), fc.nat(), fc.nat());
  fc.assert(
    fc.property(value, written, deed, picks, value, (inner, [file, write], deed, [a, b, c], fresh) => {
      const text = write({ before: 1, inner: [inner, { inner }], after: 2 });
      const data = read(file, text);
      fc.pre(data !== null && !text.includes('*a1'));
      const owners = ownersIn(data.inner, ['inner']);
      const [path, owner] = owners[a % owners.length];
      const keys = Object.keys(owner);
      const [at, to] = [b % keys.length, c % (keys.length + 1)];
      const isList = Array.isArray(owner);
      const after = edited(
        text,
        (yaml) => {
          if (deed === 'add' || keys.length === 0) {
            if (isList) yaml.insert(path, to, [fresh]) && owner.splice(to, 0, fresh);
            else yaml.set([...path, 'new'], fresh) && Object.assign(owner, { new: fresh });
          } else if (deed === 'set')
            yaml.set([...path, keys[at]], fresh) && Object.assign(owner, { [keys[at]]: fresh });
          else if (deed === 'remove')
            yaml.remove([...path, keys[at]]) && (isList ? owner.splice(at, 1) : delete owner[keys[at]]);
          else if (!isList) {
            yaml.rename([...path, keys[at]], '* new');
            owner['* new'] = owner[keys[at]];
            delete owner[keys[at]];
          } else if (deed === 'copy') yaml.copy(path, [at], to) && owner.splice(to, 0, owner[at]);
          else yaml.move(path, [at], to) && owner.splice(to - Number(at < to), 0, ...owner.splice(at, 1));
        },
        file,
      );
      expect(read(file, after)).toEqual(data);
      if (file.endsWith('json')) expect(JSON.parse(after)).toEqual(data);
      else expect(parse(after).after).toBe(2);
      expect(after.startsWith(text.slice(0, text.indexOf('inner')))).toBe(true);
      expect(after.endsWith(text.slice(text.lastIndexOf('after')))).toBe(true);
    }),
    { numRuns: Number(process.env.RUNS ?? 500) },
  );
});
