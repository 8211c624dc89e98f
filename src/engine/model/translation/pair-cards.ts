import { remember } from '../../base/collections.ts';
import { counted } from '../../base/messages.ts';
import { Fault } from '../../base/problems.ts';
import { isScalar, placeOf } from '../../base/values.ts';
import type { Card } from '../game.ts';
import { certaintyOf } from '../read/vocabulary.ts';

interface Pairing {
  /** The deck's card for each of the other file's that has one. */
  readonly pairs: ReadonlyMap<Card, Card>;
  /** The field that they were matched by. Without one, they were matched by order. */
  readonly by?: string;
}

/** This share of another file's cards may be unknown or differ, and it still counts as a file of the same cards. */
const MAX_MISMATCH = 0.1;

/** Finds the deck's cards in another file of them. `untranslated` are the fields that may read the same in both. */
export function pairCards(
  own: readonly Card[],
  others: readonly Card[],
  untranslated: readonly string[],
  file: string,
): Pairing {
  const hasIds = (cards: readonly Card[]) => cards.some(({ hasDerivedId }) => !hasDerivedId);
  const isEnough = ({ size }: Pairing['pairs']) => size >= others.length * (1 - MAX_MISMATCH);
  if (hasIds(others)) {
    const exact = pairsBy(own, others, ({ id }) => id);
    const loose = pairsBy(own, others, looseId);
    const pairs = loose.size > exact.size ? loose : exact;
    if (pairs.size > (hasIds(own) ? 0 : others.length / 2)) return { pairs, by: 'id' };
    if (hasIds(own)) throw refusal(file, "no card in this file has the id of one of the deck's");
  }
  // The ids may stand under a heading in the other language.
  const mayHoldIds = (name: string) => certaintyOf(name, 'serial') || certaintyOf(name, 'count') === 'maybe';
  for (const by of hasIds(own) ? fieldNames(others).filter(mayHoldIds) : []) {
    const pairs = pairsBy(own, others, looseId, looseField(by));
    if (!untranslated.includes(by) && isEnough(pairs)) return { pairs, by };
  }
  // A number such as a cost tells a few cards apart only by chance, and then says no more than their order does.
  for (const by of untranslated) {
    const pairs = pairsBy(own, others, looseField(by));
    const identifies = others.length === own.length || others.some(({ fields }) => typeof fields[by] === 'string');
    if (identifies && isEnough(pairs)) return { pairs, by };
  }
  return { pairs: pairsByOrder(own, others, untranslated, file) };
}

/** Refuses if the cards' numbers show that the two files are in different orders. */
function pairsByOrder(own: readonly Card[], others: readonly Card[], untranslated: readonly string[], file: string) {
  const byFile = new Map<string, Card[]>();
  for (const card of own) remember(byFile, placeOf(card.fields).file, () => []).push(card);
  const [rows, ambiguous] = (own.length === others.length ? [own] : [...byFile.values()]).filter(
    ({ length }) => length === others.length,
  );
  if (!rows || ambiguous) {
    const sizes = `this file has ${counted(others.length, 'card')} and the deck has ${own.length}`;
    throw refusal(file, `${sizes}, and no ids say which is which`);
  }
  const pairs = new Map(others.flatMap((other, index) => (rows[index] ? [[other, rows[index]] as const] : [])));
  const numbers = others.some(({ count }) => count !== 1) ? ['count', ...untranslated] : untranslated;
  const differs = ([other, card]: [Card, Card], name: string) =>
    typeof card.fields[name] === 'number' &&
    typeof other.fields[name] === 'number' &&
    card.fields[name] !== other.fields[name];
  const mismatches = [...pairs].filter((pair) => numbers.some((name) => differs(pair, name)));
  const [first] = mismatches;
  if (first && mismatches.length > others.length * MAX_MISMATCH)
    throw refusal(
      file,
      `the cards have no ids, and are in another order: "${first[0].name}" has other numbers than "${first[1].name}"`,
    );
  // Under another heading, the same numbers in another order are evidence too.
  const numbersIn = (cards: readonly Card[], name: string) =>
    cards.map(({ fields }) => (typeof fields[name] === 'number' ? fields[name] : ''));
  const lists = fieldNames(rows).map((name) => numbersIn(rows, name));
  for (const name of fieldNames(others)) {
    const list = numbersIn(others, name);
    const alike = lists.filter((each) => String(each.toSorted()) === String(list.toSorted()));
    if (alike.length > 0 && !alike.some((each) => String(each) === String(list)))
      throw refusal(
        file,
        `no ids say which card is which, and the numbers under "${name}" are in another order than the deck's`,
      );
  }
  return pairs;
}

/** A spreadsheet turns 01001 into 1001. */
const simplified = (value: unknown) =>
  isScalar(value)
    ? String(value)
        .trim()
        .toLowerCase()
        .replace(/^0+(?=\d+$)/, '')
    : '';

type KeyOf = (card: Card) => string;

const looseId: KeyOf = ({ id }) => simplified(id);
const looseField = (name: string) => (card: Card) => simplified(card.fields[name]);

export const fieldNames = (cards: readonly Card[]): string[] => [
  ...new Set(cards.flatMap(({ fields }) => Object.keys(fields))),
];

const refusal = (file: string, message: string) =>
  new Fault('unreadable-file', { file, line: 1, column: 1 }, message, 'give each card the same id in both files');

function pairsBy(own: readonly Card[], others: readonly Card[], ownKey: KeyOf, otherKey = ownKey): Map<Card, Card> {
  const unique = (cards: readonly Card[], keyOf: KeyOf) => {
    const byKey = new Map<string, Card | undefined>();
    for (const card of cards) byKey.set(keyOf(card), byKey.has(keyOf(card)) ? undefined : card);
    byKey.delete('');
    return byKey;
  };
  const known = unique(own, ownKey);
  const pairs = new Map<Card, Card>();
  for (const [value, other] of unique(others, otherKey)) {
    const card = known.get(value);
    if (other && card) pairs.set(other, card);
  }
  return pairs;
}
