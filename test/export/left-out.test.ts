import { join } from 'node:path';
import { expect, test } from 'vitest';
import { memoryDeck, scrollwork } from '../support/deck.ts';
import { namesIn } from '../support/host.ts';

const gameWith = (product: string) =>
  memoryDeck({
    'cards.yaml': `cards: [{ name: Gull }]
components:
  coins: { cards: [{ name: Penny }], shape: circle, size: 17mm, product: { ${product} } }`,
  });

test('a component whose product is none is left out of that export, and of no other', async () => {
  const deck = gameWith('mpc: none');
  const { status, stdout, stderr } = await scrollwork('export', 'mpc', deck, '--strict');
  expect([status, stdout + stderr]).toEqual([0, expect.stringContaining('"coins" is left out')]);
  expect(namesIn(join(deck, 'output/en/mpc'))).not.toContain('coins');
  expect(await scrollwork('check', deck, '--target', 'mpc', '--strict')).toMatchObject({ status: 0 });
  expect(await scrollwork('check', deck, '--target', 'drivethru')).toMatchObject({ status: 1 });
});

test('asking for only that component names the setting', async () => {
  expect(await scrollwork('export', 'tts', gameWith('tts: none'), '--component', 'coins')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('take "tts: none" out'),
  });
});
