import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writePo } from '../../src/engine/formats/po.ts';
import { entryOf, parsePo, poText } from '../support/catalogue.ts';
import { writeFile } from '../support/host.ts';
import { deckIn, expansion, games, OTTER } from './support.ts';

const OF_BASE = {
  Harbour: 'Hafen',
  Navy: 'Marine',
  Cost: 'Kosten',
  'Grey Gull': 'Graue Möwe',
  'Steals a fish.': 'Stiehlt einen Fisch.',
};

/** Runs `translate`, fills in the catalogue, and gives the keys that it asked for. Other strings stay as they are. */
async function translate({ deck, run }, words = {}, language = 'de') {
  const { status, stderr } = await run('translate', language);
  expect(status, stderr).toBe(0);
  const catalogue = parsePo(poText(deck, language));
  const entries = catalogue.entries.map((entry) => ({ ...entry, translation: words[entry.source] ?? entry.source }));
  writeFile(join(deck, `locales/${language}.po`), writePo({ ...catalogue, entries }));
  return entries.filter(({ isObsolete }) => !isObsolete).map(({ key }) => key);
}

async function translatedGames(files = {}, words = {}) {
  const reef = games(files);
  const base = deckIn(reef.root, 'base');
  await translate(base, { ...OF_BASE, ...words });
  return { ...reef, base };
}

const otterThat = (text, more) => expansion(OTTER.replace(' }', `, text: "${text}" }`), more);

test("only the expansion's own words are asked for, and the rest come from the base, which is not written", async () => {
  const reef = await translatedGames({
    'reef/cards.yaml': otterThat('Eats {cards.gull.name}.'),
    'reef/templates/charts/food.svg.hbs': '<svg viewBox="0 0 186 90"><card name="gull" width="63.5"/></svg>',
  });
  const before = poText(reef.base.deck);
  const asked = await translate(reef, { 'Eats {cards.gull.name}.': 'Frisst {cards.gull.name}.' });
  expect(asked.filter((key) => !key.startsWith('label.'))).toEqual([
    'deck.title',
    'card.otter.name',
    'card.otter.text',
  ]);
  expect(asked).not.toContain('label.cost');
  expect(await reef.printed('de/cards-a4.pdf')).toContain('Otter / Marine / Kosten 2 / Frisst Graue Möwe.');
  expect(await reef.printed('de/charts-a4.pdf')).toContain('Graue Möwe / Marine / Kosten 1 / Stiehlt einen Fisch.');
  expect(await reef.codes('--lang', 'all')).toEqual([]);
  const { languages } = JSON.parse((await reef.run('status', '--json')).stdout);
  expect(languages.at(-1)).toMatchObject({ language: 'de', translated: asked.length, missing: 0 });
  expect(languages[0].translated).toBe(asked.length);
  expect(poText(reef.base.deck)).toBe(before);
});

test('what the base has not translated is asked for, as far as the expansion prints it', async () => {
  const reef = games({ 'reef/rulebook.md': 'Keep {{card "pilot"}}.\n\n{{picture "gull"}}' });
  const asked = await translate(reef, { ...OF_BASE, 'Old Pilot': 'Alter Lotse' });
  expect(asked).toEqual(
    expect.arrayContaining(['label.cost', 'rules.factions.navy.name', 'card.gull.text', 'card.pilot.name']),
  );
  expect(asked).not.toContain('card.pilot.text');
  expect(await reef.printed('de/rulebook-a4.pdf')).toMatch(/Alter Lotse.*Graue Möwe \/ Marine \/ Kosten 1 \/ Stiehlt/);
});

test("a gap in the base's catalogue is the expansion's only where it prints", async () => {
  const reef = await translatedGames({}, { Cost: '', 'Knows the reef.': '' });
  expect(await translate(reef, { Cost: 'Preis' })).toContain('label.cost');
  expect(await reef.codes('--lang', 'de')).toEqual([]);
  // Its own work is kept, and wins, once the base has caught up.
  await translate(reef.base, OF_BASE);
  expect(await translate(reef, { Cost: 'Preis' })).toContain('label.cost');
  expect(await reef.printed('de/cards-a4.pdf')).toContain('Preis 2');
  await translate(reef, { Cost: '' });
  expect(await reef.printed('de/cards-a4.pdf')).toContain('Kosten 2');
});

test("the translator is told the base's names, and warned of another wording", async () => {
  const reef = await translatedGames({ 'reef/cards.yaml': otterThat('Eats a Grey Gull.') });
  await translate(reef, { 'Eats a Grey Gull.': 'Frisst einen Sturmvogel.' });
  expect((await reef.run('translate', 'de')).stdout).not.toContain('Updated');
  expect(entryOf(reef.deck, 'card.otter.text').note).toContain('Grey Gull = Graue Möwe');
  expect(await reef.diagnostics('--lang', 'de')).toMatchObject([{ code: 'inconsistent-term', file: 'locales/de.po' }]);
});

test("--lang all leaves out the base's other languages, and says so", async () => {
  const { run } = await translatedGames();
  const { status, stdout, stderr } = await run('build', '--lang', 'all', '--strict');
  expect(status).toBe(0);
  expect(stdout).not.toContain('/de/');
  expect(stdout + stderr).toContain('scrollwork translate de');
});

test("the base's language settings apply", async () => {
  const reef = await translatedGames({
    'base/locales/de.yaml': 'digits: arab',
    'reef/locales/de.yaml': 'line-height: 1.1',
  });
  await translate(reef);
  expect(await reef.printed('de/cards-a4.pdf')).toContain('٢');
});

test('an expansion may be written in a language that its base is translated into', async () => {
  const files = { 'reef/cards.yaml': otterThat('Frisst {cards.gull.name}.', 'language: de') };
  const reef = await translatedGames(files);
  expect(await reef.printed('de/cards-a4.pdf')).toContain('Otter / Marine / Kosten 2 / Frisst Graue Möwe.');
  expect(await translate(reef, { 'Frisst {cards.gull.name}.': 'Eats {cards.gull.name}.' }, 'en')).not.toContain(
    'label.cost',
  );
  expect(await reef.printed()).toContain('Otter / Navy / Cost 2 / Eats Grey Gull.');
  expect(await games(files).diagnostics()).toMatchObject([
    { code: 'missing-translation', file: 'cards.yaml', line: 3 },
  ]);
  expect(await games({ 'reef/cards.yaml': expansion(OTTER, 'language: en-GB') }).codes()).toEqual([]);
});

test('a chain takes from every catalogue above it', async () => {
  const reef = await translatedGames({
    'deep/cards.yaml':
      'extends: ../reef\ncards: [{ id: eel, name: Eel, type: crew, faction: navy, cost: 1, text: "{cards.otter.name} {cards.gull.name}" }]',
  });
  await translate(reef, { Otter: 'Fischotter' });
  const deep = deckIn(reef.root, 'deep');
  expect(await translate(deep, { Eel: 'Aal' })).toEqual(['deck.title', 'card.eel.name', 'card.eel.text']);
  expect(await deep.printed('de/cards-a4.pdf')).toContain('Aal / Marine / Kosten 1 / Fischotter Graue Möwe');
});

test.each([
  [
    '{{#each deck.base.cards}}{{text}} {{/each}}',
    ['card.gull.name', 'card.gull.text', 'card.pilot.name', 'card.pilot.text'],
  ],
  ['{{#each cards}}{{picture beats.id}}{{/each}}', ['card.gull.name', 'card.gull.text']],
  ['For {{deck.base.title}}.', ['card.gull.name']],
])("the base's cards that a loop finds are asked for: %s", async (rulebook, keys) => {
  const cards = expansion(OTTER.replace(' }', ', beats: gull }'));
  const asked = await translate(games({ 'reef/cards.yaml': cards, 'reef/rulebook.md': rulebook }));
  expect(asked.filter((key) => /^card\.(gull|pilot)/.test(key))).toEqual(keys);
});
