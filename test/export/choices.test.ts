import { join } from 'node:path';
import { expect, it } from 'vitest';
import { exportDeck } from '../../src/engine/commands/export.ts';
import { memoryDeck, scrollwork } from '../support/deck.ts';
import { testHost } from '../support/host.ts';

it.each([
  [{ target: 'tts', baseUrl: 'my pictures' }, 'is not a web address'],
  [{ target: 'press', icc: 'no-such.icc' }, 'there is no file'],
  [{ target: 'png', dpi: 9000 }, 'too many pixels'],
])('refuses %j before it works on any card', async (choices, message) => {
  const deck = memoryDeck({ 'cards.yaml': 'cards: [{ name: Ace }]\n' });
  const steps = [];
  const progress = (step) => steps.push(step);
  await expect(exportDeck(testHost, { deck, out: join(deck, 'out'), ...choices, progress })).rejects.toThrow(message);
  expect(steps).toEqual([]);
});

it('an export tells the fault that left the deck without cards', async () => {
  const { status, stderr } = await scrollwork('export', 'press', memoryDeck({ 'cards.yaml': 'crads: [{ name: A }]' }));
  expect(stderr).toMatch(/cards.yaml:1:1.*did you mean "cards"/s);
  expect(status).toBe(1);
});
