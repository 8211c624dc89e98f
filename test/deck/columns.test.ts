import { expect, test } from 'vitest';
import { open } from './support.ts';

const csv = (content, others = {}) => open({ 'cards.csv': content, ...others }, 'cards.csv');
const AXE = { id: 'axe', name: 'Axe', count: 1 };

const RULES = `fields:
  effect: text
  hitPoints: integer
  shields: { kind: list, of: string }
  loot: { kind: list, of: integer }
  odds: { kind: list, of: number }
  lines: { kind: list, of: text }
  bonus: { fields: { on: string, maxGain: integer } }
  units: { kind: list, of: { fields: { unit: string, count: integer } } }
`;

test.each([
  ['Duplication,Title,Image,Description\n4,Axe,art\\axe.png,Chop', { count: 4, art: 'art/axe.png', text: 'Chop' }],
  [' QTY ;title;Game Icon;Effect\n2;Axe;log;Chop', { count: 2, art: 'log', text: 'Chop' }],
  ['Name,Title,Count,Copies\nAxe,Sir,2,3', { title: 'Sir', count: 2, copies: 3 }],
  ['Name,Effect,Description\nAxe,Bleed,Chop', { effect: 'Bleed', text: 'Chop' }],
  ['No.,Type,Card,Cost\n1,weapon,Axe,2', { 'no.': 1, type: 'weapon', cost: 2 }],
  ['Title:,My game\n\nName,Cost,Qty,Type\nAxe,2,1,Effect\nName,Cost,Qty,Type', { cost: 2, type: 'Effect' }],
  ['Name,Qty,Text\nAxe,2,{qty} left', { count: 2, qty: 2, text: '{qty} left' }],
  ['Name,Rare,Text\nAxe,FALSE,TRUE', { rare: false, text: 'TRUE' }],
  [
    'Name,A,B,C,D\nAxe,"red, white",5/9,"[Fire, Ice]",{T}: tap',
    { a: 'red, white', b: '5/9', c: '[Fire, Ice]', d: '{T}: tap' },
  ],
  ['Name,Tags[],Effect.Percent\nAxe,"a, b",-33', { tags: ['a', 'b'], effect: { percent: -33 } }],
  ['Name,units.2.count,units.1.count,units.3.count\nAxe,5,4,', { units: [{ count: 4 }, { count: 5 }] }],
  ['Name,Units\nAxe,"[{unit: HI, count: 4}]"', { units: [{ unit: 'HI', count: 4 }] }],
  ['Name,Assumed\nAxe,"cost, count"', { assumed: ['cost', 'count'] }],
])('%j', async (content, fields) => {
  const { cards, found } = await csv(content);
  expect([cards, found]).toEqual([[{ ...AXE, ...fields }], []]);
});

test.each([
  ['Effect', 'Bleed', { effect: 'Bleed' }],
  ['Hit Points', '+3', { hitPoints: 3 }],
  ['Hit Points', '１２', { hitPoints: 12 }],
  ['Hit Points', '1\u00a0200', { hitPoints: 1200 }],
  ['Shields', 'north-sea, byzantine', { shields: ['north-sea', 'byzantine'] }],
  ['Shields', 'north-sea\nbyzantine', { shields: ['north-sea', 'byzantine'] }],
  ['Shields', '[north-sea]', { shields: ['north-sea'] }],
  ['Loot', '5/9', { loot: [5, 9] }],
  ['Loot', '0 1,1 ; 2', { loot: [0, 1, 1, 2] }],
  ['Odds', '1,5 / 2', { odds: [1.5, 2] }],
  ['Lines', '[Act] Wait, then go.\nStop.', { lines: ['[Act] Wait, then go.', 'Stop.'] }],
  ['Bonus', 'on: tax, maxGain: 2', { bonus: { on: 'tax', maxGain: 2 } }],
  ['Bonus.Max Gain', '2', { bonus: { maxGain: 2 } }],
  ['Units', 'unit: HI, count: 4\nunit: LC', { units: [{ unit: 'HI', count: 4 }, { unit: 'LC' }] }],
])('beside a rules.yaml, %s may be %j', async (heading, cell, fields) => {
  const { cards, found } = await csv(`Name,${heading}\nAxe,"${cell}"`, { 'rules.yaml': RULES });
  expect([cards, found]).toEqual([[{ ...AXE, ...fields }], []]);
});

test.each([
  ['Name,Odds\nAxe,"1,5"', 'wrong-kind 2:2'],
  ['Name;Qty\nAxe;1.000', 'wrong-kind 2:2'],
  ['Name,Shields\nAxe,[a', 'syntax 2:2'],
  ['Name,Loot,Loot.1\nAxe,1,2', 'duplicate-column 2:2'],
  ['name,odds,Odds\nA,1,2\n', 'duplicate-column 1:3'],
  ['Axe,1\nBow,2\nMace,3\n', 'missing-field 1:1'],
  ['hit points,name\n1,\n', 'missing-field 2:2'],
  ['Axe,Chops wood\nBow,Shoots', 'unsure-headings 1:1'],
  ['Name\0\0\0,x', 'unreadable-file 1:1'],
])('%j gives %s', async (content, problem) => {
  expect((await csv(content, { 'rules.yaml': RULES })).found).toEqual([problem]);
});

test('in YAML, a declared list of numbers may be one text', async () => {
  const yaml = 'rules: rules.yaml\ncards:\n  - name: Axe\n    loot: 5/9\n    shields: red, white';
  const { cards } = await open({ 'cards.yaml': yaml, 'rules.yaml': RULES });
  expect(cards).toEqual([{ ...AXE, loot: [5, 9], shields: ['red, white'] }]);
});

test('a template may go on using the heading of a column that stands for another field', async () => {
  const { cards } = await csv('Title,Icon\nAxe,log', {
    'templates/cards/default.svg.hbs': '<icon name="x"/>{{title}}',
  });
  expect(cards).toEqual([{ ...AXE, title: 'Axe', art: 'log' }]);
});

test('the usual names apply to JSON where no card has the proper field', async () => {
  const json = '[{"Title": "Axe", "qty": "many", "icon": "a", "effect": {"on": "x"}},\n{"Title": "Bow", "art": "b"}]';
  const { cards, found } = await open({ 'cards.json': json }, 'cards.json');
  expect(cards[0]).toEqual({ ...AXE, icon: 'a', effect: { on: 'x' } });
  expect(found).toEqual(['bad-count 1:26']);
});

test('columns: maps headings for the deck or for one file', async () => {
  const { cards, found } = await open({
    'cards.yaml':
      'columns: { Karte: name, Anzahl: count, Notes: ignore }\ncards: [a.csv, { file: b.csv, columns: { Notes: text } }]',
    'a.csv': 'Entwurf 3,Mai,2024\nanzahl,KARTE,Notes\n2,Axe,#REF!',
    'b.csv': 'Karte,Notes\nBow,Shoot',
  });
  expect(found).toEqual([]);
  expect(cards).toEqual([
    { ...AXE, count: 2 },
    { id: 'bow', name: 'Bow', count: 1, text: 'Shoot' },
  ]);
});

test.each([
  ['Anzal: count', 'did you mean "Anzahl"?'],
  ['count: Anzahl', 'put the heading first, as in "Anzahl: count"'],
])('columns: { %s } is an error', async (entry, hint) => {
  const { diagnostics } = await open({
    'cards.yaml': `columns: { ${entry} }\ncards: a.csv`,
    'a.csv': 'Name,Anzahl\nAxe,2',
  });
  expect(diagnostics).toMatchObject([{ code: 'unknown-column', hint }]);
});
