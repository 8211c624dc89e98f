import { join } from 'node:path';
import { expect, test } from 'vitest';
import { preflightSide } from '../../src/engine/checks/preflight/index.ts';
import { rulebookOf } from '../../src/engine/layout/books.ts';
import { chartPages } from '../../src/engine/layout/charts.ts';
import { CARD_SIZES, PAPER_SIZES } from '../../src/engine/model/sizes.ts';
import { rasterise } from '../../src/engine/output/rasterise.ts';
import { group } from '../../src/engine/scene/nodes.ts';
import { nodeHost } from '../../src/hosts/node/index.ts';
import { makeDeck, openEdition, ROOT } from '../support/deck.ts';
import { NEEDS, nowhere, preflightCards } from './support.ts';

async function messagesOf(folder) {
  const edition = await openEdition(folder);
  await preflightCards(edition);
  for (const book of [await rulebookOf(edition, PAPER_SIZES.a4), chartPages(edition, PAPER_SIZES.a4)]) {
    for (const page of book?.pages ?? [])
      await preflightSide(group(page.nodes), page, NEEDS, edition.problems.report, nowhere, (...scene) =>
        rasterise(nodeHost, ...scene),
      );
  }
  return edition.problems.list().map(({ place, message }) => `${place.file}:${place.line} ${message}`);
}

test('the starter deck passes', async () => {
  expect(await messagesOf(join(ROOT, 'assets/starter'))).toEqual([]);
});

test.each(Object.keys(CARD_SIZES))('the built-in face, back and rulebook pass at %s', async (size) => {
  const cards = [
    { name: 'Plain' },
    { name: 'Queen', art: 'crown', cost: 2, type: 'Hero', text: 'Draw a card.', flavor: 'So it goes.', speed: 3 },
    { name: 'Chancellor of the Exchequer', type: 'Legendary Creature, Advisor', cost: '2 wood, 1 stone' },
  ];
  const deck = makeDeck({
    'cards.yaml': JSON.stringify({ title: 'The Long Title of Our Game', size, cards }),
    'rulebook.md': '# Setup\n\nShuffle.\n\n# Play\n\nDraw.\n',
  });
  expect(await messagesOf(deck)).toEqual([]);
});

test("a rulebook's own text, which has no place, is reported at the one that is given", async () => {
  const deck = makeDeck({
    'cards.yaml': 'rulebook: { font-size: 4.5pt }\ncards: [{ name: Axe }]',
    'rulebook.md': 'Shuffle.\n\nDraw.\n',
  });
  expect(await messagesOf(deck)).toEqual(['nowhere:undefined this text prints at 4.5 pt, and Acme needs 5 pt']);
});
