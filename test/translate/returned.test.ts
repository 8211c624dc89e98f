import { join } from 'node:path';
import { expect, it } from 'vitest';
import { entryOf, translatedDeck } from '../support/catalogue.ts';
import { diagnosticsOf, edit, memoryDeck, scrollwork } from '../support/deck.ts';
import { copy, readText } from '../support/host.ts';

const exchange = (deck, way) => scrollwork('translate', 'de', deck, way, join(deck, 'de.csv'));

async function exported() {
  const deck = await translatedDeck();
  await exchange(deck, '--export');
  return deck;
}

it('names a correction that an old file undoes', async () => {
  const deck = await exported();
  edit(deck, 'locales/de.po', '"Pest"', '"Seuche"');
  expect((await exchange(deck, '--import')).stdout).toContain('card.plague.name: "Seuche" is now "Pest"');
});

it('warns of a translation that was typed over its source', async () => {
  const deck = await exported();
  edit(deck, 'de.csv', 'Sink a ship.', 'Versenke ein Schiff.');
  expect((await exchange(deck, '--import')).stderr).toMatch(/misplaced-translation.*card\.storm\.text/s);
});

it('takes the rows of a card whose id has changed since the export', async () => {
  const deck = await exported();
  edit(deck, 'de.csv', 'Sink a ship.,', 'Sink a ship.,Versenke ein Schiff.');
  edit(deck, 'cards.yaml', 'id: storm', 'id: gale');
  await exchange(deck, '--import');
  expect(entryOf(deck, 'card.gale.text')).toMatchObject({ translation: 'Versenke ein Schiff.', isFuzzy: false });
});

it("offers no other card's key for a card that is gone", async () => {
  const deck = await exported();
  edit(deck, 'de.csv', 'card.storm.name,Storm,', 'card.frog.name,Frog,Frosch');
  expect((await exchange(deck, '--import')).stderr).toMatch(/card\.frog\.name.*hint: if the string is still/s);
});

it('warns of a sentence that was copied from the source, but not of a name', async () => {
  const entry = (field, text) => `msgctxt "card.a.${field}"\nmsgid "${text}"\nmsgstr "${text}"\n\n`;
  const rule = 'Draw a card and then discard one.';
  const deck = memoryDeck({
    'cards.yaml': `cards: [{ id: a, name: Ninja, text: ${rule} }]\nallow: { missing-translation: not yet }`,
    'locales/de.po': entry('name', 'Ninja') + entry('text', rule),
  });
  expect(await diagnosticsOf(deck, '--lang', 'de')).toMatchObject([{ code: 'untranslated-text', line: 7 }]);
});

it("tells the room for the starter's card text, which shares a column with other text", async () => {
  const deck = join(memoryDeck(), 'game');
  await scrollwork('init', deck);
  expect((await scrollwork('translate', 'fr', deck)).stderr).toBe('');
  const room = Number(/Room for about (\d+)/.exec(entryOf(deck, 'card.windfall-pear.text', 'fr').note)[1]);
  const withText = (length) => {
    edit(deck, 'cards.csv', ',pear,', `,pear,${'one more word '.repeat(length / 14)}`);
    return diagnosticsOf(deck);
  };
  expect(await withText(room / 2)).toEqual([]);
  expect(await withText(2 * room)).toMatchObject([{ code: 'text-overflow' }]);
});

it('exports over no file that holds translations which are not imported yet', async () => {
  const deck = await exported();
  expect((await exchange(deck, '--export')).status).toBe(0);
  edit(deck, 'de.csv', 'Sink a ship.,', 'Sink a ship.,Versenke ein Schiff.');
  const filled = readText(join(deck, 'de.csv'));
  expect((await exchange(deck, '--export')).stderr).toMatch(/unwritable-output.*de\.csv:\d+.*--import/s);
  expect(readText(join(deck, 'de.csv'))).toBe(filled);
  await exchange(deck, '--import');
  expect((await exchange(deck, '--export')).status).toBe(0);
});

it("builds no language from a copy of another's catalogue, until it is taken over", async () => {
  const deck = await translatedDeck();
  copy(join(deck, 'locales/de.po'), join(deck, 'locales/it.po'));
  const refusals = async () =>
    (await diagnosticsOf(deck, '--lang', 'it')).filter(({ code }) => code === 'wrong-language');
  expect(await refusals()).toMatchObject([{ file: 'locales/it.po', message: 'this file is for de, not it' }]);
  await scrollwork('translate', 'it', deck);
  expect(await refusals()).toEqual([]);
});

it.each([
  ['LF', '\n'],
  ['CRLF', '\r\n'],
])('quotes the words of a wrapped translation, not its empty first line (%s)', async (_name, lineEnd) => {
  const lines = ['msgctxt "card.a.text"', 'msgid "**Draw** a card."', 'msgstr ""', '"Ziehe eine "', '"Karte."', ''];
  const deck = memoryDeck({
    'cards.yaml': 'cards: [{ id: a, name: Ninja, text: "**Draw** a card." }]\nallow: { missing-translation: not yet }',
    'locales/de.po': lines.join(lineEnd),
  });
  const { stderr } = await scrollwork('check', deck, '--lang', 'de');
  expect(stderr).toMatch(/lost-bold\] \S*de\.po:4:1.*\n +4 \| "Ziehe eine "\n/);
});
