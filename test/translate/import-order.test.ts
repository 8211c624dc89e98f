import { join } from 'node:path';
import { expect, test } from 'vitest';
import { memoryDeck, scrollwork } from '../support/deck.ts';
import { readText } from '../support/host.ts';

async function imported(own, other) {
  const folder = memoryDeck({ 'a.csv': own, 'b.csv': other });
  const result = await scrollwork('translate', 'de', join(folder, 'a.csv'), '--import', join(folder, 'b.csv'));
  return { ...result, catalogue: () => readText(join(folder, 'locales/de.po')) };
}

test('ids are found under a heading in the other language', async () => {
  const { catalogue } = await imported(
    'ID,Name\n1,Lantern\n2,Rope\n3,Apple\n',
    'Nr,Titel\n3,Apfel\n1,Laterne\n2,Seil\n',
  );
  expect(catalogue()).toContain('msgid "Lantern"\nmsgstr "Laterne"');
});

test('cards whose numbers are in another order are not matched by their rows', async () => {
  const { status, stderr } = await imported('Name,Attack\nLantern,1\nRope,5\n', 'Titel,Angriff\nSeil,5\nLaterne,1\n');
  expect([status, stderr]).toEqual([1, expect.stringContaining('in another order')]);
});

test("work in a column of the translator's own is not passed over in silence", async () => {
  const { stderr } = await imported('Name\nRope\n', 'key,source,translation,Deutsch\ncard.rope.name,Rope,,Seil\n');
  expect(stderr).toMatch(/stray-cell.*this column is not read/s);
});
