import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect } from 'vitest';
import { makeDeck, memoryDeck, scrollwork } from '../support/deck.ts';

export const git = (folder, ...args) =>
  execFileSync('git', ['-C', folder, '-c', 'user.name=Test', '-c', 'user.email=test@example.org', ...args], {
    encoding: 'utf8',
  });

export const swatch = (background) =>
  sharp({ create: { width: 120, height: 120, channels: 3, background } })
    .png()
    .toBuffer();

const CARDS = `title: Skirmish
cards:
  - { id: archer, name: Archer, cost: 2, count: 2, text: Shoots from afar., note: first draft }
  - { id: knight, name: Knight, cost: 5, text: "Costs more than {cards.archer.cost}.", units: [{ attack: 3 }] }
  - { id: wall, name: Wall, cost: 1, count: 3, category: stone, art: wall.png, text: Stands still. }
`;

const FACE = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 63.5 88.9">
  <textbox x="5" y="5" width="50" height="8">{{name}}</textbox>
  <textbox x="5" y="15" width="50" height="8">Price {{cost}}</textbox>
  {{#if art}}<image href="{{art}}" x="5" y="25" width="10" height="10"/>{{/if}}
  <textbox x="5" y="50" width="50" height="30">{{text}}</textbox>
</svg>`;

const back = (words) =>
  `<svg xmlns="http://www.w3.org/2000/svg"><textbox x="5" y="5" width="50" height="8">${words}</textbox></svg>`;

const filesWith = async (more) => ({
  'cards.yaml': CARDS,
  'wall.png': await swatch('grey'),
  'templates/cards/default.svg.hbs': FACE,
  'templates/backs/default.svg.hbs': back('Common back'),
  'templates/backs/stone.svg.hbs': back('Stone back'),
  ...more,
});

/** A small deck in memory. */
export const skirmishDeck = async (more = {}) => memoryDeck(await filesWith(more));

/** The same in a folder of a repository, with everything committed. */
export async function committedDeck(more = {}) {
  const files = Object.entries(await filesWith(more));
  const repository = makeDeck(Object.fromEntries(files.map(([path, content]) => [`game/${path}`, content])));
  git(repository, 'init', '-q');
  git(repository, 'add', '.');
  git(repository, 'commit', '-qm', 'First');
  return join(repository, 'game');
}

export async function diffOf(old, deck, ...flags) {
  const { status, stdout } = await scrollwork('diff', old, deck, '--json', ...flags);
  expect(status).toBe(0);
  return JSON.parse(stdout);
}
