import { existsSync, readdirSync, readFileSync, rmSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { edit, makeDeck, scrollwork } from '../support/deck.ts';

const CARDS = 'title: Arms\ncards:\n  - { name: Axe, art: broadsword }\n  - { name: Bow }\n';
const red = await sharp({ create: { width: 900, height: 900, channels: 3, background: 'red' } })
  .png()
  .toBuffer();

const png = (deck, ...flags) => scrollwork('export', 'png', deck, '--dpi', '20', ...flags);
const namesIn = (folder) => readdirSync(folder, { recursive: true }).sort();

async function exported(files = {}) {
  const deck = makeDeck({ 'cards.yaml': CARDS, ...files });
  expect((await png(deck)).status).toBe(0);
  return [deck, join(deck, 'output/en/png')];
}

test("keeps a painter's files and the deck's art, and says that they are there", async () => {
  const deck = makeDeck({
    'cards.csv': 'name,art\nAxe,en/png/axe.png\n',
    'en/png/axe.psd': 'layers',
    'en/png/axe.png': red,
    'en/png/007-sketch.png': red,
    'en/png/drafts/001-axe.png': red,
  });
  for (const _ of ['first', 'again']) {
    const { status, stdout } = await png(join(deck, 'cards.csv'), '--out', deck, '--strict');
    expect([status, stdout]).toEqual([0, expect.stringMatching(/Kept, but not part of this export: .*axe\.psd/)]);
  }
  const names = ['001-axe.png', '007-sketch.png', 'axe.png', 'axe.psd', 'drafts', 'drafts/001-axe.png'];
  expect(namesIn(join(deck, 'en/png'))).toEqual([...names, 'quantities.csv']);
});

test('removes a stale picture, but not one that has been retouched', async () => {
  const [deck, folder] = await exported();
  writeFileSync(join(folder, '002-bow.png'), red);
  writeFileSync(join(deck, 'cards.yaml'), 'cards: [{ name: Cap }]');
  await png(deck);
  expect(namesIn(folder)).toEqual(['001-cap.png', '002-bow.png', 'quantities.csv']);
});

test.each([
  ['a card', 'cards.yaml', 'cards: [{ name: Cap, art: ./output/en/../en/png/002-bow.png }]'],
  ['a card that does not print', 'cards.yaml', 'cards: [{ name: Cap }, { name: Old, count: 0, art: FILE }]'],
  ['the rulebook', 'rulebook.md', '![A bow](FILE)'],
])('keeps an exported picture that %s has come to use', async (_name, path, text) => {
  const [deck, folder] = await exported();
  edit(deck, 'cards.yaml', 'Bow', 'Cap');
  writeFileSync(join(deck, path), text.replace('FILE', 'output/en/png/002-bow.png'));
  expect((await png(deck)).status).toBe(0);
  expect(existsSync(join(folder, '002-bow.png'))).toBe(true);
});

test('overwrites no picture that the deck reads', async () => {
  const [deck, folder] = await exported();
  const before = readFileSync(join(folder, '001-axe.png'));
  edit(deck, 'cards.yaml', 'broadsword', 'output/en/png/001-axe.png');
  expect(await png(deck)).toMatchObject({ status: 1, stderr: expect.stringContaining('the deck reads this file') });
  expect(readFileSync(join(folder, '001-axe.png'))).toEqual(before);
});

test.each([
  ['png', '001-axe.png'],
  ['png', 'quantities.csv'],
  ['png', 'credits.txt'],
  ['box', 'box-a4.pdf'],
])("%s overwrites nobody's own %s, and then writes nothing", async (target, name) => {
  const deck = makeDeck({ 'cards.yaml': CARDS, [`output/en/${target}/${name}`]: 'mine' });
  const { status, stderr } = await scrollwork('export', target, deck);
  expect([status, stderr]).toEqual([1, expect.stringContaining('Scrollwork did not write this file')]);
  expect(namesIn(join(deck, 'output/en'))).toEqual([target, `${target}/${name}`]);
  expect(readFileSync(join(deck, 'output/en', target, name), 'utf8')).toBe('mine');
});

test.each([
  ['png', ['--dpi', '20'], ['001-cap.png', 'quantities.csv']],
  ['mpc', [], ['backs', 'backs/001-cap.png', 'fronts', 'fronts/001-cap.png', 'quantities.csv']],
  ['tts', [], [/^back-/, /^cards-faces-/, 'hats-en.json', 'hats-en.png']],
  ['box', [], ['box-a4.pdf']],
  ['press', [], ['cards.pdf']],
])('%s knows its files in a folder that has no list of them', async (target, flags, expected) => {
  const deck = makeDeck({ 'cards.yaml': CARDS, 'rulebook.md': 'Play.' });
  const folder = join(deck, 'output/en', target);
  await scrollwork('export', target, deck, ...flags, ...(target === 'box' ? ['--paper', 'letter'] : []));
  rmSync(join(folder, `../.${target}.sha256`));
  const mine = ['003-mine.png', 'box-lid.pdf', 'cards-faces-0123456789.png', 'table-en.json'];
  for (const name of mine) writeFileSync(join(folder, name), red);
  writeFileSync(join(deck, 'cards.yaml'), 'title: Hats\ncards: [{ name: Cap }]');
  rmSync(join(deck, 'rulebook.md'));
  expect((await scrollwork('export', target, deck, ...flags)).status).toBe(0);
  expect(namesIn(folder)).toEqual(expect.arrayContaining(mine));
  expect(namesIn(folder).filter((name) => !mine.includes(name))).toEqual(
    expected.map((name) => expect.stringMatching(name)),
  );
});

test('without a list, a picture that was saved long after its export is kept', async () => {
  const [deck, folder] = await exported();
  rmSync(join(folder, '../.png.sha256'));
  utimesSync(join(folder, '002-bow.png'), new Date(), new Date(Date.now() + 3_600_000));
  writeFileSync(join(deck, 'cards.yaml'), 'cards: [{ name: Cap }]');
  await png(deck);
  expect(namesIn(folder)).toEqual(['001-cap.png', '002-bow.png', 'quantities.csv']);
});

test('a list that names files outside the folder, or behind a link, removes none', async () => {
  const [deck, folder] = await exported();
  const elsewhere = makeDeck({ 'a.png': readFileSync(join(folder, '001-axe.png')) });
  writeFileSync(join(deck, 'a.png'), readFileSync(join(folder, '001-axe.png')));
  symlinkSync(elsewhere, join(folder, 'fronts'));
  const list = readFileSync(join(folder, '../.png.sha256'), 'utf8');
  const checksum = /^(\w+) {2}001-axe/m.exec(list)[1];
  writeFileSync(join(folder, '../.png.sha256'), `${list}${checksum}  ../../../a.png\n${checksum}  fronts/a.png\n`);
  expect((await png(deck)).status).toBe(0);
  expect([namesIn(elsewhere), existsSync(join(deck, 'a.png'))]).toEqual([['a.png'], true]);
});
