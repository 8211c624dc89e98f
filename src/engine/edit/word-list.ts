// Adds the words that spelling did not know to the deck's word list.
import { unique } from '../base/collections.ts';
import { valueAt } from '../base/values.ts';
import type { UnknownWord } from '../model/unknown-word.ts';
import type { Project } from '../template/project.ts';
import type { Draft } from './draft.ts';
import { setSetting } from './settings.ts';

/** Returns the file that has the list, which is a new cards.yaml if the deck had no place for settings. */
export function acceptWords(draft: Draft, project: Pick<Project, 'game' | 'cache'>, words: readonly UnknownWord[]) {
  const { game } = project;
  let main: string | undefined;
  for (const language of unique(words.map((each) => each.language))) {
    const path = ['style', ...(language === undefined ? [] : ['languages', language]), 'words'];
    const known = (path.reduce<unknown>(valueAt, game.settings) ?? []) as readonly string[];
    const added = unique(words.flatMap((each) => (each.language === language ? each.word : [])))
      .filter((word) => !known.includes(word))
      .sort(new Intl.Collator(language ?? game.language).compare);
    main = setSetting(draft, main ?? project, path, [...known, ...added]);
  }
  return main;
}
