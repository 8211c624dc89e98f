import { remember } from '../../../base/cache.ts';
import { counted } from '../../../base/english.ts';
import { Fault } from '../../../base/problems.ts';
import { isScalar, placeOf } from '../../../base/values.ts';
import type { Card } from '../../game.ts';
import { certaintyOf } from '../../read/vocabulary.ts';

interface Pairing {
  /** The deck's card for each of the other file's that has one. */
  readonly pairs: ReadonlyMap<Card, Card>;
  /** The field that told. Without one, it was their order. */
  readonly by?: string;
}

/** Of another file's cards, so many may be unknown or differ, and it is still taken for the same cards. */
const MOST_ODD = 0.1;

/** A spreadsheet turns 01001 into 1001. */
const simplified = (value: unknown) =>
  isScalar(value)
    ? String(value)
        .trim()
        .toLowerCase()
        .replace(/^0+(?=\d+$)/, '')
    : '';

type KeyOf = (card: Card) => string;

function pairsBy(own: readonly Card[], others: readonly Card[], ownKey: KeyOf, otherKey = ownKey): Map<Card, Card> {
  const unique = (cards: readonly Card[], keyOf: KeyOf) => {
    const found = new Map<string, Card | undefined>();
    for (const card of cards) found.set(keyOf(card), found.has(keyOf(card)) ? undefined : card);
    found.delete('');
    return found;
  };
  const known = unique(own, ownKey);
  const pairs = new Map<Card, Card>();
  for (const [value, other] of unique(others, otherKey)) {
    const card = known.get(value);
    if (other && card) pairs.set(other, card);
  }
  return pairs;
}

/** Finds the deck's cards in another file of them. `untranslated` are the fields that may read the same in both. */
export function pairCards(
  own: readonly Card[],
  others: readonly Card[],
  untranslated: readonly string[],
  file: string,
): Pairing {
  const hasIds = (cards: readonly Card[]) => cards.some(({ hasDerivedId }) => !hasDerivedId);
  const refusal = (message: string) =>
    new Fault('unreadable-file', { file, line: 1, column: 1 }, message, 'give each card the same id in both files');
  if (hasIds(others)) {
    const exact = pairsBy(own, others, ({ id }) => id);
    const loose = pairsBy(own, others, ({ id }) => simplified(id));
    const pairs = loose.size > exact.size ? loose : exact;
    if (pairs.size > (hasIds(own) ? 0 : others.length / 2)) return { pairs, by: 'id' };
    if (hasIds(own)) throw refusal("no card in this file has the id of one of the deck's");
  }
  const fieldsOf = (cards: readonly Card[]) => [...new Set(cards.flatMap(({ fields }) => Object.keys(fields)))];
  // The ids may stand under a heading in the other language.
  for (const by of hasIds(own)
    ? fieldsOf(others).filter((name) => certaintyOf(name, 'serial') || certaintyOf(name, 'count') === 'maybe')
    : []) {
    const pairs = pairsBy(
      own,
      others,
      ({ id }) => simplified(id),
      ({ fields }) => simplified(fields[by]),
    );
    if (!untranslated.includes(by) && pairs.size >= others.length * (1 - MOST_ODD)) return { pairs, by };
  }
  // A number such as a cost tells a few cards apart only by chance, and then says no more than their order does.
  for (const by of untranslated) {
    const pairs = pairsBy(own, others, ({ fields }) => simplified(fields[by]));
    const isTelling = others.length === own.length || others.some(({ fields }) => typeof fields[by] === 'string');
    if (isTelling && pairs.size >= others.length * (1 - MOST_ODD)) return { pairs, by };
  }
  const byFile = new Map<string, Card[]>();
  for (const card of own) remember(byFile, placeOf(card.fields).file, () => []).push(card);
  const [rows, rival] = (own.length === others.length ? [own] : [...byFile.values()]).filter(
    ({ length }) => length === others.length,
  );
  if (!rows || rival) {
    throw refusal(
      `this file has ${counted(others.length, 'card')} and the deck has ${own.length}, and no ids say which is which`,
    );
  }
  const pairs = new Map(others.flatMap((other, index) => (rows[index] ? [[other, rows[index]] as const] : [])));
  const numbers = others.some(({ count }) => count !== 1) ? ['count', ...untranslated] : untranslated;
  const differs = ([other, card]: [Card, Card], name: string) =>
    typeof card.fields[name] === 'number' &&
    typeof other.fields[name] === 'number' &&
    card.fields[name] !== other.fields[name];
  const odd = [...pairs].filter((pair) => numbers.some((name) => differs(pair, name)));
  const [first] = odd;
  if (first && odd.length > others.length * MOST_ODD)
    throw refusal(
      `the cards have no ids, and are in another order: "${first[0].name}" has other numbers than "${first[1].name}"`,
    );
  // Under another heading, the same numbers in another order tell as much.
  const numbersIn = (cards: readonly Card[], name: string) =>
    cards.map(({ fields }) => (typeof fields[name] === 'number' ? fields[name] : ''));
  const lists = fieldsOf(rows).map((name) => numbersIn(rows, name));
  for (const name of fieldsOf(others)) {
    const list = numbersIn(others, name);
    const alike = lists.filter((each) => String(each.toSorted()) === String(list.toSorted()));
    if (alike.length > 0 && !alike.some((each) => String(each) === String(list)))
      throw refusal(
        `no ids say which card is which, and the numbers under "${name}" are in another order than the deck's`,
      );
  }
  return { pairs };
}
