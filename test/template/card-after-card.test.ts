import { expect, test } from 'vitest';
import { toSvg } from '../../src/engine/output/svg.ts';
import { diagnosticsOf, memoryDeck, openEdition } from '../support/deck.ts';
import { testHost } from '../support/host.ts';
import { contentOf, FACE, svg } from './support.ts';

const deckOf = (body, cards) => memoryDeck({ 'cards.yaml': JSON.stringify({ cards }), [FACE]: svg(body) });

const CARDS = [
  { name: 'A', colour: 'red', edge: '', side: 10, size: '9pt' },
  { name: 'B', colour: '', edge: 'green', side: 20, size: '14pt' },
  { name: 'C', colour: 'inherit', edge: 'blue', side: 30, size: '6pt' },
];

const TEXT = '<textbox x="5" y="40" width="50%" padding="1em">{{name}} and <b>bold</b></textbox>';

test.each([
  '<rect width="10" height="10" fill="{{colour}}" stroke="{{edge}}"/>',
  `<g fill="gold"><g fill="{{colour}}" stroke="{{edge}}"><rect width="10" height="10"/>${TEXT}</g></g>`,
  '<g color="{{edge}}"><circle r="5" fill="currentColor"/></g>',
  '<textbox width="30" background="{{edge}}" border="{{edge}}">{{name}}</textbox>',
  '<rect width="{{side}}" height="10" fill="{{colour}}"/>',
  `<g font-size="{{size}}" fill="{{colour}}"><rect width="2em" height="10"/>${TEXT}</g>`,
  `<svg width="{{side}}" height="60"><rect width="50%" height="10"/></svg>`,
])('a card takes nothing over from those drawn before it: %s', async (body) => {
  const picturesOf = async (cards) => {
    const edition = await openEdition(deckOf(body, cards));
    const faces = edition.game.cards.map((card) => edition.face(card));
    return Promise.all(faces.map((face) => toSvg(testHost, [face], { x: 0, y: 0, width: 63.5, height: 88.9 })));
  };
  const together = await picturesOf(CARDS);
  expect(together).toEqual((await picturesOf(CARDS.toReversed())).toReversed());
  expect(new Set(together).size).toBe(CARDS.length);
});

test.each([
  ['', '50%', [40, 10]],
  ['viewBox="0 0 100 100"', '5mm', [5, 5]],
])('components of two sizes that share <svg %s> each measure %s for themselves', async (root, width, widths) => {
  const components = { tokens: { size: '20x20mm', cards: [{ name: 'B' }] } };
  const edition = await openEdition(
    memoryDeck({
      'cards.yaml': JSON.stringify({ size: '80x80mm', cards: [{ name: 'A' }], components }),
      [FACE]: svg(`<rect width="${width}" height="9"/>`, root),
    }),
  );
  expect(edition.game.cards.map((card) => contentOf(edition.face(card)).boxes[0][2])).toEqual(widths);
});

test("a pattern's percentages are of each viewport that uses it", async () => {
  const used = (width) => `<svg width="${width}" height="9"><rect width="9" height="9" fill="url(#p)"/></svg>`;
  const pattern = '<pattern id="p" patternUnits="userSpaceOnUse" width="10%" height="2"><circle r="1"/></pattern>';
  const edition = await openEdition(deckOf(pattern + used(20) + used(40), [{ name: 'A' }]));
  expect(contentOf(edition.face(edition.game.cards[0])).shapes.map(({ fill }) => fill.tile.width)).toEqual([2, 4]);
});

test('a bad colour is found on a later card', async () => {
  const cards = [CARDS[0], { name: 'B', colour: 'gren' }];
  expect(await diagnosticsOf(deckOf('<rect width="10" height="10" fill="{{colour}}"/>', cards))).toMatchObject([
    { code: 'bad-attribute', file: 'cards.yaml', message: 'fill cannot be "gren"' },
  ]);
});
