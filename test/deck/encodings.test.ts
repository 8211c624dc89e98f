import { expect, test } from 'vitest';
import { decodeText } from '../../src/core/decode.ts';
import { open } from './support.ts';

function encoded(text, encoding) {
  const characters = Array.from({ length: 256 }, (_, byte) => decodeText(Uint8Array.of(byte), encoding));
  return Buffer.from([...text].map((character) => (character === '\n' ? 10 : characters.indexOf(character))));
}

const sheet = (text, encoding) => encoded(`name\tcount\n${text}\t1\n`, encoding);

test.each([
  ['windows-1252', 'Poção Épée 5 €'],
  ['windows-1252', 'Größe der Bäume'],
  ['windows-1252', 'It’s “free” – 2 × ½ £'],
  ['windows-1252', 'Règle à la bête'],
  ['windows-1252', '¡Niño! Dragón mágico'],
  ['windows-1252', 'Jörð Éowyn Æsir Señor'],
  ['windows-1250', 'Żółw zadaje obrażeń łucznikowi więcej'],
  ['windows-1250', 'Příliš žluťoučký kůň'],
  ['windows-1251', 'Меч наносит три урона. Щит героя'],
  ['windows-1253', 'Το σπαθί κάνει ζημιά στους εχθρούς'],
  ['windows-1254', 'Kılıç düşmanı öldürür'],
  ['windows-1256', 'السيف يسبب ضررا للعدو'],
  ['macintosh', 'Épée légère à côté'],
])('%s: %s', async (encoding, name) => {
  const { cards, found } = await open({ 'a.csv': sheet(name, encoding) }, 'a.csv');
  expect([cards[0].name, found]).toEqual([name, []]);
});

test('Shift JIS', async () => {
  const bytes = Buffer.concat([Buffer.from('name\n'), Buffer.from('82b182f182c982bf82cd90a28a45', 'hex')]);
  expect((await open({ 'a.csv': bytes }, 'a.csv')).cards[0].name).toBe('こんにちは世界');
});

test('a file that reads well in two encodings says so, until it is told which', async () => {
  const files = { 'a.csv': sheet('Koń', 'windows-1250') };
  const { diagnostics } = await open(files, 'a.csv');
  expect(diagnostics).toMatchObject([
    { code: 'unsure-encoding', line: 2, message: expect.stringMatching(/"Koñ".*"Koń"/) },
  ]);
  const told = [
    open(files, 'a.csv', { encoding: 'windows-1250' }),
    open({ ...files, 'cards.yaml': 'encoding: cp1250\ncards: a.csv' }),
    open({ ...files, 'cards.yaml': 'language: pl\ncards: a.csv' }),
    open({ 'a.csv': 'name\nKoń', 'cards.yaml': 'cards: [{ file: a.csv, encoding: windows-1250 }]' }),
  ];
  for (const { cards, found } of await Promise.all(told)) expect([cards[0].name, found]).toEqual(['Koń', []]);
});

test.each([
  ['saved twice', 'name\nÃ‰pÃ©e'],
  ['with a stray byte', Buffer.concat([Buffer.from('name\nÉpée légère'), Buffer.of(0xe9)])],
])('UTF-8 %s is reported', async (_, content) => {
  expect((await open({ 'a.csv': content }, 'a.csv')).diagnostics).toMatchObject([{ code: 'unsure-encoding', line: 2 }]);
});
