import { remember } from '../../base/collections.ts';
import { closest } from '../../base/messages.ts';
import type { Problems } from '../../base/problems.ts';
import { placeOfKey } from '../../base/values.ts';
import { BUILT_IN_FIELDS, columnsRead } from '../../model/game.ts';
import type { Project } from '../../template/project.ts';

const COUNT_WORDS = ['copies', 'qty', 'quantity'];
/** These could as well name a value in the game, so they are suspect only in a deck that has no counts. */
const VAGUE_COUNT_WORDS = ['amount', 'num', '#'];

/**
 * Without a rules model any field is allowed, so a misspelt one would silently print nothing. This warns of a field
 * that nothing reads, on a card that lacks a field of nearly that name.
 */
export function checkStrayFields({ game, rules, templates }: Project, problems: Problems): void {
  if (rules) return;
  const { cards } = game;
  const read = new Set(BUILT_IN_FIELDS);
  for (const { source } of templates.all())
    for (const word of source.text.match(/[\p{L}\p{N}_-]+/gu) ?? []) read.add(word);
  // A field that the deck names exactly is no misspelling.
  for (const { field, isExact } of columnsRead(game)) if (isExact) read.add(field);
  const present = new Set(cards.flatMap(({ fields }) => Object.keys(fields)));
  const wanted = [...read].filter((name) => present.has(name) || BUILT_IN_FIELDS.includes(name));
  // The built-in face shows every field, so a misspelling matters there only if it changes what the field does.
  const countWords = cards.every(({ count }) => count === 1) ? [...COUNT_WORDS, ...VAGUE_COUNT_WORDS] : COUNT_WORDS;
  const meanings = new Map<string, string | undefined>();
  const meaningOf = (name: string, showsAll: boolean) => {
    if (countWords.includes(name.toLowerCase())) return 'count';
    return showsAll ? wanted.find((each) => each === name.toLowerCase()) : closest(name, wanted);
  };
  for (const card of cards) {
    const { fields } = card;
    for (const name of Object.keys(fields).filter((each) => !read.has(each) && fields[each] !== undefined)) {
      const showsAll = templates.isBuiltIn(card, 'face');
      const meant = remember(meanings, `${showsAll} ${name}`, () => meaningOf(name, showsAll));
      const isMissed =
        meant === 'count'
          ? card.count === 1 && fields[name] !== 1 && Number.isInteger(fields[name])
          : meant !== undefined && fields[meant] === undefined;
      if (!isMissed || Object.values(fields).some((value) => typeof value === 'string' && value.includes(`{${name}`)))
        continue;
      const hint = `did you mean "${meant}"? If so, rename it or map it under "columns:"`;
      problems.about(card)('stray-field', placeOfKey(fields, name), `"${name}" is not read as ${meant}`, hint);
    }
  }
}
