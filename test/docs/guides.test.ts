import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import sharp from 'sharp';
import { expect, onTestFinished, test } from 'vitest';
import { makeDeck, memoryDeck, scrollwork } from '../support/deck.ts';
import { readBytes } from '../support/host.ts';
import { readPdf } from '../support/pdf.ts';
import { blocksOf, read } from './manual.ts';

const STEP = /(?:[Ss]ave this as\s`([^`]+)`:\n\n)?```\w+\n(.*?)```/gs;

const firstPageOf = async (deck) => (await readPdf(readBytes(join(deck, 'output/en/cards-a4.pdf')), 1)).pages[0].text;

test('every step of making a game works as it is written', async () => {
  const home = process.cwd();
  onTestFinished(() => process.chdir(home));
  process.chdir(makeDeck());
  for (const [, path, content] of read('docs/making.md').matchAll(STEP)) {
    if (path) {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, content);
    }
    for (const [line] of content.matchAll(/(?<=^npx scrollwork )[^#\n]*/gm))
      expect(await scrollwork(...line.trim().split(' ')), line).toMatchObject({ status: 0, stderr: '' });
  }
  expect(readdirSync('output/en')).toEqual(expect.arrayContaining(['cards-a4.pdf', 'rulebook-a4.pdf']));
  expect(await firstPageOf(process.cwd())).toContain('Worth 7 points.');
});

test.each([
  ['Squib', 0, 'qty', '<b>Pay</b> 2[coin].%nDraw.', /Pay\s+2\s*\.\s+Draw\./],
  ['nanDECK', 1, 'copies', '<b>Pay</b> 2 (coin).<br>Draw.', /Pay\s+2\s+●\s*\.\s+Draw\./],
  ['CardMaker', 2, 'Count', String.raw`Pay @[cost]@[coin]\c\nsay \qdone\q.`, /Pay 2\s*,\s+say "done"\./],
])(
  "the example for users of %s prints that tool's marks as they were meant",
  async (_, index, count, text, printed) => {
    const example = (kind) =>
      blocksOf('docs/coming-from.md').filter(({ language }) => language === kind)[index].content;
    const coin = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 64 64"><circle cx="32" cy="32" r="30"/></svg>';
    const deck = memoryDeck({
      'cards.yaml': example('yaml'),
      'templates/cards/default.svg.hbs': example('handlebars'),
      'cards.csv': `${count},name,cost,text\n3,Pedlar,2,${text}`,
      'coin.svg': coin,
      'coin.png': await sharp(Buffer.from(coin)).png().toBuffer(),
    });
    expect(await scrollwork('build', deck, '--strict')).toMatchObject({ status: 0 });
    const page = await firstPageOf(deck);
    expect(page).toMatch(printed);
    expect(page.match(/Pedlar/g)).toHaveLength(3);
  },
);
