// What `scrollwork/swords-and-sails` exports.
export { distribution, type Odds, oddsOf, type Roll, type Total } from '../../dice.ts';
export type { Bracket, Setup } from '../../rules/schema.ts';
export { baseLeft, bracketFor, copiesLeft, type DeckSizes, deckSizes, describeBracket } from '../../rules/setup.ts';
export {
  afterFire,
  type Cities,
  cardsForSupporters,
  changedIncome,
  changedPrice,
  commandMorale,
  commandRange,
  type EventOdds,
  type EventType,
  EXPANSION_VALUES,
  eventDrawn,
  eventOdds,
  type Hire,
  type Loot,
  type LootOdds,
  lootOdds,
  lootTurns,
  PAYMENTS,
  type Payment,
  type Payout,
  revoltPrice,
  siegeDice,
  volleyDamage,
  whoIsPaid,
} from './formulas.ts';
export type { Values } from './values.ts';
