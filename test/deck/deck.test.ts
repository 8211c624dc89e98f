import { describe, expect, test } from 'vitest';
import { LIMITS } from '../../src/engine/base/limits.ts';
import { diagnosticsOf, memoryDeck, scrollwork } from '../support/deck.ts';
import { around, open, read } from './support.ts';

const CARDS = 'cards: [{ name: A }]\n';

describe('settings', () => {
  test('have defaults', async () => {
    const { game } = await read(CARDS, 'heroes.yaml');
    expect(game).toMatchObject({ title: 'heroes', language: 'en' });
    expect(game.cards[0].component.size).toEqual({ name: 'poker', width: 63.5, height: 88.9 });
  });

  test('are taken as they were meant', async () => {
    const { game, found } = await read(`format: "1"\ntitle: 1066\nlanguage: PT-br\ncharts: setup\n${CARDS}`);
    expect(found).toEqual([]);
    expect(game).toMatchObject({ title: '1066', language: 'pt-BR', settings: { charts: ['setup'] } });
  });

  test.each([
    ['59x86mm', 59, 86],
    ['2.5x3.5in', 63.5, 88.9],
    ['6,3 × 8,8 cm', 63, 88],
    ['Mini US', 41, 63],
  ])('size: %s', async (size, width, height) => {
    const { game } = await read(`size: ${size}\n${CARDS}`);
    expect(game.components[0].size).toMatchObject({ width: expect.closeTo(width), height: expect.closeTo(height) });
  });

  test.each([
    ['titel: T', 'unknown-setting 1:1', 'did you mean "title"?'],
    ['print: { papre: a4 }', 'unknown-setting 1:10', 'did you mean "paper"?'],
    ['size: pokr', 'wrong-kind 1:7', 'did you mean "poker"?'],
    ['size: 2.5x3.5', 'wrong-kind 1:7', 'from 10 to 5080 mm'],
    ['size: large', 'wrong-kind 1:7', 'such as 59x86mm'],
    ['language: English', 'wrong-kind 1:11', 'such as en'],
    ['title: [a]', 'wrong-kind 1:8', 'quotes'],
    ['print: { backs: duplex }', 'unknown-choice 1:17', 'did you mean "duplex-long"?'],
    ['print: { margin: -1 }', 'wrong-kind 1:18', '0 or more'],
  ])('%s is an error, and the cards are still read', async (line, problem, hint) => {
    const { found, diagnostics, cards } = await read(`${line}\n${CARDS}`);
    expect(found).toEqual([problem]);
    expect(diagnostics[0].hint).toContain(hint);
    expect(cards).toHaveLength(1);
  });

  test('a newer format is the only thing said of its file', async () => {
    const newer = 'format: 2\nsleeves: red\ncards: [{ count: many }]';
    expect((await read(newer)).found).toEqual(['newer-format 1:9']);
    expect((await read('cards: more.yaml', 'cards.yaml', { 'more.yaml': newer })).found).toEqual(['newer-format 1:9']);
  });

  test.each([
    ['', 'no-cards 1:1'],
    ['cards: []', 'no-cards 1:8'],
    ['My cards', 'wrong-kind 1:1'],
    ['cards:\n  name: A', 'wrong-kind 2:3'],
    [around('  - St. John'), 'wrong-kind 3:5'],
    [around('  -'), 'wrong-kind 3:4'],
  ])('%j gives %s', async (text, problem) => {
    expect((await read(text)).found).toEqual([problem]);
  });
});

describe('cards in other files', () => {
  test('are taken in order, and their problems name their file', async () => {
    const { cards, diagnostics } = await read('cards:\n  - a.csv\n  - name: B\n  - more\\c.json\n', 'cards.yaml', {
      'a.csv': 'name,count\nA,many\n',
      'more/c.json': '[{"name": "C"}]',
    });
    expect(cards.map(({ id }) => id)).toEqual(['a', 'b', 'c']);
    expect(diagnostics).toMatchObject([{ code: 'bad-count', file: 'a.csv', line: 2, card: 'a' }]);
  });

  test('a file that cannot be read is reported where it is named', async () => {
    const others = { 'heroes.csv': 'name\nA\n' };
    const { found, diagnostics } = await read(
      'cards:\n  - heros.csv\n  - a.docx\n  - ../b.csv\n',
      'cards.yaml',
      others,
    );
    expect(found).toEqual(['missing-file 2:5', 'unreadable-file 3:5', 'outside-root 4:5']);
    expect(diagnostics[0].hint).toBe('did you mean "heroes.csv"?');
  });
});

describe('ids', () => {
  test('come from the name, in any script, and never take a given one', async () => {
    const names = ['Varangian Guard', "Thief's R&D", 'Épée', '火の玉', '<b>Axe</b>', 'Axe', 'Axe', '???'];
    const { game, found } = await read(JSON.stringify([...names.map((name) => ({ name })), { id: 'axe-2' }]), 'a.json');
    expect(found).toEqual([]);
    const ids = ['varangian-guard', 'thiefs-r-d', 'épée', '火の玉', 'axe', 'axe-3', 'axe-4', 'card', 'axe-2'];
    expect(game.cards.map(({ id }) => id)).toEqual(ids);
    expect(game.cards.filter(({ hasDerivedId }) => !hasDerivedId)).toMatchObject([{ id: 'axe-2' }]);
  });

  test('an id or a name of digits is text', async () => {
    const { cards } = await read('cards: [{ id: 007, name: No }, { id: 7, name: 1066 }]');
    expect(cards).toMatchObject([
      { id: '007', name: 'No' },
      { id: '7', name: '1066' },
    ]);
  });

  test('what is wrong with ids and names comes in one run', async () => {
    const lines = ['id: a', 'id: a', 'id: [b]', `id: ${'c'.repeat(101)}`, 'nmae: B', 'name: [a]'];
    const { found, diagnostics } = await read(`format: 1\ncards:\n${lines.map((line) => `- ${line}\n`).join('')}`);
    expect(found).toEqual(['repeated-id 4:7', 'bad-id 5:7', 'bad-id 6:7', 'missing-field 7:3', 'wrong-kind 8:9']);
    expect(diagnostics[0].message).toMatch(/cards\.yaml:3:7, .* "a-2"$/);
    expect(diagnostics[3].hint).toBe('write "name" for "nmae"');
  });

  test('may have any spelling, and a repeat keeps it for printing', async () => {
    const { game } = await read('id,name\n1.1,A\nHB 02,B\n../x,C\n7,D\n7,E\n', 'a.csv');
    expect(game.cards.map(({ id }) => id)).toEqual(['1.1', 'HB 02', '../x', '7', '7-2']);
    expect(game.cards[4].fields.id).toBe('7');
  });

  test('under rules, a card needs a name and an id of its own', async () => {
    const cards = 'rules: rules.yaml\ncards: [{ id: a, name: A }, { id: a, name: B }, { text: C }]';
    const { found } = await open({ 'cards.yaml': cards, 'rules.yaml': 'format: 1' });
    expect(found).toEqual(['duplicate-id 2:35', 'missing-field 2:49']);
  });
});

describe('counts', () => {
  test.each([
    ['0', 0],
    ['x2', 2],
    ['2x', 2],
    ['×4', 4],
    ['3.0', 3],
    ['"5"', 5],
  ])('%s is %d', async (typed, count) => {
    const { cards, found } = await read(around(`    count: ${typed}`));
    expect(found).toEqual([]);
    expect(cards.map((card) => card.count)).toEqual([count, 1]);
  });

  test.each(['-1', '2.5', 'many', '1,000', '[2]', 'true'])('%s is an error', async (typed) => {
    expect((await read(around(`    count: ${typed}`))).found).toEqual(['bad-count 3:12']);
  });

  test.each([LIMITS.copies, LIMITS.copies + 1])('too many copies are reported at the count of %d', async (count) => {
    expect((await read(around(`    count: ${count}`))).found).toEqual(['over-limit 3:12']);
  });

  test('too many cards are refused', async () => {
    const { found } = await read(`name\n${'A\n'.repeat(LIMITS.cards + 1)}`, 'a.csv');
    expect(found).toEqual([`over-limit ${LIMITS.cards + 2}:1`]);
  });
});

describe('waivers', () => {
  const checked = (cards) => diagnosticsOf(memoryDeck({ 'cards.yaml': cards }));
  const blank = (allow) => `cards:\n  - { name: A, count: , allow: ${allow} }\n`;

  test("a card's waiver holds for that card alone, and the deck's for all", async () => {
    const cards = `${blank('{ blank-count: one will do }')}  - { name: B, count: }\n`;
    expect(await checked(cards)).toMatchObject([{ code: 'blank-count', card: 'b' }]);
    expect(await checked(`allow: { blank-count: one will do }\n${cards}`)).toEqual([]);
  });

  test.each([
    ['{ blank-count: }', 'needs a reason'],
    ['{ blank-count: " " }', 'needs a reason'],
    ['blank-count', 'needs a code and a reason'],
    ['{ blank-cuont: fine }', 'no warning'],
    ['{ bad-count: fine }', 'only a warning'],
    ['{ needs-quotes: fine }', 'on one card'],
  ])('%s waives nothing, and says so', async (allow, words) => {
    expect(await checked(blank(allow))).toMatchObject([
      { code: 'blank-count' },
      { code: 'bad-waiver', severity: 'warning', message: expect.stringContaining(words) },
    ]);
  });

  test('an error stays', async () => {
    const diagnostics = await checked('allow: { bad-count: fine }\ncards: [{ name: A, count: many }]');
    expect(diagnostics).toMatchObject([
      { code: 'bad-waiver', line: 1, column: 10 },
      { code: 'bad-count', line: 2, column: 27 },
    ]);
  });
});

test('a spreadsheet that is named without the settings that list it says so', async () => {
  const folder = memoryDeck({
    'cards.yaml': 'size: tarot\ncards: my-cards.csv\n',
    'my-cards.csv': 'name\nA\n',
    'cards.csv': 'name\nB\n',
  });
  expect((await scrollwork('list', `${folder}/my-cards.csv`)).stderr).toMatch(
    /^warning\[unused-settings\] .*cards.yaml:2:8/,
  );
  expect((await scrollwork('list', `${folder}/cards.csv`)).stderr).toBe('');
});

test("a spreadsheet that is put in another game's folder is told whose rules it breaks", async () => {
  const folder = memoryDeck({
    'cards.yaml': 'rules: rules.yaml\ncards: [{ name: A, type: spell }]\n',
    'rules.yaml': 'types: { spell: {}, item: {} }',
    'my-cards.csv': 'name\nB\n',
  });
  const { stderr } = await scrollwork('check', `${folder}/my-cards.csv`);
  expect(stderr).toMatch(/has no type.*my-cards.csv is held to the rules.yaml beside it/s);
  expect(await scrollwork('check', folder)).toMatchObject({ status: 0, stderr: '' });
});

test('settings that list no cards name the spreadsheet beside them', async () => {
  const folder = memoryDeck({ 'cards.yaml': 'size: tarot\n', 'a note.txt': 'Hello', 'my-cards.csv': 'name\nA\n' });
  expect((await scrollwork('list', folder)).stderr).toMatch(/no-cards.*add the line "cards: my-cards.csv"/s);
  expect((await scrollwork('list', `${folder}/my-cards.csv`)).stderr).toMatch(
    /^warning\[unused-settings\] .*cards.yaml:1:1.*add the line "cards: my-cards.csv"/s,
  );
});
