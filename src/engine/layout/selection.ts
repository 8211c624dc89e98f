import { groupBy, sum } from '../base/collections.ts';
import { type Fields, isFields } from '../base/values.ts';
import { plainText } from '../model/card-text/resolve.ts';
import type { Phrase } from '../model/card-text/runs.ts';
import type { Card, Component, Game } from '../model/game.ts';
import type { Edition } from '../template/edition.ts';
import { fieldPhrase, piecesOf, plainTitle } from './plain-text.ts';

/** The cards that were chosen, and how many of each. */
export interface Selection {
  readonly cards: readonly { readonly card: Card; readonly copies: number }[];
  readonly players?: number;
  /** For a draft: the codes of each faulty card's errors, by its id. */
  readonly errors?: ReadonlyMap<string, readonly string[]>;
}

export interface ComponentSelection extends Selection {
  readonly component: Component;
}

/** Leaves out the components of which nothing is chosen. */
export function byComponent(game: Game, selection: Selection): ComponentSelection[] {
  return game.components
    .map((component) => ({
      ...selection,
      component,
      cards: selection.cards.filter(({ card }) => card.component === component),
    }))
    .filter(({ cards }) => cards.length > 0);
}

export const copiesIn = (cards: readonly { readonly copies: number }[]): number =>
  sum(cards.map(({ copies }) => copies));

/** Up to `most` cards, evenly spaced through a selection. */
export function sampleCards(cards: Selection['cards'], most: number): Card[] {
  const printed = cards.filter(({ copies }) => copies > 0);
  const count = Math.min(most, printed.length);
  return Array.from(
    { length: count },
    (_, index) => printed[Math.floor(((index + 0.5) * printed.length) / count)]?.card ?? [],
  ).flat();
}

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

/** A category's name comes from the rules' list of categories, or else the field itself as it is translated. */
function categoryLabel(edition: Edition, category: string, fields: Fields): Phrase {
  const { rules, translation } = edition.project;
  const term = rules?.vocabulary.get('categories')?.[category];
  return isFields(term) && term.name !== undefined
    ? fieldPhrase(edition, term, 'name')
    : fieldPhrase(edition, fields, 'category', translation?.label(category)?.text);
}

/** Sorts cards into piles, in the order in which the deck first has each category. */
export function pilesOf(edition: Edition, cards: Selection['cards']): Pile[] {
  const printed = cards.filter(({ copies }) => copies > 0);
  const groups = groupBy(printed, ({ card }) => String(card.fields.category ?? ''));
  return Array.from(groups, ([category, members]) => {
    const label = categoryLabel(edition, category, members[0]?.card.fields ?? {});
    const name = plainText(piecesOf(edition, label)).trim() || category || plainTitle(edition);
    return { category, label, name, cards: members };
  });
}
