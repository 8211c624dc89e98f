import { join } from 'node:path';
import { expect, it } from 'vitest';
import { diagnosticsOf, memoryDeck, scrollwork } from '../support/deck.ts';
import { readBytes } from '../support/host.ts';
import { readPdf } from '../support/pdf.ts';

const CARDS = { 'cards.yaml': 'cards: [{ name: Axe }]' };
const TABLE = `<svg width="186"><column width="186" border="black" font-size="12pt">{{#each (range 1 120)}}
  <row padding="1" background="#eee"><textbox grow="1">Row {{this}}</textbox><icon name="anvil" size="4"/></row>
{{/each}}</column></svg>`;

it('cuts a long chart between its rows, at full size, on the charts and in the rulebook', async () => {
  const deck = memoryDeck({ ...CARDS, 'templates/charts/long.svg.hbs': TABLE, 'rulebook.md': '{{chart "long"}}' });
  expect(await scrollwork('build', deck, '--strict')).toMatchObject({ status: 0, stderr: '' });
  for (const name of ['charts', 'rulebook']) {
    const { pages } = await readPdf(readBytes(join(deck, `output/en/${name}-a4.pdf`)));
    const rows = pages.flatMap(({ items }) => items.filter(({ text }) => text.startsWith('Row')));
    expect(rows.map(({ text }) => text)).toEqual(Array.from({ length: 120 }, (_, index) => `Row ${index + 1}`));
    expect(rows.filter(({ y, size }) => y < 12 || y > 281 || size < 11.4)).toEqual([]);
  }
});

it('warns of a long chart that cannot be cut', async () => {
  const chart = '<svg width="186"><icon name="anvil" width="100" height="100" transform="scale(1 6)"/></svg>';
  expect(await diagnosticsOf(memoryDeck({ ...CARDS, 'templates/charts/long.svg.hbs': chart }))).toMatchObject([
    { code: 'chart-too-large' },
  ]);
});

it("blames a deck's size once when its templates have another shape", async () => {
  const poker = '<svg viewBox="0 0 63.5 88.9"/>';
  const deck = memoryDeck({
    'cards.yaml': 'size: euro\ncards: [{ name: Axe }]',
    'templates/cards/default.svg.hbs': poker,
    'templates/backs/default.svg.hbs': poker,
  });
  expect(await diagnosticsOf(deck)).toMatchObject([
    { code: 'bad-attribute', file: 'cards.yaml', line: 1, hint: expect.stringContaining('0 0 59 92') },
  ]);
});
