import { sum } from '../../../base/collections.ts';
import { type Odds, oddsOf } from '../../dice.ts';
import type { Values } from './values.ts';

// The arithmetic of Swords & Sails, as pure functions of the numbers in rules.yaml.

/** The `values` of the expansion's rules.yaml. All are published but `loot.morale` and `siege.minor`, which are assumed. */
export const EXPANSION_VALUES: Values = {
  coin: 5,
  revolt: { base: 1, minor: 1, major: 3 },
  unrest: { base: 1, major: 1, 'minors-per-supporter': 3, 'cards-per-supporter': 2 },
  loot: { dice: 3, units: 3, morale: { min: 0, max: 15 } },
  volley: { hits: 2 },
  siege: { major: 3, minor: 1, reduced: 1 },
  fire: { minors: 2 },
  events: { dice: 3, calamity: 13, prosperity: 7, variant: { dice: 2, seasons: 10 } },
};

export interface Hire {
  readonly cost: number;
  /** The factions on the card. Each takes an equal share. */
  readonly shields: readonly string[];
  readonly hirer: string;
  /** The factions that somebody plays. The hirer's need not be listed. */
  readonly playing: readonly string[];
  /** True for upkeep in a later season, false on first activation. */
  readonly keeping?: boolean;
}

export interface Payout {
  /** What the player of each shield's faction gets. */
  readonly to: Readonly<Record<string, number>>;
  readonly bank: number;
  /** What the hirer pays in all. */
  readonly total: number;
}

export function whoIsPaid({ cost, shields, hirer, playing, keeping = false }: Hire): Payout {
  if (shields.length === 0) throw new RangeError('a company needs a shield');
  const share = cost / shields.length;
  const owed = shields.filter((faction) => keeping || faction !== hirer);
  const paid = owed.filter((faction) => faction !== hirer && playing.includes(faction));
  return {
    to: Object.fromEntries(shields.map((faction) => [faction, share * paid.filter((each) => each === faction).length])),
    bank: share * (owed.length - paid.length),
    total: share * owed.length,
  };
}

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

/**
 * The damage that one die of a volley adds. The unit's melee attack plays no part. `symbol` is the number under a
 * card's arrows, which is assumed to be the highest roll that hits.
 */
export const volleyDamage = (rolled: number, { volley }: Pick<Values, 'volley'>, symbol = volley.hits): number =>
  rolled <= Math.min(symbol, volley.hits) ? rolled : 0;

export interface Cities {
  readonly minor: number;
  readonly major: number;
}

/** The dice of besieged cities. `engines` counts the Siege Engines played on each kind; a city takes one at most. */
export function siegeDice({ minor, major }: Cities, engines: Cities, { siege }: Pick<Values, 'siege'>): number {
  const reduced = Math.min(major, engines.major);
  return (major - reduced) * siege.major + reduced * siege.reduced + Math.max(0, minor - engines.minor) * siege.minor;
}

/** The player-built cities that are left after a City Fire on one of them. */
export function afterFire({ minor, major }: Cities, burnt: keyof Cities, { fire }: Pick<Values, 'fire'>): Cities {
  if (burnt === 'minor') return { minor: Math.max(0, minor - 1), major };
  return major > 0 ? { minor: minor + fire.minors, major: major - 1 } : { minor, major };
}

/** What a revolt is paid with: Peasant Revolt, Instigate Sedition, Minor Insurrection and Political Unrest, in order. */
export const PAYMENTS = ['peasants', 'cards', 'morale', 'support'] as const;
export type Payment = (typeof PAYMENTS)[number];

export const formulaOf = (payment: Payment): 'revolt' | 'unrest' => (payment === 'support' ? 'unrest' : 'revolt');

/** The peasants, yellow cards, morale points or supporters that a revolt costs in a territory. */
export function revoltPrice(
  payment: Payment,
  { minor, major }: Cities,
  { revolt, unrest }: Pick<Values, 'revolt' | 'unrest'>,
): number {
  return formulaOf(payment) === 'unrest'
    ? unrest.base + unrest.major * major + Math.ceil(minor / unrest['minors-per-supporter'])
    : revolt.base + revolt.minor * minor + revolt.major * major;
}

/** The blue cards that are discarded in place of missing supporters. */
export const cardsForSupporters = (missing: number, { unrest }: Pick<Values, 'unrest'>): number =>
  missing * unrest['cards-per-supporter'];

export const EVENT_TYPES = ['calamity', 'prosperity'] as const;
export type EventType = (typeof EVENT_TYPES)[number];

export interface EventOdds extends Readonly<Record<EventType, Odds>> {
  /** Either of the two. */
  readonly any: Odds;
}

/** The deck that a total draws from. In the variant, the total includes the season's number. */
export const eventDrawn = (total: number, { events }: Pick<Values, 'events'>): EventType | undefined =>
  EVENT_TYPES.find((type) => events[type] === total);

/** The odds of the usual roll or, given a season, of the variant's roll in that season. */
export function eventOdds(values: Pick<Values, 'events'>, season?: number): EventOdds {
  const { dice, variant } = values.events;
  const roll = { dice: season === undefined ? dice : variant.dice, sides: 6, plus: season };
  const oddsFor = (...types: (EventType | undefined)[]) =>
    oddsOf(roll, (total) => types.includes(eventDrawn(total, values)));
  return { calamity: oddsFor('calamity'), prosperity: oddsFor('prosperity'), any: oddsFor(...EVENT_TYPES) };
}

/** An income under an event, rounded up to whole coins. */
export function changedIncome(amount: number, percent: number, { coin }: Pick<Values, 'coin'>): number {
  // In hundredths of a GP, since 50 × 1.1 in floating point is just over 55 and would round up to 60.
  const [hundredths, perCoin] = [amount * (100 + percent), 100 * coin];
  const rest = hundredths % perCoin;
  return coin * ((hundredths - rest) / perCoin + (rest > 0 ? 1 : 0));
}

/** What some units of one price cost under an event. The whole purchase is rounded, not each unit. */
export const changedPrice = (price: number, units: number, percent: number, values: Pick<Values, 'coin'>): number =>
  changedIncome(price * units, percent, values);
