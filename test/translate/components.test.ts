import { join } from 'node:path';
import { expect, test } from 'vitest';
import { GAME, harbour } from '../proofing/game.ts';
import { diagnosticsOf, edit, scrollwork } from '../support/deck.ts';
import { readText } from '../support/host.ts';

const catalogueOf = (deck) => readText(join(deck, 'locales/de.po'));
const namesOf = (deck, ...ids) =>
  ids.map((id) => new RegExp(`"card.${id}.name"\\nmsgid .*\\nmsgstr "(.*)"`).exec(catalogueOf(deck))?.[1]);
const translate = (deck, ...flags) => scrollwork('translate', 'de', deck, ...flags);

async function statusOf(deck, ...flags) {
  return JSON.parse((await scrollwork('status', deck, '--lang', 'de', '--json', ...flags)).stdout).languages[0];
}

test('one catalogue has every component, and says what each text prints on', async () => {
  const deck = harbour();
  await translate(deck);
  const whole = catalogueOf(deck);
  expect(whole).toMatch(/The name of the piece Gold\.\n#\. It prints on the component coins \(20 mm circle\)\./);
  expect(whole).toMatch(/The name of the card Gull\.\n#\. Room/);
  expect((await translate(deck, '--component', 'tiles')).stdout).toContain(
    'in tiles: 0 translated, 0 stale, 4 missing',
  );
  expect(catalogueOf(deck)).toBe(whole);
});

test.for(['csv', 'xlsx', 'xlf'])(
  'one component goes out as %s and comes back, and the others keep their work',
  async (ending) => {
    const [deck, theirs] = [harbour(), harbour()];
    const file = join(deck, `sent.${ending}`);
    await translate(deck);
    edit(deck, 'locales/de.po', 'msgstr ""', 'msgstr "Möwe"', 'card.gull.name');
    await translate(theirs);
    edit(theirs, 'locales/de.po', 'msgstr ""', 'msgstr "Fisch"', 'card.fish.name');
    edit(theirs, 'locales/de.po', 'msgstr ""', 'msgstr "Riff"', 'card.reef.name');
    await translate(theirs, '--component', 'coins', '--export', file);
    expect((await translate(deck, '--import', file)).stdout).toContain('1 string changed');
    expect(namesOf(deck, 'gull', 'fish', 'reef')).toEqual(['Möwe', 'Fisch', '']);
    expect(catalogueOf(deck)).not.toContain('#~');
    // The notes name the size, and an export with the old one is still only an export.
    edit(deck, 'cards.yaml', '20mm', '30mm');
    expect((await translate(deck, '--export', file)).status).toBe(0);
  },
);

test("a component's strings take in its labels, its title and what each: shares", async () => {
  const deck = harbour({
    'cards.yaml': GAME.replace('{ id: reef, name: Reef, count: 2 }', '{ each: { land: [Hill, Bog] }, name: "{land}" }'),
  });
  const file = join(deck, 'sent.csv');
  await translate(deck, '--component', 'tiles', '--export', file);
  const keys = readText(file).match(/^(deck|each|label|card)\.[\w.-]+/gm);
  expect(keys.sort()).toEqual(['deck.title', 'each.land.bog', 'each.land.hill', 'label.sail', 'label.tiles']);
});

test('a file of cards with no ids is matched to the component that is named', async () => {
  const deck = harbour({ 'german.csv': 'name\nSturm\nFlaute\n' });
  expect((await translate(deck, '--component', 'events', '--import', join(deck, 'german.csv'))).status).toBe(0);
  expect(namesOf(deck, 'calm', 'cog', 'fish')).toEqual(['Flaute', '', '']);
});

test('a file with no ids is refused if it may be that of several components', async () => {
  const deck = harbour({ 'german.csv': 'name\nSturm\nFlaute\n' });
  const { status, stderr } = await translate(deck, '--import', join(deck, 'german.csv'));
  expect([status, stderr]).toEqual([1, expect.stringContaining('--component')]);
});

test('the rows of a sheet that is split among components are matched in the order of the sheet', async () => {
  const deck = harbour({
    'cards.yaml': 'cards: all.csv\ncomponents:\n  events: { where: type == "event" }\n',
    'all.csv': 'name,type\nStorm,event\nGull,bird\nCalm,event\n',
    'german.csv': 'name\nSturm\nMöwe\nFlaute\n',
  });
  await translate(deck, '--import', join(deck, 'german.csv'));
  expect(namesOf(deck, 'storm', 'gull', 'calm')).toEqual(['Sturm', 'Möwe', 'Flaute']);
});

test('an id that two components use is taken for the one that the rest of the file is about', async () => {
  const deck = harbour({
    'coins.csv': 'id,name\ngull,Gull coin\nfish,Fish\n',
    'german.csv': 'id,name\ngull,Möwenmünze\nfish,Fisch\n',
  });
  await translate(deck, '--import', join(deck, 'german.csv'));
  expect(namesOf(deck, 'gull', 'gull-2')).toEqual(['', 'Möwenmünze']);
});

test('an import with --component takes only that component, and says so', async () => {
  const deck = harbour({ 'german.csv': 'id,name\ngull,Möwe\nfish,Fisch\nreef,Riff\n' });
  const { stderr } = await translate(deck, '--component', 'coins', '--import', join(deck, 'german.csv'));
  expect(stderr).toContain('Left out 2 translations');
  expect(namesOf(deck, 'gull', 'fish')).toEqual(['', 'Fisch']);
});

test("a language column that overflows a token is found, and counts only for the token's component", async () => {
  const deck = harbour({ 'coins.csv': 'id,name,name_de\ngold,Gold,Ein ganzer Sack voller Gold\nfish,Fish,Fisch\n' });
  const errors = (await diagnosticsOf(deck, '--lang', 'de')).filter(({ severity }) => severity === 'error');
  expect(errors).toMatchObject([{ code: 'text-overflow', card: 'gold', file: 'coins.csv', line: 2 }]);
  expect(await statusOf(deck)).toMatchObject({ translated: 2, overflowing: 1 });
  expect(await statusOf(deck, '--component', 'coins')).toMatchObject({ translated: 2, missing: 2, overflowing: 1 });
  expect(await statusOf(deck, '--component', 'tiles')).toMatchObject({ translated: 0, missing: 4, overflowing: 0 });
});
