// A small game with pieces of every shape.

import { memoryDeck } from '../support/deck.ts';

export const GAME = `title: Harbour
cards:
  - { id: gull, name: Gull, count: 3, cost: 1, text: Steal one fish. }
  - { id: cog, name: Cog, cost: 4, text: Carries three crates. }
components:
  events:
    cards:
      - { id: storm, name: Storm, cost: 9 }
      - { id: calm, name: Calm }
  coins:
    title: Small change
    cards: coins.csv
    shape: circle
    size: 20mm
  tiles:
    cards: [{ id: reef, name: Reef, count: 2 }]
    shape: hexagon
    size: 40mm
  dividers:
    cards: [{ id: ships, name: Ships }]
    shape: tab.svg
`;

const TAB = `<svg xmlns="http://www.w3.org/2000/svg" width="80mm" height="60mm" viewBox="0 0 80 60">
<path d="M0 0H30V15H80V60H0Z"/></svg>`;

export const side = (colour, words = '') =>
  `<svg><rect x="-9" y="-9" width="500" height="500" fill="${colour}"/>
  <textbox x="3" y="7" width="14" height="5" font-size="8pt">${words}</textbox></svg>`;

export const gameFiles = (more = {}) => ({
  'cards.yaml': GAME,
  'coins.csv': 'id,name,count\ngold,Gold,4\nfish,Fish,2\n',
  'tab.svg': TAB,
  'templates/cards/default.svg.hbs': side('white', '{{name}}'),
  'templates/cards/coins.svg.hbs': side('#00ff00', '{{name}}'),
  'templates/cards/tiles.svg.hbs': side('white', '{{t "Sail"}}'),
  'templates/cards/dividers.svg.hbs': side('#00ff00'),
  'templates/backs/coins.svg.hbs': side('#0000ff'),
  'templates/backs/dividers.svg.hbs': side('#0000ff'),
  ...more,
});

/** A file that is given as undefined is left out. */
export const harbour = (more = {}) =>
  memoryDeck(Object.fromEntries(Object.entries(gameFiles(more)).filter(([, text]) => text !== undefined)));
