import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { editorOf, rowRef } from '../../src/engine/edit/data/model.ts';
import { updated } from '../../src/engine/edit/data/update.ts';
import { workbook } from '../deck/workbook.ts';
import { copyExpansion, makeDeck } from '../support/deck.ts';
import { fileIn, openBackend } from './support.ts';

const PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==',
  'base64',
);

/** Works on a deck as the grid does. */
async function open(files, main?) {
  const folder = typeof files === 'string' ? files : makeDeck(files);
  const { call, studio } = await openBackend(folder, main && { deck: join(folder, main) });
  const table = async (id?) => updated(undefined, (await call('data.tables', { table: id })).update);
  const edit = async (plan, id?) => {
    const seen = await table(id);
    return call('data.edit', { table: seen.id, rowCount: seen.rows.length, ...(plan.kind ? plan : plan(seen)) });
  };
  const change = (seen, row, column, text) => {
    const before = seen.rows[row]?.cells[seen.columns.findIndex(({ key }) => key === column)] ?? '';
    return { row: rowRef(seen, row), column, before, text };
  };
  return {
    folder,
    call,
    table,
    edit,
    change,
    file: (path = main ?? 'cards.yaml') => fileIn(folder, path),
    cards: () => studio.project().game.cards.map(({ fields }) => ({ ...fields })),
    set: (row, column, text, id?) =>
      edit((seen) => ({ kind: 'set-cells', cells: [change(seen, row, column, text)] }), id),
    rows: (kind, rows, more = {}) => edit((seen) => ({ kind, rows: rows.map((row) => rowRef(seen, row)), ...more })),
    async problems() {
      const { columns } = await table();
      const { problems } = await call('data.tables');
      return problems.flatMap(({ problem, places }) =>
        places.map(({ row, column }) => `${problem.code} ${row} ${columns[column]?.key}`),
      );
    },
  };
}

const cellsOf = ({ rows }) => rows.map(({ cells }) => cells);
const keysOf = ({ columns }) => columns.map(({ key }) => key);

describe('the expansion', () => {
  test('has the terms and ranges of its rules as editors, and problems on their cells', async () => {
    const deck = await open(copyExpansion());
    const table = await deck.table();
    const editor = (key, type) =>
      editorOf(
        table.columns.find((each) => each.key === key),
        { type },
      );
    expect(editor('cost', 'mercenary')).toMatchObject({ kind: 'number', min: 5, step: 5, isRequired: true });
    expect(editor('cost', 'revolt')).toBeNull();
    expect(editor('category', 'mercenary').options).toEqual([{ value: 'mercenary', label: 'Mercenary / Privateer' }]);
    expect(editor('counters', 'intrigue').options).toContainEqual({ value: 'city-fire', label: 'City Fire' });
    const kinds = ['art', 'scene.air', 'scene.sky', 'text', 'units'].map((key) => editor(key, 'mercenary').kind);
    expect(kinds).toEqual(['picture', 'icon', 'choice', 'long-text', 'nested']);

    const [before, count] = [deck.file(), deck.cards().length];
    await deck.set(0, 'scene.sky', 'plaid');
    expect(deck.file()).toBe(before.replace('sky: dusk', 'sky: plaid'));
    await deck.set(1, 'art', '');
    await deck.edit({ kind: 'insert-rows', at: 2, rows: [{}] });
    expect(await deck.problems()).toEqual(
      expect.arrayContaining(['unknown-sky 0 scene.sky', 'missing-field 1 art', 'missing-field 2 type']),
    );
    expect(deck.cards()).toHaveLength(count + 1);
    expect((await deck.set(1, 'id', 'brigade')).note).toMatch(/"fire-brigade" to its translations and the texts/);
  });
});

describe('typing', () => {
  const YAML = 'cards:\n  - name: Axe\n    tags: [a]\n    text: >-\n      Chop\n      wood\n  - name: Bow\n';

  test('is one step, and a space or a comma on the way is no clash and changes no style', async () => {
    const deck = await open({ 'cards.yaml': YAML });
    const seen = await deck.table();
    const type = async (column, ...texts) => {
      for (const [at, text] of texts.slice(1).entries())
        await deck.edit({ kind: 'set-cells', cells: [{ row: rowRef(seen, 0), column, before: texts[at], text }] });
    };
    await type('tags', 'a', 'a,', 'a, ', 'a, b');
    await type('text', 'Chop wood', 'Chop wood ', 'Chop wood n', 'Chop wood now');
    expect(deck.file()).toBe(YAML.replace('[a]', '[a, b]').replace('wood', 'wood now'));
    expect(await deck.call('undo')).toBe('Change text');
    expect(deck.file()).toBe(YAML.replace('[a]', '[a, b]'));
  });

  test('sends only the row that changed', async () => {
    const lines = Array.from({ length: 500 }, (_, at) => `Card ${at},Text ${at}`);
    const deck = await open({ 'cards.csv': `name,text\n${lines.join('\n')}` }, 'cards.csv');
    const known = await deck.table();
    expect((await deck.call('data.tables', { known: known.version })).update).toBeUndefined();
    await deck.set(250, 'text', 'New');
    const { update } = await deck.call('data.tables', { known: known.version });
    expect(update.rows).toEqual([[0, 250], expect.objectContaining({ cells: ['Card 250', 'New'] }), [251, 500]]);
    expect(updated(known, update)).toEqual(await deck.table());
  });

  test('clashes with another program, and can be kept all the same', async () => {
    const deck = await open({ 'cards.csv': 'name,cost\nAxe,1\nBow,2\n' }, 'cards.csv');
    const edit = { kind: 'set-cells', cells: [deck.change(await deck.table(), 0, 'cost', '5')] };
    writeFileSync(join(deck.folder, 'cards.csv'), 'name,cost\nAxe,33\nBow,2\n');
    await expect(deck.edit(edit)).rejects.toMatchObject({ kind: 'clash', theirs: '33' });
    writeFileSync(join(deck.folder, 'cards.csv'), 'name,cost\nBow,1\nAxe,3\n');
    await expect(deck.edit(edit)).rejects.toMatchObject({ kind: 'clash' });
    await expect(deck.edit({ kind: 'insert-rows', rowCount: 3, at: 0, rows: [{}] })).rejects.toMatchObject({
      kind: 'clash',
    });
    await deck.edit({ ...edit, force: true });
    expect(deck.file()).toBe('name,cost\nBow,1\nAxe,5\n');
  });

  test('brings in a picture, in the same step', async () => {
    const deck = await open({ 'cards.csv': 'name,art\nAxe,\n' }, 'cards.csv');
    await deck.edit((seen) => ({
      kind: 'set-cells',
      cells: [deck.change(seen, 0, 'art', '')],
      picture: { name: 'Axe.png', bytes: PNG },
    }));
    expect([deck.file(), deck.file('art/axe.png')]).toEqual(['name,art\nAxe,art/axe.png\n', String(PNG)]);
    await deck.call('undo');
    expect(deck.file('art/axe.png')).toBeUndefined();
  });
});

describe('a list', () => {
  test('shows what merges and defaults give, and keeps anchors and comments', async () => {
    const text = `defaults: { count: 2 }
cards:
  - &axe
    name: Axe
    cost: &price 1 # cheap
    count: 3
  # The same, but far
  - <<: *axe
    name: Bow
  - name: Club
    cost: *price
`;
    const deck = await open({ 'cards.yaml': text });
    expect((await deck.table()).columns[2].default).toBe('2');
    await deck.set(0, 'cost', '4');
    const { rows } = await deck.table();
    expect([rows[1].cells, rows[1].inherited, rows[2].cells]).toEqual([
      ['Bow', '', ''],
      { 1: '4', 2: '3' },
      ['Club', '4', ''],
    ]);
    await deck.set(1, 'cost', '9');
    expect(deck.file()).toBe(text.replace('price 1', 'price 4').replace('Bow\n', 'Bow\n    cost: 9\n'));
    await expect(deck.rows('remove-rows', [0])).rejects.toThrow(/alias/);
  });

  test('of cards under their ids has those as a column', async () => {
    const deck = await open({ 'set.json': '{"a1": {"name": "Axe", "cost": "1"}, "b1": {"name": "Bow"}}' }, 'set.json');
    await deck.set(1, '(key)', 'bow');
    await deck.set(1, 'cost', '2');
    await deck.rows('duplicate-rows', [0]);
    await deck.rows('move-rows', [2], { to: 0 });
    expect(deck.file()).toBe(
      '{"bow": {"name": "Bow", "cost": "2"}, "a1": {"name": "Axe", "cost": "1"}, "a2": {"name": "Axe", "cost": "1"}}',
    );
  });

  test('of texts in piles is one table', async () => {
    const deck = await open(
      { 'party.yaml': 'questions:\n  - Why?\n  - Fact: none\n  - Who?\nanswers:\n  - Cats\n  - Dogs\n  - Fish\n' },
      'party.yaml',
    );
    expect((await deck.table()).rows[1]).toMatchObject({ cells: ['Fact: none', ''], inherited: { 1: 'questions' } });
    await deck.edit({ kind: 'insert-rows', at: 4, rows: [{ text: 'no' }] });
    await deck.set(0, 'text', 'How?');
    expect(deck.file()).toBe(
      'questions:\n  - How?\n  - Fact: none\n  - Who?\nanswers:\n  - Cats\n  - "no"\n  - Dogs\n  - Fish\n',
    );
    await expect(deck.rows('move-rows', [0], { to: 5 })).rejects.toThrow(/different lists/);
    const before = deck.cards().map(({ text }) => text);
    await deck.edit({ kind: 'add-column', heading: 'count' });
    await deck.set(1, 'count', '3');
    expect(deck.cards().map(({ text, count }) => [text, count])).toEqual(
      before.map((text, at) => [text, at === 1 ? 3 : 1]),
    );
  });

  test('keeps an empty column in its place until it is filled', async () => {
    const deck = await open({ 'cards.yaml': 'cards:\n  - name: Axe\n    cost: 1\n    text: Chop\n  - name: Bow\n' });
    await deck.edit({ kind: 'add-column', heading: 'range', after: 'cost' });
    await deck.set(1, 'range', '3');
    expect(keysOf(await deck.table())).toEqual(['name', 'cost', 'range', 'text']);
    expect(deck.file()).toBe('cards:\n  - name: Axe\n    cost: 1\n    text: Chop\n  - name: Bow\n    range: 3\n');
    await deck.edit({ kind: 'rename-column', column: 'range', heading: 'reach' });
    expect(keysOf(await deck.table())).toEqual(['name', 'cost', 'reach', 'text']);
    await deck.set(0, 'cost', '');
    await deck.edit({ kind: 'remove-column', column: 'reach' });
    expect(keysOf(await deck.table())).toEqual(['name', 'cost', 'text']);
  });

  test('can be mended where a cell breaks the deck, or where no row is left', async () => {
    const text = 'cards:\n  - name: "{rank}"\n    each: { rank: [1, 2] }\n  - name: Axe\n    text: Pay: 2\n';
    const deck = await open({ 'cards.yaml': text });
    expect((await deck.table()).rows.map(({ cards }) => cards.length)).toEqual([2, 1]);
    expect(await deck.problems()).toEqual(['syntax 1 text']);
    await deck.set(1, 'text', 'Pay: 3');
    await deck.set(0, 'each', '{rank: []}');
    expect(await deck.problems()).toEqual(['wrong-kind 0 each']);
    await deck.set(0, 'each', '{rank: [1, 2, 3]}');
    expect(deck.cards().map(({ name, text }) => text ?? name)).toEqual(['1', '2', '3', 'Pay: 3']);
    await deck.rows('remove-rows', [0, 1]);
    await deck.set(0, 'name', 'Bow');
    expect(deck.file()).toBe('cards:\n  - name: Bow\n');
  });

  test('stays in view, read-only, while its file cannot be read', async () => {
    const deck = await open({ 'cards.yaml': 'cards:\n  - name: Axe\n' });
    await deck.table();
    writeFileSync(join(deck.folder, 'cards.yaml'), 'cards: [{ name: Axe\n');
    expect(await deck.table()).toMatchObject({
      rows: [{ cells: ['Axe'] }],
      readOnly: expect.stringContaining('Files'),
    });
    await expect(deck.set(0, 'name', 'Bow')).rejects.toThrow(/cannot be read/);
  });
});

describe('a spreadsheet', () => {
  test('keeps its title, its ragged rows and its line ends', async () => {
    const deck = await open({ 'a.csv': '\ufeffsep=;\r\nMy game\r\nName;Cost;Text\r\nAxe; 1\r\nBow;2;"Far"' }, 'a.csv');
    await deck.set(0, 'Text', 'Chop; hard');
    await deck.set(0, 'Text', 'Chop');
    await deck.set(0, 'Cost', '-1');
    await deck.edit({ kind: 'add-column', heading: 'Qty', after: 'Name' });
    await deck.set(3, 'Name', 'Club');
    await deck.rows('move-rows', [0], { to: 2 });
    expect(deck.file()).toBe(
      '\ufeffsep=;\r\nMy game\r\nName;Qty;Cost;Text\r\nBow;;2;"Far"\r\nAxe;; -1;Chop\r\n;;;\r\nClub;;;',
    );
    await deck.set(1, 'Qty', 'many');
    expect(await deck.problems()).toContain('bad-count 1 Qty');
  });

  test('with no headings gets them with its first new column', async () => {
    const deck = await open({ 'a.csv': '4,Lightning Bolt\n2,Giant Growth\n1,Dark Ritual\n' }, 'a.csv');
    const before = deck.cards();
    await deck.edit({ kind: 'add-column', heading: 'cost' });
    expect(deck.file()).toBe('count,name,cost\n4,Lightning Bolt,\n2,Giant Growth,\n1,Dark Ritual,\n');
    expect(deck.cards()).toEqual(before);
  });

  test('that runs sideways has its cells changed', async () => {
    const deck = await open({ 'a.csv': 'Name,Axe,Bow\nText,Chop,Shoot\nCost,1,2\nCount,1,1\n' }, 'a.csv');
    await deck.set(1, 'Text', 'Aim');
    expect(deck.file()).toBe('Name,Axe,Bow\nText,Chop,Aim\nCost,1,2\nCount,1,1\n');
    await expect(deck.rows('remove-rows', [0])).rejects.toThrow(/left to right/);
  });

  test('in an old encoding stays in it until it is saved as UTF-8', async () => {
    const deck = await open({
      'cards.yaml': 'encoding: windows-1252\ncards: a.csv',
      'a.csv': Buffer.from('name\r\nÉpée\r\n', 'latin1'),
    });
    await deck.set(0, 'name', 'Fléau');
    expect(readFileSync(join(deck.folder, 'a.csv'), 'latin1')).toBe('name\r\nFléau\r\n');
    await expect(deck.set(0, 'name', 'Łuk')).rejects.toThrow(/has no "Ł"/);
    await deck.edit({ kind: 'save-as-utf8' });
    await deck.set(0, 'name', 'Łuk');
    expect([deck.file('a.csv'), (await deck.table()).offers]).toEqual(['\ufeffname\r\nŁuk\r\n', []]);
  });

  test('has its kinds of column recognised', async () => {
    const csv =
      'name,Colour,Symbol,Rare,Power,Portrait\nAxe,red,battle-axe,yes,2,a.png\nBow,#00f,bow-arrow,no,3,b.png\n';
    const { columns } = await (await open({ 'a.csv': csv }, 'a.csv')).table();
    expect(columns.map(({ kind }) => kind)).toEqual(['text', 'colour', 'icon', 'yes-no', 'number', 'picture']);
  });
});

describe('a workbook', () => {
  const bold = { runs: '<r><rPr><b/></rPr><t>Chop</t></r><r><t xml:space="preserve"> wood, twice</t></r>' };
  const BOOK = workbook({
    Arms: [
      ['Name', 'Text', 'Qty'],
      ['Axe', bold, { value: 2, format: '0" cards"' }],
      ['Bow', '+1 range', 1],
    ],
    Foes: [
      ['Name', 'Text'],
      ['Orc', 'Bites'],
    ],
  });

  test.each([
    ['by itself', {}, 'game.xlsx', 1],
    ['with all its sheets', { 'cards.yaml': 'sheet: all\ncards: game.xlsx\n' }, undefined, 2],
    [
      'in components',
      { 'cards.yaml': 'cards: [{ file: game.xlsx, sheet: Arms }]\ncomponents:\n  foes: { cards: game.xlsx#Foes }\n' },
      undefined,
      2,
    ],
  ])('%s is read-only, and its copy gives the same cards', async (_, files, main, count) => {
    const deck = await open({ 'game.xlsx': BOOK, ...files }, main);
    const before = deck.cards();
    await expect(deck.set(0, 'Name', 'Club')).rejects.toThrow(/workbook/);
    expect((await deck.edit({ kind: 'copy-as-csv' })).note).toMatch(/no longer follows game.xlsx.$/);
    expect(deck.cards()).toEqual(before);
    expect((await deck.call('data.tables')).tables.filter(({ file }) => file.endsWith('.csv'))).toHaveLength(count);
    await deck.set(0, 'Name', 'Club');
    expect(deck.cards()[0].name).toBe('Club');
  });
});

describe('a game of several sources', () => {
  test('has a table for each, however many components read it', async () => {
    const deck = await open({
      'base/cards.yaml': 'title: Base\ncards: [{ name: King }]',
      'cards.yaml': `extends: base
cards:
  - more.csv
  - { name: Spy, size: big }
  - { name: Rat }
  - maps
components:
  big: { where: size == "big" }
  coins: { size: 20 x 20 mm, cards: [{ name: Gold }] }
`,
      'more.csv': 'name\nAxe\n',
      'maps/north.png': PNG,
    });
    const { tables } = await deck.call('data.tables');
    expect(tables.map(({ id, components, rowCount }) => `${id} ${components} ${rowCount}`).sort()).toEqual([
      'base/cards.yaml#cards  1',
      'cards.yaml#cards big,cards 2',
      'cards.yaml#components.coins.cards coins 1',
      'maps cards 1',
      'more.csv cards 1',
    ]);
    expect((await deck.call('data.tables', { card: 'gold' })).id).toBe('cards.yaml#components.coins.cards');
    await deck.edit({ kind: 'insert-rows', at: 2, rows: [{ name: 'Cat' }] }, 'cards.yaml#cards');
    expect(deck.file()).toContain('  - { name: Rat }\n  - name: Cat\n  - maps');
    await expect(deck.set(0, 'name', 'Queen', 'base/cards.yaml#cards')).rejects.toThrow(/base game/);
    await expect(deck.set(0, 'name', 'South', 'maps')).rejects.toThrow(/pictures/);
  });
});

describe('what goes by a name', () => {
  const FILES = {
    'cards.yaml': 'cards: a.csv\n',
    'a.csv': 'name,cost,note\nAxe,1,x\nBow,2,y\n',
    'templates/cards/default.svg.hbs': '<svg><text>{{name}} {{cost}}</text></svg>',
    'approvals.yaml': 'format: 1\nlanguages: { en: { cards: { axe: { count: 1 } } } }',
  };

  test('a card that loses its id says so, and an id column keeps it', async () => {
    const deck = await open(FILES);
    expect((await deck.set(1, 'name', 'Longbow')).note).toBeUndefined();
    expect((await deck.set(0, 'name', 'Hatchet')).note).toMatch(/"axe" to its sign-off.*add a column "id"/);
    await deck.call('undo');
    await deck.edit({ kind: 'add-column', heading: 'id' });
    expect((await deck.set(0, 'name', 'Hatchet')).note).toBeUndefined();
    await deck.rows('duplicate-rows', [0]);
    expect(deck.cards().map(({ id }) => id)).toEqual(['axe', 'axe-2', 'longbow']);
  });

  test('a column that a template uses fills its field under any heading', async () => {
    const deck = await open(FILES);
    const rename = (column, heading) => deck.edit({ kind: 'rename-column', column, heading });
    expect((await rename('note', 'memo')).note).toBeUndefined();
    expect((await rename('cost', 'Gold')).note).toMatch(/still fills "cost"/);
    await rename('Gold', 'Coins');
    expect([deck.file(), deck.cards()[1].cost]).toEqual(['columns:\n  Coins: cost\ncards: a.csv\n', 2]);
    await expect(rename('memo', 'coins')).rejects.toThrow(/already/);
    expect((await deck.edit({ kind: 'remove-column', column: 'Coins' })).note).toMatch(/use "cost"/);
    expect(deck.file()).toBe('cards: a.csv\n');
    expect(cellsOf(await deck.table())).toEqual([
      ['Axe', 'x'],
      ['Bow', 'y'],
    ]);
  });
});

test.each([
  ['the expansion', copyExpansion, 14, 'varangian-guard', { text: '**Pay** {cost} :coins:', cost: '75', flavor: '' }],
  [
    'a built-in face',
    () => ({ 'cards.yaml': 'cards: [{ id: a, name: A, cost: 1 }]' }),
    0,
    'a',
    { name: 'Axe', cost: '0' },
  ],
])('on %s, what is typed is drawn as it will be once it is saved', async (_, make, row, id, cells) => {
  const { call, set } = await open(make());
  const picture = (more?) => call('deck.picture', { lang: 'en', of: 'face', id, ...more });
  const pixelsOf = async (...layers) => {
    const [input, ...above] = await Promise.all(layers.map(({ picture }) => sharp(picture.bytes).png().toBuffer()));
    return sharp(input)
      .composite(above.map((input) => ({ input })))
      .raw()
      .toBuffer();
  };
  for (const [field, text] of Object.entries(cells)) {
    const before = await picture();
    const patch = await picture({ typed: { field, text }, known: before.look });
    expect([patch.isPatch, (await picture()).look]).toEqual([true, before.look]);
    await set(row, field, text);
    const after = await picture();
    expect(after.look).toBe(patch.look);
    const [old, patched, wanted] = await Promise.all([pixelsOf(before), pixelsOf(before, patch), pixelsOf(after)]);
    const wrongIn = (pixels) => pixels.filter((level, at) => Math.abs(level - wanted[at]) > 16).length;
    expect([wrongIn(old) > 0, wrongIn(patched)]).toEqual([true, 0]);
  }
});
