import { relative } from 'node:path';
import { expect } from 'vitest';
import { preflight } from '../../src/engine/commands/shared/preflight.ts';
import { PAPER_SIZES } from '../../src/engine/model/sizes.ts';
import { memoryDeck, openEdition } from '../support/deck.ts';

/** The strictest figures of any printer. */
export const NEEDS = {
  who: 'Acme',
  bleed: 3.175,
  safe: 3.175,
  smallestTypePoints: 5,
  thinnestLinePoints: 0.25,
  inkLimit: 240,
};

export const FACE = 'templates/cards/default.svg.hbs';

/** The diagnostics of a deck for a printer that has these needs, and takes its backs and books too. */
export async function preflightDeck(folder, needs = NEEDS) {
  const edition = await openEdition(folder);
  const target = { needs: () => needs, needsBacks: true, takesBooks: true };
  await preflight(edition, { target, choices: {}, cards: edition.game.cards, paper: PAPER_SIZES.a4 });
  return edition.problems.list();
}

/** All that is reported of a deck. `at` has the line and the column, and `marked` what would be underlined. */
export async function findingsIn(files, needs = NEEDS) {
  const folder = memoryDeck({ 'cards.yaml': 'cards:\n  - name: Axe\n', ...files });
  return (await preflightDeck(folder, needs)).map(({ code, place, message, hint, cards }) => ({
    code,
    file: relative(folder, place.file),
    at: [place.line, place.column],
    marked: place.excerpt?.slice(place.column - 1, place.column - 1 + place.length),
    message,
    hint,
    cards: cards.map(({ id }) => id),
  }));
}

/** Of a poker face whose markup starts on line 2. */
export const findingsOf = (markup, files = {}, needs = NEEDS) =>
  findingsIn({ [FACE]: `<svg>\n${markup}\n</svg>`, ...files }, needs);

export const containing = (words) => expect.stringContaining(words);
