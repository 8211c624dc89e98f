// The names that cards once had, as far as the deck's own files remember them.
import { attempt, ignoreProblems } from '../../../base/problems.ts';
import { readPoFile } from '../../../formats/po.ts';
import { APPROVALS_FILE, readApprovals } from '../../../model/approvals.ts';
import { type Card, cardsInPlay } from '../../../model/game.ts';
import type { Edition } from '../../../template/edition.ts';
import { keyOf } from './words.ts';

export interface FormerName {
  /** The file that remembers it. */
  readonly file?: string;
  /** The card, if it is still there under another name. */
  readonly card?: Card;
}

/** By their keys. Some may still be in use. */
export function formerNames({ project, game, name: language }: Edition): Map<string, FormerName> {
  const { files, translation } = project;
  const cards = new Map(cardsInPlay(game).map((card) => [card.id, card]));
  const names = new Map<string, FormerName>();
  const add = (name: string | undefined, id: string, file?: string) => {
    if (name && /\p{L}{3}/u.test(name)) names.set(keyOf(name), { file, card: cards.get(id) });
  };
  if (!translation) {
    // An id is most often made of the name that the card had at the time.
    for (const { id, name } of cards.values())
      if (/\p{L}-\p{L}/u.test(id) && !keyOf(name).includes(keyOf(id))) add(id, id);
    const signed = Object.values(readApprovals(project, ignoreProblems) ?? {}).flatMap((each) =>
      Object.keys(each.cards ?? {}),
    );
    for (const id of signed) if (!cards.has(id)) add(id, id, APPROVALS_FILE);
  }
  for (const file of files.list('locales', 0).map((name) => `locales/${name}`)) {
    if (translation ? file !== `locales/${language}.po` : !file.endsWith('.po')) continue;
    for (const entry of attempt(ignoreProblems, () => readPoFile(files, file))?.entries ?? []) {
      const [, id] = /^card\.([^.]+)\.name$/.exec(entry.key) ?? [];
      if (id === undefined) continue;
      if (!translation) for (const name of [entry.source, entry.previousSource]) add(name, id, file);
      else if (entry.isObsolete || !cards.has(id)) add(entry.translation, id, file);
    }
  }
  return names;
}
