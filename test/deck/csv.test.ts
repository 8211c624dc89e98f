import { expect, test } from 'vitest';
import { read } from './support.ts';

const csv = (content) => read(content, 'cards.csv');

test('a European export: Windows-1252, semicolons, a title and empty rows', async () => {
  const text =
    'Cartas;;;\r\n;;;\r\nName;Count;Cost;Text\r\nPoção;2;1,5;"Cure 2;\nrest."\r\n;;;\r\nÉpée ;1;0;Pay 5 \x80.\r\n';
  const { cards, found } = await csv(Buffer.from(text, 'latin1'));
  expect(found).toEqual([]);
  expect(cards).toEqual([
    { id: 'poção', name: 'Poção', count: 2, cost: '1,5', text: 'Cure 2;\nrest.' },
    { id: 'épée', name: 'Épée', count: 1, cost: 0, text: 'Pay 5 €.' },
  ]);
});

test.each([
  ['commas', 'name,Hit Points,text\nAxe,3,"a, b; c"\n'],
  ['tabs', 'name\tempty\thit points\ttext\nAxe\t\t3\ta, b; c\n'],
  ['bars', 'name|hit points|text\nAxe|3|a, b; c'],
  ['spaces after the commas', 'name, hit points, text\nAxe, 3, "a, b; c"\n'],
  ['a space after a closing quote', 'name,text,hit points\nAxe,"a, b; c" ,3\n'],
  ["Excel's sep line", 'sep=;\nname;hit points;text\nAxe;3;"a, b; c"\n'],
  ['a title with commas', 'Cards, draft 3, May\nname;hit points;text\nAxe;3;"a, b; c"\n'],
  ['a byte order mark', '\ufeffname,hit points,text\rAxe,3,"a, b; c"\r'],
  ['UTF-16', Buffer.from('\ufeffname\thit points\ttext\r\nAxe\t3\ta, b; c\r\n', 'utf16le')],
])('%s', async (_, content) => {
  const { cards, found } = await csv(content);
  expect(found).toEqual([]);
  expect(cards).toEqual([{ id: 'axe', name: 'Axe', count: 1, 'hit-points': 3, text: 'a, b; c' }]);
});

test('cells stay as they were typed', async () => {
  const cells = ['6*', '4+', '007', '+1', '=1+1', '<script>', 'a 5" nail', '"Hi" he said', '#1', 'null'];
  const { cards, found } = await csv(`name,text\n${cells.map((cell) => `A,${cell}\n`).join('')}B,"""Hi""\nthere"\n`);
  expect(found).toEqual([]);
  expect(cards.map(({ text }) => text)).toEqual([...cells, '"Hi"\nthere']);
});

test('counts as people write them', async () => {
  const { cards, found } = await csv('name,count\nSword,\nShield,0\nSpear,x2\nBow,3.0\nSword,1\n');
  expect(cards.map(({ id, count }) => `${id} ${count}`)).toEqual([
    'sword 1',
    'shield 0',
    'spear 2',
    'bow 3',
    'sword-2 1',
  ]);
  expect(found).toEqual(['blank-count 2:2']);
});

test('each bad count names its row and cell, also below a cell of two lines', async () => {
  const { found, diagnostics } = await csv('name,count\n"Great\nAxe",-1\n\nMace,2.5\nSling,many\n');
  expect(found).toEqual(['bad-count 2:2', 'bad-count 4:2', 'bad-count 5:2']);
  expect(diagnostics[2].message).toMatch(/^cell B5: /);
});

test.each([
  ['name,text\nA,"one\nB,two\n', 'syntax 2:2'],
  ['name,text\nA,"one\nB,two\nC,"three"\n', 'syntax 2:2'],
  ['name,text\nA,one,two,three,four\nB,x\n', 'stray-cell 2:3'],
  ['name\nAlfred, the Great\nB\n', 'stray-cell 2:2'],
  ['name,cost\nA,#DIV/0!\n', 'formula-error 2:2'],
  ['name,count\nA,2\nB,3\nTotal,5\n', 'total-row 4:1'],
  ['```csv\nname\nA\n```\n', 'syntax 1:1'],
  ['name,cost\n', 'no-cards 1:1'],
  ['', 'no-cards 1:1'],
])('%j gives %s', async (content, problem) => {
  expect((await csv(content)).found).toEqual([problem]);
});
