import { join } from 'node:path';
import { expect, test } from 'vitest';
import { entryOf, translatedDeck } from '../support/catalogue.ts';
import { scrollwork } from '../support/deck.ts';

test.each(['#NAME?', '#NUM!', '#SPILL!', 'Err:502'])('%s is never imported as a translation', async (shown) => {
  const deck = await translatedDeck({ 'back.csv': `key,source,translation\ncard.storm.name,Storm,${shown}\n` });
  const { stderr } = await scrollwork('translate', 'de', deck, '--import', join(deck, 'back.csv'));
  expect(stderr).toContain(`${shown} is what a broken formula shows`);
  expect(entryOf(deck, 'card.storm.name').translation).toBe('');
});
