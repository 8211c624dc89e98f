import { type Fields, isFields } from '../../../base/values.ts';
import { EVENT_TYPES, type EventType } from './formulas.ts';

export interface EventCard {
  readonly fields: Fields;
  readonly effect: Fields;
  readonly type: EventType;
  /** The id of what it changes. */
  readonly on: string;
  readonly percent: number;
}

export type EventPair = Readonly<Record<EventType, EventCard>>;

export const oppositeOf = (type: EventType): EventType => (type === 'calamity' ? 'prosperity' : 'calamity');

export const sizeOf = ({ percent }: EventCard): number => Math.abs(percent);

/** The calamities and prosperities that print. */
export function eventsAmong(cards: readonly unknown[]): EventCard[] {
  return cards.filter(isFields).flatMap((fields) => {
    const { effect, count } = fields;
    const type = EVENT_TYPES.find((each) => each === fields.type);
    if (!type || count === 0 || !isFields(effect)) return [];
    return { fields, effect, type, on: String(effect.on), percent: Number(effect.percent) };
  });
}

/** Pairs each calamity with a prosperity that changes the same thing, by as much if there is one. */
export function pairEvents(events: readonly EventCard[]): { pairs: EventPair[]; unpaired: EventCard[] } {
  const partners = new Map<EventCard, EventCard>();
  const calamities = events.filter(({ type }) => type === 'calamity');
  for (const sameSize of [true, false]) {
    for (const calamity of calamities.filter((each) => !partners.has(each))) {
      const prosperity = events.find(
        (each) =>
          each.type === 'prosperity' &&
          each.on === calamity.on &&
          !partners.has(each) &&
          (!sameSize || sizeOf(each) === sizeOf(calamity)),
      );
      if (prosperity) partners.set(calamity, prosperity).set(prosperity, calamity);
    }
  }
  return {
    pairs: calamities.flatMap((calamity) => {
      const prosperity = partners.get(calamity);
      return prosperity ? { calamity, prosperity } : [];
    }),
    unpaired: events.filter((each) => !partners.has(each)),
  };
}
