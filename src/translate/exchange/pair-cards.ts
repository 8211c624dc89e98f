import { remember } from '../../core/cache.ts';
import { counted } from '../../core/english.ts';
import { Fault } from '../../core/problems.ts';
import type { Card } from '../../deck/deck.ts';
import { isScalar, placeOf } from '../../deck/values.ts';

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

function pairsBy(own: readonly Card[], others: readonly Card[], keyOf: (card: Card) => string): Map<Card, Card> {
  const unique = (cards: readonly Card[]) => {
    const found = new Map<string, Card | undefined>();
    for (const card of cards) found.set(keyOf(card), found.has(keyOf(card)) ? undefined : card);
    found.delete('');
    return found;
  };
  const known = unique(own);
  const pairs = new Map<Card, Card>();
  for (const [value, other] of unique(others)) {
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
  return { pairs };
}
