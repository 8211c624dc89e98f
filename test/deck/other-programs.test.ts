import { expect, test } from 'vitest';
import { open } from './support.ts';

const json = (data) => open({ 'a.json': JSON.stringify(data, undefined, 1) }, 'a.json');
const [AXE, BOW] = [
  { name: 'Axe', count: 3 },
  { name: 'Bow', count: 2 },
];

test.each([
  ['under any one key', { hardware: [AXE, BOW] }],
  ['beside facts about the set', { name: 'Base', version: 2, authors: ['A', 'B'], karten: [AXE, BOW] }],
  ['under "cards", beside other lists', { factions: [{ name: 'Red' }], cards: [AXE, BOW] }],
  ['further in', { meta: { date: 1 }, data: { code: 'X', cards: [AXE, BOW] } }],
  ['keyed by id', { axe: AXE, bow: BOW }],
  ['keyed by id, under a key', { version: 1, deck: { axe: AXE, bow: BOW } }],
  ['keyed by id, among settings', { format: 1, size: 'tarot', cards: { axe: AXE, bow: BOW } }],
])('cards may stand %s', async (_, data) => {
  const { cards, found } = await json(data);
  expect([cards, found]).toEqual([
    [
      { id: 'axe', ...AXE },
      { id: 'bow', ...BOW },
    ],
    [],
  ]);
});

test('a key is the id, even one that every object has or that a setting has', async () => {
  const text = '{"__proto__": {"name": "A"}, "constructor": {"name": "B"}, "title": {"name": "C"}}';
  expect((await open({ 'a.json': text }, 'a.json')).cards.map(({ id }) => id)).toEqual([
    '__proto__',
    'constructor',
    'title',
  ]);
});

test.each([
  [{ tools: [AXE], weapons: [BOW] }],
  [
    [
      { name: 'tools', cards: [AXE] },
      { name: 'weapons', cards: [BOW] },
    ],
  ],
])('the groups of %j become categories', async (data) => {
  expect((await json(data)).cards).toMatchObject([
    { ...AXE, category: 'tools' },
    { ...BOW, category: 'weapons' },
  ]);
});

test('no list is dropped in silence', async () => {
  expect((await json({ blackCards: [{ text: 'Why?' }], whiteCards: ['Bees.'] })).cards).toHaveLength(2);
  expect((await json({ cards: [AXE], tokens: [BOW] })).notes).toContain('"tokens" is not taken for cards');
});

test('a sentence with a colon stays a sentence among others', async () => {
  const yaml = 'white: [Bees., Soup.]\nblack:\n  - Why?\n  - Coming soon: the musical.\n  - Who?\n';
  const { cards } = await open({ 'a.yaml': yaml }, 'a.yaml');
  expect(cards.map(({ text }) => text)).toEqual(['Bees.', 'Soup.', 'Why?', 'Coming soon: the musical.', 'Who?']);
});

test('a list that mixes cards and sentences loses neither', async () => {
  expect((await json({ tools: [AXE, 'Rest.'], weapons: [BOW] })).cards).toHaveLength(3);
});

test('Anki gives the headings among its settings', async () => {
  const text = '#separator:tab\n#html:true\n#columns:Front\tBack\nchat\tcat\n';
  expect((await open({ 'a.txt': text }, 'a.txt')).cards).toMatchObject([{ name: 'chat', back: 'cat' }]);
});

test('a card may have all its words under one key', async () => {
  const { cards } = await json([{ deck: 'Peru', fields: { Front: 'Capital?', Back: 'Lima' } }]);
  expect(cards).toMatchObject([{ name: 'Capital?', back: 'Lima' }]);
});

test('a list of sentences is a card for each', async () => {
  expect((await json(['Sing a song.', 'Tell a joke.'])).cards).toMatchObject([
    { text: 'Sing a song.' },
    { text: 'Tell a joke.' },
  ]);
});

test('a file that cards.yaml names may have any of these shapes', async () => {
  const { cards } = await open({ 'cards.yaml': 'cards: a.yaml', 'a.yaml': 'axe: { Titel: Axe, Anzahl: 3 }' });
  expect(cards).toEqual([{ id: 'axe', ...AXE }]);
});

test('a problem in a keyed card has its place', async () => {
  expect((await open({ 'a.yaml': 'axe:\n  name: Axe\n  count: many\n' }, 'a.yaml')).found).toEqual(['bad-count 3:10']);
});

test('a name in several languages, and a list of types, are read', async () => {
  const { cards, source, found } = await json([
    { name: { en: 'Axe', de: 'Axt' }, type: ['Tool', 'Weapon'], art: { by: 'X' } },
  ]);
  expect([cards, found]).toMatchObject([[{ name: 'Axe', name_de: 'Axt', type: 'Tool Weapon' }], []]);
  expect(source.game.languageFields).toEqual([{ field: 'name_de', of: 'name', language: 'de' }]);
});

test.each([
  ['cards.yaml', 'paper: letter\ncards: [{ name: A }]'],
  ['a.yaml', 'format: 1\npaper: letter\ncards: [{ name: A }]'],
  ['a.yaml', 'sise: tarot\ncards: [{ name: A }]'],
])('in %s, a key of %j that is no setting is still an error', async (file, text) => {
  expect((await open({ [file]: text }, file)).diagnostics).toMatchObject([{ code: 'unknown-setting' }]);
});

test("another program's keys that look like settings are not used in silence", async () => {
  const { source, notes } = await json({ name: 'Base', author: 'A', size: 'tarot', cards: [AXE] });
  expect([source.game.components[0].size.name, notes]).toEqual([
    'poker',
    expect.stringMatching(/not "size".*"format: 1"/),
  ]);
});

test.each([
  '// tools\ncards:\n  - name: Axe\n',
  'cards:\n  // tools\n  - name: Axe\n',
  'cards:\n  - name: Axe\n    // cheap\n    cost: 1\n',
])('a comment of slashes in %j says how YAML has them', async (text) => {
  expect((await open({ 'cards.yaml': text })).diagnostics).toMatchObject([{ hint: 'write # in place of //' }]);
});
