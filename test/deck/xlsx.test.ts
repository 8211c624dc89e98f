import { join } from 'node:path';
import fc from 'fast-check';
import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { memoryDeck, scrollwork } from '../support/deck.ts';
import { open, read } from './support.ts';
import { workbook, workbookParts, zipped } from './workbook.ts';

const xlsx = (bytes, name = 'deck.xlsx') => open({ [name]: bytes }, name);
const oneCell = (cell, settings = '', heading = 'Value') =>
  workbook(
    {
      Deck: [
        ['Name', heading],
        ['Axe', cell],
      ],
    },
    settings,
  );
const run = (text, style = '') => `<r><rPr>${style}</rPr><t>${text}</t></r>`;

test.each([
  [{ value: 7, format: '000' }, '007'],
  [{ value: 1.1, format: 2 }, '1.10'],
  [{ value: 1, format: '+0;-0;0' }, '+1'],
  [{ value: 0.33, format: 9 }, '33%'],
  [{ value: 0.5, format: 12 }, '1/2'],
  [{ value: 5, format: '0" gold"' }, '5 gold'],
  [{ value: 2.6, format: 1 }, 3],
  [{ value: 45000, format: 'd mmmm yyyy' }, '15 March 2023'],
  [{ type: 'n', xml: '<f>0.1+0.2</f><v>0.30000000000000004</v>' }, 0.3],
  [{ type: 'n', xml: '<f>1-1</f><v>0</v>' }, 0],
  [{ type: 'str', xml: '<f>A2&amp;"s"</f><v>Axes</v>' }, 'Axes'],
  [{ type: 'str', xml: '<f>""</f><v></v>' }, undefined],
  [{ type: 'b', xml: '<v>0</v>' }, false],
  [{ type: 'inlineStr', xml: '<is><t>one_x000D_\ntwo</t></is>' }, 'one\ntwo'],
  [123456789012, 123456789012],
  ['007', '007'],
  ["'=1+1", "'=1+1"],
  [
    { runs: run('Action: ', '<b/>') + run('draw', '<b val="0"/>') + run('n', '<b/><i/>') },
    '<b>Action:</b> draw<b><i>n</i></b>',
  ],
  [{ runs: run('all ', '<b/>') + run('bold', '<b/><sz val="9"/>') }, 'all bold'],
  [{ runs: '<t>東京</t><rPh><t>トウキョウ</t></rPh>' }, '東京'],
])('the cell %j prints as %j', async (cell, value) => {
  const { cards, found } = await xlsx(oneCell(cell));
  expect([cards[0].value, found]).toEqual([value, []]);
});

test('a count is the number behind its format, and an id has no markup', async () => {
  const id = { runs: run('ax', '<b/>') + run('e') };
  const { cards } = await xlsx(
    workbook({
      Deck: [
        ['Id', 'Qty'],
        [id, { value: 1200, format: 3 }],
      ],
    }),
  );
  expect(cards).toEqual([{ id: 'axe', count: 1200 }]);
});

test.each([
  [{ xml: '<f>1+1</f>' }, '', 'formula-error', '=1+1'],
  [{ xml: '<f>1+1</f><v>0</v>' }, '<calcPr fullCalcOnLoad="1"/>', 'formula-error', '0'],
  [{ type: 'e', xml: '<f>1/0</f><v>#DIV/0!</v>' }, '', 'formula-error', '#DIV/0!'],
  [{ value: 45055, format: 16 }, '', 'cell-format', '9-May'],
  [{ value: 43538, format: 14 }, '<workbookPr date1904="1"/>', 'cell-format', '2023-03-15'],
])('the cell %j is reported', async (cell, settings, code, value) => {
  const { cards, found, diagnostics } = await xlsx(oneCell(cell, settings));
  expect([cards[0].value, found]).toEqual([value, [`${code} 2:2`]]);
  expect(diagnostics[0].message).toMatch(/^sheet "Deck", cell B2: /);
});

test('merged cells and hidden rows', async () => {
  const rows = [
    ['My game'],
    ['Name', 'Type', 'Cost'],
    ['Weapons'],
    ['Axe', 'weapon', 1],
    ['Bow', null, 2],
    ['Cap', null, 3],
  ];
  const { cards, found } = await xlsx(workbook({ Deck: { rows, hidden: [6], merges: ['A1:C1', 'A3:C3', 'B4:B5'] } }));
  expect(cards.map(({ name, type }) => [name, type])).toEqual([
    ['Axe', 'weapon'],
    ['Bow', 'weapon'],
    ['Cap', undefined],
  ]);
  expect(found).toEqual(['merged-cells 3:1', 'hidden-rows 6:1']);
});

const SHEETS = workbook({
  Old: { rows: [['Name'], ['Old']], state: 'hidden' },
  Empty: [],
  Cover: [['Draft of May']],
  Heroes: [['Name'], ['Thief ']],
  Items: [['Name'], ['Axe']],
});

test.each([
  ['deck.xlsx', '', {}, ['Thief']],
  ['deck.xlsx', '', { sheet: 'items' }, ['Axe']],
  ['deck.xlsx#Old', '', {}, ['Old']],
  ['cards.yaml', 'cards: deck.xlsx#Items', {}, ['Axe']],
  ['cards.yaml', 'cards: deck.xlsx\nsheet: Items', {}, ['Axe']],
  [
    'cards.yaml',
    'cards: [{file: deck.xlsx, sheet: Old}, more.csv, deck.xlsx]',
    { sheet: 'Items' },
    ['Old', 'Imp', 'Axe'],
  ],
])('the sheet of %s with %j and %j', async (main, yaml, flags, names) => {
  const { cards, found } = await open(
    { 'deck.xlsx': SHEETS, 'more.csv': 'Title\nImp', 'cards.yaml': yaml },
    main,
    flags,
  );
  expect([cards.map(({ name }) => name), found]).toEqual([names, []]);
});

test.each(['list', 'check', 'build'])('%s takes --sheet, and suggests the one that was meant', async (command) => {
  const { status, stderr } = await scrollwork(
    command,
    join(memoryDeck({ 'a.xlsx': SHEETS }), 'a.xlsx'),
    '--sheet',
    'Itmes',
  );
  expect(status).toBe(1);
  expect(stderr).toMatch(/unknown-sheet.*did you mean "Items"/s);
});

const PARTS = workbookParts({
  Deck: [
    ['Name', 'Cost'],
    ['Axe', { value: 1, format: '0.0' }],
    [{ runs: run('B', '<b/>') + run('ow') }, 2],
  ],
});
const OLE = Buffer.from('d0cf11e0a1b11ae1', 'hex');

function withStatedSize(size) {
  const bytes = zipped(PARTS);
  bytes.writeUInt32LE(size, bytes.indexOf('PK\x01\x02') + 24);
  return bytes;
}

/** The XML is still sound, so only the checksum shows the damage. */
function withChangedLetter() {
  const parts = Object.entries(PARTS).map(([name, xml]) => [name, strToU8(xml)]);
  const bytes = Buffer.from(zipSync(Object.fromEntries(parts), { level: 0 }));
  bytes.write('Ace', bytes.indexOf('Axe'));
  return bytes;
}

const withSheet = (xml) => zipped({ ...PARTS, 'xl/0.xml': `<worksheet><sheetData>${xml}</sheetData></worksheet>` });
const farCells = Array.from({ length: 400 }, (_, row) => `<c r="XFD${row + 1}"><v>1</v></c>`).join('');

test.each([
  ['unpacks to more than', withSheet(' '.repeat(201 * 2 ** 20))],
  ['damaged', withStatedSize(4_000_000_000)],
  ['damaged', withChangedLetter()],
  ['damaged', withStatedSize(10)],
  ['damaged', zipped(PARTS).subarray(0, 500)],
  ['damaged', withSheet('<c r="A1" t="s"><v>99</v></c>')],
  ['5,000,000 cells', withSheet(farCells)],
  [
    'XML entities',
    zipped({ ...PARTS, 'xl/texts.xml': '<!DOCTYPE s [<!ENTITY a "aa">]><sst><si><t>&a;</t></si></sst>' }),
  ],
  ['password', Buffer.concat([OLE, Buffer.from('EncryptedPackage', 'utf16le')])],
  ['old XLS format', OLE],
  ['OpenDocument', zipped({ 'content.xml': '<a/>' })],
  ['not an XLSX workbook', 'name\nAxe\n'],
])('refusal %#: %s', async (words, bytes) => {
  const { cards, diagnostics } = await xlsx(bytes);
  expect(cards).toBeUndefined();
  expect(diagnostics).toMatchObject([
    { file: expect.stringMatching(/deck\.xlsx$/), message: expect.stringContaining(words) },
  ]);
});

test.each(['deck.xls', 'deck.ods'])('%s says how to save it', async (name) => {
  expect((await xlsx(OLE, name)).diagnostics[0].hint).toContain('save it as XLSX');
});

test('a workbook with the name of a CSV file is read', async () => {
  expect((await xlsx(SHEETS, 'deck.csv')).cards[0].name).toBe('Thief');
});

test('any bytes give cards or an error', async () => {
  const whole = zipped(PARTS);
  const flipped = fc.array(fc.tuple(fc.nat(whole.length - 1), fc.nat(255)), { maxLength: 4 }).map((edits) => {
    const bytes = Buffer.from(whole);
    for (const [at, byte] of edits) bytes[at] = byte;
    return bytes;
  });
  const put = fc.constantFrom('', '-1', '1e999', '9999999', 'x', '[', '<', '"', '&', 'ZZZ', '../', ';;;');
  const edited = fc
    .tuple(fc.constantFrom(...Object.keys(PARTS)), fc.nat(), fc.nat(2), put)
    .map(([name, seed, cut, text]) => {
      const at = seed % PARTS[name].length;
      return zipped({ ...PARTS, [name]: PARTS[name].slice(0, at) + text + PARTS[name].slice(at + cut) });
    });
  const isRead = async (bytes) => {
    const { cards, diagnostics } = await read(bytes, 'deck.xlsx');
    expect(cards?.length > 0 || diagnostics.some(({ severity }) => severity === 'error')).toBe(true);
  };
  await fc.assert(fc.asyncProperty(fc.oneof(flipped, edited, fc.uint8Array()), isRead), { numRuns: 300 });
});

test('a cell that holds a time or a date as ISO text is shown by its format, or as it is', async () => {
  const parts = workbookParts({
    Cards: [
      ['name', 'a', 'b', 'c'],
      ['Axe', { value: 0, format: 'h:mm' }, 1, 1],
    ],
  });
  const cells =
    '<c r="B2" t="d" s="1"><v>14:30:00</v></c><c r="C2" t="d"><v>T08:05:00</v></c><c r="D2" t="d"><v>PT1H</v></c>';
  parts['xl/0.xml'] = parts['xl/0.xml'].replace(/<c r="B2".*(?=<\/row>)/, cells);
  expect((await xlsx(zipped(parts))).cards).toMatchObject([{ a: '14:30', b: 'T08:05:00', c: 'PT1H' }]);
});

test('a sheet with an empty relationship id is passed over', async () => {
  const module = '<sheet name="Module1" state="veryHidden" r:id=""/>';
  const parts = workbookParts({ Cards: [['name'], ['Axe']] });
  parts['xl/workbook.xml'] = parts['xl/workbook.xml'].replace('<sheets>', `<sheets>${module}`);
  expect((await xlsx(zipped(parts))).cards).toMatchObject([{ name: 'Axe' }]);
});
