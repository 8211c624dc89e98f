import { placeOf, valueAt } from '../../../base/values.ts';
import type { Card } from '../../../model/game.ts';
import type { Payment } from '../../../model/games/swords-and-sails/formulas.ts';
import { type GameCheck, gameCode } from './check.ts';

const USUAL_COLOURS: Readonly<Record<Payment, string>> = {
  peasants: 'development',
  support: 'political',
  cards: 'espionage',
  morale: 'war',
};

/** Each category that rules.yaml allows a revolt must have one. */
export const checkRevolts: GameCheck = ({ cards, rules }, problems) => {
  const colours = rules.types.get('revolt')?.categories ?? [];
  const known = rules.vocabulary.get('categories');
  if (known && !colours.every((colour) => colour in known)) return;
  const revolts = cards.filter(({ fields }) => fields.type === 'revolt' || fields.payment !== undefined);
  for (const [index, colour] of colours.entries()) {
    const isIn = ({ fields }: Card) => fields.category === colour;
    const belongsIn = ({ fields }: Card) => valueAt(USUAL_COLOURS, String(fields.payment)) === colour;
    const counts = (card: Card) =>
      problems.hasErrorOn(card) ? isIn(card) || belongsIn(card) : isIn(card) && card.count > 0;
    if (revolts.some(counts)) continue;
    const message = `the category ${colour} has no revolt`;
    const [unprinted, moved] = [revolts.find(isIn), revolts.find(belongsIn)];
    const card = unprinted ?? moved;
    if (card) {
      const [field, hint] = unprinted ? ['count', 'print at least 1 copy'] : ['category', `write ${colour} here`];
      problems.about(card)(gameCode('missing-revolt'), placeOf(card.fields, field), message, hint);
    } else {
      const hint = `add a card with "type: revolt" and "category: ${colour}", or take the category off this list`;
      problems.report(gameCode('missing-revolt'), placeOf(colours, index), message, hint);
    }
  }
};
