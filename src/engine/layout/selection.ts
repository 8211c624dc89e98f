import { sum } from '../base/sum.ts';
import type { Component } from '../model/component.ts';
import { type Card, type Game, mainComponent } from '../model/game.ts';

/** The cards that were chosen, and how many of each. */
export interface Selection {
  readonly cards: readonly { readonly card: Card; readonly copies: number }[];
  readonly players?: number;
  /** For a draft: the codes of each faulty card's errors, by its id. */
  readonly errors?: ReadonlyMap<string, readonly string[]>;
}

/** The part of a selection that belongs to one component. */
export interface ComponentSelection extends Selection {
  readonly component: Component;
}

/** Leaves out the components of which nothing is chosen. An errata pack may have no cards, and still has one file. */
export function byComponent(game: Game, selection: Selection): ComponentSelection[] {
  const parts = game.components
    .map((component) => ({
      ...selection,
      component,
      cards: selection.cards.filter(({ card }) => card.component === component),
    }))
    .filter(({ cards }) => cards.length > 0);
  return parts.length > 0 ? parts : [{ ...selection, component: mainComponent(game) }];
}

export const copiesIn = (cards: readonly { readonly copies: number }[]): number =>
  sum(cards.map(({ copies }) => copies));

/** Up to `most` cards from all through a selection. */
export function spreadOf(cards: Selection['cards'], most: number): Card[] {
  const printed = cards.filter(({ copies }) => copies > 0);
  const count = Math.min(most, printed.length);
  return Array.from(
    { length: count },
    (_, index) => printed[Math.floor(((index + 0.5) * printed.length) / count)]?.card ?? [],
  ).flat();
}
