import { utimesSync } from 'node:fs';
import { join } from 'node:path';
import { strToU8, unzipSync, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import writeExcelFile from 'write-excel-file/node';
import { entryOf, poText, translatedDeck } from '../support/catalogue.ts';
import { edit, makeDeck, memoryDeck, scrollwork } from '../support/deck.ts';
import { readBytes, readText, writeFile } from '../support/host.ts';

const workbook = (sheets) =>
  writeExcelFile(Object.entries(sheets).map(([sheet, data]) => ({ sheet, data }))).toBuffer();

async function expectKept(path, run, why) {
  const before = readBytes(path);
  const { status, stderr } = await run();
  expect([status, stderr]).toEqual([1, expect.stringMatching(new RegExp(`unwritable-output.*${why}`, 's'))]);
  expect(readBytes(path)).toEqual(before);
}

describe('translate --export', () => {
  const exchange = (deck, name, way = '--export') => scrollwork('translate', 'de', deck, way, join(deck, name));
  async function exported(name, newDeck) {
    const deck = await translatedDeck({}, newDeck);
    await exchange(deck, name);
    return deck;
  }

  test.each([
    ['de.csv', 'source,translation', 'source,Übersetzung', 'cannot be read as translations'],
    ['de.csv', 'Storm,,', 'Storm,#NAME?,', 'cannot be read as translations'],
    ['de.csv', 'Storm,,', 'Storm,Pest,', 'this translation is not in'],
    ['de.csv', 'Storm,,missing,,', 'Storm,,missing,,Wind or war?', 'this comment is not in'],
    ['de.csv', 'Ask about gold.', 'Ask about gold. And silver.', 'this comment is not in'],
    ['de.csv', 'Pest,translated', 'Pest,needs work', 'the status'],
    ['de.csv', 'card Storm.', 'card Storm. Which storm?', "among Scrollwork's notes"],
    ['de.csv', ',de\r\n', ',de,Gezeiten?\r\n', 'no import takes'],
    ['de.csv', 'key,', 'By Anna\r\nkey,', 'no import takes'],
    ['de.csv', 'Sink a ship.', 'Versenke ein Schiff.', 'typed over its source'],
    ['de.xlf', '</xliff>', '', 'cannot be read as translations'],
    ['de.xlf', '</trans-unit>', '<note from="Anna">Ebb or flood?</note></trans-unit>', 'this comment is not in'],
    ['de.xlf', '<body>', '<header><note>Half done</note></header><body>', 'no import takes'],
  ])('keeps %s once %j has become %j', async (name, from, to, why) => {
    const deck = await exported(name, makeDeck);
    edit(deck, name, from, to);
    utimesSync(join(deck, 'locales/de.po'), 0, 1);
    edit(deck, 'cards.yaml', '2 gold', '3 gold');
    const before = poText(deck);
    await expectKept(join(deck, name), () => exchange(deck, name), why);
    expect(poText(deck)).toBe(before);
  });

  test.each([
    ['a budget', { Costs: [['Ink', 12]] }, 'cannot be read as translations'],
    [
      'sales targets',
      {
        Plan: [
          ['id', 'target'],
          ['north', ''],
        ],
      },
      "none of the deck's strings",
    ],
    [
      'a glossary',
      {
        Work: [
          ['key', 'translation'],
          ['deck.title', ''],
        ],
        Words: [['gold']],
      },
      'the sheet "Words"',
    ],
  ])('keeps a workbook with %s', async (_name, sheets, why) => {
    const deck = await translatedDeck({ 'de.xlsx': await workbook(sheets) });
    await expectKept(join(deck, 'de.xlsx'), () => exchange(deck, 'de.xlsx'), why);
  });

  test('keeps a workbook with a comment on a cell', async () => {
    const deck = await exported('de.xlsx');
    const path = join(deck, 'de.xlsx');
    writeFile(path, zipSync({ ...unzipSync(readBytes(path)), 'xl/comments1.xml': strToU8('<comments/>') }));
    await expectKept(path, () => exchange(deck, 'de.xlsx'), 'comments on its cells');
  });

  test.each(['de.csv', 'de.xlsx', 'de.xlf'])('replaces its own %s, however the deck has changed', async (name) => {
    const deck = await exported(name);
    edit(deck, 'cards.yaml', 'Sink a ship.', 'Everyone draws.');
    edit(deck, 'cards.yaml', 'id: plague, name: Plague', 'id: pox, name: Plague');
    expect(await exchange(deck, name)).toMatchObject({ status: 0 });
    edit(deck, 'cards.yaml', 'Everyone draws.', 'Take 1.');
    edit(deck, 'cards.yaml', '2 gold', '3 gold');
    await scrollwork('translate', 'de', deck);
    expect(await exchange(deck, name)).toMatchObject({ status: 0 });
    expect(await exchange(deck, name)).toMatchObject({ status: 0 });
    writeFile(join(deck, name), '');
    expect((await exchange(deck, name)).status).toBe(0);
  });

  test('replaces a file once its comment is imported, which joins a newer one in the catalogue', async () => {
    const deck = await exported('de.csv');
    edit(deck, 'de.csv', 'Storm,,missing,,', 'Storm,,missing,,Wind or war?');
    edit(deck, 'locales/de.po', '#. The name of the card Storm', '# Keep it short.\n#. The name of the card Storm');
    await exchange(deck, 'de.csv', '--import');
    expect(entryOf(deck, 'card.storm.name').comment).toBe('Keep it short.\nWind or war?');
    expect((await exchange(deck, 'de.csv')).status).toBe(0);
  });
});

describe('list --export', () => {
  const deckWith = (name, content) => memoryDeck({ 'cards.yaml': 'cards: [{ name: Axe, edge: 2 }]', [name]: content });
  const list = (deck, name) => scrollwork('list', deck, '--export', join(deck, name));

  test.each(['', 'name,count,a,b,c,d\nOld,1', 'Title;Qty;Edge\nOld;1;2', 'Arm,Wert,Preis\nAxe,1,2'])(
    'replaces the spreadsheet of cards %j',
    async (content) => {
      const deck = deckWith('a.csv', content);
      expect((await list(deck, 'a.csv')).status).toBe(0);
      expect(readText(join(deck, 'a.csv'))).toContain('Axe,1,2\r\n');
    },
  );

  test.each([
    ['a.csv', 'key,source,translation\ncard.axe.name,Axe,Axt', 'a file of translations'],
    ['a.csv', 'Name,Phone\nAnna,123', 'does not look like'],
    ['a.xlsx', 'PK\x03\x04 cut short', 'cannot be read'],
    ['a.xlsx', { Cards: [['name', 'count']], Ideas: [['A bow']] }, 'the sheet "Ideas"'],
  ])('keeps %s with %j', async (name, content, why) => {
    const deck = deckWith(name, typeof content === 'string' ? content : await workbook(content));
    await expectKept(join(deck, name), () => list(deck, name), why);
  });
});
