import { basename, join } from 'node:path';
import { DeckFiles } from '../../src/core/files.ts';
import { plainDiagnostic } from '../../src/core/plain-diagnostic.ts';
import { Problems } from '../../src/core/problems.ts';
import { readDeck } from '../../src/deck/read-deck.ts';
import { applyWaivers, checkWaivers } from '../../src/deck/waivers.ts';
import { readSource } from '../../src/project/source.ts';
import { makeDeck } from '../support/deck.ts';

/** Reads a deck from its main file. `found` gives each problem as `code line:column`. */
export async function read(content, file = 'cards.yaml', others = {}) {
  const problems = new Problems();
  const deck = await readDeck(new DeckFiles(makeDeck({ [file]: content, ...others })), file, problems);
  if (deck) {
    applyWaivers(deck, problems);
    checkWaivers(deck, {}, problems);
  }
  const diagnostics = problems.list().map(plainDiagnostic);
  return {
    deck,
    cards: deck?.cards.map(({ fields }) => ({ ...fields })),
    diagnostics: diagnostics.map((each) => ({ ...each, file: basename(each.file) })),
    found: diagnostics.map(({ code, line, column }) => `${code} ${line}:${column}`),
  };
}

/** Two cards, with these lines from line 3 on, after the first card's name. */
export const around = (lines) => `cards:\n  - name: Scout\n${lines}\n  - name: Archer\n    cost: 2\n`;

/** Reads a deck with its rules, as every command does. */
export async function open(files, main = 'cards.yaml', flags = {}) {
  const problems = new Problems();
  const source = await readSource({ deck: join(makeDeck(files), main), ...flags }, problems);
  const diagnostics = problems.list().map(plainDiagnostic);
  return {
    source,
    notes: problems.notes().join('\n'),
    cards: source && JSON.parse(JSON.stringify(source.deck.cards.map(({ fields }) => fields))),
    diagnostics,
    found: diagnostics.map(({ code, line, column }) => `${code} ${line}:${column}`),
  };
}
