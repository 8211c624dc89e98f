import { expect, test } from 'vitest';
import { rulebookOf } from '../../src/engine/layout/books.ts';
import { PAPER_SIZES } from '../../src/engine/model/sizes.ts';
import { group } from '../../src/engine/scene/nodes.ts';
import { diagnosticsOf, memoryDeck, openEdition } from '../support/deck.ts';
import { contentOf } from '../template/support.ts';

const deckOf = (text, rulebook) =>
  memoryDeck({
    'cards.yaml': JSON.stringify({ replace: { '[first]': '1<sup>st</sup>' }, cards: [{ name: 'Toll', text }] }),
    'rulebook.md': `## Cards\n\n${rulebook}\n`,
  });

test('card text keeps its lists, lines and raised words in the rulebook', async () => {
  const edition = await openEdition(deckOf('<p>Pick:</p><ul><li><u>Pay</u> [first]</li></ul>', '{{cards.toll.text}}'));
  const { pages } = await rulebookOf(edition, PAPER_SIZES.a4);
  const { runs, shapes } = contentOf(group(pages.flatMap(({ nodes }) => nodes)));
  const [pick, bullet, pay, raised] = ['Pick:', '•', 'Pay', 'st'].map((words) =>
    runs.findLast(({ text }) => text === words),
  );
  expect([bullet.y, pay.x]).toEqual([pay.y, expect.closeTo(pick.x + pick.size)]);
  expect(raised.y).toBeLessThan(pay.y);
  expect(shapes.map(({ box }) => [box.x, box.width])).toContainEqual([
    expect.closeTo(pay.x),
    expect.closeTo(pay.width),
  ]);
});

test('a script with no font is one error for the cards and the rulebook together', async () => {
  expect(await diagnosticsOf(deckOf('傭兵', '都市\n\n攻撃'))).toMatchObject([{ code: 'missing-glyph' }]);
});
