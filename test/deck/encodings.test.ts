import { expect, test } from 'vitest';
import { decodeText } from '../../src/engine/base/bytes.ts';
import { memoryDeck, scrollwork } from '../support/deck.ts';
import { open } from './support.ts';

function encoded(text, encoding) {
  const characters = Array.from({ length: 256 }, (_, byte) => decodeText(Uint8Array.of(byte), encoding));
  return Buffer.from([...text].map((character) => (character === '\n' ? 10 : characters.indexOf(character))));
}

const sheet = (text, encoding) => encoded(`name\tcount\n${text}\t1\n`, encoding);

test.each([
  ['windows-1252', 'Poção Épée 5 €'],
  ['windows-1252', 'Größe der Bäume'],
  ['windows-1252', '¡Niño! Dragón mágico'],
  ['windows-1250', 'Příliš žluťoučký kůň'],
  ['iso-8859-2', 'Świeca oświetla sąsiednią komnatę'],
  ['windows-1251', 'Меч наносит три урона. Щит героя'],
  ['koi8-r', 'Меч наносит три урона'],
  ['windows-1253', 'Το σπαθί κάνει ζημιά στους εχθρούς'],
  ['windows-1254', 'Kılıç düşmanı öldürür'],
  ['windows-1255', 'החרב גורמת נזק לאויב'],
  ['windows-1256', 'السيف يسبب ضررا للعدو'],
  ['windows-1257', 'Kardas padaro žalą priešui, ištrauk kortą'],
  ['windows-874', 'จั่วการ์ดหนึ่งใบ'],
  ['macintosh', 'Épée légère à côté'],
])('%s: %s', async (encoding, name) => {
  const { cards, found, notes } = await open({ 'a.csv': sheet(name, encoding) }, 'a.csv');
  expect([cards[0].name, found]).toEqual([name, []]);
  expect(notes).toContain(`guessed to be in ${encoding}`);
});

test.each([
  ['windows-1252', 'Jörð Éowyn Æsir Señor'],
  ['windows-1250', 'Żółw zadaje obrażeń łucznikowi więcej'],
])('%s is read right, whichever of its like is guessed: %s', async (encoding, name) => {
  const { cards, found } = await open({ 'a.csv': sheet(name, encoding) }, 'a.csv');
  expect([cards[0].name, found]).toEqual([name, []]);
});

test.each([
  ['shift_jis', '82b182f182c982bf82cd90a28a45', 'こんにちは世界'],
  ['gb18030', 'b3e9d2bbd5c5c5c6a3acd4ecb3c9c8fdb5e3c9cbbaa6', '抽一张牌，造成三点伤害'],
  ['big5', 'a9e2a440b169b550a141b379a6a8a454c249b6cbae60', '抽一張牌，造成三點傷害'],
  ['euc-kr', 'c4abb5e5b8a620c7d120c0e520bbccbdc0b4cfb4d9', '카드를 한 장 뽑습니다'],
])('%s', async (_, hex, name) => {
  const bytes = Buffer.concat([Buffer.from('name\n'), Buffer.from(hex, 'hex')]);
  expect((await open({ 'a.csv': bytes }, 'a.csv')).cards[0].name).toBe(name);
});

test('a build says what it guessed, with a word and the setting, and --strict lets that pass', async () => {
  const folder = memoryDeck({ 'a.csv': sheet('Größe der Bäume', 'windows-1252') });
  const { status, stderr } = await scrollwork('build', `${folder}/a.csv`, '--strict');
  expect(status).toBe(0);
  expect(stderr).toMatch(/^note: a\.csv .*windows-1252.*"Größe".*--encoding.*"encoding:"/);
});

test('a file too short to guess from is read right once its encoding or its language is named', async () => {
  const files = { 'a.csv': sheet('Koń', 'windows-1250') };
  const told = [
    open(files, 'a.csv', { encoding: 'windows-1250' }),
    open({ ...files, 'cards.yaml': 'encoding: cp1250\ncards: a.csv' }),
    open({ ...files, 'cards.yaml': 'language: pl\ncards: a.csv' }),
    open({ 'a.csv': 'name\nKoń', 'cards.yaml': 'cards: [{ file: a.csv, encoding: windows-1250 }]' }),
  ];
  const results = await Promise.all(told);
  for (const { cards, found } of results) expect([cards[0].name, found]).toEqual(['Koń', []]);
  expect(results.map(({ notes }) => notes.includes('guessed'))).toEqual([false, false, true, false]);
});

test('a guess about a template is told too', async () => {
  const template = encoded('<svg><text y="9">Größe der Bäume</text></svg>', 'windows-1252');
  const folder = memoryDeck({ 'cards.yaml': 'cards: [{ name: A }]', 'templates/cards/default.svg.hbs': template });
  expect((await scrollwork('check', folder)).stderr).toMatch(/default\.svg\.hbs is guessed to be in .* UTF-8\.\n$/);
});

test.each([
  ['saved twice', 'name\nÃ‰pÃ©e'],
  ['with a stray byte', Buffer.concat([Buffer.from('name\nÉpée légère'), Buffer.of(0xe9)])],
])('UTF-8 %s is reported', async (_, content) => {
  expect((await open({ 'a.csv': content }, 'a.csv')).diagnostics).toMatchObject([{ code: 'unsure-encoding', line: 2 }]);
});
