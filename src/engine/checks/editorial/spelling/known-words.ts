// The words that a game knows beyond its dictionary: its word list, and its own names and terms.
import { remember } from '../../../base/collections.ts';
import { isFields, isScalar } from '../../../base/values.ts';
import { basesOf } from '../../../model/game.ts';
import type { Passage, Wording } from '../check.ts';
import { stylesOf } from '../styles.ts';
import { wordsInText } from './words.ts';

/** A value with no more words than this, and no sentence in it, is a name: of a subtype, a faction or a place. */
const MOST_WORDS_IN_NAME = 5;
const PROSE_FIELD = /text|flavou?r|desc|effect|rule|abilit|quote|question|answer/i;
const CREDIT_FIELD = /artist|illustr|author|credit|copyright|design|photo|painter|translator|^art(.?by)?$/i;

/** Every player knows these, and the English dictionaries do not. */
const OF_GAMES = `rulebook meeple mulligan playmat playtest playtester playtesting deckbuilding decklist facedown
  faceup reroll rerolled redraw untap untapped unblockable unrevealed unplayed endgame gameplay tiebreaker tiebreak
  mana debuff standee punchboard roleplaying`;

/** No dictionary knows how people spell their names. */
export const isCredit = ({ kind, field = '' }: Passage): boolean => kind === 'field' && CREDIT_FIELD.test(field);

function isName({ kind, field = '', text }: Passage): boolean {
  if (kind !== 'field' && kind !== 'term') return false;
  if (/(^|\.)(name|short|(sub)?title)$/i.test(field)) return true;
  const words = wordsInText(text);
  const isTitle = words.length === 1 || words.every((word) => word.length <= 3 || !/^\p{Ll}/u.test(word));
  return !PROSE_FIELD.test(field) && words.length <= MOST_WORDS_IN_NAME && isTitle;
}

const isEnglish = (language: string) => /^en\b/.test(language);

export const keyOf = (word: string): string => word.toLowerCase().replace(/'s$/, '');

const keysIn = (texts: readonly string[]): Set<string> => new Set(texts.flatMap(wordsInText).map(keyOf));

/** `certain` are spelt right. `names` stand in the game's names, and `usesOf` counts the texts that have a word. */
export function wordsOfGame(wording: Wording) {
  const { edition, passages } = wording;
  const { game, rules } = edition.project;
  const bases = basesOf(game);
  const terms = [...(rules?.vocabulary.keys() ?? [])].flatMap((name) => Object.values(rules?.data[name] ?? {}));
  const certain = keysIn([
    'Scrollwork',
    isEnglish(game.language) ? OF_GAMES : '',
    ...[game, ...bases].map(({ title }) => title),
    ...stylesOf(wording).flatMap(({ words = [] }) => words),
    ...bases.flatMap(({ cards }) => cards.map(({ name }) => name)),
    ...passages.filter(isCredit).map(({ text }) => text),
  ]);
  const names = keysIn([
    ...game.cards.map(({ name }) => name),
    ...terms.flatMap((term) => (isFields(term) && isScalar(term.name) ? String(term.name) : [])),
    ...passages.filter(isName).map(({ text }) => text),
  ]);
  const users = new Map<string, Set<unknown>>();
  for (const passage of passages) {
    const written = passage.runs.map(({ text, isQuoted }) => (isQuoted ? ' ' : text)).join('');
    // A card that was copied has its slips twice, but a subtype that two cards have was meant.
    const user = passage.card && passage.field !== 'name' && isName(passage) ? passage : written;
    for (const key of keysIn([written])) remember(users, key, () => new Set()).add(user);
  }
  return { certain, names, usesOf: (key: string) => users.get(key)?.size ?? 0, used: [...users.keys()] };
}

const SHORTEST_STEM = 4;
const LONGEST_ENDING = 3;
const ENDING = /^(?:$|n?s$|n$|[aeiouyąęóаеёийоуыьюя])/;

/** The words of which this may be another form, such as its plural or its genitive. */
export function otherFormsOf(key: string, language: string): string[] {
  if (isEnglish(language))
    return [key.replace(/s$/, ''), key.replace(/(?<=[sxzho])es$/, ''), key.replace(/ies$/, 'y'), `${key}s`];
  // Without the language's grammar, a form is any short ending, after the word or in place of its last vowel.
  const stems = Array.from({ length: LONGEST_ENDING + 1 }, (_, cut) => key.slice(0, key.length - cut)).filter(
    (stem) => stem.length >= SHORTEST_STEM && ENDING.test(key.slice(stem.length)) && stem.at(-1) !== key[stem.length],
  );
  return stems.flatMap((stem) => ['', ...'aeiosаеийоыья'].map((ending) => stem + ending));
}
