import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { CARD_SIZES } from '../../src/engine/model/sizes.ts';
import { memoryDeck, ROOT } from '../support/deck.ts';
import { preflightDeck } from './support.ts';

const messagesOf = async (folder) =>
  (await preflightDeck(folder)).map(({ place, message }) => `${basename(place.file)}:${place.line} ${message}`);

test('the starter deck passes', async () => {
  expect(await messagesOf(join(ROOT, 'assets/starter'))).toEqual([]);
});

test.each(Object.keys(CARD_SIZES))('the built-in face, back and rulebook pass at %s', async (size) => {
  const cards = [
    { name: 'Plain' },
    { name: 'Queen', art: 'crown', cost: 2, type: 'Hero', text: 'Draw a card.', flavor: 'So it goes.', speed: 3 },
    { name: 'Chancellor of the Exchequer', type: 'Legendary Creature, Advisor', cost: '2 wood, 1 stone' },
  ];
  const deck = memoryDeck({
    'cards.yaml': JSON.stringify({ title: 'The Long Title of Our Game', size, cards }),
    'rulebook.md': '# Setup\n\nShuffle.\n\n# Play\n\nDraw.\n',
  });
  expect(await messagesOf(deck)).toEqual([]);
});

test("a rulebook's own text, which has no place, is reported at the deck's settings", async () => {
  const deck = memoryDeck({
    'cards.yaml': 'rulebook: { font-size: 4.5pt }\ncards: [{ name: Axe }]',
    'rulebook.md': 'Shuffle.\n\nDraw.\n',
  });
  expect(await messagesOf(deck)).toEqual(['cards.yaml:1 this text prints at 4.5 pt, and Acme needs 5 pt']);
});
