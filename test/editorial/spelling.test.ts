import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { diagnosticsOf, edit, memoryDeck, scrollwork } from '../support/deck.ts';
import { readText } from '../support/host.ts';

const FACE = `<svg viewBox="0 0 63.5 88.9"><textbox x="5" y="5" width="53" height="78" font-size="2.5">
  {{upper name}}<br/>{{text}}<br/>{{traits}}<br/>{{artist}}</textbox></svg>`;

const deckOf = (cards, settings = '', files = {}) =>
  memoryDeck({
    'cards.yaml': `${settings}\ncards: ${JSON.stringify(cards)}\n`,
    'templates/cards/default.svg.hbs': FACE.replace(/\{\{(text|traits|artist)\}\}/g, (tag, field) =>
      cards.some((card) => field in card) ? tag : '',
    ),
    ...files,
  });

const spellingOf = async (folder, ...flags) =>
  (await diagnosticsOf(folder, '--editorial', ...flags)).filter(({ code }) => /spelling|dictionary/.test(code));
const wordsOf = async (...args) => (await spellingOf(...args)).map(({ message }) => /"(.+?)"/.exec(message)?.[1]);
const unknownIn = (text, settings, files) => wordsOf(deckOf([{ name: 'Axe', text }], settings, files));

const latin1 = (text) => Buffer.from(text, 'latin1');
const GERMAN = {
  'dictionaries/de_DE_frami.aff': latin1('SET ISO8859-1\nSFX ä Y 1\nSFX ä 0 n .\n'),
  'dictionaries/de_DE_frami.dic': latin1('5\nKarte/ä\nziehe\nKönig\nAngriff\nBeil\n'),
};
const entry = (key, source, text) => `\nmsgctxt "${key}"\nmsgid "${source}"\nmsgstr "${text}"\n`;

describe('spelling', () => {
  test.each([
    ['', false],
    ['style:', true],
    ['style: {}', true],
    ['style: { off: true }', false],
    ['style: {}\nallow: { spelling: a dialect }', false],
  ])('with "%s", a slip fails a strict build: %s', async (settings, fails) => {
    const { status } = await scrollwork('build', deckOf([{ name: 'Axe', text: 'Darw.' }], settings), '--strict');
    expect(status).toBe(fails ? 1 : 0);
  });

  test('reports a word once, at the word, with its cards and the likeliest word', async () => {
    const yaml = 'cards:\n  - name: Axe\n    text: You recieve gold.\n  - name: Bow\n    text: Recieve it.\n';
    const folder = deckOf([{ text: '' }], '', { 'cards.yaml': yaml });
    const { stderr } = await scrollwork('check', folder, '--editorial');
    expect(stderr).toContain('Axe and 1 other card');
    expect(await spellingOf(folder)).toMatchObject([
      { line: 3, column: 15, hint: expect.stringContaining('"receive"') },
    ]);
  });

  test('the terminal lists every unknown word', async () => {
    const words = ['darw', 'crads', 'goldd', 'teh', 'swrod', 'sheild', 'arow', 'hlemet'];
    const { stderr } = await scrollwork('check', deckOf([{ name: 'Axe', text: words.join(' ') }]), '--editorial');
    expect(stderr).toMatch(/cards\.yaml:2:\d+ {2}hlemet \("helmet"\?\)/);
  });

  test('passes over what is no word, and reads through markup', async () => {
    const text = `Roll 2d6 on the 3rd turn for +1 ATK and 2 VPs. Henry VIII’s well-armed, non-flying <b>D</b>ragon
      de-escalates each enemy(ies). DISCARD :two-coins:s at www.exampel.org or ar\u00admour. Καλημέρα.`;
    expect(await unknownIn(text)).toEqual([]);
    expect(await unknownIn('A well-amred <b>D</b>argon. DISACRD a сard.')).toEqual([
      'amred',
      'Dargon',
      'DISACRD',
      'сard',
    ]);
  });

  test('reads only what prints, but all of that', async () => {
    const cards = [{ id: 'axxe', name: 'Axe', traits: ['shrap', 'heavy'], artist: 'Ann Knigth', notes: 'fixx' }];
    const files = {
      'templates/charts/costs.svg.hbs': '<svg><text y="9" font-size="4">Cotss</text></svg>',
      'rulebook.md': '# Rulse\n\n## Steup\n\n- Shufle.\n\n<!-- hiden -->\n',
    };
    const found = await spellingOf(deckOf(cards, '', files));
    expect(found.map(({ file, line, message }) => `${file}:${line} ${message.split('"')[1]}`)).toEqual([
      'cards.yaml:2 shrap',
      'templates/charts/costs.svg.hbs:1 Cotss',
      'rulebook.md:1 Rulse',
      'rulebook.md:3 Steup',
      'rulebook.md:5 Shufle',
    ]);
  });

  test("knows the game's names and their forms, but not a slip in one", async () => {
    const cards = [
      { name: 'Zorblax', text: "Zorblaxes obey Grimvald's word, and not Zorblex." },
      { name: 'Grimvald' },
      { name: 'Black Knigth' },
      { name: 'Fyrd', text: 'The Fyrd musters.' },
    ];
    const found = await spellingOf(deckOf(cards));
    expect(found.map(({ hint }) => hint.split('"')[1])).toEqual(['Zorblax', 'Knight']);
  });

  test.each([
    ['en', []],
    ['en-GB', ['color']],
    ['en-US', ['colour']],
  ])('in %s, of color and colour it refuses %j', async (language, refused) => {
    expect(await unknownIn('Its color or colour.', `language: ${language}`)).toEqual(refused);
  });

  test('suggests no word that the dictionary marks as offensive', async () => {
    const [{ hint }] = await spellingOf(deckOf([{ name: 'Axe', text: 'Oh bullshiit.' }]));
    expect(hint).not.toContain('bullshit');
    expect(await wordsOf(deckOf([{ name: 'Bullshiit' }]))).toEqual(['Bullshiit']);
  });

  test('says once that a deck is in another language', async () => {
    const found = await spellingOf(
      deckOf([{ name: 'Axe', text: 'Piochez deux cartes puis défaussez une. '.repeat(9) }]),
    );
    expect(found).toMatchObject([{ code: 'bad-dictionary', hint: expect.stringContaining('language: fr') }]);
  });
});

describe('other languages', () => {
  test('a dictionary in Latin-1 keeps its letters and its flags, and German joins its nouns', async () => {
    const cards = [{ name: 'Beil', text: 'Ziehe Karten, König, Angriffskarten, Köing.' }];
    expect(await wordsOf(deckOf(cards, 'language: de', GERMAN))).toEqual(['Köing']);
  });

  test("a translation's slips are in its catalogue, and what it has not translated is left alone", async () => {
    const po = `msgid ""\nmsgstr ""\n${entry('card.axe.text', 'Draw.', 'Zeihe.')}${entry('rulebook.setup.heading', 'Setup', 'Angirff')}`;
    const files = { ...GERMAN, 'locales/de.po': po, 'rulebook.md': '## Setup\n\nShuffle.\n' };
    const found = await spellingOf(deckOf([{ id: 'axe', name: 'Axe', text: 'Draw.' }], '', files), '--lang', 'de');
    expect(found.map(({ file, line }) => `${file}:${line}`)).toEqual(['locales/de.po:6', 'locales/de.po:10']);
  });

  test('a language with no dictionary gets a note, and a page saved as one gets a warning', async () => {
    const cards = [{ name: 'Beil' }];
    const { stderr, status } = await scrollwork('check', deckOf(cards, 'language: de'), '--editorial', '--strict');
    expect([status, stderr]).toEqual([0, expect.stringContaining('dictionaries/de.aff')]);
    for (const files of [{ 'de.dic': '1\nBeil' }, { 'de.aff': '', 'de.dic': '<!DOCTYPE html>' }])
      expect(await spellingOf(deckOf(cards, 'language: de', files))).toMatchObject([
        { code: 'bad-dictionary', file: 'de.dic' },
      ]);
  });
});

describe('accept-words', () => {
  test("adds each language's words, and keeps comments", async () => {
    const files = {
      ...GERMAN,
      'locales/de.po': `msgid ""\nmsgstr ""\n${entry('card.axe.text', 'Rez, derez.', 'Rez, Entrezze.')}`,
    };
    const style = '# Mine\nstyle:\n  words:\n    - yeet # Ann likes it';
    const folder = deckOf([{ id: 'axe', name: 'Axe', text: 'Rez, derez.' }], style, files);
    await scrollwork('accept-words', folder, '--lang', 'all');
    expect(readText(join(folder, 'cards.yaml'))).toContain(
      `${style}\n    - derez\n    - Rez\n  languages:\n    de:\n      words: [Entrezze]\n`,
    );
    expect(await wordsOf(folder, '--lang', 'all')).toEqual([]);
  });

  test('says that errors may have hidden some words', async () => {
    const folder = deckOf([{ name: 'Axe', text: 'Derez it.' }], '', { 'templates/cards/default.svg.hbs': '<svg><' });
    expect((await scrollwork('accept-words', folder)).stderr).toContain('The deck has 1 error');
  });

  test('gives a spreadsheet a cards.yaml, and adds to it the next time', async () => {
    const folder = memoryDeck({ 'tools.csv': 'name,text\nAxe,Rez it.\n' });
    await scrollwork('accept-words', join(folder, 'tools.csv'));
    expect(await diagnosticsOf(folder)).toEqual([]);
    edit(folder, 'tools.csv', 'Rez', 'Derez');
    expect(await wordsOf(folder)).toEqual(['Derez']);
    await scrollwork('accept-words', join(folder, 'tools.csv'));
    expect(readText(join(folder, 'cards.yaml'))).toContain('words: [Rez, Derez]');
  });
});
