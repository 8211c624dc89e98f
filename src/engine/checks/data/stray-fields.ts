import { remember } from '../../base/collections.ts';
import { closest } from '../../base/messages.ts';
import { isPicturePath } from '../../base/picture-paths.ts';
import type { Problems } from '../../base/problems.ts';
import { type Fields, placeOfKey } from '../../base/values.ts';
import { BUILT_IN_FIELDS, columnsRead } from '../../model/game.ts';
import { cardRules } from '../../model/rules/rules.ts';
import type { Project } from '../../template/project.ts';
import { checkStraySettings, reportSlip } from './stray-settings.ts';

const COUNT_WORDS = ['copies', 'qty', 'quantity'];
/** These could as well name a value in the game, so they are suspect only in a deck that has no counts. */
const VAGUE_COUNT_WORDS = ['amount', 'num', '#'];
/** These do more than print, so a misspelling matters even on the built-in face. The others take a picture. */
const ACTING = ['count', 'face', 'back'];

const isInText = (name: string, fields: Fields) =>
  Object.values(fields).some((value) => typeof value === 'string' && value.includes(`{${name}`));

/**
 * Without a rules model any field is allowed, so a misspelt one would silently print nothing. This warns of a field
 * that nothing reads, on a card that lacks a field of nearly that name.
 */
export function checkStrayFields({ game, rules, templates }: Project, problems: Problems): void {
  if (cardRules(rules)) return;
  const { cards } = game;
  const read = new Set(BUILT_IN_FIELDS);
  for (const { source } of templates.all())
    for (const word of source.text.match(/[\p{L}\p{N}_-]+/gu) ?? []) read.add(word);
  // A field that the deck names exactly is no misspelling.
  for (const { field, isExact } of columnsRead(game)) if (isExact) read.add(field);
  const wheres = game.components.flatMap(({ settings }) => settings.where?.toLowerCase().match(/\w+/g) ?? []);
  const isUsed = (name: string) =>
    wheres.includes(name) ||
    templates.all().some(({ source }) => new RegExp(`\\{\\{[^}]*(?<![@\\w.#/-])${name}\\b`).test(source.text)) ||
    cards.some(({ fields }) => isInText(name, fields));
  checkStraySettings(game, isUsed, problems);
  const present = new Set(cards.flatMap(({ fields }) => Object.keys(fields)));
  const wanted = [...read].filter((name) => present.has(name) || BUILT_IN_FIELDS.includes(name));
  // The built-in face shows every field, so a misspelling matters there only if it changes what the field does.
  const countWords = cards.every(({ count }) => count === 1) ? [...COUNT_WORDS, ...VAGUE_COUNT_WORDS] : COUNT_WORDS;
  const guessed = new Set<string>();
  const meanings = new Map<string, string | undefined>();
  const meaningOf = (name: string, showsAll: boolean) => {
    if (countWords.includes(name.toLowerCase())) return 'count';
    return showsAll ? wanted.find((each) => each === name.toLowerCase()) : closest(name, wanted);
  };
  for (const card of cards) {
    const { fields } = card;
    for (const name of Object.keys(fields).filter((each) => !read.has(each) && fields[each] !== undefined)) {
      const showsAll = templates.isLikeBuiltIn(card, 'face');
      const sure = remember(meanings, `${showsAll} ${name}`, () => meaningOf(name, showsAll));
      const meant = sure ?? remember(meanings, name, () => closest(name, ACTING));
      const isMissed =
        meant === 'count'
          ? card.count === 1 && fields[name] !== 1 && Number.isInteger(fields[name])
          : meant !== undefined && fields[meant] === undefined && (sure || isPicturePath(fields[name]));
      if (!isMissed || isInText(name, fields)) continue;
      const message = `"${name}" is not read as ${meant}`;
      const hint = `did you mean "${meant}"? If so, rename it or map it under "columns:"`;
      if (sure) problems.about(card)('stray-field', placeOfKey(fields, name), message, hint);
      else if (!guessed.has(name)) reportSlip(game, card, name, problems, message, hint);
      if (!sure) guessed.add(name);
    }
  }
}
