import { join } from 'node:path';
import { expect, it } from 'vitest';
import { memoryDeck, scrollwork } from '../support/deck.ts';
import { readBytes } from '../support/host.ts';
import { readPdf } from '../support/pdf.ts';
import { GAME, harbour, side } from './game.ts';

async function pagesOf(deck, name, ...flags) {
  await scrollwork('proof', deck, '--compact', ...flags);
  const { pages } = await readPdf(readBytes(join(deck, 'output/en', name)));
  for (const { items, width, height } of pages)
    expect(items.filter(({ x, y, width: long }) => x < 0 || x + long > width || y > height)).toEqual([]);
  return pages.map(({ text }) => text.replace(/\s+/g, ' ')).filter((text) => !text.includes('Summary'));
}

it('has nine cards to a page, each with its id, copies, sign-off and findings', async () => {
  const rows = Array.from({ length: 20 }, (_, at) => `c${at + 1},${at === 4 ? 'Far too long '.repeat(9) : 'Gull'},2`);
  const deck = memoryDeck({
    'cards.yaml': 'cards: cards.csv\n',
    'cards.csv': `id,name,count\n${rows.join('\n')}\n`,
    'templates/cards/default.svg.hbs': side('white', '{{name}}'),
  });
  const pages = await pagesOf(deck, 'proof-a4-compact.pdf');
  expect(pages.map((text) => text.match(/c\d+ 2 copies · Not signed off/g)?.length)).toEqual([9, 9, 2]);
  expect(pages[0]).toMatch(/Cards 1–9 of 20.*c5 2 copies · Not signed off text-overflow .* c6 /);
});

it('shows a shared back once, and what changed before and after', async () => {
  expect((await pagesOf(harbour(), 'proof-a4-compact.pdf')).join()).toMatch(
    /gold 4 copies · Not.*fish 2 copies · back as 5/,
  );
  const deck = harbour({ 'cards.yaml': GAME.replace('name: Cog', 'name: Hulk').replace(/.*id: calm.*\n/, '') });
  const [page] = await pagesOf(deck, 'proof-a4-changes-compact.pdf', '--since', harbour());
  expect(page).toMatch(/Cog Hulk Face, before Face, after Changed · cog .*name Cog.*Hulk.*Removed · calm/);
});
