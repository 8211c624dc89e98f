import { suggestion } from '../../../base/messages.ts';
import { describeValue, type Fields, isFields, placeOf, placeOfKey } from '../../../base/values.ts';
import { EVENT_TYPES, eventOdds, formulaOf, PAYMENTS } from '../../../model/games/swords-and-sails/formulas.ts';
import { type Rules, termsOf } from '../../../model/rules/rules.ts';
import { type GameCheck, gameCode } from './check.ts';

// Checks that rules.yaml agrees with the mechanics.

const MISMATCH = gameCode('mechanics-mismatch');

type Changed = 'income' | 'cost';
const CHANGED: readonly Changed[] = ['income', 'cost'];

/** What a target's `changes` may be: a group of units has a cost, and an id such as `city-income` speaks for itself. */
function mayChange({ id, group }: Fields): readonly Changed[] {
  const evident = group === undefined ? CHANGED.find((each) => String(id).endsWith(each)) : 'cost';
  return evident ? [evident] : CHANGED;
}

/** What events on a target change, or undefined if rules.yaml has that wrong. */
export function changedBy(rules: Rules, targetId: string): Changed | undefined {
  const target = rules.vocabulary.get('targets')?.[targetId];
  return isFields(target) ? mayChange(target).find((each) => each === target.changes) : undefined;
}

export const checkTargets: GameCheck = ({ rules }, { report }) => {
  for (const target of termsOf(rules, 'targets').filter(({ id }) => !changedBy(rules, String(id)))) {
    const allowed = mayChange(target).join(' or ');
    const message = `events on ${target.id} change its ${allowed}, not ${describeValue(target.changes)}`;
    report(MISMATCH, placeOf(target, 'changes'), message, `write "changes:" with ${allowed}`);
  }
};

export const checkPayments: GameCheck = ({ rules }, { report }) => {
  for (const term of termsOf(rules, 'payments')) {
    const id = String(term.id);
    const payment = PAYMENTS.find((each) => each === id);
    if (!payment) {
      const place = placeOfKey(rules.file.vocabulary?.payments ?? {}, id);
      report(MISMATCH, place, `no revolt in this game is paid with "${id}"`, suggestion(id, PAYMENTS));
    } else if (term.price !== formulaOf(payment)) {
      const message = `the price in ${id} comes from values.${formulaOf(payment)}, not ${describeValue(term.price)}`;
      report(MISMATCH, placeOf(term, 'price'), message, `write "price: ${formulaOf(payment)}"`);
    }
  }
};

export const checkValues: GameCheck = ({ values }, { report }) => {
  const { events, loot } = values;
  if (loot.morale.min > loot.morale.max)
    report('bad-rule', placeOf(loot.morale, 'min'), 'the least morale is more than the greatest', 'swap them');
  if (events.calamity === events.prosperity) {
    const message = `a roll of ${events.calamity} cannot draw both a calamity and a prosperity`;
    report('bad-rule', placeOf(events, 'prosperity'), message, 'give each its own number');
    return;
  }
  const odds = eventOdds(values);
  for (const type of EVENT_TYPES.filter((each) => odds[each].ways === 0)) {
    const hint = `use a number from ${events.dice} to ${6 * events.dice}`;
    report('bad-rule', placeOf(events, type), `${events.dice}d6 never rolls ${events[type]}`, hint);
  }
};
