import { expect, test } from 'vitest';
import { makeDeck } from '../support/deck.ts';
import { fileIn, openBackend } from './support.ts';

test('the switch runs spelling, marks the cells that have the word, and keeps the list when it goes off', async () => {
  const folder = makeDeck({
    'cards.yaml': 'cards: a.csv\n',
    'a.csv': 'name,text,flavor\nAxe,Rez it.,Sharp.\nBow,Shoot.,Rez it.\n',
  });
  const { call, studio } = await openBackend(folder);
  await call('style.turn', { isOn: true });
  await studio.deck.verify(await studio.view());
  const { problems } = await call('data.tables', {});
  const marked = problems.filter(({ problem }) => problem.code === 'spelling').flatMap(({ places }) => places);
  expect(marked).toMatchObject([
    { row: 0, column: 1 },
    { row: 1, column: 2 },
  ]);

  await call('style.accept', { words: [{ word: 'Rez' }] });
  await call('style.turn', { isOn: false });
  expect(await call('style.isOn')).toBe(false);
  await call('style.turn', { isOn: true });
  expect(fileIn(folder, 'cards.yaml')).toBe('style:\n  words: [Rez]\ncards: a.csv\n');
});
