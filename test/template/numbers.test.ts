import { join } from 'node:path';
import { expect, test } from 'vitest';
import { wordsIn } from '../../src/engine/scene/glyphs.ts';
import { parsePo, poText } from '../support/catalogue.ts';
import { diagnosticsOf, edit, memoryDeck, openEdition, scrollwork } from '../support/deck.ts';
import { namesIn, readBytes, readText } from '../support/host.ts';
import { readPdf } from '../support/pdf.ts';
import { contentOf, draw, FACE, svg } from './support.ts';

const BACK = 'templates/backs/default.svg.hbs';
const side = (words: string, more = '') => svg(`<textbox x="6" y="6" ${more}>${words}</textbox>`, '');
const GAME = `cards: [{ name: Axe, count: 3 }, { name: Cut, count: 0 }, { name: Bow, count: 2 }]
components:
  gold-coins: { size: 40mm, cards: [{ name: Coin, count: 2 }] }`;
const numbered = (files = {}) =>
  memoryDeck({
    'cards.yaml': GAME,
    [FACE]: side('#{{@number}}/{{@total}},{{@serial}}/{{@serials}},{{@copy}}/{{@copies}}'),
    ...files,
  });

async function marksIn(deck: string, file: string) {
  const { pages } = await readPdf(readBytes(join(deck, 'output/en', file)));
  return pages.flatMap(({ items }) => items.map(({ text }) => text)).filter((text) => text.startsWith('#'));
}

const ALL = ['#1/2,1/5,1/3', '#1/2,2/5,2/3', '#1/2,3/5,3/3', '#2/2,4/5,1/2', '#2/2,5/5,2/2'];

test('each component counts its own cards and copies, whatever is chosen', async () => {
  const deck = numbered();
  await scrollwork('build', deck);
  await scrollwork('build', deck, '--only', 'bow');
  expect(await marksIn(deck, 'cards-a4.pdf')).toEqual(ALL);
  expect(await marksIn(deck, 'gold-coins-a4.pdf')).toEqual(['#1/1,1/2,1/2', '#1/1,2/2,2/2']);
  expect(await marksIn(deck, 'cards-a4-selection.pdf')).toEqual(ALL.slice(3));
});

test('exports have each copy that differs', async () => {
  const deck = numbered({ 'cards.yaml': GAME.split('\n')[0] });
  expect(await scrollwork('export', 'press', deck)).toMatchObject({ status: 0 });
  expect(await marksIn(deck, 'press/cards.pdf')).toEqual(ALL);
  await scrollwork('export', 'png', deck, '--dpi', '72');
  const rows = readText(join(deck, 'output/en/png/quantities.csv')).trim().split(/\r?\n/).slice(1);
  expect(rows.map((row) => row.split(',')[2])).toEqual(['1', '1', '1', '1', '1']);
  const pictures = rows.map((row) => readText(join(deck, 'output/en/png', row.split(',')[3]), 'base64'));
  expect(new Set(pictures).size).toBe(5);
});

test('copies are one object unless their side reads the number', async () => {
  const face = side('{{@number}}{{#if (eq name "Axe")}}-{{@copy}}{{/if}}');
  const edition = await openEdition(numbered({ [FACE]: face, [BACK]: side('{{@copies}}') }));
  const [axe, , bow] = edition.game.cards;
  expect(edition.face(bow, 2)).toBe(edition.face(bow));
  expect(edition.back(axe, 3)).toBe(edition.back(axe));
  expect(wordsIn(edition.face(axe, 3))).toBe('1-3');
});

test('a back can be numbered', async () => {
  const deck = numbered({ [FACE]: side('{{name}}'), [BACK]: side('#{{@serial}}') });
  await scrollwork('build', deck);
  expect((await marksIn(deck, 'cards-a4.pdf')).sort()).toEqual(['#1', '#2', '#3', '#4', '#5']);
});

test.each([FACE, BACK])('check finds an overflow on copy 100 of %s', async (path) => {
  const files = { [FACE]: side('a'), [path]: side('{{@copy}}', 'width="4" max-lines="1"') };
  const check = (count: number) =>
    diagnosticsOf(memoryDeck({ 'cards.yaml': `cards: [{ name: Axe, count: ${count} }]`, ...files }));
  expect(await check(99)).toEqual([]);
  expect(await check(100)).toMatchObject([{ code: 'text-overflow', hint: expect.stringContaining('copy 100') }]);
});

test('a numbered text that continues loses no word', async () => {
  const words = Array.from({ length: 30 }, (_, at) => `w${at}`).join(' ');
  const face = side('{{#each (range 1 @copy)}}more {{/each}}{{text}}', 'width="40" height="12" continue="true"');
  const cards = `cards: [{ name: Axe, count: 3, text: ${words} }]`;
  const edition = await openEdition(memoryDeck({ 'cards.yaml': cards, [FACE]: face }));
  const lines = edition.game.cards.flatMap((card) => contentOf(edition.face(card, 3)).lines);
  expect(edition.game.cards).toHaveLength(2);
  expect(lines.join(' ')).toBe(`more more more ${words}`);
});

test("a component's title is made from its name, and is translated", async () => {
  const deck = numbered({ [FACE]: side('#{{@component.name}}:{{@component.title}}') });
  await scrollwork('translate', 'de', deck);
  expect(parsePo(poText(deck)).entries.map(({ source }) => source)).toContain('Gold coins');
  edit(deck, 'locales/de.po', 'msgstr ""', 'msgstr "Gold"', 'msgid "Gold coins"');
  await scrollwork('build', deck, '--lang', 'de');
  expect(await marksIn(deck, '../de/gold-coins-a4.pdf')).toEqual(['#gold-coins:Gold', '#gold-coins:Gold']);
});

test('the outline can be grown and inset, in any units', async () => {
  const paths = '<path d="{{@outline}}"/><path d="{{outline 3}}"/><path d="{{outline "-2mm"}}"/>';
  expect((await draw(paths)).boxes).toEqual([
    [0, 0, 63.5, 88.9],
    [-3, -3, 69.5, 94.9],
    [2, 2, 59.5, 84.9],
  ]);
  const scaled = await draw('<path d="{{outline -2 width=750}}"/>', { root: 'viewBox="0 0 750 1050"' });
  expect(scaled.boxes).toEqual([[2, 2, 59.5, 84.9]]);
});

test('a tabletop gets a picture of each numbered copy', async () => {
  const deck = numbered({ 'cards.yaml': 'size: 30x40mm\ncards: [{ name: Axe, count: 3 }]', [FACE]: side('{{@copy}}') });
  expect(await scrollwork('export', 'tts', deck)).toMatchObject({ status: 0 });
  const folder = join(deck, 'output/en/tts');
  const saved = JSON.parse(
    readText(
      join(
        folder,
        namesIn(folder).find((name) => name.endsWith('.json')),
      ),
    ),
  );
  expect(new Set(saved.ObjectStates[0].DeckIDs).size).toBe(3);
});
