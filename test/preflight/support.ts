import { relative } from 'node:path';
import { expect } from 'vitest';
import { preflightSide } from '../../src/engine/checks/preflight/index.ts';
import { rasterise } from '../../src/engine/output/rasterise.ts';
import { nodeHost } from '../../src/hosts/node/index.ts';
import { makeDeck, openEdition } from '../support/deck.ts';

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

export const nowhere = () => ({ file: 'nowhere' });

export async function preflightCards(edition, needs = NEEDS) {
  for (const card of edition.game.cards) {
    for (const side of [edition.face(card), edition.back(card)])
      await preflightSide(side, card.component.size, needs, edition.problems.about(card), nowhere, (...scene) =>
        rasterise(nodeHost, ...scene),
      );
  }
}

/** All that is reported of a deck. `at` has the line and the column, and `marked` what would be underlined. */
export async function findingsIn(files, needs = NEEDS) {
  const folder = makeDeck({ 'cards.yaml': 'cards:\n  - name: Axe\n', ...files });
  const edition = await openEdition(folder);
  await preflightCards(edition, needs);
  return edition.problems.list().map(({ code, place, message, hint, cards }) => ({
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
