import { expect, test } from 'vitest';
import { PAPER_SIZES } from '../../src/core/sizes.ts';
import { TARGETS } from '../../src/export/index.ts';
import { preflight, targetNamed } from '../../src/pipeline/preflight.ts';
import { openEdition, ROOT } from '../support/deck.ts';

const edition = await openEdition(ROOT);

test.each(Object.keys(TARGETS))('the expansion passes the preflight for %s', async (name) => {
  const flight = { target: await targetNamed(name), choices: {}, cards: edition.deck.cards, paper: PAPER_SIZES.a4 };
  await preflight(edition, flight);
  expect(edition.problems.list()).toEqual([]);
});
