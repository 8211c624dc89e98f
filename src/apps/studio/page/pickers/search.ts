import { distance } from 'fastest-levenshtein';

/** Without capitals and accents, for searching. */
export const plain = (text: string): string => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();

const wordsOf = (text: string): string[] => plain(text).match(/[\p{L}\p{N}]+/gu) ?? [];

/** What makers look for, and what game-icons.net calls it. */
const ALSO: ReadonlyMap<string, readonly string[]> = new Map(
  Object.entries({
    armour: 'armor breastplate',
    attack: 'sword swords fist',
    damage: 'wound explosion',
    defence: 'shield defense',
    defense: 'shield',
    die: 'dice',
    energy: 'lightning electric battery',
    fire: 'flame',
    food: 'bread meat wheat',
    gold: 'coin coins',
    health: 'heart hearts',
    life: 'heart hearts',
    mana: 'magic crystal',
    money: 'coin coins',
    move: 'boot run footprint',
    speed: 'sprint run',
    time: 'hourglass clock',
    victory: 'trophy laurels',
    water: 'drop wave',
  }).map(([word, others]) => [word, others.split(' ')]),
);

/** How far a typed word is from the nearest word of a name. The lower, the better. */
function gapTo(words: readonly string[], typed: string): number {
  if (words.some((word) => word === typed || `${word}s` === typed || word === `${typed}s`)) return 0;
  if (words.some((word) => word.startsWith(typed))) return 1;
  if (ALSO.get(typed)?.some((other) => words.includes(other))) return 2;
  if (words.join('').includes(typed)) return 3;
  const isSlip = (word: string) => word[0] === typed[0] && distance(word, typed) <= (typed.length > 6 ? 2 : 1);
  return typed.length > 3 && words.some(isSlip) ? 5 : Infinity;
}

/** The names that have every typed word, in any order, or nearly so. The best come first, and the shortest of those. */
export function matching(names: readonly string[], search: string): readonly string[] {
  const typed = wordsOf(search);
  if (typed.length === 0) return names;
  return names
    .map((name) => {
      const words = wordsOf(name);
      return { name, gap: typed.reduce((total, word) => total + gapTo(words, word), 0) };
    })
    .filter(({ gap }) => gap < Infinity)
    .sort((one, other) => one.gap - other.gap || one.name.length - other.name.length)
    .map(({ name }) => name);
}
