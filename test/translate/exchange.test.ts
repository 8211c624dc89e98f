import { join } from 'node:path';
import fc from 'fast-check';
import { strFromU8, unzipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import writeExcelFile from 'write-excel-file/node';
import { writePo } from '../../src/engine/formats/po.ts';
import { updateCatalogue } from '../../src/engine/model/translation/catalogue.ts';
import { exchangeFormatOf, readImport } from '../../src/engine/model/translation/exchange/index.ts';
import { mergeImport } from '../../src/engine/model/translation/exchange/merge.ts';
import { entryOf, hasGettext, msgfmtComplaints, parsePo, poText, translatedDeck } from '../support/catalogue.ts';
import { edit, memoryDeck, scrollwork } from '../support/deck.ts';
import { exists, readBytes, readText, remove, testHost, writeFile } from '../support/host.ts';

const TEXT = 'card.plague.text';
const OLD = 'Verliere 2 Goldstücke.';
const FORMATS = ['de.xlsx', 'de.csv', 'de.xlf'];

const exportTo = (deck, name) => scrollwork('translate', 'de', deck, '--export', join(deck, name));

async function importFrom(deck, name, content) {
  if (content !== undefined) writeFile(join(deck, name), content);
  const { status, stdout } = await scrollwork('translate', 'de', deck, '--import', join(deck, name), '--json');
  const { imported, diagnostics } = JSON.parse(stdout);
  return { status, changed: imported?.changed, problems: diagnostics.map(({ code, line }) => `${code} ${line}`) };
}

/** The plague now costs 3 gold, so its translation is stale. */
async function staleDeck(name) {
  const deck = await translatedDeck();
  edit(deck, 'cards.yaml', '2 gold', '3 gold');
  await exportTo(deck, name);
  return deck;
}

const xliff = (units, language = 'de') =>
  `<xliff version="1.2">\n<file source-language="en" target-language="${language}"><body>\n${units}\n</body></file></xliff>`;

describe('a round trip', () => {
  const awkward = fc.constantFrom(
    ...[' ', '  ', '\n', '\t', '"', "'", '"a" ', ',', ';', '|', '\\', '\\n', '=1+1', '+', '-', '@', '007', '1/2', '#'],
    ...[
      '<b>',
      '&amp;',
      ']]>',
      '_x000D_',
      '_x005F_',
      '{n}',
      '```',
      'name',
      'key',
      '\u00a0',
      '\u2028',
      '\u200f',
      'e\u0301',
    ],
    ...['ادفع ٢٥', 'שלום', '𠮷', '🏴‍☠️', 'ß', 'Word'],
  );
  const text = fc
    .array(awkward, { minLength: 1, maxLength: 6 })
    .map((parts) => parts.join('').replace(/^\n+|\n+$/g, ''))
    .filter((each) => each.trim() !== '');
  const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
  const entry = fc.record({
    source: text,
    translation: maybe(text),
    previousSource: maybe(text),
    comment: maybe(text),
    note: text.map((each) => `Note ${each}`),
    isFuzzy: fc.boolean(),
    isObsolete: fc.boolean(),
    flags: fc.subarray(['no-wrap', 'max-length:40']),
  });
  const facts = { title: 'Tides', language: 'de', sourceLanguage: 'en' };
  const fail = (...problem) => expect.unreachable(JSON.stringify(problem));

  test.each(FORMATS)('through %s loses nothing, into the same catalogue or a fresh one', async (name) => {
    const path = join(memoryDeck(), name);
    const property = fc.asyncProperty(fc.array(entry, { minLength: 1, maxLength: 12 }), async (drawn) => {
      const entries = drawn.map((each, n) => ({
        ...each,
        key: `card.c${n}.f${n}`,
        translation: each.translation ?? '',
      }));
      const strings = entries.filter(({ isObsolete }) => !isObsolete).map((each) => ({ ...each, text: each.source }));
      const updated = (old) => updateCatalogue(old, strings, ({ note }) => note, facts);
      const catalogue = updated(parsePo(writePo({ ...updated(undefined), entries })));
      writeFile(path, await exchangeFormatOf(path).write({ ...facts, ...catalogue }, path));
      const returned = await readImport(testHost, path, 'de', fail);
      expect(mergeImport(catalogue, returned, fail)).toEqual({ catalogue, changed: 0, replaced: [] });
      expect(writePo(mergeImport(updated(undefined), returned, fail).catalogue)).toBe(writePo(catalogue));
    });
    await fc.assert(property, { numRuns: 60 });
  });

  test.each(FORMATS)('through %s from the command line brings a deleted catalogue back', async (name) => {
    const deck = await staleDeck(name);
    edit(deck, 'locales/de.po', 'msgid ""', '# Not yet reviewed.\n# \n# Ask: Anna\nmsgid ""');
    edit(deck, 'locales/de.po', 'Last-Translator: ', 'X-Generator: Poedit 3.4\\nLast-Translator: Anna');
    await exportTo(deck, name);
    const { entries, headers, comment } = parsePo(poText(deck));
    expect(await importFrom(deck, name)).toEqual({ status: 0, changed: 0, problems: [] });
    remove(join(deck, 'locales'));
    const { stdout } = await scrollwork('translate', 'de', deck, '--import', join(deck, name));
    expect(stdout).toMatch(/^Imported .*: 2 strings changed\.\nCreated .*: 1 translated, 1 stale/);
    expect(parsePo(poText(deck))).toEqual({
      entries,
      headers,
      comment,
      placeOf: expect.any(Function),
      extentOf: expect.any(Function),
    });
  });
});

describe('an export', () => {
  test('to CSV has everything about a string in its row', async () => {
    const text = readText(join(await staleDeck('de.csv'), 'de.csv'));
    expect(text).toMatch(/^\ufeffkey,source,translation,status,previous source,comment,notes,language\r\n/);
    expect(text).toContain(`${TEXT},Lose 3 gold.,${OLD},stale,Lose 2 gold.,Ask about gold.,"The text of the card`);
  });

  test('to XLSX has a frozen heading, and wrapped text cells even where they are empty', async () => {
    const parts = unzipSync(readBytes(join(await staleDeck('de.xlsx'), 'de.xlsx')));
    const [sheet, styles] = ['worksheets/sheet1', 'styles'].map((name) => strFromU8(parts[`xl/${name}.xml`]));
    expect(sheet).toMatch(/<pane ySplit="1"[^>]*state="frozen"/);
    const style = styles.split('<cellXfs')[1].split(/<xf\b/)[1 + Number(/<c r="C2" s="(\d+)"/.exec(sheet)[1])];
    expect(style).toContain('wrapText="1"');
    expect(styles).toContain(`${/numFmtId="\d+"/.exec(style)[0]} formatCode="@"`);
  });

  test('to XLIFF marks a stale string and gives its old source', async () => {
    const text = readText(join(await staleDeck('de.xliff'), 'de.xliff'));
    expect(text).toContain('source-language="en" target-language="de"');
    const unit = text.split(`<trans-unit id="${TEXT}" resname="${TEXT}" xml:space="preserve">`)[1].split('</trans')[0];
    expect(unit).toContain(`<target state="needs-l10n">${OLD}</target>`);
    expect(unit).toMatch(/<alt-trans [^>]*>\s*<source>Lose 2 gold\.<\/source>/);
  });

  test('never overwrites the cards, and takes no other format', async () => {
    const deck = memoryDeck({ 'cards.csv': 'id,name\nplague,Plague\n' });
    for (const name of ['cards.csv', 'de.docx']) {
      const run = await scrollwork('translate', 'de', join(deck, 'cards.csv'), '--export', join(deck, name));
      expect(run.status).toBe(2);
    }
    expect(readText(join(deck, 'cards.csv'))).toBe('id,name\nplague,Plague\n');
    expect(exists(join(deck, 'locales'))).toBe(false);
  });
});

describe('an import', () => {
  test.each([
    ['de.csv', `${OLD},stale`, 'Verliere 3.,stale', 'Verliere 3.', false],
    ['de.csv', ',stale', ',', OLD, false],
    ['de.csv', ',stale', ',Translated', OLD, false],
    ['de.csv', OLD, `${OLD} `, OLD, true],
    ['de.csv', `${OLD},stale`, ',', OLD, true],
    ['de.csv', `${OLD},stale`, 'Verliere 3?,needs work', 'Verliere 3?', true],
    ['de.xlf', OLD, 'Verliere 3.', 'Verliere 3.', false],
    ['de.xlf', 'needs-l10n', 'final', OLD, false],
    ['de.xlf', `needs-l10n">${OLD}`, 'needs-review-translation">Verliere 3.', 'Verliere 3.', true],
  ])('of a stale string in %s with %j changed to %j', async (name, from, to, translation, isFuzzy) => {
    const deck = await staleDeck(name);
    edit(deck, name, from, to);
    await importFrom(deck, name);
    expect(entryOf(deck, TEXT)).toMatchObject({ translation, isFuzzy, comment: 'Ask about gold.' });
    expect((await importFrom(deck, name)).changed).toBe(0);
  });

  test('marks a translation fuzzy if its source has changed since the export', async () => {
    const deck = await staleDeck('de.csv');
    edit(deck, 'de.csv', `${OLD},stale`, 'Verliere 3.,translated');
    edit(deck, 'cards.yaml', '3 gold', '4 gold');
    expect((await importFrom(deck, 'de.csv')).problems).toEqual(['stale-translation 4']);
    const expected = { translation: 'Verliere 3.', isFuzzy: true, previousSource: 'Lose 3 gold.' };
    expect(entryOf(deck, TEXT)).toMatchObject(expected);
  });

  test('of an old file keeps newer work in a comment', async () => {
    const deck = await translatedDeck();
    await importFrom(deck, 'de.csv', `key,source,translation\n${TEXT},Lose 1 gold.,Verliere 1.`);
    expect(entryOf(deck, TEXT)).toMatchObject({ isFuzzy: true, comment: `Ask about gold.\nBefore the import: ${OLD}` });
  });

  test('finds a paragraph whose key has changed since the export', async () => {
    const deck = await translatedDeck({ 'rulebook.md': '# Setup\n\nDeal five cards.\n' });
    await exportTo(deck, 'de.csv');
    edit(deck, 'de.csv', 'Deal five cards.,', 'Deal five cards.,Gib fünf Karten.');
    edit(deck, 'rulebook.md', 'five', 'six');
    await importFrom(deck, 'de.csv');
    const found = parsePo(poText(deck)).entries.find(({ source }) => source === 'Deal six cards.');
    expect(found).toMatchObject({ translation: 'Gib fünf Karten.', isFuzzy: true });
  });

  test('reports unknown keys, unknown states and a lack of sources, and takes the rest', async () => {
    const deck = await translatedDeck();
    const csv = 'key,translation,status\ncard.storm.name,Sturm,\ncard.strom.text,X,\n,Y,\ndeck.title,Flut,hm\n';
    const problems = ['unknown-key 3', 'unknown-key 4', 'unchecked-translation 5', 'unknown-status 5'];
    expect(await importFrom(deck, 'de.csv', csv)).toEqual({ status: 0, changed: 2, problems });
    expect(entryOf(deck, 'deck.title')).toMatchObject({ translation: 'Flut', isFuzzy: true });
    const unit = '<trans-unit id="card.gone.name"><source>Gone</source><target>Weg</target></trans-unit>';
    expect((await importFrom(deck, 'de.xlf', xliff(unit))).problems).toEqual(['unknown-key 3']);
  });

  test('reads a sheet by its headings, however it was saved', async () => {
    const rows = [['German, by Anna'], [], ['Translation (de)', 'Mine', ' KEY', 'Source text']];
    const withName = (name) => [...rows, [name, 'x', 'card.storm.name', 'Storm']];
    const joined = (name, by) =>
      withName(name)
        .map((row) => `${row.join(by)}\r\n`)
        .join('');
    const sheets = [
      { sheet: 'Glossary', data: [['gold', 'Gold']] },
      { sheet: 'Work', data: withName('Orkan') },
    ];
    const deck = await translatedDeck();
    for (const [name, translation, content] of [
      ['de.csv', 'Böe', Buffer.from(joined('Böe', ';'), 'latin1')],
      ['de.csv', 'Stürme', Buffer.from(`\ufeff${joined('Stürme', '\t')}`, 'utf16le')],
      ['de.xlsx', 'Orkan', await writeExcelFile(sheets).toBuffer()],
    ]) {
      expect((await importFrom(deck, name, content)).changed).toBe(1);
      expect(entryOf(deck, 'card.storm.name').translation).toBe(translation);
    }
  });

  test('reads what translation tools write', async () => {
    const deck = await translatedDeck();
    const units = `<group><trans-unit id="7" resname="card.storm.text"><source>Sink <g id="1">a</g> ship.</source>
      <seg-source><mrk mtype="seg" mid="1">Sink a ship.</mrk></seg-source>
      <target state="signed-off">
        <mrk mtype="seg" mid="1">Versenke <g id="1">ein</g></mrk>
        <mrk mtype="seg" mid="2"><![CDATA[<b>]]>Schiff<ph id="2">&lt;/b></ph><x id="3" equiv-text=":ship:"/></mrk>
      </target>
      <alt-trans origin="memory"><source>Sink a boat.</source><target>Versenke ein Boot.</target></alt-trans>
      <note from="Anna">Or Boot?</note></trans-unit></group>
      <trans-unit id="card.plague.name"><source>Plague</source><target state="new">Plague</target></trans-unit>`;
    expect(await importFrom(deck, 'de.xlf', xliff(units, 'de-DE'))).toEqual({ status: 0, changed: 1, problems: [] });
    expect(entryOf(deck, 'card.storm.text')).toMatchObject({
      translation: 'Versenke ein <b>Schiff</b>:ship:',
      isFuzzy: false,
      comment: 'Or Boot?',
    });
  });

  test('clears no mark because a tool has dropped every state', async () => {
    const deck = await staleDeck('de.xlf');
    const bare = readText(join(deck, 'de.xlf')).replace(/ state="[^"]*"/g, '');
    expect((await importFrom(deck, 'de.xlf', bare)).changed).toBe(0);
  });

  test('writes a catalogue that passes msgfmt -c, whatever was pasted into a cell', async ({ skip }) => {
    skip(!hasGettext, 'gettext is not installed');
    const deck = await translatedDeck();
    await importFrom(deck, 'de.csv', 'key,source,translation\ncard.storm.name,Storm,"\nSt\x04urm\vflut\n"\n');
    expect(entryOf(deck, 'card.storm.name').translation).toBe('Sturm\nflut');
    expect(msgfmtComplaints(poText(deck))).toBe('');
  });

  const good = 'key,source,translation,language\ncard.storm.name,Storm,Sturm,de\n';
  test.each([
    ['de.csv', good.replace(',de', ',fr'), 'wrong-language 2'],
    ['de.xlf', xliff('<trans-unit id="deck.title"/>', 'fr-FR'), 'wrong-language 2'],
    ['de.csv', 'name,text\nStorm,Sturm\n', 'unreadable-file 1'],
    ['de.csv', good.replace('language', 'Target'), 'duplicate-column 1'],
    ['de.csv', `${good}card.storm.name,Storm,Orkan\n`, 'duplicate-value 3'],
    ['de.csv', `${good}deck.title,Tides,"Flut\n`, 'syntax 3'],
    ['de.csv', `${good}deck.title,Tides,#NAME?\n`, 'formula-error 3'],
    ['de.csv', `${good}${TEXT},Lose 2 gold.,Verliere 2 Goldst?cke.\n`, 'unreadable-file 3'],
    ['de.xlsx', 'PK\x03\x04 cut short', 'unreadable-file 1'],
    ['de.xlf', xliff('<trans-unit id="a"><target>&</target></trans-unit>;'), 'syntax 3'],
    ['de.xlf', `<!DOCTYPE xliff [<!ENTITY a "b">]>${xliff('&a;')}`, 'syntax 1'],
    ['de.xlf', '<xliff version="2.0"/>', 'unreadable-file 1'],
    ['de.xlf', '', 'syntax 1'],
  ])('of a bad file changes nothing: %s %j', async (name, content, problem) => {
    const deck = await translatedDeck();
    const before = poText(deck);
    edit(deck, 'cards.yaml', 'a ship', 'two ships');
    expect(await importFrom(deck, name, content)).toEqual({ status: 1, problems: [problem] });
    expect(poText(deck)).toBe(before);
  });
});
