import { sum, unique } from '../../base/collections.ts';
import { type Card, copiesOf, deckOf } from '../game.ts';
import type { Rules } from './rules.ts';
import type { Bracket, Setup } from './schema.ts';

// Setup takes copies out of the deck, according to the number of players.

interface Counted {
  readonly id: string;
  readonly count: number;
}

export const bracketFor = (setup: Setup, players: number): Bracket | undefined =>
  setup.brackets?.find(({ from, to = Infinity }) => players >= from && players <= to);

/** `2–4`, `5` or `12+` */
export const describeBracket = ({ from, to }: Pick<Bracket, 'from' | 'to'>): string =>
  to === undefined ? `${from}+` : to === from ? `${from}` : `${from}–${to}`;

/** The copies of a card that stay in the game. */
export const copiesLeft = (card: Counted, setup: Setup, bracket: Bracket): number =>
  Math.max(0, card.count - (setup.cards?.includes(card.id) ? bracket.remove : 0));

/** The copies of the base game's deck that stay once its reprinted cards are out. */
export const baseLeft = ({ base }: Setup): number => (base?.cards ?? 0) - copiesOf(base?.replaced ?? []);

export interface DeckSizes {
  /** Copies that setup takes out. */
  readonly removed: number;
  /** Copies of this deck that are played with. */
  readonly left: number;
  /** The same, together with the base game's deck. */
  readonly withBase: number;
}

export function deckSizes(cards: readonly Counted[], setup: Setup, bracket: Bracket): DeckSizes {
  const left = sum(cards.map((card) => copiesLeft(card, setup, bracket)));
  return { removed: copiesOf(cards) - left, left, withBase: left + baseLeft(setup) };
}

interface BaseGame {
  readonly game: { readonly cards: readonly Card[] };
  readonly rules?: Rules;
  readonly base?: BaseGame;
}

/** The copies that an expansion's base games lose by their own setup. */
function removedFrom(base: BaseGame | undefined, players: number): number {
  const setup = base?.rules?.file.setup;
  if (!base || !setup) return 0;
  const bracket = bracketFor(setup, players);
  return (bracket ? deckSizes(deckOf(base.game.cards), setup, bracket).removed : 0) + removedFrom(base.base, players);
}

/** What `setup` means in a chart or the rulebook. */
export function setupData(pieces: readonly Card[], rules: Rules, base?: BaseGame): object {
  const cards = deckOf(pieces);
  const setup = rules.file.setup ?? {};
  const brackets = setup.brackets ?? [];
  const byId = new Map(pieces.map((card) => [card.id, card]));
  const thinned = (setup.cards ?? []).flatMap((id) => byId.get(id) ?? []);
  const categoryOf = ({ fields }: Card) => String(fields.category ?? '');
  const declared = Object.keys(rules.vocabulary.get('categories') ?? {});
  return {
    brackets: brackets.map((bracket) => {
      const sizes = deckSizes(cards, setup, bracket);
      const withBase = sizes.withBase - removedFrom(base, bracket.from);
      return { to: undefined, ...bracket, players: describeBracket(bracket), ...sizes, withBase };
    }),
    categories: unique([...declared, ...cards.map(categoryOf)]).map((id) => {
      const own = cards.filter((card) => categoryOf(card) === id);
      return {
        id,
        cards: thinned.filter((card) => categoryOf(card) === id).map(({ fields }) => fields),
        total: copiesOf(own),
        left: brackets.map((bracket) => deckSizes(own, setup, bracket).left),
      };
    }),
    replaced: (setup.base?.replaced ?? []).flatMap(({ card, count }) =>
      byId.has(card) ? { card: byId.get(card)?.fields, count } : [],
    ),
    total: copiesOf(cards),
    base: setup.base?.cards,
    baseLeft: baseLeft(setup),
  };
}
