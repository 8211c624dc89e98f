import { groupBy } from '../../../base/collections.ts';
import { describePlace } from '../../../base/problems.ts';
import type { Card } from '../../../model/game.ts';
import type { WordCheck } from '../check.ts';
import { isCredit } from '../spelling/known-words.ts';
import { isFlavour, isName, keyOf, wordsOf } from './words.ts';

/** Where more of the names than this are shared, sharing is how the deck works. */
const MOST_SHARED = 0.15;
/** So many cards of one name are a series. */
const SERIES = 4;
/** With this many pairs of a kind, the deck evidently has levels or versions of a card. */
const HABIT = 2;
/** A row that was copied is next to its original too, so it takes more pairs of neighbours to show sides or stages. */
const RUNS = 4;
/** The share of their words that two versions have in common. */
const ALIKE = 0.6;

type Pair = readonly [Card, Card];

const TELLS_APART = /^(?:sub-?(?:title|name)|level|xp|rank|suit|tier|stage|version|variant)$/;

export const sameName: WordCheck = ({ edition, passages }) => {
  const printed = groupBy(
    passages.filter((each) => !isName(each) && !isFlavour(each) && !isCredit(each)),
    ({ card }) => card,
  );
  const wordsOn = (card?: Card) => (printed.get(card) ?? []).flatMap(wordsOf).map(({ key }) => key);
  const likeness = (one?: Card, other?: Card) => {
    const [mine, theirs] = [new Set(wordsOn(one)), new Set(wordsOn(other))];
    return mine.size + theirs.size === 0
      ? 1
      : (2 * [...mine].filter((word) => theirs.has(word)).length) / (mine.size + theirs.size);
  };
  const isCopy = ([one, other]: Pair) =>
    one.reverse === other.id || other.reverse === one.id || wordsOn(one).join() === wordsOn(other).join();
  const isAlike = ([one, other]: Pair) => likeness(one, other) >= ALIKE;
  const isToldApart = ([{ fields: mine }, { fields: theirs }]: Pair) =>
    Object.keys(mine).some((field) => TELLS_APART.test(field) && field in theirs && mine[field] !== theirs[field]);

  const order = new Map(edition.game.cards.map((card, at) => [card, at]));
  const isNext = ([one, other]: Pair) => Math.abs((order.get(one) ?? 0) - (order.get(other) ?? 0)) === 1;

  const names = passages.filter((each) => isName(each) && !each.card?.combination && !each.card?.continues);
  for (const pieces of groupBy(names, ({ card }) => card?.component).values()) {
    // A sign can be all that tells two names apart, as in "Strike" and "Strike+".
    const groups = groupBy(pieces, ({ text }) => keyOf(text) + text.replace(/[\p{L}\p{M}\p{N}\p{P}\s]/gu, ''));
    const shared = [...groups.values()].filter(({ length }) => length > 1);
    if (shared.length > Math.max(2, groups.size * MOST_SHARED)) continue;
    const later = shared
      .filter(({ length }) => length < SERIES)
      .flatMap((group) =>
        group.slice(1).map((name, index) => {
          const earlier = group.slice(0, index + 1);
          return {
            name,
            first: group[0],
            pairs: earlier.flatMap(({ card }): Pair[] => (card && name.card ? [[card, name.card]] : [])),
          };
        }),
      );
    const habits = [isAlike, isToldApart].filter(
      (test) => later.filter(({ pairs }) => pairs.some(test)).length >= HABIT,
    );
    if (later.filter(({ pairs }) => pairs.some(isNext)).length >= RUNS) habits.push(isNext);
    const isMeant = (pair: Pair) =>
      isCopy(pair) || (isAlike(pair) && isToldApart(pair)) || habits.some((test) => test(pair));
    for (const { name, first = name } of later.filter(({ pairs }) => !pairs.some(isMeant))) {
      const at = describePlace(first.place()).replace(/^.*\//, '');
      const message = `"${name.text}" is also the name of a different card, at ${at}`;
      name.report('same-name', name.place(), message, 'type another name for one of them');
    }
  }
};
