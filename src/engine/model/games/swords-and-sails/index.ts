// The public face of `scrollwork/swords-and-sails`.
export { distribution, type Odds, oddsOf, type Roll, type Total } from '../../dice.ts';
export type { Bracket, Setup } from '../../rules/schema.ts';
export { baseLeft, bracketFor, copiesLeft, type DeckSizes, deckSizes, describeBracket } from '../../rules/setup.ts';
export { afterFire, type Cities, siegeDice } from './cities.ts';
export { type EventOdds, type EventType, eventDrawn, eventOdds } from './events.ts';
export { EXPANSION_VALUES } from './expansion-values.ts';
export { commandMorale, commandRange, type Loot, type LootOdds, lootOdds, lootTurns } from './loot.ts';
export { type Hire, type Payout, whoIsPaid } from './payment.ts';
export { changedIncome, changedPrice } from './prices.ts';
export { cardsForSupporters, PAYMENTS, type Payment, revoltPrice } from './revolts.ts';
export type { Values } from './values.ts';
export { volleyDamage } from './volley.ts';
