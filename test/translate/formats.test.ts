import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import writeExcelFile from 'write-excel-file/node';
import { entryOf, parsePo, poText, translatedDeck } from '../support/catalogue.ts';
import { edit, memoryDeck, scrollwork } from '../support/deck.ts';
import { rename, writeFile } from '../support/host.ts';
import { tinyDeck } from './languages-support.ts';

describe('an XLIFF target', () => {
  async function imported(key, source, onUnit, onTarget, words) {
    const unit = `<trans-unit id="${key}" ${onUnit}><source>${source}</source><target ${onTarget}>${words}</target></trans-unit>`;
    const deck = await translatedDeck({ 'a.xlf': `<xliff version="1.2"><file><body>${unit}</body></file></xliff>` });
    const { stderr } = await scrollwork('translate', 'de', deck, '--import', join(deck, 'a.xlf'));
    return { ...entryOf(deck, key), stderr };
  }
  const storm = (...given) => imported('card.storm.name', 'Storm', ...given);

  test.each([
    ...['new', 'needs-translation', 'needs-adaptation', 'needs-review-l10n', 'x-draft'].map((state) => [
      '',
      `state="${state}"`,
    ]),
    ['approved="no"', ''],
    ['approved="no"', 'state="translated"'],
    ['', 'state="translated" state-qualifier="rejected-inaccurate"'],
    ['', 'state-qualifier="mt-suggestion"'],
  ])('with %s %s needs work, and the import says why', async (onUnit, onTarget) => {
    const stderr = expect.stringContaining(`${onUnit || onTarget.split(' ').at(-1)}, and will not print`);
    expect(await storm(onUnit, onTarget, 'Sturm')).toMatchObject({ translation: 'Sturm', isFuzzy: true, stderr });
  });

  test.each([
    ['', ''],
    ['', 'state="signed-off"'],
    ['', 'state="translated" state-qualifier="fuzzy-match"'],
    ['approved="yes"', 'state="needs-translation"'],
  ])('with %s %s is finished', async (onUnit, onTarget) => {
    expect(await storm(onUnit, onTarget, 'Sturm')).toMatchObject({ translation: 'Sturm', isFuzzy: false, stderr: '' });
  });

  test.each(['', 'Storm'])('that is new and holds %j is missing', async (words) => {
    expect(await storm('approved="no"', 'state="new"', words)).toMatchObject({
      translation: '',
      isFuzzy: false,
      stderr: '',
    });
  });

  test('that is a draft keeps the finished translation in a comment', async () => {
    const entry = await imported('card.plague.name', 'Plague', '', 'state="needs-translation"', 'Plage');
    expect(entry).toMatchObject({ translation: 'Plage', isFuzzy: true, comment: 'Before the import: Pest' });
  });
});

describe('an escape in a PO file', () => {
  const po = (strings, charset = 'UTF-8') =>
    `msgid ""\nmsgstr "Content-Type: text/plain; charset=${charset}\\n"\n\nmsgid "a"\nmsgstr ${strings}\n`;

  test.each([
    [String.raw`"B\303\244r"`, 'Bär'],
    [String.raw`"B\xc3\xA4r \x41 \x041 \1011"`, 'Bär A A A1'],
    [String.raw`"\303"${'\n'}"\244ö"${'\n'}"\61" `, 'äö1'],
    [String.raw`"\360\237\216\262🎲"`, '🎲🎲'],
    [String.raw`"\42\134n\12\\101 $&"`, '"\\n\n\\101 $&'],
    [String.raw`"\a\b\f\v"`, '\x07\b\f\v'],
    [String.raw`"B\344r \200"`, 'Bär €', 'windows-1252'],
    [String.raw`"\203A"`, 'ア', 'Shift_JIS'],
  ])('%s is %j', (strings, text, charset) => expect(parsePo(po(strings, charset)).entries[0].translation).toBe(text));

  test('is read in keys, sources and obsolete entries too', () => {
    const text = String.raw`#| msgid "\303\266"
      msgctxt "\303\244"
      msgid "\303\274"
      msgstr "x"
      #~ msgid "b"
      #~ msgstr "\303"
      #~ "\237"`;
    const { entries, placeOf } = parsePo(text);
    expect(entries).toMatchObject([{ key: 'ä', source: 'ü', previousSource: 'ö' }, { translation: 'ß' }]);
    expect(placeOf('ä').line).toBe(4);
  });

  test.each([
    [String.raw`"B\344r"`, 'no letters in utf-8'],
    [String.raw`"\xc3\xa4ben"`, 'more than one byte'],
    [String.raw`"\777"`, 'more than one byte'],
    [String.raw`"a\0"`, 'cannot stand'],
    ['"\\u00e4"', 'means nothing'],
  ])('%s is refused', (strings, message) => {
    const fault = {
      code: 'syntax',
      message: expect.stringContaining(message),
      place: expect.objectContaining({ line: 5 }),
    };
    expect(() => parsePo(po(strings))).toThrow(expect.objectContaining(fault));
  });
});

describe('a second deck in the folder', () => {
  const [ARMS, PETS] = ['id,name,text\n1,Axe,Chop.\n2,Bow,Shoot.\n', 'id,name,text\n1,Cat,Purr.\n2,Dog,Bark.\n'];
  const sheet = (name, csv) => ({
    sheet: name,
    data: csv
      .trim()
      .split('\n')
      .map((row) => row.split(',')),
  });
  async function after(first, second, files, meanwhile = () => {}) {
    const folder = memoryDeck(files);
    await scrollwork('translate', 'de', join(folder, first));
    meanwhile(folder);
    const before = poText(folder);
    const { status, stderr } = await scrollwork('translate', 'de', join(folder, second));
    return { status, stderr, isSame: poText(folder) === before };
  }

  test.each([
    ['arms.csv', 'pets.csv', { 'arms.csv': ARMS, 'pets.csv': PETS }],
    ['arms.csv', 'more.csv', { 'arms.csv': ARMS, 'more.csv': ARMS.replace('Shoot', 'Aim') }],
    [
      'cards.yaml',
      'arms.csv',
      { 'cards.yaml': 'cards: [arms.csv, pets.json]', 'arms.csv': ARMS, 'pets.json': '[{"name":"Cat"}]' },
    ],
    ['game.xlsx#Arms', 'game.xlsx#Pets'],
  ])("leaves %s's catalogue alone: %s", async (first, second, files) => {
    files ??= { 'game.xlsx': await writeExcelFile([sheet('Arms', ARMS), sheet('Pets', PETS)]).toBuffer() };
    const stderr = expect.stringMatching(new RegExp(`other-deck.*is for ${first},`, 's'));
    expect(await after(first, second, files)).toEqual({ status: 1, stderr, isSame: true });
  });

  test.each([
    ['renamed', 'b.csv', (folder) => rename(join(folder, 'a.csv'), join(folder, 'b.csv'))],
    ['edited beside a copy', 'a.csv', (folder) => edit(folder, 'a.csv', 'Chop', 'Hew')],
    [
      'made a part of a larger one',
      '.',
      (folder) => writeFile(join(folder, 'cards.yaml'), 'cards: [a.csv, { id: c, name: Cap }]'),
    ],
  ])('is not one that was %s', async (_name, second, meanwhile) => {
    const files = { 'a.csv': ARMS, 'old.csv': ARMS, 'pets.csv': PETS, 'package.json': '{' };
    expect(await after('a.csv', second, files, meanwhile)).toMatchObject({ status: 0, isSame: false });
  });
});

test('approve says how many strings it signs off in the source language, even if the warnings are waived', async () => {
  const deck = await translatedDeck();
  edit(deck, 'cards.yaml', '2 gold', '3 gold');
  edit(deck, 'cards.yaml', 'cards:', 'allow: { missing-translation: later, stale-translation: later }\ncards:');
  expect((await scrollwork('approve', deck, '--lang', 'all')).stdout).toMatch(
    /^en: signed off 2 cards\nde: signed off 2 cards, with the source text in place of 1 stale translation and \d+ missing translations\n$/,
  );
});

describe('the room for a text', () => {
  const face = '<textbox x="5" y="5" width="40" height="5" font-size="4" max-lines="1">{{name}}</textbox>';
  async function roomIn(language, settings) {
    const deck = tinyDeck({ face, ...settings });
    await scrollwork('translate', language, deck);
    return Number(/Room for about (\d+)/.exec(entryOf(deck, 'card.mill.name', language).note)[1]);
  }

  test.each(['ja', 'zh-Hant', 'ko'])('in %s is counted in letters as wide as the type is high', async (language) =>
    expect(await roomIn(language)).toBe(10),
  );

  test('is not counted in the letters of a Japanese source', async () =>
    expect(await roomIn('en', { card: { name: '水車小屋' }, deck: { language: 'ja' } })).toBe(20));
});

test('approve --only takes in the further cards of a long text, and lets go of those that it loses', async () => {
  const deck = memoryDeck({ 'cards.yaml': `cards: [{ id: long, name: Tome, text: ${'word '.repeat(900)} }]` });
  const signed = async () =>
    JSON.parse((await scrollwork('approve', deck, '--only', 'long', '--json')).stdout).languages[0];
  expect((await signed()).cards).toContain('long+2');
  writeFile(join(deck, 'cards.yaml'), 'cards: [{ id: long, name: Tome }]');
  expect((await signed()).dropped).toContain('long+2');
});
