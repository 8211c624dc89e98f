import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { diagnosticsOf, memoryDeck, scrollwork } from '../support/deck.ts';
import { readBytes } from '../support/host.ts';
import { readPdf } from '../support/pdf.ts';

const side = (text: string) =>
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {{@width}} {{@height}}"><text x="2" y="10" font-size="3">${text}</text></svg>`;

const cardsAndTiles = (files = {}) =>
  memoryDeck({
    'cards.yaml': `cards: [{ name: Knight, count: 10 }]
components:
  tiles:
    cards: [{ name: Field, count: 33 }]
    size: 40x30mm
    print: { bleed: 2mm, turn: false }`,
    'templates/cards/default.svg.hbs': side('{{name}} {{@width}}'),
    'templates/backs/default.svg.hbs': side('Back'),
    ...files,
  });

/** For each page, how many pieces it has, what they say, and how far apart the first two lie. */
async function printed(deck: string, ...flags: string[]) {
  expect(await scrollwork('build', deck, '--strict', ...flags)).toMatchObject({ status: 0 });
  const files = ['cards', 'tiles'].map(async (name) => {
    const { pages } = await readPdf(readBytes(join(deck, `output/en/${name}-a4.pdf`)));
    return pages.map(({ items }) => {
      const pieces = items.filter(({ text }) => /^(Knight|Field|Back|Tile )/.test(text));
      const pitch = pieces.length > 1 ? +Math.abs(pieces[1].x - pieces[0].x).toFixed(1) : 0;
      return [pieces.length, [...new Set(pieces.map(({ text }) => text))].join(), pitch];
    });
  });
  return Promise.all(files);
}

it('draws and imposes each component at its own size, with its own bleed', async () => {
  expect(await printed(cardsAndTiles())).toEqual([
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
});

it('lets the bleed of a run override that of every component', async () => {
  const files = await printed(cardsAndTiles(), '--bleed', '1');
  expect(files.map(([[, , pitch]]) => pitch)).toEqual([65.5, 42]);
});

it("prefers the template that has the component's name to the default", async () => {
  const [cards, tiles] = await printed(cardsAndTiles({ 'templates/cards/tiles.svg.hbs': side('Tile {{name}}') }));
  expect([cards[0][1], tiles[0][1]]).toEqual(['Knight 63.5', 'Tile Field']);
});

it('prints no backs for a component that has none, whatever is asked of the others', async () => {
  const deck = memoryDeck({
    'cards.yaml':
      'cards: [{ name: Knight, category: army }]\ncomponents: { tiles: { cards: [{ name: Field }], size: 30 } }',
    'templates/backs/army.svg.hbs': side('Back'),
  });
  const files = await printed(deck, '--backs', 'duplex-short');
  expect(files.map((pages) => pages.length)).toEqual([2, 1]);
});

describe('a mistake in a component is reported at its line', () => {
  it.each([
    ['rulebook', 'size: 20mm', 'bad-component', 3],
    ['Cards', 'size: 20mm', 'bad-component', 3],
    ['a/b', 'size: 20mm', 'bad-component', 3],
    ['coins', 'shape: circle', 'missing-setting', 5],
    ['coins', 'shape: cirlce', 'wrong-kind', 5],
    ['coins', 'shape: hexagon\n    size: 20x30mm', 'wrong-kind', 6],
    ['coins', 'size: 1', 'wrong-kind', 5],
    ['coins', 'size: 20mm\n    corner: 11mm', 'out-of-range', 6],
  ])('%s with %j', async (name, settings, code, line) => {
    const text = `cards: [{ name: Knight }]\ncomponents:\n  ${name}:\n    cards: [{ name: One }]\n    ${settings}`;
    expect(await diagnosticsOf(memoryDeck({ 'cards.yaml': text }))).toMatchObject([{ code, line }]);
  });
});

it('draws the top-level cards with a template named after them', async () => {
  const [cards] = await printed(cardsAndTiles({ 'templates/cards/cards.svg.hbs': side('Tile {{name}}') }));
  expect(cards[0][1]).toBe('Tile Knight');
});
