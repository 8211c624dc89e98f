import { join } from 'node:path';
import { expect, it } from 'vitest';
import { exportDeck } from '../../src/pipeline/export.ts';
import { makeDeck } from '../support/deck.ts';

it.each([
  [{ target: 'tts', baseUrl: 'my pictures' }, 'is not a web address'],
  [{ target: 'press', icc: 'no-such.icc' }, 'there is no file'],
  [{ target: 'png', dpi: 9000 }, 'too many pixels'],
])('refuses %j before it works on any card', async (choices, message) => {
  const deck = makeDeck({ 'cards.yaml': 'cards: [{ name: Ace }]\n' });
  const steps = [];
  const progress = (step) => steps.push(step);
  await expect(exportDeck({ deck, out: join(deck, 'out'), ...choices, progress })).rejects.toThrow(message);
  expect(steps).toEqual([]);
});
