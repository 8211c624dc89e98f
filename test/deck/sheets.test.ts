import { describe, expect, test } from 'vitest';
import { open } from './support.ts';
import { workbook, zipped } from './workbook.ts';

test('a sheet has cards if a heading ends in "name"', async () => {
  const sheets = {
    Birds: [
      ['Common name', 'Span'],
      ['Wren', 15],
    ],
    Goals: [
      ['Name', 'Text'],
      ['Nest', 'Win.'],
    ],
  };
  expect((await open({ 'a.xlsx': workbook(sheets) }, 'a.xlsx')).cards).toMatchObject([{ name: 'Wren' }]);
});

describe('a workbook with cards on several sheets', () => {
  const files = {
    'a.xlsx': workbook({
      Overview: [
        ['Ideas', 'for later'],
        ['More', 'dice'],
      ],
      Heroes: [
        ['Name', 'Qty'],
        ['Ada', 2],
      ],
      Sums: [
        ['Ore', 'Share'],
        ['Iron', 3],
      ],
      Items: [
        ['Titel', 'Anzahl'],
        ['Axe', 3],
      ],
    }),
  };

  test('gives the first, and says how to print them all', async () => {
    const { cards, found, notes } = await open(files, 'a.xlsx');
    expect([cards, found]).toMatchObject([[{ name: 'Ada' }], []]);
    expect(notes).toMatch(/"Heroes" is read, and there are cards in "Items" too\. .*--sheet all/);
  });

  test.each([
    ['a.xlsx', { sheet: 'all' }],
    ['a.xlsx#all', {}],
    ['cards.yaml', {}],
  ])('gives them all for %s %j, each as a category', async (main, flags) => {
    const { cards } = await open(
      { ...files, ...(main === 'cards.yaml' && { 'cards.yaml': 'cards: a.xlsx\nsheet: all' }) },
      main,
      flags,
    );
    expect(cards).toMatchObject([
      { name: 'Ada', count: 2, category: 'Heroes' },
      { name: 'Axe', count: 3, category: 'Items' },
    ]);
  });

  test('knows a sheet by a heading that names it, and names those that it does not know', async () => {
    const book = workbook({
      Heroes: [
        ['Hero', 'HP'],
        ['Ada', 2],
      ],
      Items: [['Name'], ['Axe']],
      Sums: [
        ['Ore', 'Share'],
        ['Iron', 3],
      ],
    });
    const { cards, notes } = await open({ 'a.xlsx': book }, 'a.xlsx', { sheet: 'all' });
    expect([cards.map(({ name }) => name), notes]).toEqual([
      ['Ada', 'Axe'],
      expect.stringContaining('no cards were recognised in "Sums"'),
    ]);
  });

  test('gives a sheet that is called All by itself', async () => {
    const book = workbook({ Few: [['Name'], ['Ada']], All: [['Name'], ['Axe']] });
    expect((await open({ 'a.xlsx': book }, 'a.xlsx', { sheet: 'all' })).cards).toMatchObject([{ name: 'Axe' }]);
  });
});

describe('ODS', () => {
  const cell = (inner, attributes = '') => `<table:table-cell ${attributes}>${inner}</table:table-cell>`;
  const text = (words, attributes) => cell(`<text:p>${words}</text:p>`, attributes);
  const row = (cells, attributes = '') => `<table:table-row ${attributes}>${cells.join('')}</table:table-row>`;
  const table = (rows, name = 'Cards', style = '') =>
    `<table:table table:name="${name}" table:style-name="${style}">${rows.join('')}</table:table>`;
  const STYLES = `<style:style style:name="B"><style:text-properties fo:font-weight="bold"/></style:style>
    <style:style style:name="H"><style:table-properties table:display="false"/></style:style>`;
  const content = (...tables) =>
    `<office:document-content><office:automatic-styles>${STYLES}</office:automatic-styles><office:body><office:spreadsheet>${tables.join('')}</office:spreadsheet></office:body></office:document-content>`;
  const ods = (...tables) => open({ 'a.ods': zipped({ 'content.xml': content(...tables) }) }, 'a.ods');
  const headings = (...words) => row(words.map((word) => text(word)));

  test('gives a cell as it shows, without its comment', async () => {
    const words = '<text:span text:style-name="B">Act:</text:span> go<text:s text:c="2"/>on<text:line-break/>now';
    const { cards, found } = await ods(
      table([
        headings('Name', 'Qty', 'Code', 'Rare', 'Text'),
        row([
          cell('<office:annotation><text:p>Too strong?</text:p></office:annotation><text:p>Axe</text:p>'),
          text('3 copies', 'office:value-type="float" office:value="3"'),
          text('007', 'office:value-type="float" office:value="7"'),
          text('WAHR', 'office:value-type="boolean" office:boolean-value="true"'),
          cell(`<text:p>${words}</text:p>\n <text:p>Rest.</text:p>`),
        ]),
      ]),
    );
    expect([cards, found]).toEqual([
      [{ id: 'axe', name: 'Axe', count: 3, code: '007', rare: true, text: '<b>Act:</b> go  on\nnow\nRest.' }],
      [],
    ]);
  });

  test('counts out repeated and merged cells, but not a million empty rows', async () => {
    const rest = cell('', 'table:number-columns-repeated="16000"');
    const { cards } = await ods(
      table([
        headings('Type', 'Name', 'A', 'B'),
        row([
          text('Tool', 'table:number-rows-spanned="3"'),
          text('Axe'),
          text('1', 'table:number-columns-repeated="2"'),
          rest,
        ]),
        row(
          ['<table:covered-table-cell><text:p>Old</text:p></table:covered-table-cell>', text('Saw')],
          'table:number-rows-repeated="2"',
        ),
        row([rest], 'table:number-rows-repeated="1048000"'),
      ]),
    );
    expect(cards).toMatchObject([
      { type: 'Tool', name: 'Axe', a: 1, b: 1 },
      { type: 'Tool', name: 'Saw' },
      { type: 'Tool', name: 'Saw' },
    ]);
  });

  test('passes over a hidden sheet, and warns of hidden rows', async () => {
    const { cards, found } = await ods(
      table([headings('Name'), headings('Old')], 'Old', 'H'),
      table([headings('Name'), row([text('Axe')], 'table:visibility="filter"')]),
    );
    expect([cards, found]).toMatchObject([[{ name: 'Axe' }], ['hidden-rows 2:1']]);
  });

  test.each([
    [
      '5,000,000 cells',
      { 'content.xml': content(table([row([text('x', 'table:number-columns-repeated="999999999"')])])) },
    ],
    ['not a spreadsheet', { 'content.xml': '<office:text/>' }],
    ['damaged', { 'content.xml': '<a><b>' }],
    ['password', { 'content.xml': 'x', 'META-INF/manifest.xml': '<manifest:encryption-data/>' }],
  ])('is refused with "%s"', async (words, parts) => {
    expect((await open({ 'a.ods': zipped(parts) }, 'a.ods')).diagnostics).toMatchObject([
      { message: expect.stringContaining(words) },
    ]);
  });
});
