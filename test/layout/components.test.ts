import { expect, it } from 'vitest';
import { cardSheets } from '../../src/engine/layout/sheets/card-sheets.ts';
import { cardsComponent } from '../../src/engine/model/game.ts';
import { PRINT_DEFAULTS } from '../../src/engine/model/print-settings.ts';
import { A4 } from '../../src/engine/model/sizes.ts';
import { Edition } from '../../src/engine/template/edition.ts';
import { pdfOf } from '../output/scenes.ts';
import { memoryDeck, openEdition } from '../support/deck.ts';
import { readPdf } from '../support/pdf.ts';

const TILES = { ...cardsComponent({ name: '40x30mm', width: 40, height: 30 }, '2mm'), name: 'tiles' };

const side = (text: string) =>
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {{@width}} {{@height}}"><text x="2" y="10" font-size="3">${text}</text></svg>`;

/** No setting gives a game a second component yet, so the tile is moved to one here. */
async function cardsAndTiles() {
  const { project, problems } = await openEdition(
    memoryDeck({
      'cards.yaml': 'cards: [{ name: Knight, count: 10 }, { name: Field, count: 33 }]',
      'templates/cards/default.svg.hbs': side('{{name}} {{@width}}'),
      'templates/backs/default.svg.hbs': side('Back'),
    }),
  );
  const [knight, field] = project.game.cards;
  const game = {
    ...project.game,
    components: [knight.component, TILES],
    cards: [knight, { ...field, component: TILES }],
  };
  return new Edition({ ...project, game }, problems);
}

/** For each page, how many pieces it has, what they say, and how far apart the first two lie. */
async function printed(edition: Edition, changes = {}) {
  const print = { ...PRINT_DEFAULTS, paper: { name: 'a4', ...A4 }, backs: 'duplex-long', ...changes };
  const cards = edition.game.cards.map((card) => ({ card, copies: card.count }));
  const files = edition.game.components.map(async (component) => {
    const { pages } = await readPdf(await pdfOf([], cardSheets(edition, component, { cards }, print)));
    return pages.map(({ items }) => {
      const pieces = items.filter(({ text }) => /^(Knight|Field|Back)/.test(text));
      const pitch = pieces.length > 1 ? +Math.abs(pieces[1].x - pieces[0].x).toFixed(1) : 0;
      return [pieces.length, [...new Set(pieces.map(({ text }) => text))].join(), pitch];
    });
  });
  return Promise.all(files);
}

it('draws and imposes each component at its own size, with its own bleed', async () => {
  const edition = await cardsAndTiles();
  expect(await printed(edition)).toEqual([
    [
      [9, 'Knight 63.5', 63.5],
      [9, 'Back', 63.5],
      [1, 'Knight 63.5', 0],
      [1, 'Back', 0],
    ],
    [
      [32, 'Field 40', 44],
      [32, 'Back', 44],
      [1, 'Field 40', 0],
      [1, 'Back', 0],
    ],
  ]);
  expect(edition.problems.list()).toEqual([]);
});

it('lets the bleed of a run override that of every component', async () => {
  const files = await printed(await cardsAndTiles(), { bleed: 1 });
  expect(files.map(([[, , pitch]]) => pitch)).toEqual([65.5, 42]);
});
