import { join } from 'node:path';
import { expect, test } from 'vitest';
import { diagnosticsOf, memoryDeck, scrollwork } from '../support/deck.ts';
import { readBytes, readText } from '../support/host.ts';
import { readPdf } from '../support/pdf.ts';

const steps = (count) =>
  Array.from({ length: count }, (_, at) => `Step ${at + 1} passes one card to the left.`).join(' ');
const sheet = (text, others) =>
  memoryDeck({ 'cards.yaml': 'cards: a.csv', 'a.csv': `name,count,text\nLong,2,${text}\nShort,1,Draw.\n`, ...others });

async function built(deck, ...flags) {
  const { stdout, stderr, status } = await scrollwork('build', deck, '--json', ...flags);
  const { files, diagnostics, notes } = JSON.parse(stdout);
  const { pages } = await readPdf(readBytes(files[0].path));
  return {
    status,
    stderr,
    diagnostics,
    notes,
    cards: files[0].cards,
    text: pages
      .map((page) => page.text)
      .join(' ')
      .replace(/\s+/g, ' '),
  };
}

const numbersIn = (text) =>
  Array.from(text.matchAll(/Step (\d+) passes one card to the left\./g), ([, number]) => Number(number));

test('a text that no card holds goes on to further ones, each numbered, and every copy gets them', async () => {
  const { cards, text, diagnostics } = await built(sheet(steps(110)));
  expect(diagnostics).toMatchObject([{ code: 'continued-card', line: 2, column: 3, card: 'long' }]);
  expect(cards).toBe(7);
  expect(text.match(/\d\/\d/g)).toEqual(['1/3', '1/3', '2/3', '2/3', '3/3', '3/3']);
  expect(numbersIn(text).toSorted((a, b) => a - b)).toEqual(Array.from({ length: 220 }, (_, at) => 1 + (at >> 1)));
});

test('a text that would fit only in tiny type goes on too, and still passes --strict', async () => {
  const { status, cards, notes } = await built(sheet(steps(55)), '--strict');
  expect([status, cards, notes]).toEqual([0, 5, [expect.stringContaining('further cards')]]);
});

test('--only takes a card with its further cards, and so does an export', async () => {
  const deck = sheet(steps(110));
  expect((await built(deck, '--only', 'long')).cards).toBe(6);
  expect((await scrollwork('export', 'png', deck, '--dpi', '20')).status).toBe(0);
  const rows = readText(join(deck, 'output/en/png/quantities.csv')).match(/^long\S*?,Long.*?,2/gm);
  expect(rows).toEqual(['long,Long,2', 'long+2,Long (2),2', 'long+3,Long (3),2']);
});

test('a change on a further card reopens its sign-off', async () => {
  const deck = sheet(steps(110));
  expect((await scrollwork('approve', deck)).status).toBe(0);
  const changed = sheet(steps(110).replace('Step 110', 'Step 111'), {
    'approvals.yaml': readBytes(join(deck, 'approvals.yaml')),
  });
  const open = (await diagnosticsOf(changed, '--approved')).filter(({ code }) => code === 'not-approved');
  expect(open.map(({ card }) => card)).toContain('long+3');
});

const template = (attributes) => ({
  'templates/cards/default.svg.hbs': `<svg><text x="5" y="8" font-size="4">{{name}} [{{@part}} of {{@parts}}]</text>
    <textbox x="5" y="12" width="53" height="30" font-size="9pt" ${attributes}>{{text}}</textbox></svg>`,
});

test('a template can opt in', async () => {
  const { text, diagnostics } = await built(sheet(steps(12), template('continue="true"')));
  expect(text.match(/\w+ \[.*?\]/g)).toEqual([
    'Long [1 of 2]',
    'Long [1 of 2]',
    'Long [2 of 2]',
    'Long [2 of 2]',
    'Short [1 of 1]',
  ]);
  expect(new Set(numbersIn(text)).size).toBe(12);
  expect(diagnostics).toMatchObject([{ code: 'continued-card' }]);
  expect(await diagnosticsOf(sheet(steps(12), template('')))).toMatchObject([{ code: 'text-overflow' }]);
});

test('a text that would take more than twenty cards is an error', async () => {
  expect(await diagnosticsOf(sheet(steps(300), template('continue="true"')))).toMatchObject([
    { code: 'text-overflow' },
  ]);
});

test('a web address that is wider than the card is broken', async () => {
  expect(await diagnosticsOf(sheet(`See ${'abcdefghij'.repeat(15)} for more.`))).toEqual([]);
});
