import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { makeDeck, ROOT, scrollwork } from '../support/deck.ts';

test("a catalogue from before the bundle's words lacks nothing", async () => {
  const folder = makeDeck();
  cpSync(join(ROOT, 'test/released/stored/game'), folder, { recursive: true });
  const { languages } = JSON.parse((await scrollwork('status', folder, '--lang', 'de', '--json')).stdout);
  expect(languages).toMatchObject([{ language: 'de', missing: 0 }]);
});
