import { expect, test } from 'vitest';
import { memoryDeck, scrollwork } from '../support/deck.ts';

/** What is printed from each row of carets on, in the excerpt above it. */
async function pointedAt(files: Record<string, string>) {
  const { stderr } = await scrollwork('check', memoryDeck(files), '--editorial');
  return Array.from(stderr.matchAll(/^(.*)\n( *\| *)(\^+) /gm), ([, excerpt = '', gap = '', carets = '']) => [
    excerpt.slice(gap.length),
    carets.length,
  ]);
}

test('a slip far into a cell is shown and pointed at', async () => {
  const text = `${'Draw a card (or two), then pass. '.repeat(4)}Gain a coin (or two.`;
  const files = { 'cards.yaml': 'cards: cards.csv', 'cards.csv': `name,text\nScout,"${text}"\n` };
  expect(await pointedAt(files)).toEqual([['(or two.', 1]]);
});

test('a short word is told from its like in the same paragraph', async () => {
  const rulebook = '# Rules\n\nThe attacker names a ring and a\na province.\n';
  expect(await pointedAt({ 'cards.yaml': 'cards: [{ name: Scout }]', 'rulebook.md': rulebook })).toEqual([['a', 1]]);
});
