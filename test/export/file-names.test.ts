import { join } from 'node:path';
import { expect, test } from 'vitest';
import { memoryDeck, scrollwork } from '../support/deck.ts';
import { namesIn } from '../support/host.ts';

test('an id of any spelling makes a plain file name', async () => {
  const folder = memoryDeck({ 'a.csv': 'id,name\nHB_02,A\n../x,B\na/b: c?,C\n1.1,D\n' });
  expect((await scrollwork('export', 'png', join(folder, 'a.csv'), '--dpi', '20')).status).toBe(0);
  const pictures = namesIn(join(folder, 'output/en/png')).filter((name) => name.endsWith('.png'));
  expect(pictures).toEqual(['001-HB_02.png', '002-x.png', '003-a-b-c.png', '004-1-1.png']);
});
