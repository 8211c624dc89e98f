import { join } from 'node:path';
import { diagnosticsOf, memoryDeck, scrollwork } from '../support/deck.ts';
import { readBytes } from '../support/host.ts';
import { readPdf } from '../support/pdf.ts';

export const svg = (words) =>
  `<svg viewBox="0 0 63.5 88.9"><textbox x="5" y="5" width="53" height="78" font-size="3">${words}</textbox></svg>`;

export const chart = (words) => `<svg viewBox="0 0 186 20"><textbox width="180" height="20">${words}</textbox></svg>`;

export const BASE = `title: Harbour
rules: rules.yaml
cards:
  - { id: gull, name: Grey Gull, type: crew, faction: navy, cost: 1, count: 3, text: Steals a fish. }
  - { id: pilot, name: Old Pilot, type: crew, faction: guild, cost: 4, text: Knows the reef. }
`;

export const RULES = `vocabulary:
  factions: { navy: Navy, guild: { name: Guild, rank: 2 } }
types:
  crew:
    name: Crew
    fields:
      faction: { refers: factions }
      cost: { kind: integer, max: 5 }
      rarity: { options: [common, rare] }
      beats: { refers: cards }
totals: { cards: 4 }
values: { hand: { start: 5, most: 7 } }
checks:
  - { code: free-crew, each: crew, assert: cost > 0 }
  - { code: two-kinds, assert: size(cards) == 2 }
`;

export const OTTER = '{ id: otter, name: Otter, type: crew, faction: navy, cost: 2 }';

/** The cards.yaml of an expansion with these cards. */
export const expansion = (cards = OTTER, more = '') => `title: Reef\nextends: ../base\n${more}\ncards: [${cards}]\n`;

/** A base game in `base` and its expansion in `reef`. */
export function games(files = {}, newDeck = memoryDeck) {
  const root = newDeck({
    'base/cards.yaml': BASE,
    'base/rules.yaml': RULES,
    'base/templates/cards/default.svg.hbs': svg(
      '{{name}} / {{faction.name}} / {{t "Cost"}} {{cost}} / {{text}} {{> mark}}',
    ),
    'base/templates/partials/mark.svg.hbs': 'OLD',
    'reef/cards.yaml': expansion(),
    ...files,
  });
  return { root, ...deckIn(root, 'reef') };
}

export function deckIn(root, name) {
  const deck = join(root, name);
  const run = (...args) => scrollwork(...args, deck, '--root', root);
  const diagnostics = (...flags) => diagnosticsOf(deck, '--root', root, ...flags);
  return {
    deck,
    run,
    diagnostics,
    codes: async (...flags) => (await diagnostics(...flags)).map(({ code }) => code),
    /** Builds, and gives the words of one of the files. */
    async printed(file = 'en/cards-a4.pdf') {
      const { status, stderr } = await run('build', '--lang', file.split('/')[0]);
      if (status !== 0) throw new Error(stderr);
      const { pages } = await readPdf(readBytes(join(deck, 'output', file)));
      return pages
        .map(({ text }) => text)
        .join(' ')
        .replace(/\s+/g, ' ');
    },
  };
}
