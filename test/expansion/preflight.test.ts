import { expect, test } from 'vitest';
import { goesTo, preflight, targetNamed } from '../../src/engine/commands/shared/preflight.ts';
import { PAPER_SIZES } from '../../src/engine/model/sizes.ts';
import { TARGETS } from '../../src/engine/output/targets/index.ts';
import { diagnosticsOf, openEdition, ROOT } from '../support/deck.ts';

const edition = await openEdition(ROOT);

test.each(Object.keys(TARGETS))('the expansion passes the preflight for %s', async (name) => {
  const cards = edition.game.cards.filter(goesTo(name, edition));
  const flight = { target: await targetNamed(name), choices: {}, cards, paper: PAPER_SIZES.a4 };
  await preflight(edition, flight);
  expect(edition.problems.list()).toEqual([]);
});

test('the expansion passes the editorial checks in every language', { tags: 'long' }, async () => {
  expect(await diagnosticsOf(ROOT, '--editorial', '--strict', '--lang', 'all')).toEqual([]);
});
