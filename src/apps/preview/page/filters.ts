import type { CardEntry } from '../protocol.ts';
import { choices } from './choices.ts';
import type { Store } from './store.ts';

/** Without capitals or accents, so that `cafe` finds `Café`. */
const folded = (text: string) => text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();

const foldedWords = new WeakMap<CardEntry, string>();

function wordsOf(card: CardEntry | undefined): string {
  if (!card) return '';
  if (!foldedWords.has(card)) foldedWords.set(card, folded(card.words));
  return foldedWords.get(card) ?? '';
}

/** The cards that pass the search and the filters, in the deck's order. */
export function chosenCards(store: Store): CardEntry[] {
  const { shown } = store;
  const { q, category, type, problems } = choices;
  const sought = folded(q).split(/\s+/).filter(Boolean);
  return [...(shown[0]?.cards.values() ?? [])].filter(
    (card) =>
      (!category || card.category === category) &&
      (!type || card.type === type) &&
      (!problems || store.problemsOn(card.id).length > 0) &&
      sought.every((word) => shown.some(({ cards }) => wordsOf(cards.get(card.id)).includes(word))),
  );
}
