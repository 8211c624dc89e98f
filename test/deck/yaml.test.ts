import { describe, expect, test } from 'vitest';
import { around, read } from './support.ts';

describe('what was typed is what is read', () => {
  test.each([
    ['60', 60],
    ['-3', -3],
    ['1.5', 1.5],
    ['true', true],
    ['"60"', '60'],
    ...['007', '+1', '1.10', '1e3', '0x1F', '12:30', '2024-01-02', 'No', 'off', '.inf', '-0', '1_000'].map((t) => [
      t,
      t,
    ]),
    ['0.123456789012345', '0.123456789012345'],
    ['12345678901234567890', '12345678901234567890'],
    ['|\n      one\n      two', 'one\ntwo'],
    ['>\n      one\n      two', 'one two'],
    ['one\n      two', 'one two'],
    ['3 # a comment', 3],
    ['null', undefined],
    ['', undefined],
  ])('%j', async (typed, value) => {
    const { cards, found } = await read(around(`    cost: ${typed}`));
    expect(found).toEqual([]);
    expect(cards[0].cost).toBe(value);
  });

  test('labels, aliases and merges repeat values', async () => {
    const { cards, found } = await read(
      'cards:\n  - &base { name: A, cost: &price 3, count: 2 }\n  - { <<: *base, name: B, fee: *price }\n',
    );
    expect(found).toEqual([]);
    expect(cards[1]).toEqual({ id: 'b', name: 'B', cost: 3, fee: 3, count: 2 });
  });

  test('a field named like a part of JavaScript is a field like any other', async () => {
    const { game } = await read(around('    __proto__: a\n    constructor: b'));
    expect(JSON.stringify(game.cards[0].fields)).toContain('"__proto__":"a","constructor":"b"');
  });
});

describe('text that needs quotes', () => {
  test.each([
    ...[
      'Action: look at the top card.',
      'Choose one:',
      '*Fast* runner',
      '**Fast**',
      '*',
      '{cost} gold',
      '{cost}',
      '{effect.percent, abs}',
      '{count, plural, one {# card} other {# cards}}',
      '{T}: tap',
      '{{icon}}',
      '[Action] draw',
      ':coins: gain',
      'gain :coins:',
      '"Hi," he said.',
      '!Boom now',
      '! Boom',
      '& more',
      '- 1 gold',
      '-',
      '?',
      '> 3 gold',
      '@home',
      '% off',
    ].map((text) => [text, text]),
    ["'It's fine'", "It's fine"],
    ['"He said "hi" twice"', 'He said "hi" twice'],
    ['"never closed', 'never closed'],
    ['“Action: look”', 'Action: look'],
    ['"6\\* or more"', '6\\* or more'],
  ])('%s gives one error, whose hint mends it', async (typed, meant) => {
    const { found, diagnostics } = await read(around(`    text: ${typed}`));
    expect(found).toEqual(['syntax 3:11']);
    const mended = await read(around(`    ${diagnostics[0].hint.split(', as in ')[1]}`));
    expect(mended.found).toEqual([]);
    expect(mended.cards[0].text).toBe(meant);
  });

  test.each([
    ['colour: #ff0000', '3:13', 'write "#ff0000"'],
    ['text: You are #1 now', '3:19', 'write "You are #1 now"'],
    ['text: Gain the # shown', '3:20', 'write "Gain the # shown"'],
    ['note: Draw {n, plural, other {all # cards}}', '3:39', 'write "Draw {n, plural, other {all # cards}}"'],
    ['text: [Action]', '3:11', 'write "[Action]"'],
    ['text: &more gold', '3:11', 'put the whole text in quotes'],
    ['art: "art\\tower.png"', '3:14', 'write a path with /, or put it in single quotes'],
  ])('%s is sound YAML that loses text, and gives a warning', async (line, place, hint) => {
    const { found, diagnostics } = await read(around(`    ${line}`));
    expect(found).toEqual([`needs-quotes ${place}`]);
    expect(diagnostics[0].hint).toBe(hint);
  });
});

test.each([
  ['    cost:3', '3:9', 'a colon needs a space'],
  ['    cost:3\n    text: Run.', '3:9', 'a colon needs a space'],
  ['    cost = 3', '3:9', 'joined by a colon'],
  ['    cost：3', '3:9', 'joined by a colon'],
  ['    cost 3', '3:5', 'no "name:"'],
  ['   cost: 3', '3:4', 'does not line up'],
  ['  cost: 3\n  text: Run.', '3:3', 'does not line up'],
  ['     cost: 3', '3:6', 'indented further'],
  ['\tcost: 3\n\ttext: Run.', '3:1', 'a tab'],
  ['\u00a0\u00a0\u00a0\u00a0cost: 3', '3:1', 'no-break space'],
  ['    cost:\u00a03', '3:10', 'no-break space'],
  ['    text: one\n    two', '4:5', 'no "name:"'],
  ['    text: |\n    one\n    two', '4:5', 'no "name:"'],
  ['    text: one\n      Action: two', '4:7', 'indented further'],
  ['    tags: [a, b', '3:11', '[ is never closed'],
  ['    effect: { on: a', '3:13', '{ is never closed'],
  ['    tags: [a, , b]', '3:15', 'a comma too many'],
  ['    effect: {on:city}', '3:14', 'a colon needs a space'],
  ['    effect: {text: one, two}', '3:25', 'without a value'],
  ['    name: Other', '3:5', 'given twice'],
  ['  -name: Other\n    cost: 1', '3:3', 'a dash needs a space'],
  ['  – name: Other', '3:3', 'cannot start with –'],
  ['---', '3:1', 'a second document'],
  ['```', '3:1', 'Markdown'],
])('the slip in %j is reported once, at %s', async (lines, place, words) => {
  const { found, diagnostics } = await read(around(lines));
  expect(found).toEqual([`syntax ${place}`]);
  expect(diagnostics[0].message).toContain(words);
});

test.each([
  ['cards: cards.csv\n  - { name: Magpie }\n', 'list the file under it as "- cards.csv"'],
  [
    'cards: []\ncomponents:\n  coins: {}\ncomponents:\n  tiles: {}\n',
    'move what is under it to the first "components"',
  ],
])('what is pasted at the end, as in %j, is told where to go', async (source, hint) => {
  expect((await read(source)).diagnostics[0].hint).toContain(hint);
});

test('missing quotes do not hide the other problems', async () => {
  const { found } = await read(
    'size: pokr\ncards:\n  - name: A\n    text: Do: this\n    flavor: *So* be it\n  - name: B\n    count: many\n',
  );
  expect(found).toEqual(['wrong-kind 1:7', 'syntax 4:11', 'syntax 5:13', 'bad-count 7:12']);
});

test('slips of layout on several cards come in one run', async () => {
  const { found } = await read(
    'cards:\n  - name: A\n    cost:1\n  - name: B\n     cost: 2\n  - name: C\n    text: Do: this\n   cost: 3\n',
  );
  expect(found).toEqual(['syntax 3:9', 'syntax 5:6', 'syntax 7:11', 'syntax 8:4']);
});

test('the same slip on 200 cards is reported on each', async () => {
  const { found } = await read(`cards:\n${'  - name: A\n    text: Do: this\n'.repeat(200)}`);
  expect(found).toEqual(Array.from({ length: 200 }, (_, index) => `syntax ${2 * index + 3}:11`));
});

test('aliases that multiply, and nesting without end, are refused', async () => {
  const levels = Array.from({ length: 9 }, (_, n) => `l${n + 1}: &l${n + 1} [${Array(9).fill(`*l${n}`)}]`);
  expect((await read(`l0: &l0 [a]\n${levels.join('\n')}`)).diagnostics).toMatchObject([{ code: 'over-limit' }]);
  expect((await read('cards: &all [*all]')).diagnostics).toMatchObject([{ code: 'over-limit' }]);
  expect((await read(`cards: ${'['.repeat(99)}${']'.repeat(99)}`)).diagnostics).toMatchObject([{ code: 'over-limit' }]);
  expect((await read(`cards: ${'['.repeat(9999)}${']'.repeat(9999)}`)).game).toBeUndefined();
});

describe('JSON', () => {
  test('may be a deck or a bare list, indented with tabs', async () => {
    const card = '{"name": "Caf\\u00e9", "cost": 3, "code": "3", "art": null}';
    for (const json of [`[${card}]`, `{\n\t"cards": [\n\t\t${card}\n\t]\n}`]) {
      const { cards, found } = await read(json, 'cards.json');
      expect(found).toEqual([]);
      expect(cards).toEqual([{ id: 'café', name: 'Café', cost: 3, code: '3', count: 1 }]);
    }
  });

  test.each([
    ['[{"name": "A"}\n {"name": "B"}]', '2:2', 'a comma is missing'],
    ['[{"name": "A"\n  "cost": 1}]', '2:3', 'a comma is missing'],
    ['[{"name": "A",\n  // dear\n  "cost":1}]', '2:3', 'no comments'],
    ['// My cards\n[{"name": "A"}]', '1:1', 'no comments'],
    ['[{"name": "A"},\n {"name": "B"}\n', '1:1', '[ is never closed'],
  ])('%j is refused at %s', async (json, place, words) => {
    const { found, diagnostics } = await read(json, 'cards.json');
    expect(found).toEqual([`syntax ${place}`]);
    expect(diagnostics[0].message).toContain(words);
  });
});
