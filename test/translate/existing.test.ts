import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import writeExcelFile from 'write-excel-file/node';
import { entryOf, hasGettext, msgfmtComplaints, parsePo, poText } from '../support/catalogue.ts';
import { diagnosticsOf, edit, memoryDeck, scrollwork } from '../support/deck.ts';
import { exists, writeFile } from '../support/host.ts';
import { FACE, svg } from '../template/support.ts';
import { pdfOf, textOf } from './languages-support.ts';

const SHEET = `id,name,text,name_de,text_de
lantern,Lantern,Light a room.,Laterne,Erhellt einen Raum.
rope,Rope,Climb a wall.,Seil,Erklimme eine Mauer.
`;

const deckOf = (sheet = SHEET, files = {}) => memoryDeck({ 'cards.csv': sheet, ...files });
const run = (deck, ...args) => scrollwork(...args, join(deck, 'cards.csv'));
const importing = (deck, name) => run(deck, 'translate', 'de', '--import', join(deck, name));

async function printed(deck, language = 'de') {
  const { status, stderr } = await run(deck, 'build', '--lang', language);
  expect(status, stderr).toBe(0);
  return textOf(await pdfOf(deck, language));
}

/** Without the warning of Scrollwork's own words, which any fresh catalogue lacks. */
const warningsOf = async (deck) =>
  (await diagnosticsOf(join(deck, 'cards.csv'), '--lang', 'de'))
    .filter(({ code }) => code !== 'missing-translation')
    .map(({ code, line }) => `${code} ${line}`);

describe('language columns', () => {
  test('print in their language with no catalogue, and in no other', async () => {
    const deck = deckOf();
    expect((await run(deck, 'build')).stderr).toContain('add --lang de');
    expect((await run(deck, 'build', '--lang', 'all', '--strict')).status).toBe(0);
    const [english, german] = [textOf(await pdfOf(deck, 'en')), textOf(await pdfOf(deck, 'de'))];
    expect(english).toMatch(/Lantern Light a room\. Rope Climb a wall\./);
    expect(german).toMatch(/Laterne Erhellt einen Raum\. Seil Erklimme eine Mauer\./);
    expect([/Laterne|Raum/.test(english), /Lantern|room/.test(german)]).toEqual([false, false]);
    expect(exists(join(deck, 'locales'))).toBe(false);
    const { languages } = JSON.parse((await run(deck, 'status', '--json')).stdout);
    expect(languages[1]).toMatchObject({ language: 'de', translated: 4, stale: 0 });
  });

  test('are checked at their cells, and an empty one is missed', async () => {
    const deck = deckOf('id,name,text,name_de,text_de\na,Axe,Deal 2.,,Mache 3.\nb,Bow,,Bogen,Schieße.\n');
    expect(await diagnosticsOf(join(deck, 'cards.csv'), '--lang', 'de')).toMatchObject([
      { code: 'missing-translation', line: 2, column: 2 },
      { code: 'changed-number', line: 2, column: 5 },
      { code: 'misplaced-translation', line: 3, column: 5 },
    ]);
  });

  test('translate any field, and a type as a label, so that it still chooses the template', async () => {
    const sheet =
      'id,name,type,motto,mood,name_de,type_de,motto_de,mood_de\na,Axe,arm,Chop,grim,Axt,Waffe,Hack,finster\n';
    const words = '{{name}} {{t type}} {{motto}} {{#if (eq mood "grim")}}{{t mood}}{{/if}}';
    const face = svg(`<textbox x="5" y="5" width="50" height="20">${words}</textbox>`);
    const deck = deckOf(sheet, { [FACE.replace('default', 'arm')]: face });
    expect(await printed(deck)).toContain('Axt Waffe Hack finster');
  });

  test('that give one label two ways are warned of', async () => {
    const deck = deckOf('id,name,type,name_de,type_de\na,Axe,arm,Axt,Waffe\nb,Bow,arm,Bogen,Arm\n');
    expect(await warningsOf(deck)).toEqual(['two-translations 3']);
  });

  test('go into a catalogue, which then does without them', async () => {
    const deck = deckOf('id,name,motto,name_de,motto_de\na,Axe,Chop,Axt,Hack\n');
    await run(deck, 'translate', 'de');
    const keys = parsePo(poText(deck)).entries.flatMap(({ key }) => (key.startsWith('card.') ? key : []));
    expect(keys).toEqual(['card.a.name', 'card.a.motto']);
    if (hasGettext) expect(msgfmtComplaints(poText(deck))).toBe('');
    writeFile(join(deck, 'cards.csv'), 'id,name,motto\na,Axe,Chop\n');
    await run(deck, 'translate', 'de');
    expect(await printed(deck)).toMatch(/Axt.*Hack/);
  });

  describe('beside a catalogue', () => {
    async function carried() {
      const deck = deckOf();
      await run(deck, 'translate', 'de');
      return deck;
    }

    test('print when they are edited, and the catalogue follows', async () => {
      const deck = await carried();
      edit(deck, 'cards.csv', 'Climb a wall.,Seil,Erklimme eine Mauer.', 'Climb a tree.,Tau,Erklimme einen Baum.');
      expect([await printed(deck), await warningsOf(deck)]).toEqual([
        expect.stringContaining('Tau Erklimme einen Baum.'),
        [],
      ]);
      await run(deck, 'translate', 'de');
      expect(entryOf(deck, 'card.rope.text')).toMatchObject({ translation: 'Erklimme einen Baum.', isFuzzy: false });
    });

    test('are stale when only their source is edited', async () => {
      const deck = await carried();
      edit(deck, 'cards.csv', 'a wall', 'a tree');
      for (const _ of ['before translate', 'after it']) {
        expect(await printed(deck)).toContain('Seil Climb a tree.');
        expect(await warningsOf(deck)).toEqual([expect.stringContaining('stale-translation')]);
        await run(deck, 'translate', 'de');
      }
    });

    test("give way to a translator's correction, with a warning, until they are imported", async () => {
      const deck = await carried();
      edit(deck, 'locales/de.po', '"Seil"', '"Strick"');
      expect((await run(deck, 'translate', 'de')).stderr).toContain('two-translations');
      expect([await printed(deck), await warningsOf(deck)]).toEqual([
        expect.stringContaining('Strick'),
        ['two-translations 3'],
      ]);
      expect((await importing(deck, 'cards.csv')).stdout).toContain('card.rope.name: "Strick" is now "Seil"');
      expect(await warningsOf(deck)).toEqual([]);
    });
  });
});

describe('a second file of the cards', () => {
  const CARDS = 'id,name,cost,text,traits\n01,Axe,2,Chop wood.,Tool\n02,Bow,3,Shoot far.,Weapon\n';
  const NO_IDS = 'name,cost,text\nAxe,2,Chop wood.\nBow,3,Shoot far.\nCap,2,Stay dry.\n';
  const namesIn = (deck) =>
    parsePo(poText(deck))
      .entries.filter(({ key }) => /^card.*name$/.test(key))
      .map((each) => each.translation);
  const rows = [
    ['id', 'name', 'text', 'traits'],
    [2, 'Bogen', 'Schieß weit.', 'Waffe'],
    [1, 'Axt', 'Hacke Holz.', 'Werkzeug'],
  ];
  const records = rows.slice(1).map(([id, name, text, traits]) => ({ id: `0${id}`, name, text, traits }));

  test.each([
    [
      'de.csv',
      'ID;Kartenname;Kosten;Beschreibung;Merkmale\n02;Bogen;3;Schieß weit.;Waffe\n01;Axt;2;Hacke Holz.;Werkzeug',
    ],
    ['de.tsv', rows.map((row) => row.join('\t')).join('\n')],
    ['de.json', JSON.stringify(records)],
    ['de.yaml', `language: de\ncards: ${JSON.stringify(records)}`],
    [
      'de.xlsx#Deutsch',
      () =>
        writeExcelFile([
          { sheet: 'Notes', data: [['name'], ['x']] },
          { sheet: 'Deutsch', data: rows },
        ]).toBuffer(),
    ],
    [
      'de.csv',
      'name,name_de,text,text_de,traits,traits_de\nBow,Bogen,,Schieß weit.,,Waffe\nAxe,Axt,,Hacke Holz.,,Werkzeug',
    ],
  ])('is imported from %s, with the fields that it translates', async (name, content) => {
    const deck = deckOf(CARDS, { [name.split('#')[0]]: typeof content === 'string' ? content : await content() });
    const { status, stderr } = await importing(deck, name);
    expect([status, stderr]).toEqual([0, expect.not.stringContaining('warning')]);
    const text = await printed(deck);
    expect(text).toMatch(/Axt.*Hacke Holz\..*Bogen.*Schieß weit\./);
    expect(text).toMatch(/Axt.*Werkzeug.*Bogen.*Waffe/);
  });

  test('says which cards and columns the deck lacks, and takes the rest', async () => {
    const deck = deckOf(CARDS, { 'de.csv': 'id,name,target\n01,Axt,Baum\n09,Hut,Kopf\n' });
    expect((await importing(deck, 'de.csv')).stderr).toMatch(
      /no card of the deck has a field "target".*no card with the id "09"/s,
    );
    expect(namesIn(deck)).toEqual(['Axt', '']);
  });

  test('without ids is matched by a column that both have', async () => {
    const deck = deckOf('code,name\nk1,Axe\nk2,Bow\nk3,Cap\n', { 'de.csv': 'code,name\nk3,Hut\nk1,Axt\n' });
    expect((await importing(deck, 'de.csv')).stderr).toContain('by "code"');
    expect(namesIn(deck)).toEqual(['Axt', '', 'Hut']);
  });

  test('or else by its order, with a warning', async () => {
    const deck = deckOf(NO_IDS, { 'de.csv': 'name,cost\nAxt,2\nBogen,3\nHut,2\n' });
    expect((await importing(deck, 'de.csv')).stderr).toMatch(/unchecked-translation.*"Axt" is "Axe"/s);
    expect(namesIn(deck)).toEqual(['Axt', 'Bogen', 'Hut']);
  });

  test('leaves out a sentence that is not translated yet, and keeps a name that is', async () => {
    const sheet = 'id,name,text\na,Axe,Chop wood until the night falls.\nb,Bow,Shoot.\n';
    const deck = deckOf(sheet, { 'a.csv': 'id,name\na,Axt\n', 'b.csv': sheet.replace('Bow', 'Bogen') });
    for (const name of ['a.csv', 'b.csv']) await importing(deck, name);
    expect([namesIn(deck), entryOf(deck, 'card.a.text').translation]).toEqual([['Axt', 'Bogen'], '']);
  });

  test.each([
    [NO_IDS, 'de.csv', 'name\nAxt\nBogen\n', 'no ids say which is which'],
    [NO_IDS, 'de.csv', 'name,cost\nBogen,3\nAxt,2\nHut,2\n', 'in another order'],
    [CARDS, 'de.csv', 'id,name\n7,Axt\n8,Bogen\n', 'has the id of one'],
    [CARDS, 'de.csv', CARDS, 'the same as in the deck'],
    [CARDS, 'de.csv', 'id,name_fr\n01,Hache\n', 'is for fr, not de'],
    [CARDS, 'de.yaml', 'language: fr\ncards: [{ id: "01", name: Hache }]', 'is for fr, not de'],
    [CARDS, 'de.json', '[{"id": "01", ', 'syntax'],
    [CARDS, 'de.csv', 'id,name\n01,#REF!\n', 'formula-error'],
    [CARDS, 'de.csv', 'key,source,Deutsch\ncard.01.name,Axe,Axt\n', 'no row has the headings'],
    [CARDS, 'cards.csv', CARDS, 'no column in de'],
  ])('is refused if it is not sure: %j, %s, %j', async (sheet, name, content, why) => {
    const deck = deckOf(sheet, { [name]: content });
    expect(await importing(deck, name)).toMatchObject({ status: 1, stderr: expect.stringContaining(why) });
    expect(exists(join(deck, 'locales'))).toBe(false);
  });
});

test("a new catalogue has the built-in face's paragraphs and backs, and an old one is only told of them", async () => {
  const sheet =
    'id,name,back,setup\na,Who?,The miller.,Put three tokens on this card when it comes into play.\nb,Where?,At sea.,\n';
  const [fresh, old] = [deckOf(sheet), deckOf(sheet, { 'locales/de.po': '' })];
  await run(fresh, 'translate', 'de');
  expect(['back', 'setup'].map((field) => entryOf(fresh, `card.a.${field}`) !== undefined)).toEqual([true, true]);
  expect((await run(old, 'translate', 'de')).stderr).toContain('"translate: [setup, back]"');
  expect(entryOf(old, 'card.a.setup')).toBeUndefined();
});
