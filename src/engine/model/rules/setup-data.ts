import { type Card, copiesOf } from '../game.ts';
import type { Rules } from './rules.ts';
import { baseLeft, deckSizes, describeBracket } from './setup.ts';

/** What `setup` means in a chart or the rulebook. */
export function setupData(cards: readonly Card[], rules: Rules): object {
  const setup = rules.file.setup ?? {};
  const brackets = setup.brackets ?? [];
  const byId = new Map(cards.map((card) => [card.id, card]));
  const thinned = (setup.cards ?? []).flatMap((id) => byId.get(id) ?? []);
  const categoryOf = ({ fields }: Card) => String(fields.category ?? '');
  const declared = Object.keys(rules.vocabulary.get('categories') ?? {});
  return {
    brackets: brackets.map((bracket) => ({
      to: undefined,
      ...bracket,
      players: describeBracket(bracket),
      ...deckSizes(cards, setup, bracket),
    })),
    categories: [...new Set([...declared, ...cards.map(categoryOf)])].map((id) => {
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
