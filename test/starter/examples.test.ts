import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { marksIn, wholeSide } from '../../src/engine/scene/walk.ts';
import { memoryDeck, openEdition, scrollwork } from '../support/deck.ts';
import { readBytes } from '../support/host.ts';
import { readPdf } from '../support/pdf.ts';

async function example(name: string) {
  const folder = memoryDeck();
  expect(await scrollwork('init', folder, '--example', name)).toMatchObject({ status: 0 });
  return folder;
}

test.each(['a4', 'letter'])('the board game builds whole on %s, without a warning', async (paper) => {
  const folder = await example('board-game');
  const { stdout } = await scrollwork('build', folder, '--paper', paper, '--bundle', '--strict', '--json');
  const { diagnostics, files } = JSON.parse(stdout);
  expect(diagnostics).toEqual([]);
  expect(files.map(({ path, cards }) => [basename(path, `-${paper}.pdf`), cards])).toEqual([
    ['orders', 18],
    ['winds', 16],
    ['tiles', 18],
    ['goods', 27 + 4 + 4],
    ['mats', 4],
    ['board', 1],
    ['rulebook', undefined],
    ['print-and-play', undefined],
  ]);
  expect(files[5].sheets).toBe(2);
  const { pages } = await readPdf(readBytes(join(folder, `output/en/rulebook-${paper}.pdf`)));
  expect(pages[1].text).toMatch(/18 Sea tiles/);
});

test('the playing cards are 54, each with as many pips as its rank, and fit to order', async () => {
  const folder = await example('playing-cards');
  expect(await scrollwork('check', folder, '--target', 'mpc', '--strict')).toMatchObject({ status: 0 });
  const edition = await openEdition(folder);
  const { cards } = edition.game;
  expect(new Set(cards.map(({ name }) => name)).size).toBe(54);
  const numbered = cards.filter(({ fields }) => Number(fields.rank) > 0);
  const iconsOn = (card) =>
    marksIn(wholeSide(edition.face(card)), () => true).filter(({ node }) => node.kind === 'shape').length;
  // Each corner has a small pip too.
  expect(numbered.map((card) => iconsOn(card) - 2)).toEqual(Array(4).fill([2, 3, 4, 5, 6, 7, 8, 9, 10]).flat());
});
