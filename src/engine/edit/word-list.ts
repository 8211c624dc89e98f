// Adds the words that spelling did not know to the deck's word list.
import { unique } from '../base/collections.ts';
import { ignoreProblems, SourceText } from '../base/problems.ts';
import { asList, type Value, valueAt } from '../base/values.ts';
import { readYaml } from '../formats/yaml/read-yaml.ts';
import type { UnknownWord } from '../model/unknown-word.ts';
import type { Project } from '../template/project.ts';
import type { Draft } from './draft.ts';
import { editSettings, setSetting } from './settings.ts';

const EVERYWHERE = ['style', 'words'];

/** Returns the file that has the list, which is a new cards.yaml if the deck had no place for settings. */
export function acceptWords(draft: Draft, project: Pick<Project, 'game' | 'cache'>, words: readonly UnknownWord[]) {
  let main: string | undefined;
  // The deck's own language comes first, since its list holds in every language.
  for (const language of unique([undefined, ...words.map((each) => each.language)])) {
    const own = unique(words.flatMap((each) => (each.language === language ? each.word : [])));
    if (own.length === 0) continue;
    // A spreadsheet that is named by itself has not read the cards.yaml beside it, so the file is asked.
    main = editSettings(draft, main ?? project, () => undefined);
    const settings = readYaml(new SourceText(main, draft.text(main)), ignoreProblems);
    const listAt = (path: readonly string[]) =>
      asList<Value>(path.reduce<unknown>(valueAt, settings) as Value | undefined);
    const path = language === undefined ? EVERYWHERE : ['style', 'languages', language, 'words'];
    const known = [...listAt(EVERYWHERE), ...listAt(path)].map(String);
    const added = own
      .filter((word) => !known.includes(word))
      .sort(new Intl.Collator(language ?? project.game.language).compare);
    if (added.length > 0) setSetting(draft, main, path, [...listAt(path), ...added]);
  }
  return main;
}
