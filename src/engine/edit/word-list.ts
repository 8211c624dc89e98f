// Adds the words that spelling did not know to the deck's word list.
import { unique } from '../base/collections.ts';
import type { Diagnostic } from '../base/problems.ts';
import { valueAt } from '../base/values.ts';
import type { Project } from '../template/project.ts';
import type { Draft } from './draft.ts';
import { setSetting } from './settings.ts';

export interface UnknownWord {
  readonly word: string;
  /** Set if it is a translation's. */
  readonly language?: string;
}

export function unknownWordOf({ code, message, language }: Pick<Diagnostic, 'code' | 'message' | 'language'>) {
  const word = code === 'spelling' ? /^"([^"]+)"/.exec(message)?.[1] : undefined;
  return word === undefined ? undefined : { word, language };
}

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
