import { remember } from '../core/cache.ts';
import { attempt, ignoreProblems } from '../core/problems.ts';
import { sum } from '../core/sum.ts';
import { Phrase, type Piece, phraseAt, plainText, resolvePhrase } from '../deck/card-text/resolve.ts';
import { asList, type Fields, isFields, isScalar, placeOf } from '../deck/values.ts';
import type { Edition } from '../project/edition.ts';
import type { Selection } from './card-sheets.ts';

/** The cards of one category. */
export interface Pile {
  /** Empty for the cards that have none, whose pile takes the deck's title. */
  readonly category: string;
  /** Plain text, in the edition's language. */
  readonly name: string;
  readonly cards: Selection['cards'];
}

export const copiesIn = (cards: Selection['cards']): number => sum(cards.map(({ copies }) => copies));

/** A field's card text with its values filled in. What is wrong with it is reported where it is drawn. */
export function piecesAt({ resources: { text } }: Edition, owner: Fields, key: string, words = owner[key]): Piece[] {
  const typed = asList(words).filter(isScalar).join(text.numbers.comma);
  const phrase = phraseAt(typed, owner, key, text, new Phrase('', owner, () => placeOf(owner, key)));
  return attempt(ignoreProblems, () => resolvePhrase(phrase, text, ignoreProblems)) ?? [];
}

export const plainTitle = (edition: Edition): string => edition.say('{title}', { title: edition.deck.title });

/** In the order in which the deck first has each category. */
export function pilesOf(edition: Edition, cards: Selection['cards']): Pile[] {
  const { rules, translation } = edition.project;
  const groups = new Map<string, Selection['cards'][number][]>();
  for (const each of cards)
    if (each.copies > 0) remember(groups, String(each.card.fields.category ?? ''), () => []).push(each);
  return Array.from(groups, ([category, members]) => {
    const term = rules?.vocabulary.get('categories')?.[category];
    const pieces =
      isFields(term) && term.name !== undefined
        ? piecesAt(edition, term, 'name')
        : piecesAt(edition, members[0]?.card.fields ?? {}, 'category', translation?.label(category)?.text);
    return { category, name: plainText(pieces).trim() || category || plainTitle(edition), cards: members };
  });
}
