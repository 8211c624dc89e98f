import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { arranged, commonFirst } from '../../src/apps/studio/page/data/arrange.ts';
import { blockAsText, blockIn, continued } from '../../src/apps/studio/page/data/blocks.ts';

describe('the clipboard', () => {
  test.each([
    [
      'a\tb\r\nc\td\r\n',
      [
        ['a', 'b'],
        ['c', 'd'],
      ],
    ],
    ['"Draw 1.\nSay ""go""."\t2\r\n', [['Draw 1.\nSay "go".', '2']]],
    ['"Onward!"\t"Halt," she said\t5" nail', [['"Onward!"', '"Halt," she said', '5" nail']]],
    [
      '"Never closed\t1\nnext\t2',
      [
        ['"Never closed', '1'],
        ['next', '2'],
      ],
    ],
    [
      '"Open\t1\nHe said "no"\t2',
      [
        ['"Open', '1'],
        ['He said "no"', '2'],
      ],
    ],
    ['a\n\n\tb\n', [['a'], [''], ['', 'b']]],
    ['\r\n', [['']]],
  ])('reads %j', (text, block) => expect(blockIn(text)).toEqual(block));

  test('gives back what was copied', () => {
    const cell = fc
      .string({ unit: fc.constantFrom('a', ' ', '"', '\n', '\t', 'é', '#', ',') })
      .filter((text) => !/^"/.test(text));
    const block = fc.array(fc.tuple(cell, cell), { minLength: 1 });
    fc.assert(
      fc.property(block, (rows) => void expect(blockIn(blockAsText(rows))).toEqual(rows)),
      { seed: 1 },
    );
  });
});

test.each([
  [['5'], false, ['5', '5', '5']],
  [['1', '3'], false, ['-1', '5', '7']],
  [['Draw 2 cards'], false, ['Draw 2 cards', 'Draw 2 cards', 'Draw 2 cards']],
  [['orc-09'], true, ['orc-08', 'orc-10', 'orc-11']],
  [['1', '2', '7'], false, ['7', '1', '2']],
  [['red', 'blue'], true, ['blue', 'red', 'blue']],
])('the fill handle continues %j', (texts, mustDiffer, expected) =>
  expect([-1, texts.length, texts.length + 1].map((offset) => continued(texts, offset, mustDiffer))).toEqual(expected),
);

describe('the view', () => {
  const table = {
    format: 'yaml',
    labelColumn: 1,
    columns: [{ key: 'cost', byType: { spell: null } }, { key: 'name' }],
    rows: [
      ['10', 'Épée'],
      ['', 'Bow'],
      ['-2', 'Axe'],
      ['1.5', 'Cape'],
      ['1.25', 'Deep axe'],
    ].map((cells) => ({ cells, locked: { 0: 'no' } })),
  };
  const shown = (arrangement) => arranged(table, arrangement, (index) => index === 3);

  test('sorts numbers by their worth, and empty cells last', () => {
    expect(shown({ sort: { key: 'cost', way: 1 } })).toEqual([2, 4, 3, 0, 1]);
    expect(shown({ sort: { key: 'cost', way: -1 } })).toEqual([0, 3, 4, 2, 1]);
  });

  test('filters by words, values and problems', () => {
    expect(shown({ search: 'EPE' })).toEqual([0]);
    expect(shown({ search: 'axe', hidden: { cost: ['-2'] } })).toEqual([4]);
    expect(shown({ hasProblems: true })).toEqual([3]);
  });

  test('puts a column that some types lack last, unless the file has an order', () => {
    const { rows, labelColumn } = commonFirst(table);
    expect([rows[0], labelColumn]).toEqual([{ cells: ['Épée', '10'], locked: { 1: 'no' } }, 0]);
    expect(commonFirst({ ...table, format: 'csv' }).columns).toEqual(table.columns);
  });
});
