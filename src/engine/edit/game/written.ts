// Finds where a component's settings are written, which is not always where the engine ends up keeping them.

import { ignoreProblems, SourceText } from '../../base/problems.ts';
import { type Fields, isFields, type Key, valueAt } from '../../base/values.ts';
import { readYaml } from '../../formats/yaml/read-yaml.ts';
import { CARDS, type Game } from '../../model/game.ts';
import { isSpreadsheet } from '../../model/read/read-file.ts';
import type { Draft } from '../draft.ts';

/** A main file as it is written. A spreadsheet or a bare list has no settings. */
export function writtenIn(draft: Draft, main: string | undefined): Fields {
  if (main === undefined || isSpreadsheet(main) || !draft.has(main)) return {};
  const data = readYaml(new SourceText(main, draft.text(main)), ignoreProblems);
  return isFields(data) ? data : {};
}

export const writtenOf = (draft: Draft, game: Game): Fields => writtenIn(draft, game.files?.[0]?.path);

/** The top-level cards have their settings among the game's, even once a shape has made a component of them. */
export const keysOf = (written: Fields, name: string): Key[] =>
  name === CARDS && valueAt(written.components, CARDS) === undefined ? [] : ['components', name];

export const valueUnder = (written: Fields, keys: readonly Key[]): unknown =>
  keys.reduce<unknown>((owner, key) => valueAt(owner, key), written);
