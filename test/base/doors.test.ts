import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { entryOf, translatedDeck } from '../support/catalogue.ts';
import { makeDeck, scrollwork } from '../support/deck.ts';

test('--root holds a folder whose name starts with two dots', async () => {
  const top = makeDeck({ '..old/cards.yaml': 'cards: [{ name: Axe }]\n' });
  expect((await scrollwork('list', join(top, '..old'), '--root', top)).stdout).toContain('Axe');
});

test("a translator's file may be a link to one elsewhere", async () => {
  const deck = await translatedDeck({}, makeDeck);
  const mail = makeDeck({ 'de.csv': 'key,source,translation\ncard.storm.name,Storm,Sturm\n' });
  symlinkSync(join(mail, 'de.csv'), join(deck, 'back.csv'));
  await scrollwork('translate', 'de', deck, '--import', join(deck, 'back.csv'));
  expect(entryOf(deck, 'card.storm.name').translation).toBe('Sturm');
});
