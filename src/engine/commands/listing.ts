import type { Fields } from '../base/values.ts';
import { hasComponents } from '../model/cut.ts';
import { type Card, hasComponentField } from '../model/game.ts';
import type { Source } from '../template/project.ts';
import { chooseCards, type SelectionOptions, selectCards } from './shared/options.ts';

/** The chosen cards, with their fields as JSON gives them (`records`) and as a spreadsheet is to hold them. */
export function listCards(source: Source, options: SelectionOptions) {
  const { game } = source;
  // These two choose what prints, so they leave out a card that has no copies.
  const cards: readonly Card[] =
    options.players === undefined && options.only === undefined
      ? chooseCards(game, options)
      : selectCards(source, options).cards.map(({ card, copies }) => ({ ...card, count: copies }));
  const hasOwn = hasComponentField(game.cards);
  const isLabelled = hasComponents(game) && !hasOwn;
  const fieldsOf = ({ fields, count, component }: Card): Fields => ({
    ...fields,
    count,
    ...(isLabelled && { component: component.name }),
  });
  const isWhole = options.players === undefined && !options.only && cards === game.cards;
  return {
    cards,
    hasComponents: hasComponents(game),
    // A card that repeats another's id is listed under the one that commands know it by.
    records: cards.map((card): Fields => ({ ...fieldsOf(card), id: card.id })),
    exported(note: (sentence: string) => void): Fields[] {
      if (hasComponents(game) && hasOwn)
        note(
          'The cards have a field "component" of their own. To keep the components apart, export each with --component.',
        );
      // An id that comes from the name must go on following it.
      const isFollowing = ({ hasDerivedId, combination }: Card) => isWhole && hasDerivedId && !combination;
      return cards.map((card) => ({ ...fieldsOf(card), ...(isFollowing(card) && { id: undefined }) }));
    },
  };
}
