import { type Odds, oddsOf } from '../../dice.ts';
import type { Values } from './values.ts';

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
