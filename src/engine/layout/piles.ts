import { remember } from '../base/cache.ts';
import { type Fields, isFields } from '../base/values.ts';
import { type Phrase, plainText } from '../model/card-text/resolve.ts';
import type { Edition } from '../template/edition.ts';
import { fieldPhrase, piecesOf, plainTitle } from './deck-words.ts';
import type { Selection } from './selection.ts';

/** The cards of one category. */
export interface Pile {
  /** Empty for the cards that have none, whose pile takes the deck's title. */
  readonly category: string;
  /** The category's name as card text. */
  readonly label: Phrase;
  /** Plain text, in the edition's language. */
  readonly name: string;
  readonly cards: Selection['cards'];
}

/** From the rules' list of categories, or else the field itself as it is translated. */
function labelOf(edition: Edition, category: string, fields: Fields): Phrase {
  const { rules, translation } = edition.project;
  const term = rules?.vocabulary.get('categories')?.[category];
  return isFields(term) && term.name !== undefined
    ? fieldPhrase(edition, term, 'name')
    : fieldPhrase(edition, fields, 'category', translation?.label(category)?.text);
}

/** In the order in which the deck first has each category. */
export function pilesOf(edition: Edition, cards: Selection['cards']): Pile[] {
  const groups = new Map<string, Selection['cards'][number][]>();
  for (const each of cards)
    if (each.copies > 0) remember(groups, String(each.card.fields.category ?? ''), () => []).push(each);
  return Array.from(groups, ([category, members]) => {
    const label = labelOf(edition, category, members[0]?.card.fields ?? {});
    const name = plainText(piecesOf(edition, label)).trim() || category || plainTitle(edition);
    return { category, label, name, cards: members };
  });
}
