import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { cardFilesAmong } from '../../src/engine/edit/game/card-files.ts';
import { workbook } from '../deck/workbook.ts';
import { diagnosticsOf, makeDeck, scrollwork } from '../support/deck.ts';
import { axeFaults, describeStudio, fileIn, openBackend, soon } from './support.ts';

const SHEET = 'Spell;Amount;Bild;Notes;Rules\r\nSpark;2;spark.png;too weak?;Deal 1.\r\nFlood;3;;;Draw two.\r\n';
const upload = (path, content) => ({ file: path, uploads: [{ path, bytes: Buffer.from(content) }] });
const cardsOf = async (folder) => JSON.parse((await scrollwork('list', folder, '--json')).stdout).cards;

describe('starting a game', () => {
  test('a blank game has its name and size, and cards with no problems', async () => {
    const folder = makeDeck();
    const { call } = await openBackend(folder);
    await call('start.begin', { title: 'Yes: 2', size: 'tarot' });
    expect(fileIn(folder, 'cards.yaml')).toBe('format: 1\ntitle: "Yes: 2"\nsize: tarot\ncards: cards.csv\n');
    expect([(await cardsOf(folder)).length, await diagnosticsOf(folder)]).toEqual([4, []]);
    await expect(call('start.begin', {})).rejects.toThrow('there is a game here already');
    await call('undo');
    expect(readdirSync(folder)).toEqual([]);
  });

  test('an example is what init writes, and overwrites nothing', async () => {
    const [folder, other] = [makeDeck(), makeDeck()];
    await (await openBackend(folder)).call('start.copy', { name: 'starter' });
    await scrollwork('init', other);
    const all = (top) =>
      readdirSync(top, { recursive: true })
        .sort()
        .map((path) => [path, fileIn(top, path)]);
    expect(all(folder)).toEqual(all(other));
    const taken = makeDeck({ 'cards.csv': SHEET });
    await expect((await openBackend(taken)).call('start.copy', { name: 'starter' })).rejects.toThrow(
      /^cards.csv is in the way/,
    );
    expect(all(taken)).toEqual([['cards.csv', SHEET]]);
  });

  test('a workbook is tried sheet by sheet without saving, and then stored as it is', async () => {
    const folder = makeDeck({ 'game.xlsx': 'another' });
    const { call } = await openBackend(folder);
    const bytes = workbook({
      Heroes: [['Name'], ['Ann']],
      Items: [
        ['Name', 'Qty'],
        ['Axe', 2],
        ['Bow', 3],
      ],
    });
    const from = upload('game.xlsx', bytes);
    expect(await call('start.trial', { from })).toMatchObject({
      sheet: 'Heroes',
      sheets: ['Heroes', 'Items'],
      copies: 1,
    });
    expect(await call('start.trial', { from: { ...from, sheet: 'all' } })).toMatchObject({ sheet: 'all', copies: 6 });
    expect(readdirSync(folder)).toEqual(['game.xlsx']);
    await call('start.begin', { from: { ...from, sheet: 'Items' } });
    expect([fileIn(folder, 'game.xlsx'), readFileSync(join(folder, 'game-2.xlsx'))]).toEqual([
      'another',
      Buffer.from(bytes),
    ]);
    expect((await cardsOf(folder)).map(({ name }) => name)).toEqual(['Axe', 'Bow']);
  });

  test.each([
    ['old.xls', '\xd0\xcf\x11\xe0', /old\.xls/, /save it as XLSX/],
    ['cut.xlsx', 'PK\x03\x04 and no more', /cut\.xlsx/, /./],
    ['empty.csv', '', /no cards|empty/, /row/],
    ['heads.csv', 'Name,Count\n', /no cards/, /row/],
  ])('%s is refused with a hint, and leaves nothing', async (path, content, message, hint) => {
    const folder = makeDeck();
    const { call } = await openBackend(folder);
    for (const name of ['start.trial', 'start.begin'])
      await expect(call(name, { from: upload(path, Buffer.from(content, 'latin1')) })).rejects.toMatchObject({
        message: expect.stringMatching(message),
        hint: expect.stringMatching(hint),
      });
    expect(readdirSync(folder)).toEqual([]);
  });

  test('columns with one heading, or with none, are corrected one by one', async () => {
    const { call } = await openBackend(makeDeck());
    for (const [content, at] of [
      ['Name,Gold,Gold\nAxe,1,2\nSaw,3,4\n', 2],
      ['Axe,1,2,Chop the wood.\nSaw,3,4,Cut it in two.\n', 2],
    ]) {
      const from = upload('data/my_tools.csv', content);
      const { key } = (await call('start.trial', { from })).columns[at];
      const trial = await call('start.trial', { from: { ...from, columns: { [key]: 'count' } } });
      expect([trial.title, trial.copies, trial.problems, trial.columns[at].isCorrected]).toEqual([
        'My tools',
        6,
        [],
        true,
      ]);
    }
  });

  test('the likeliest file of cards comes first', () => {
    const paths = [
      'package.json',
      '~$game.xlsx',
      'notes.txt',
      'data/results.xlsx',
      'data/game.xlsx',
      'a.png',
      'list.csv',
    ];
    expect(cardFilesAmong(paths)).toEqual(['data/game.xlsx', 'data/results.xlsx', 'list.csv', 'notes.txt']);
  });
});

describeStudio('the Start screen', ({ open }) => {
  test('takes pasted cells, then a spreadsheet with its picture, whose reading is corrected now and later', async () => {
    const folder = makeDeck();
    const { page } = await open(folder);
    await soon(() => page.locator('.fan img').count()).toBe(12);
    expect(await axeFaults(page)).toEqual([]);
    await page.evaluate(() => {
      const clipboardData = new DataTransfer();
      clipboardData.setData('text/plain', 'Name\tText\nRope\t"Two\nlines"\nLamp\tLight');
      document.body.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
    });
    await page.getByRole('img', { name: 'Rope' }).waitFor();
    expect(await page.locator('.tried img').count()).toBe(2);

    const picture = await sharp({ create: { width: 600, height: 600, channels: 3, background: 'red' } })
      .png()
      .toBuffer();
    await page.evaluate(
      (files) => {
        const dataTransfer = new DataTransfer();
        for (const [name, bytes] of files) dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
        document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
      },
      [
        ['spells.csv', [...Buffer.from(SHEET)]],
        ['spark.png', [...picture]],
      ],
    );
    await page.getByText('5 with their copies').waitFor();
    await page.getByLabel('Notes is read as').selectOption('ignore');
    await page.getByText('You chose that').waitFor();
    await page.getByLabel('Name of the game').fill('Spells');
    expect([await axeFaults(page), readdirSync(folder)]).toEqual([[], []]);
    await page.getByRole('button', { name: 'Use these cards' }).click();
    await page.getByRole('button', { name: 'Pieces', exact: true }).click();
    expect(fileIn(folder, 'cards.yaml')).toBe(
      'format: 1\ntitle: Spells\ncolumns:\n  Notes: ignore\ncards: spells.csv\n',
    );
    expect([fileIn(folder, 'spells.csv'), readFileSync(join(folder, 'art/spark.png'))]).toEqual([SHEET, picture]);
    expect(await diagnosticsOf(folder)).toEqual([]);

    await page.getByRole('button', { name: 'How columns are read' }).click();
    await page.getByLabel('Notes is read as').selectOption('text');
    await soon(() => page.getByLabel('Rules is read as').inputValue()).toBe('rules');
    expect((await cardsOf(folder))[0]).toMatchObject({ name: 'Spark', count: 2, text: 'too weak?', rules: 'Deal 1.' });
  });
});
