import { describe, expect, it } from 'vitest';
import { difference, MOST_DIFFERENCE } from './inspect.ts';
import { FEATURES, line } from './scenes.ts';

describe('a rasterised PDF page and its PNG', () => {
  it.each(Object.entries(FEATURES))('agree on %s', async (_name, nodes) => {
    expect(await difference(nodes)).toBeLessThan(MOST_DIFFERENCE);
  });

  it('are told apart when a word has moved by half a millimetre', async () => {
    expect(await difference([line('Wave', 3, 12, 19)], [line('Wave', 3.5, 12, 19)])).toBeGreaterThan(MOST_DIFFERENCE);
  });
});
