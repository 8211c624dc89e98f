import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { makeDeck, memoryDeck, ROOT, scrollwork } from '../support/deck.ts';
import { readBytes, readText, writeFile } from '../support/host.ts';

const FORMATS = ['xlsx', 'csv', 'tsv'];

async function cardsOf(deck) {
  const { stdout, stderr } = await scrollwork('list', deck, '--json');
  expect(stderr).not.toContain('error[');
  return JSON.parse(stdout).cards;
}

test.each(FORMATS)('the expansion reads back from %s, with its rules and without', async (format) => {
  const file = join(memoryDeck(), `deck.${format}`);
  await scrollwork('list', ROOT, '--export', file);
  const cards = await cardsOf(ROOT);
  expect(await cardsOf(file)).toEqual(cards);
  writeFile(join(file, '../rules.yaml'), readBytes(join(ROOT, 'rules.yaml')));
  expect(await cardsOf(file)).toEqual(cards);
});

test('text stays text, and lists are written as people write them', async () => {
  const card = { name: '@Axe', cost: -1, text: '=1+1', tags: ['a', 'b'], units: [{ count: 4 }] };
  const folder = memoryDeck({ 'cards.yaml': JSON.stringify([card]) });
  for (const format of FORMATS) await scrollwork('list', folder, '--export', join(folder, `a.${format}`));
  expect(readText(join(folder, 'a.csv'))).toBe(
    `\ufeffname,count,cost,text,tags[],units.1.count\r\n'@Axe,1,-1,'=1+1,"a, b",4\r\n`,
  );
  const parts = unzipSync(readBytes(join(folder, 'a.xlsx')));
  expect(strFromU8(parts['xl/worksheets/sheet1.xml'])).not.toMatch(/<f[ >]/);
  for (const format of FORMATS) expect(await cardsOf(join(folder, `a.${format}`))).toMatchObject([card]);
});

test("the deck's own source is never overwritten", async () => {
  const folder = makeDeck({ 'cards.yaml': 'cards: a.csv', 'a.csv': 'Title\nAxe' });
  symlinkSync(join(folder, 'a.csv'), join(folder, 'link.csv'));
  for (const [deck, target] of [
    ['.', 'a.csv'],
    ['a.csv', 'a.csv'],
    ['link.csv', 'a.csv'],
    ['.', 'cards.yaml'],
  ])
    expect((await scrollwork('list', join(folder, deck), '--export', join(folder, target))).status).toBe(2);
  expect(readText(join(folder, 'a.csv'))).toBe('Title\nAxe');
});

test.each(FORMATS)('any cards read back from %s', async (format) => {
  const piece = fc.constantFrom(
    ...'a é😀\n\r\t\0"\',;|=+-@[]{}:.\\1',
    '007',
    'TRUE',
    'true',
    '#REF!',
    '_x0041_',
    '{a: 1}',
    'all',
  );
  const text = fc.array(piece, { maxLength: 4 }).map((pieces) => pieces.join(''));
  const key = fc.oneof(fc.constantFrom('cost', 'effect', 'title', 'maxHP', 'Type', 'a.b', '1', 'tags[]'), text);
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 2 },
      fc.oneof(text, fc.integer(), fc.boolean(), fc.constant(1.5)),
      fc.array(tie('value'), { maxLength: 3 }),
      fc.dictionary(key, tie('value'), { maxKeys: 3 }),
    ),
  }));
  const card = fc
    .tuple(fc.dictionary(key, value, { maxKeys: 4 }), text.filter(Boolean), fc.option(text, { nil: undefined }))
    .map(([fields, name, words]) => ({ ...fields, name, text: words }));
  const folder = memoryDeck();
  const [source, target] = [join(folder, 'a.json'), join(folder, `a.${format}`)];
  const readsBack = async (cards) => {
    writeFile(source, JSON.stringify(cards));
    const { stdout } = await scrollwork('list', source, '--export', target, '--json');
    expect(await cardsOf(target)).toEqual(JSON.parse(stdout).cards);
  };
  await fc.assert(fc.asyncProperty(fc.array(card, { minLength: 1, maxLength: 4 }), readsBack), { numRuns: 40 });
});

test('list sums up the types and the costs', async () => {
  const folder = memoryDeck({ 'a.csv': 'name,count,type,cost\nAxe,2,arm,10\nBow,3,arm,2\nCap,1,hat,X\nDie,1,,2' });
  const { stdout } = await scrollwork('list', join(folder, 'a.csv'));
  expect(stdout.split('\n\n').slice(1)).toEqual([
    'type    cards  copies\narm         2       5\nhat         1       1\n(none)      1       1',
    'cost  cards  copies\n2         2       4  ####\n10        1       2  ##\nX         1       1  #\naverage cost of a copy: 4.67',
    '4 cards, 7 copies\n',
  ]);
});

test.each(['xlsx', 'csv', 'tsv'])(
  'names that every object has survive as values, ids and headings in %s',
  async (ending) => {
    const names = ['constructor', '__proto__', 'toString', 'hasOwnProperty'];
    const cards = names.map((name) => `{ "id": "${name}", "name": "${name}", "${name}": "${name}" }`);
    const folder = memoryDeck({ 'a.json': `[${cards.join()}]` });
    const listed = async (file) => (await scrollwork('list', join(folder, file), '--json')).stdout;
    expect((await scrollwork('list', join(folder, 'a.json'), '--export', join(folder, `b.${ending}`))).status).toBe(0);
    expect(JSON.parse(await listed(`b.${ending}`))).toEqual(JSON.parse(await listed('a.json')));
    expect((await listed(`b.${ending}`)).match(/"__proto__"/g)).toHaveLength(4);
  },
);
