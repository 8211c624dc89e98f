import { expect, test } from 'vitest';
import { WHITE } from '../../src/engine/base/colour.ts';
import { rasterise } from '../../src/engine/output/rasterise.ts';
import { memoryDeck, openEdition } from '../support/deck.ts';
import { testHost } from '../support/host.ts';

test.each([
  ['upright', '', ''],
  ['turned', 'rotate(45)', ''],
  ['stretched', 'scale(1.3 0.9)', ''],
  ['in a group that is scaled and turned', '', 'rotate(20) scale(1.3)'],
])('a pattern that is %s has no seams in a raster', async (_, own, around) => {
  const face = `<svg viewBox="0 0 63.5 88.9">
    <pattern id="solid" width="2" height="2" patternUnits="userSpaceOnUse" patternTransform="${own}">
      <rect width="2" height="2"/>
    </pattern>
    <g transform="${around}"><rect x="-20" y="-20" width="60" height="60" fill="url(#solid)"/></g>
  </svg>`;
  const files = { 'cards.yaml': 'cards: [{ name: Knight }]', 'templates/cards/default.svg.hbs': face };
  const edition = await openEdition(memoryDeck(files));
  const view = { x: 0, y: 0, width: 10, height: 10 };
  const { data } = await rasterise(
    testHost,
    [edition.face(edition.game.cards[0])],
    view,
    { width: 118, height: 118 },
    WHITE,
  );
  expect(Math.max(...data.filter((_, at) => at % 4 === 0))).toBeLessThan(8);
});
