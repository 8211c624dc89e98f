import { basename, join } from 'node:path';
import { DeckFiles } from '../../src/engine/base/files.ts';
import { Problems, plainDiagnostic } from '../../src/engine/base/problems.ts';
import { readSource } from '../../src/engine/commands/open/source.ts';
import { readDeck } from '../../src/engine/model/read/read-deck.ts';
import { memoryDeck } from '../support/deck.ts';
import { testHost } from '../support/host.ts';

/** Reads a deck from its main file. `found` gives each problem as `code line:column`. */
export async function read(content, file = 'cards.yaml', others = {}) {
  const problems = new Problems();
  const game = await readDeck(new DeckFiles(testHost, memoryDeck({ [file]: content, ...others })), file, problems);
  const diagnostics = problems.list().map(plainDiagnostic);
  return {
    game,
    cards: game?.cards.map(({ fields }) => ({ ...fields })),
    diagnostics: diagnostics.map((each) => ({ ...each, file: basename(each.file) })),
    found: diagnostics.map(({ code, line, column }) => `${code} ${line}:${column}`),
  };
}

/** Two cards, with these lines from line 3 on, after the first card's name. */
export const around = (lines) => `cards:\n  - name: Scout\n${lines}\n  - name: Archer\n    cost: 2\n`;

/** Reads a deck with its rules, as every command does. */
export async function open(files, main = 'cards.yaml', flags = {}) {
  const problems = new Problems();
  const source = await readSource(testHost, { deck: join(memoryDeck(files), main), ...flags }, problems);
  const diagnostics = problems.list().map(plainDiagnostic);
  return {
    source,
    notes: problems.notes().join('\n'),
    cards: source && JSON.parse(JSON.stringify(source.game.cards.map(({ fields }) => fields))),
    diagnostics,
    found: diagnostics.map(({ code, line, column }) => `${code} ${line}:${column}`),
  };
}
