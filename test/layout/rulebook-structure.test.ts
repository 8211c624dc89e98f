import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { streamsOf } from '../output/inspect.ts';
import { imagesIn, plain } from '../pictures/support.ts';
import { diagnosticsOf, memoryDeck, scrollwork } from '../support/deck.ts';
import { readBytes } from '../support/host.ts';
import { readPdf } from '../support/pdf.ts';

const deckWith = (markdown, files) =>
  memoryDeck({ ...files, 'cards.yaml': 'cards: [{ name: One }]\n', 'rulebook.md': markdown });

async function typeset(markdown, files) {
  const deck = deckWith(markdown, files);
  const { status, stderr } = await scrollwork('build', deck);
  expect(status, stderr).toBe(0);
  return readBytes(join(deck, 'output/en/rulebook-a4.pdf'));
}

it('tags every cell of a table, empty or not', async () => {
  const pdf = await typeset('| | A | B |\n|---|---|---|\n| x | | {{""}} |\n| | | |\n| | <br> | z |\n| y |\n');
  // pdf.js leaves out the elements that have no content, so they are read from the file.
  const tags = [pdf.toString('latin1'), ...streamsOf(pdf)].join().match(/(?<=\/S \/)T[RHD]\b/g);
  expect(tags.join(' ')).toBe(`TR TH TH TH${' TR TD TD TD'.repeat(4)}`);
});

describe.each([65, 101, 5000])('a word that is nested %i deep', (depth) => {
  it.each(['>', '> ', '- ', '1. ', '> - '])('in "%s" is refused at its line', async (opening) => {
    const deck = deckWith(`Before\n\n${opening.repeat(depth)}needle\n\nAfter\n`);
    expect(await diagnosticsOf(deck)).toMatchObject([{ code: 'over-limit', line: 3 }]);
  });
});

it('refuses a list that is indented too deep', async () => {
  const list = Array.from({ length: 120 }, (_, depth) => `${'  '.repeat(depth)}- a\n`).join('');
  expect(await diagnosticsOf(deckWith(list))).toContainEqual(expect.objectContaining({ code: 'over-limit', line: 65 }));
});

it.each(['>', '- '])('tells of a word that has no room left under 64 of "%s"', async (opening) => {
  expect(await diagnosticsOf(deckWith(`${opening.repeat(64)}needle`))).toMatchObject([{ code: 'text-overflow' }]);
});

it.each([
  ['[a ', ' b]'],
  ['[a ', ' b](https://example.com)'],
  ['*a _b ', ' c_ d*'],
])('prints a word inside 200 of "%s"', async (opening, closing) => {
  const { pages } = await readPdf(await typeset(`${opening.repeat(200)}needle${closing.repeat(200)}`));
  expect(pages.map(({ text }) => text).join()).toContain('needle');
});

it('reads colons as card text does', async () => {
  const coin = await plain(90, 90).png().toBuffer();
  const pdf = await typeset('Wood:Cloth:String, see :notes.txt: and pay :art/coin.png: now.', { 'art/coin.png': coin });
  const { pages } = await readPdf(pdf);
  expect(pages.at(-1).text.replace(/\s+/g, ' ')).toContain('Wood:Cloth:String, see :notes.txt: and pay now.');
  expect(imagesIn(pdf)).toHaveLength(1);
});
