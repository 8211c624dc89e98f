import { realpathSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { DeckFiles, kindOfPath } from '../core/files.ts';
import { attempt, type Problems, UsageError } from '../core/problems.ts';
import type { Deck } from '../deck/deck.ts';
import { readDeck } from '../deck/read-deck.ts';
import { placeOf } from '../deck/values.ts';
import { applyWaivers } from '../deck/waivers.ts';
import type { Rules } from '../rules/model.ts';
import { settleKinds } from '../rules/settle-kinds.ts';

export interface DeckLocation {
  /** A file of cards, or a folder with a cards.yaml. The default is the current folder. */
  readonly deck?: string;
  /** The folder whose files the deck may read. The default is the deck's own. */
  readonly root?: string;
}

/** A deck's data, before anything is drawn. */
export interface Source {
  readonly files: DeckFiles;
  readonly deck: Deck;
  readonly rules?: Rules;
  /** The deck names a rules model that cannot be read, so whatever leans on one would only echo that. */
  readonly lacksRules: boolean;
}

const MAIN_FILES = ['cards.yaml', 'cards.yml'];

export function locateDeck({ deck = '.', root }: DeckLocation): { files: DeckFiles; main: string } {
  const kind = kindOfPath(deck);
  if (!kind)
    throw new UsageError(`there is no file or folder "${deck}"`, 'name a file of cards, or a folder with a cards.yaml');
  const folder = kind === 'folder' ? deck : dirname(deck);
  const main = kind === 'file' ? basename(deck) : MAIN_FILES.find((name) => kindOfPath(join(folder, name)));
  if (!main) {
    throw new UsageError(
      `there is no cards.yaml in ${deck === '.' ? 'this folder' : `"${deck}"`}`,
      'name the file of your cards, as in: scrollwork build cards.csv',
    );
  }
  if (
    root !== undefined &&
    (kindOfPath(root) !== 'folder' || relative(realpathSync(root), realpathSync(folder)).startsWith('..'))
  ) {
    throw new UsageError(
      `--root "${root}" is not a folder that holds the deck`,
      "name the deck's folder or one above it",
    );
  }
  return { files: new DeckFiles(folder, root), main };
}

/** Undefined if the cards cannot be read at all. */
export async function readSource(location: DeckLocation, problems: Problems): Promise<Source | undefined> {
  const { files, main } = locateDeck(location);
  const deck = await readDeck(files, main, problems);
  if (!deck) return undefined;
  applyWaivers(deck, problems);
  const path = deck.settings.rules;
  if (path === undefined) return { files, deck, lacksRules: false };
  const { readRules } = await import('../rules/read-rules.ts');
  const { report } = problems;
  const rules = attempt(report, () => readRules(files.text(path, placeOf(deck.settings, 'rules')), report));
  if (rules) settleKinds(deck.cards, rules);
  return { files, deck, rules, lacksRules: !rules };
}
