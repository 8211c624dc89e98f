import { describe, expect, test } from 'vitest';
import { diagnosticsOf, memoryDeck, scrollwork } from '../support/deck.ts';
import { open } from './support.ts';

const coins = (lines, cards = '[{ name: Gold }]') => `components:\n  coins:\n    cards: ${cards}\n    ${lines}\n`;
const DECK = 'cards: [{ name: Scout, cost: 1 }]\n';
const check = (yaml, files = {}) => diagnosticsOf(memoryDeck({ 'cards.yaml': yaml, ...files }));
const PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="63.5mm" height="88.9mm" viewBox="0 0 635 889"/>';

describe('a slip gets one diagnostic, whose hint leads out', () => {
  test.each([
    [coins('backs: fold-over'), '"print: { backs: fold-over }"'],
    [`${DECK}paper: letter`, '"print: { paper: letter }"'],
    [coins('tile: true'), '"print: { tile: true }"'],
    [coins('tile: Coins'), 'did you mean "title"?'],
    [coins('count: 10'), '"defaults: { count: 10 }"'],
    [coins('back: back.png'), '"defaults: { back: back.png }"'],
    [coins('print: { size: 20mm }'), 'take it out of "print:"'],
    [`${DECK}print: { size: A4 }`, '"paper: A4"'],
    [`${DECK}size: A4`, '"print: { paper: A4 }"'],
    [coins('print: { low-ink: true }'), 'top-level "print:"'],
    [coins('zebra: 1'), 'product or print'],
    [`${coins('size: 20mm')}ships: { cards: [{ name: A }] }`, 'under "components:"'],
    [`${coins('size: 20mm')}shape: circle`, "under a component's name"],
    [coins('shape: [a.svg, b.svg]'), 'a component of its own'],
    [coins('shape: disc'), '"circle"'],
    [coins('shape: square'), '"shape: rectangle"'],
    [coins('shape: circle\n    size: 1'), 'from 5 to'],
    [coins('shape: circle\n    diameter: 20mm'), '"size"'],
    [coins('size: 1 1/2 inches'), 'write 1.5in'],
    [coins('size: 2" by 3"'), 'write 2inx3in'],
    [coins('where: { type: coin }'), 'type == "event"'],
    [coins('where: name == Big Coin'), '"Big Coin"'],
    [coins('size: 20mm', '[{ name: A, color: #ff0000 }]'), 'write "#ff0000"'],
    ['cards:\n  - { name: A, color: #f00 }\n  - { name: B }', 'write "#f00"'],
    ['cards: [\n  { name: A, color: #f00 },\n  { name: B }\n  ]', 'write "#f00"'],
    [coins('size: 20mm', '[{ name: A, cuont: 4 }]'), 'did you mean "count"?'],
    [coins('size: 20mm', '[{ name: A, shape: round }]'), '"shape: circle"'],
    [coins('defaults: { backs: standee }'), '"print: { backs: standee }"'],
    [coins('defaults: { size: 20mm }'), '"size: 20mm"'],
    [coins('size: 20mm', 'coins.csv'), '"print: { backs: standee }"'],
    [coins('size: 20mm', '\n      - each:\n        n: 1..6\n        name: Die'), 'indent its lists'],
    ['cards: tool_*.png', 'part of a picture'],
  ])('%j', async (yaml, hint) => {
    const found = await check(yaml, { 'coins.csv': 'Name,Backs\nA,standee\nB,standee\n' });
    expect(found.map((each) => each.hint)).toEqual([expect.stringContaining(hint)]);
  });

  test.each([
    [['--sort', 'cost', 'desc'], '--sort type,-cost'],
    [['--component', 'big', 'coins'], '"big coins,tiles"'],
    [['--where', 'cost', '==', '1'], 'double quotes'],
    [['--where', 'cost', memoryDeck({ 'cards.yaml': DECK })], '--where "cost > 0"'],
  ])('list, case %#', async (flags, hint) => {
    expect((await scrollwork('list', ...flags)).stderr).toContain(hint);
  });
});

test('a field that the game uses is no stray setting', async () => {
  const cards = '[{ name: A, shape: circle, bleed: 2, text: "Draw a {shape}." }]';
  expect(await check(coins('size: poker', cards))).toEqual([]);
});

test('without components, a slip on a card is a note and passes --strict', async () => {
  const deck = memoryDeck({ 'cards.yaml': 'cards: [{ name: A, cuont: 4, shape: circle }, { name: B, count: 2 }]' });
  const { status, stderr } = await scrollwork('check', deck, '--strict');
  expect(status).toBe(0);
  expect(stderr).toMatch(/"shape: circle" at the top level.*"cuont" is not read as count/s);
});

test('one deck takes its shape from the top level, and passes it to an expansion', async () => {
  const files = {
    'base/cards.yaml': `${DECK}shape: circle\nsize: 70mm`,
    'cards.yaml': 'extends: base\ncards: [{ name: Spy }]',
  };
  for (const main of Object.keys(files)) {
    const { source, found } = await open(files, main);
    expect(found).toEqual([]);
    expect(source.game.components).toMatchObject([{ name: 'cards', shape: { kind: 'circle' }, size: { width: 70 } }]);
  }
  const { source } = await open({ 'cards.yaml': 'orientation: landscape', 'a.svg': PICTURE });
  expect(source.game.cards).toMatchObject([{ name: 'a', component: { size: { width: 88.9 } } }]);
});

test('a mat has the size of a paper', async () => {
  const { source } = await open({ 'cards.yaml': coins('size: A6\n    orientation: landscape') });
  expect(source.game.components[0].size).toMatchObject({ width: 148, height: 105 });
});

test('a mat as large as its paper is told a size that fits one sheet', async () => {
  const build = async (size) =>
    (await scrollwork('build', memoryDeck({ 'cards.yaml': coins(`size: ${size}`) }), '--paper', 'a4')).stdout;
  const [, smaller] = /2 tiles.*"size: (\w+)"/.exec(await build('A4')) ?? [];
  expect(await build(smaller)).toContain('1 piece on 1 sheet');
});

test('a * takes the pictures that fit it, in natural order', async () => {
  const names = ['tool_10.svg', 'Tool_2 x3.svg', 'stool_1.svg', 'tool_1.svg.png', 'list.csv'];
  const files = Object.fromEntries(names.map((name) => [`art/${name}`, PICTURE]));
  const { cards, found } = await open({ 'cards.yaml': 'cards: art/tool_*.svg', ...files });
  expect(found).toEqual([]);
  expect(cards).toMatchObject([{ face: 'art/Tool_2 x3.svg', count: 3 }, { face: 'art/tool_10.svg' }]);
});

test('a counter of "each" is not offered as the count, and ids follow the pictures', async () => {
  const { cards, notes } = await open({
    'cards.yaml': 'cards: [{ each: { n: 1..3 }, face: "a-{n}.png" }, { each: { n: 1..2 }, face: "b-{n}.png" }]',
  });
  expect(notes).toBe('');
  expect(cards.map(({ id }) => id).join(' ')).toBe('a-1 a-2 a-3 b-1 b-2');
});
