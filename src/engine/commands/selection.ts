import { counted, listed } from '../base/english.ts';
import { UsageError } from '../base/problems.ts';
import { suggestion } from '../base/suggest.ts';
import type { Selection } from '../layout/selection.ts';
import { type Card, wholeCard } from '../model/game.ts';
import { bracketFor, copiesLeft, describeBracket } from '../model/rules/setup.ts';
import type { Source } from '../template/project.ts';

export interface SelectionOptions {
  /** Only the copies that a game for this many players uses. */
  readonly players?: number;
  /** Only the cards with these ids. */
  readonly only?: readonly string[];
}

/** `others` are the names that may be given besides. */
export function refuseUnknownIds(
  only: readonly string[] | undefined,
  cards: readonly Card[],
  others: readonly string[] = [],
): void {
  const ids = [...cards.map(({ id }) => id), ...others];
  const unknown = only?.find((id) => !ids.includes(id));
  if (unknown === undefined) return;
  const named = cards.find(({ name }) => name.toLowerCase() === unknown.toLowerCase());
  const hint = named
    ? `that is a card's name, and its id is "${named.id}"`
    : suggestion(unknown, ids, '"scrollwork list" shows the ids');
  throw new UsageError(`there is no card "${unknown}"`, hint);
}

export function selectCards(
  { game, rules }: Pick<Source, 'game' | 'rules'>,
  { players, only }: SelectionOptions,
): Selection {
  refuseUnknownIds(only, game.cards);
  let copiesOf = (card: Card) => card.count;
  if (players !== undefined) {
    const setup = rules?.file.setup;
    if (!setup?.brackets?.length)
      throw new UsageError('this deck is the same for any number of players', 'leave out --players');
    const bracket = bracketFor(setup, players);
    if (!bracket) {
      throw new UsageError(
        `this game has no setup for ${counted(players, 'player')}`,
        `it is for ${listed(setup.brackets.map(describeBracket))} players`,
      );
    }
    copiesOf = (card) => copiesLeft(wholeCard(card), setup, bracket);
  }
  const chosen = game.cards.filter((card) => !only || only.includes(card.id) || only.includes(wholeCard(card).id));
  return {
    players,
    cards: chosen.map((card) => ({ card, copies: copiesOf(card) })).filter(({ copies }) => copies > 0),
  };
}

/** Keeps a part of the deck from overwriting the whole. */
export const suffixOf = ({ players, only, since }: SelectionOptions & { readonly since?: string }): string =>
  (players === undefined ? '' : `-${players}-players`) +
  (only ? '-selection' : '') +
  (since === undefined ? '' : '-errata');
