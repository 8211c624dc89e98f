import { sum } from '../../../base/sum.ts';
import { type Odds, oddsOf } from '../../dice.ts';
import type { Values } from './values.ts';

/** The two loot numbers of a card. */
export type Loot = readonly [first: number, second: number];

export interface LootOdds {
  readonly none: Odds;
  readonly one: Odds;
  readonly two: Odds;
  /** One turn or two. */
  readonly any: Odds;
}

/** What is taken off a command roll, given the morale of each of your own surviving units. */
export const commandMorale = (survivors: readonly number[], { loot }: Pick<Values, 'loot'>): number =>
  sum(survivors.toSorted((a, b) => b - a).slice(0, loot.units));

/** The turns for which a company loots, given the total of the dice and the summed morale. */
export function lootTurns([first, second]: Loot, rolled: number, morale: number): 0 | 1 | 2 {
  const result = rolled - morale;
  return result >= second ? 2 : result >= first ? 1 : 0;
}

export function lootOdds(numbers: Loot, morale: number, { loot }: Pick<Values, 'loot'>): LootOdds {
  const oddsFor = (...turns: number[]) =>
    oddsOf({ dice: loot.dice, sides: 6 }, (rolled) => turns.includes(lootTurns(numbers, rolled, morale)));
  return { none: oddsFor(0), one: oddsFor(1), two: oddsFor(2), any: oddsFor(1, 2) };
}

/** The lowest and highest result that a command roll can have, at any morale. */
export const commandRange = ({ loot }: Pick<Values, 'loot'>): { lowest: number; highest: number } => ({
  lowest: loot.dice - loot.morale.max,
  highest: 6 * loot.dice - loot.morale.min,
});
