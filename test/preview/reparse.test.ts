import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SourceText } from '../../src/engine/base/problems.ts';
import { placeOf, placeOfKey } from '../../src/engine/base/values.ts';
import { readYaml } from '../../src/engine/formats/yaml/read-yaml.ts';
import { rememberingParser } from '../../src/engine/formats/yaml/reparse.ts';

const ITEMS = `- &base
  name: Axe
- name: Bow
  text: >-
    Two lines
    of text.

# A comment
- { name: Cape, sizes: [1, 2] }
- name: "Dart"
  <<: *base
  units:
  - count: 2
  empty:
- name: Épée # sharp
  text: |
    Kept
`;
const indented = ITEMS.replace(/^(?=.)/gm, '  ');
const FILES = [
  ITEMS,
  `title: T\ncards:\n${indented}`,
  `cards:\n${ITEMS}size: poker\n`,
  `cards:\n${indented}`.replaceAll('\n', '\r\n'),
];
const TYPED = [
  '',
  'x',
  '7',
  ' ',
  '  ',
  '\n',
  '- ',
  '\n- name: New\n',
  '\n  - name: New\n',
  '\n  cost: 1',
  '\n    cost: 1',
  ': ',
  '#',
  '"',
  '[',
  '*base',
  '&new ',
  '\n---\n',
  '\t',
];

/** Every value with its places, and every problem. */
function everythingIn(text, parse) {
  const problems = [];
  const placed = (value) =>
    typeof value === 'object'
      ? [
          placeOf(value),
          ...Object.keys(value).map((key) => [key, placeOf(value, key), placeOfKey(value, key), placed(value[key])]),
        ]
      : value;
  return [
    placed(readYaml(new SourceText('cards.yaml', text), (...problem) => problems.push(problem), parse)),
    problems,
  ];
}

test('after any edits, a file reads as it does when it is parsed whole', () => {
  const edits = fc.array(
    fc.tuple(fc.nat(300), fc.constantFrom(0, 0, 1, 2, 12, 40), fc.constantFrom(...TYPED), fc.boolean()),
    { minLength: 1, maxLength: 4 },
  );
  fc.assert(
    fc.property(fc.constantFrom(...FILES), edits, (first, changes) => {
      const parse = rememberingParser('cards');
      let text = first;
      everythingIn(text, parse);
      for (const [offset, removed, typed, isKept] of changes) {
        const at = offset % (text.length + 1);
        const edited = text.slice(0, at) + typed + text.slice(at + removed);
        expect(everythingIn(edited, parse)).toEqual(everythingIn(edited));
        if (isKept) text = edited;
      }
    }),
    { numRuns: 100 },
  );
});

test.each(FILES)('only the card that was edited is parsed again (%#)', (text) => {
  const parse = rememberingParser('cards');
  const cardsIn = (each) => {
    const { root } = parse(new SourceText('cards.yaml', each), () => {});
    return [...(root.get('cards') ?? root).items];
  };
  const before = cardsIn(text);
  expect(cardsIn(text.replace('Dart', 'Darts')).map((card, index) => card === before[index])).toEqual([
    true,
    true,
    true,
    false,
    true,
  ]);
});
