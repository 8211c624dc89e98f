import { join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { edit, scrollwork } from '../support/deck.ts';
import { writeFile } from '../support/host.ts';
import { tinyDeck, translated } from './languages-support.ts';

let folder = '';
let strings = 0;

beforeAll(async () => {
  folder = tinyDeck({
    card: { text: 'Grind.', flavor: 'Dusty.' },
    face: '<textbox x="5" y="5" width="20" height="5" font-size="10pt" min-size="7pt">{{name}}</textbox>',
  });
  await translated(folder, 'de', { Mill: 'Die alte Mühle am rauschenden Bach im tiefen Tal', 'Dusty.': '' });
  strings = (await translated(folder, 'fr', { Mill: '折' })).length;
  edit(folder, 'cards.yaml', 'Grind.', 'Grind twice.');
});

it('counts the strings and faults of each language, and finds its smallest type', async () => {
  const { status, stdout } = await scrollwork('status', folder, '--json');
  expect(status).toBe(0);
  expect(JSON.parse(stdout).languages).toEqual([
    { language: 'en', translated: strings, stale: 0, missing: 0, overflowing: 0, errors: 0, smallestType: 10 },
    { language: 'de', translated: strings - 2, stale: 1, missing: 1, overflowing: 1, errors: 0, smallestType: 7 },
    { language: 'fr', translated: strings - 1, stale: 1, missing: 0, overflowing: 0, errors: 1, smallestType: 10 },
  ]);
});

it('shows one language as a table', async () => {
  const { stdout } = await scrollwork('status', folder, '--lang', 'de');
  const rows = stdout.trim().split('\n');
  expect(rows.map((row) => row.trim().split(/ {2,}/))).toEqual([
    ['language', 'translated', 'stale', 'missing', 'overflowing', 'errors', 'smallest type'],
    ['de', String(strings - 2), '1', '1', '1', '0', '7 pt'],
  ]);
});

it('fails on a catalogue that cannot be read, and still shows the others', async () => {
  const broken = tinyDeck();
  await translated(broken, 'fr');
  writeFile(join(broken, 'locales/de.po'), '\nmsgid Mill\n');
  const { status, stdout, stderr } = await scrollwork('status', broken);
  expect([status, stdout.match(/^\w\w\b/gm)]).toEqual([1, ['en', 'fr']]);
  expect(stderr).toContain('de.po:2');
});
