import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { workbook } from '../deck/workbook.ts';
import { FACE } from '../preview/support.ts';
import { CARDS, entryOf, GERMAN, hasGettext, msgfmtComplaints, poText } from '../support/catalogue.ts';
import { edit, makeDeck, scrollwork } from '../support/deck.ts';
import { axeFaults, describeStudio, fileIn, openBackend, soon } from './support.ts';

async function translating(files = {}, lang = 'de') {
  const folder = makeDeck({ 'cards.yaml': CARDS, ...files });
  const { call, studio } = await openBackend(folder);
  const rows = async () => (await call('translate.strings', { lang })).rows;
  const rowOf = async (wanted) => (await rows()).find(({ key, source }) => key === wanted || source === wanted);
  const type = async (wanted, text, more = {}) => {
    const { key, source, translation } = await rowOf(wanted);
    return call('translate.type', { lang, key, source, field: 'translation', base: translation, text, ...more });
  };
  const states = async () => {
    const { stdout } = await scrollwork('status', folder, '--json');
    return JSON.parse(stdout).languages.find(({ language }) => language === lang);
  };
  return {
    folder,
    studio,
    call,
    rows,
    rowOf,
    type,
    states,
    bytes: () => readFileSync(join(folder, `locales/${lang}.po`)),
  };
}

describe('typing a translation', () => {
  test('changes only its own bytes, in a file with a mark and Windows line ends', async () => {
    const saved = (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`;
    const { type, bytes } = await translating({ 'locales/de.po': saved(GERMAN) });
    await type('Plague', 'Die "Pest"\0');
    expect(String(bytes())).toBe(saved(GERMAN.replace('"Pest"', '"Die \\"Pest\\""')));
  });

  test('adds the entry, or the file, that is missing, and undo takes it away', async () => {
    const { folder, type, call, states } = await translating();
    await type('Storm', 'Sturm');
    await type('Plague', 'Pest');
    expect(await states()).toMatchObject({ translated: 2 });
    if (hasGettext) expect(msgfmtComplaints(poText(folder))).toBe('');
    await call('undo');
    await call('undo');
    expect(fileIn(folder, 'locales/de.po')).toBeUndefined();
  });

  test.each([
    ['a changed text', CARDS.replace('Lose 2', 'Lose 3'), 'card.plague.text', 'Lose 2 gold.'],
    ['a changed id', CARDS.replace('id: plague', 'id: pest'), 'card.pest.text', undefined],
  ])('after %s the old translation needs review, and prints once it is confirmed', async (_, cards, key, previous) => {
    const { folder, call, rowOf } = await translating({ 'cards.yaml': cards, 'locales/de.po': GERMAN });
    const translation = 'Verliere 2 Goldstücke.';
    expect(await rowOf(key)).toMatchObject({ translation, needsReview: true, previous });
    await call('translate.mark', { lang: 'de', key, needsReview: false });
    const { source } = await rowOf(key);
    expect(entryOf(folder, key)).toMatchObject({ source, translation, isFuzzy: false, comment: 'Ask about gold.' });
  });

  test('a comment does not confirm an outdated translation, nor does typing for a source that has since changed', async () => {
    const { folder, type } = await translating({ 'cards.yaml': CARDS.replace('2', '3'), 'locales/de.po': GERMAN });
    await type('card.plague.text', 'Which?', { field: 'comment', base: 'Ask about gold.' });
    await type('Plague', 'Pocken', { source: 'Pox' });
    expect(entryOf(folder, 'card.plague.text')).toMatchObject({ isFuzzy: true, previousSource: 'Lose 2 gold.' });
    expect(entryOf(folder, 'card.plague.name')).toMatchObject({ isFuzzy: true, previousSource: 'Pox' });
  });

  test("a new paragraph that takes another's key does not take its translation", async () => {
    const [old, added] = [
      'Each player then draws a card.',
      'Each player then draws a wholly different sort of conclusion.',
    ];
    const { folder, type, rowOf, states } = await translating({ 'rulebook.md': `${old}\n` });
    await type(old, 'Alt.');
    writeFileSync(join(folder, 'rulebook.md'), `${added}\n\n${old}\n`);
    await type(added, 'Neu.');
    expect([await rowOf(added), await rowOf(old)]).toMatchObject([{ translation: 'Neu.' }, { translation: 'Alt.' }]);
    expect(await states()).toMatchObject({ translated: 2, stale: 0 });
  });

  test('keeps a code page while it has the letters, and then says that the file is in UTF-8', async () => {
    const latin = GERMAN.replace('de\\n', 'de\\nContent-Type: text/plain; charset=ISO-8859-1\\n');
    const { folder, type, bytes } = await translating({ 'locales/de.po': Buffer.from(latin, 'latin1') });
    expect((await type('Plague', 'Übel')).note).toBeUndefined();
    expect(bytes().toString('latin1')).toBe(latin.replace('Pest', 'Übel'));
    expect((await type('Plague', 'Übel ☠')).note).toMatch(/UTF-8/);
    expect(poText(folder)).toMatch(/charset=utf-8.*Übel ☠.*Goldstücke/s);
  });

  test('what someone else typed meanwhile is a clash', async () => {
    const { folder, type } = await translating({ 'locales/de.po': GERMAN });
    await expect(type('Plague', 'Mein', { base: 'Seuche' })).rejects.toMatchObject({ kind: 'clash', theirs: 'Pest' });
    expect(poText(folder)).toBe(GERMAN);
    await type('Plague', 'Mein', { base: 'Seuche', force: true });
    expect(poText(folder)).toContain('"Mein"');
  });

  test('goes on while the cards cannot be read, and sends the page only the row that changed', async () => {
    const { folder, type, call } = await translating({ 'locales/de.po': GERMAN });
    const { stamp } = await call('translate.strings', { lang: 'de' });
    writeFileSync(join(folder, 'cards.yaml'), 'cards: [');
    for (const text of ['S', 'St']) await type('Storm', text);
    const { changed } = await call('translate.strings', { lang: 'de', known: stamp });
    expect(changed).toMatchObject([{ row: { source: 'Storm', translation: 'St' } }]);
  });

  test('redraws its own language only, and a change to the cards still redraws all', async () => {
    const { folder, studio, type } = await translating({ 'locales/de.po': GERMAN });
    const names = async (lang) => (await studio.view(lang)).entries.map(({ name }) => name);
    const [english] = [await studio.view(), await studio.view('de')];
    await type('Storm', 'Sturm');
    expect(await names('de')).toEqual(['Pest', 'Sturm']);
    expect((await studio.view()) === english).toBe(true);
    writeFileSync(join(folder, 'locales/de.po'), GERMAN);
    writeFileSync(join(folder, 'cards.yaml'), CARDS.replace('Storm', 'Gale'));
    await studio.deck.refresh();
    expect(await names('de')).toEqual(['Pest', 'Gale']);
  });

  test('a translation in a language column is changed in its cell', async () => {
    const csv = 'id,name,type,name_de,type_de\r\na,Axe,Tool,Axt,Zeug\r\nb,Bow,Tool,,Zeug\r\n';
    const { folder, rowOf, type } = await translating({ 'cards.yaml': 'cards: cards.csv\n', 'cards.csv': csv });
    expect(await rowOf('Axe')).toMatchObject({ translation: 'Axt', isFromColumn: true });
    for (const text of ['', 'Beil ', 'Beil, alt']) await type('Axe', text);
    await type('Bow', 'Bogen');
    await type('Tool', 'Gerät');
    const changed = csv.replace('Axt', '"Beil, alt"').replace(',,', ',Bogen,').replaceAll('Zeug', 'Gerät');
    expect(fileIn(folder, 'cards.csv')).toBe(changed);
    expect(fileIn(folder, 'locales/de.po')).toBeUndefined();
  });

  test('a cell that cannot be changed here is named, and left as it is', async () => {
    const book = workbook({
      Cards: [
        ['id', 'name', 'name_de'],
        ['a', 'Axe', 'Axt'],
      ],
    });
    const { folder, call, type } = await translating({ 'cards.yaml': 'cards: game.xlsx\n', 'game.xlsx': book });
    const { cell } = await call('translate.guidance', { lang: 'de', key: 'card.a.name' });
    expect(cell).toEqual({ file: 'game.xlsx', column: 'name_de', isLocked: true });
    await type('Axe', 'Beil');
    expect(readFileSync(join(folder, 'game.xlsx')).equals(book)).toBe(true);
    expect(entryOf(folder, 'card.a.name').translation).toBe('Beil');
  });

  test('a catalogue that has a copy of the cell changes with it, and goes on following it', async () => {
    const { folder, call, type } = await translating({
      'cards.yaml': CARDS.replace('Storm,', 'Storm, name_de: Sturm,'),
    });
    await call('translate.addLanguage', { language: 'de' });
    await type('Storm', 'Orkan');
    expect(entryOf(folder, 'card.storm.name').translation).toBe('Orkan');
    edit(folder, 'cards.yaml', 'name_de: Orkan,', 'name_de: Wind,');
    const { stdout, stderr } = await scrollwork('check', folder, '--lang', 'de');
    expect(stdout + stderr).not.toContain('two-translations');
  });
});

test("guidance gives a plural the language's forms, and finds the game's words", async () => {
  const text = 'Two Plagues cost {n, plural, =0 {nothing} one {# coin} other {# coins}} [c] :anchor:';
  const { call, type, rowOf } = await translating(
    {
      'cards.yaml': `replace: { "[c]": ":coins:" }\n${CARDS.replace('Sink a ship.', `"${text}", n: 2`)}`,
      'rulebook.md': 'Roll {{plural 2 one="# die" other="# dice"}}.\n',
    },
    'ru',
  );
  await type('Plague', 'Чума');
  const { kept, terms } = await call('translate.guidance', { lang: 'ru', key: 'card.storm.text' });
  expect(kept).toMatchObject([
    { insert: '{n, plural, =0 {nothing} one {# coin} few {# coins} many {# coins} other {# coins}}' },
    { insert: '[c]', icon: 'coins' },
    { insert: ':anchor:', icon: 'anchor' },
  ]);
  expect(terms).toEqual([{ source: 'Plague', translation: 'Чума' }]);
  const { key } = await rowOf('Roll {{plural 2 one="# die" other="# dice"}}.');
  expect((await call('translate.guidance', { lang: 'ru', key })).kept).toMatchObject([
    { insert: '{{plural 2 one="# die" few="# dice" many="# dice" other="# dice"}}' },
  ]);
});

test('a file for a translator changes nothing, and what comes back is one step to undo', async () => {
  const { folder, call } = await translating({ 'locales/de.po': GERMAN });
  const listing = readdirSync(folder, { recursive: true });
  const { bytes } = await call('translate.file', { lang: 'de', ending: 'po' });
  const back = (text) => ({ lang: 'de', name: 'de (1).po', bytes: Buffer.from(text) });
  const done = String(Buffer.from(bytes)).replace('"Storm"\nmsgstr ""', '"Storm"\nmsgstr "Sturm"');
  await expect(call('translate.import', back(done.replace('Language: de', 'Language: fr')))).rejects.toThrow(
    /^de \(1\).po.*fr/,
  );
  expect(poText(folder)).toBe(GERMAN);
  const { replaced } = await call('translate.import', back(done.replace('"Pest"', '"Seuche"')));
  expect(replaced).toMatchObject([{ before: 'Pest', after: 'Seuche' }]);
  expect(entryOf(folder, 'card.storm.name').translation).toBe('Sturm');
  await call('undo');
  expect([poText(folder), readdirSync(folder, { recursive: true })]).toEqual([GERMAN, listing]);
});

describeStudio('Translate, in a browser', ({ open, alone }) => {
  // A quick compile makes no single file.
  test.skipIf(process.env.SCROLLWORK_QUICK)("a translator's file goes out, and what it saves comes in", async () => {
    const folder = makeDeck({ 'cards.yaml': CARDS, 'locales/de.po': GERMAN });
    const post = makeDeck({});
    const take = async (from, role, name) => {
      const [download] = await Promise.all([from.waitForEvent('download'), from.getByRole(role, { name }).click()]);
      await download.saveAs(join(post, download.suggestedFilename()));
    };
    const bring = async (to, name) => {
      const [chooser] = await Promise.all([to.waitForEvent('filechooser'), to.getByRole('button', { name }).click()]);
      await chooser.setFiles(join(post, 'de.po'));
    };
    const { page } = await open(folder, 'screen=translate');
    await page.getByRole('button', { name: 'File for a translator' }).click();
    await take(page, 'menuitem', 'A web page');
    const address = pathToFileURL(join(post, 'de.html')).href;
    const theirs = await alone(address);
    await theirs.goto(address);
    await theirs.getByRole('button', { name: 'Start translating' }).click();
    await theirs.getByRole('option', { name: /^To do Storm/ }).click();
    await theirs.keyboard.type('Sturm');
    await take(theirs, 'button', /^Save/);
    expect(await theirs.getByRole('button', { name: 'Add a language' }).count()).toBe(0);
    await bring(theirs, 'Open a file that you saved');
    await theirs.getByText('de.po has nothing new').waitFor();
    await bring(page, 'Import');
    await soon(() => entryOf(folder, 'card.storm.name')?.translation).toBe('Sturm');

    // The translator goes on in the old file, while the designer corrects a word and sends a new one.
    await theirs.getByRole('option', { name: /Pest/ }).first().click();
    await theirs.getByPlaceholder('Type the translation').fill('Seuche');
    await theirs.getByText('Kept only in this browser').waitFor();
    edit(folder, 'locales/de.po', '"Sturm"', '"Orkan"');
    await page.getByRole('option', { name: /Orkan/ }).waitFor();
    await page.getByRole('button', { name: 'File for a translator' }).click();
    await take(page, 'menuitem', 'A web page');
    await theirs.reload();
    await theirs.getByRole('button', { name: 'Bring it in' }).click();
    await theirs.getByRole('button', { name: 'Put back' }).waitFor();
    await theirs.keyboard.press('Escape');
    await take(theirs, 'button', /^Save/);
    expect(
      fileIn(post, 'de.po')
        .match(/Seuche|Pest"|Orkan|Sturm/g)
        .sort(),
    ).toEqual(['Orkan', 'Seuche']);
  });

  test('a language is added and translated by keyboard, with its checks and its fit', async () => {
    const cards = CARDS.replace('2 gold', '2 :coins:');
    const folder = makeDeck({
      'cards.yaml': cards,
      'templates/cards/default.svg.hbs': FACE.replace('{{colour}}', 'tan').replace('{{cost}}', ''),
    });
    const { page } = await open(folder, 'screen=translate');
    const { keyboard } = page;
    const translated = (key) => () => entryOf(folder, key).translation;
    await page.getByRole('button', { name: 'Add a language' }).click();
    await keyboard.type('Deutsch');
    await keyboard.press('Enter');
    await page.getByRole('textbox', { name: 'German' }).click();
    for (const text of ['Gezeiten', 'Pest']) {
      await keyboard.type(text);
      await keyboard.press('Control+Enter');
    }
    await keyboard.type('Verliere 3 ');
    await page.getByText('The English text prints until').waitFor();
    await keyboard.press('Control+1');
    await soon(translated('card.plague.text')).toBe('Verliere 3 :coins:');
    expect(['deck.title', 'card.plague.name'].map((key) => translated(key)())).toEqual(['Gezeiten', 'Pest']);
    await page.getByRole('button', { name: 'I meant it' }).waitFor();
    await page.getByText('Everything fits').waitFor();
    expect(await axeFaults(page)).toEqual([]);
    await keyboard.insertText(' und noch viel mehr'.repeat(12));
    await page.getByText('Does not fit, even at 8 pt').waitFor();
    await page.getByRole('button', { name: 'I meant it' }).click();
    await soon(() => entryOf(folder, 'card.plague.text').comment).toMatch(/^allow: changed-number/);
    await page.getByRole('button', { name: '1 Has problems' }).click();
    await soon(() => page.getByRole('listbox', { name: 'Texts' }).getByRole('option').count()).toBe(1);
    await keyboard.press('Control+z');
    await soon(() => page.getByLabel('Comment or question').inputValue()).toBe('');
    expect(entryOf(folder, 'card.plague.text').comment).toBeUndefined();
  });
});
