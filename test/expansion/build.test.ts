import { join } from 'node:path';
import sharp from 'sharp';
import { beforeAll, describe, expect, it } from 'vitest';
import { copyExpansion, edit, memoryDeck, ROOT, scrollwork } from '../support/deck.ts';
import { builtExpansion } from '../support/expansion.ts';
import { namesIn, readBytes, readText, remove, writeFile } from '../support/host.ts';
import { readPdf } from '../support/pdf.ts';

const { cards } = JSON.parse((await scrollwork('list', ROOT, '--component', 'cards', '--json')).stdout);
const names = new Map(cards.map((card) => [card.name, card]));
const DECKS = {
  development: 'Development',
  political: 'Political',
  espionage: 'Espionage',
  war: 'War',
  mercenary: 'Mercenary / Privateer',
  calamity: 'Calamity',
  prosperity: 'Prosperity',
};

async function build(deck, ...flags) {
  const out = memoryDeck();
  const { status, stderr } = await scrollwork('build', deck, '--out', out, '--strict', ...flags);
  expect(stderr).toBe('');
  expect(status).toBe(0);
  return (name) => readBytes(join(out, 'en', name));
}

/** The cell of a centred 3 × 3 grid of poker cards that a text is in, and how far down that card. */
function cellOf(page, { x, y }) {
  const across = (x - (page.width - 3 * 63.5) / 2) / 63.5;
  const down = (y - (page.height - 3 * 88.9) / 2) / 88.9;
  return { row: Math.floor(down), column: Math.floor(across), down: (down % 1) * 88.9 };
}

/** A card's name may also stand in another card's text, lower down. */
const titlesOn = (page) => page.items.filter((item) => names.has(item.text) && cellOf(page, item).down < 14);

describe('the whole expansion', () => {
  let file;
  let pdf;
  beforeAll(async () => {
    file = await build(ROOT, '--contact-sheet');
    pdf = await readPdf(file('cards-a4.pdf'));
  });

  it('is 14 sheets of fronts and 14 of backs on A4, in under 3 MB', () => {
    expect(pdf.pages.map(({ text }) => /sheet (\d+) of 14 · (\w+)/.exec(text).slice(1).join(' '))).toEqual(
      Array.from({ length: 14 }, (_, sheet) => [`${sheet + 1} fronts`, `${sheet + 1} backs`]).flat(),
    );
    for (const { width, height } of pdf.pages)
      expect([width, height]).toEqual([expect.closeTo(210), expect.closeTo(297)]);
    expect(file('cards-a4.pdf').length).toBeLessThan(3_000_000);
    expect(pdf.metadata).toMatchObject({ language: 'en', printScaling: 'None', duplex: 'DuplexFlipLongEdge' });
  });

  it('prints every copy of every card, as searchable text', () => {
    const printed = pdf.pages.filter((_, index) => index % 2 === 0).flatMap(titlesOn);
    expect(printed.map(({ text }) => text)).toEqual(cards.flatMap(({ name, count }) => Array(count).fill(name)));
    expect(printed).toHaveLength(120);
  });

  it("has each card's own deck behind it", () => {
    for (let sheet = 0; sheet < 14; sheet++) {
      const [front, back] = pdf.pages.slice(2 * sheet);
      const wanted = titlesOn(front).map((title) => {
        const { row, column } = cellOf(front, title);
        return `${row} ${2 - column} ${DECKS[names.get(title.text).category]}`;
      });
      const found = back.items
        .filter(({ text }) => Object.values(DECKS).includes(text))
        .map((item) => `${cellOf(back, item).row} ${cellOf(back, item).column} ${item.text}`);
      expect(found.sort()).toEqual(wanted.sort());
    }
  });

  it('credits the icons', () => {
    expect(pdf.pages[0].text).toContain('game-icons.net, CC BY 3.0');
  });

  it('has a setup chart with the published deck sizes', async () => {
    const [{ text }] = (await readPdf(file('charts-a4.pdf'))).pages;
    for (const row of ['2–4 5–7 8–11 12+', '42 28 14 0', '78 92 106 120', '132 146 160 174']) {
      expect(text.replace(/\s+/g, ' ')).toContain(row);
    }
  });

  it('has a contact sheet that is a picture of cards', async () => {
    const picture = sharp(file('contact-sheet.png'));
    expect((await picture.metadata()).width).toBeGreaterThan(2000);
    expect((await picture.stats()).entropy).toBeGreaterThan(6);
  });

  it('gives the same bytes again, with a contact sheet or without', async () => {
    const again = await builtExpansion();
    for (const name of ['cards-a4.pdf', 'charts-a4.pdf', 'rulebook-a4.pdf'])
      expect(readBytes(join(again, name)).equals(file(name)), name).toBe(true);
  });
});

/** Without the rulebook and the other charts, which take as long to build as the cards do. */
function cardsAndSetup() {
  const deck = copyExpansion(memoryDeck());
  remove(join(deck, 'rulebook.md'));
  writeFile(join(deck, 'cards.yaml'), readText(join(deck, 'cards.yaml')).replace(/^charts: .*/m, 'charts: [setup]'));
  return deck;
}

/** With only its name on each card. The drawings are slow to make, and slower to read back. */
function namesAndSetup() {
  const deck = cardsAndSetup();
  const face = '<svg><textbox x="5" y="5" width="55" font-size="8pt">{{name}}</textbox></svg>';
  for (const name of namesIn(join(deck, 'templates/cards'))) writeFile(join(deck, 'templates/cards', name), face);
  return deck;
}

describe('--players', () => {
  it.each([
    [3, 78, cardsAndSetup],
    [6, 92, namesAndSetup],
    [9, 106, namesAndSetup],
    [12, 120, namesAndSetup],
  ])('%i prints %i cards', async (players, copies, deckOf) => {
    const file = await build(deckOf(), '--players', String(players), '--backs', 'none', '--paper', 'letter');
    const { pages } = await readPdf(file(`cards-letter-${players}-players.pdf`));
    expect(pages.flatMap(titlesOn)).toHaveLength(copies);
  });
});

it('has cards and a setup chart that follow the data', async () => {
  const deck = cardsAndSetup();
  edit(deck, 'cards.yaml', 'count: 4', 'count: 6', 'id: peasant-revolt');
  edit(deck, 'rules.yaml', 'cards: 120', 'cards: 122');
  edit(
    deck,
    'rules.yaml',
    '{ from: 5, to: 7, remove: 2 }',
    '{ from: 5, to: 6, remove: 2 }\n    - { from: 7, to: 7, remove: 1 }',
  );
  edit(deck, 'rules.yaml', 'minor: 1, major: 3', 'minor: 1, major: 5');
  const file = await build(deck, '--backs', 'none');
  const chart = (await readPdf(file('charts-a4.pdf'))).pages[0].text.replace(/\s+/g, ' ');
  for (const row of ['2–4 5–6 7 8–11 12+', '80 94 108 108 122', '134 148 162 162 176']) expect(chart).toContain(row);
  const revolt = (await readPdf(file('cards-a4.pdf'), 1)).pages[0].text.replace(/\s+/g, ' ');
  expect(revolt).toContain('5 per major city');
  expect(revolt).toContain('11 12 13 14 15 16 17');
});
