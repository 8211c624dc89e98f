import { remember } from '../../../base/cache.ts';
import { asList, type Fields, isFields, valueAt } from '../../../base/values.ts';
import { eventsAmong, oppositeOf, pairEvents } from './event-pairs.ts';
import { eventOdds } from './events.ts';
import { asLoot } from './helper-arguments.ts';
import type { Loot } from './loot.ts';
import type { Values } from './values.ts';

/** The most unit lines on any card, and the most units in any line. */
export function largestCompany(cards: readonly unknown[]) {
  const companies = cards.map((card) => asList(valueAt(card, 'units')));
  const most = (numbers: number[]) => numbers.reduce((one, other) => Math.max(one, other), 1);
  return {
    lines: most(companies.map((lines) => lines.length)),
    units: most(companies.flat().map((line) => Number(valueAt(line, 'count')) || 0)),
  };
}

export function lootPairs(cards: readonly unknown[]) {
  const pairs = new Map<string, { loot: Loot; cards: Fields[] }>();
  for (const card of cards.filter(isFields)) {
    const loot = asLoot(card.loot);
    if (loot && card.count !== 0) remember(pairs, loot.join(), () => ({ loot, cards: [] })).cards.push(card);
  }
  return [...pairs.values()].sort(({ loot: a }, { loot: b }) => a[0] - b[0] || a[1] - b[1]);
}

/** An event that shares its opposite with another gets a row too, so that no event is left off a chart. */
export function eventPairs(cards: readonly unknown[]) {
  const events = eventsAmong(cards);
  const { pairs, unpaired } = pairEvents(events);
  const shared = unpaired.flatMap((event) => {
    const other = events.find(({ type, on }) => on === event.on && type === oppositeOf(event.type));
    if (!other) return [];
    return event.type === 'calamity' ? { calamity: event, prosperity: other } : { calamity: other, prosperity: event };
  });
  return [...pairs, ...shared].map(({ calamity, prosperity }) => ({
    on: calamity.on,
    calamity: calamity.fields,
    prosperity: prosperity.fields,
  }));
}

export function eventChanges(cards: readonly unknown[], targets: readonly unknown[]) {
  const ids = targets.map((target) => (isFields(target) ? target.id : target));
  const changes = new Map<number, { percent: number; cards: Fields[] }>();
  for (const { on, percent, fields } of eventsAmong(cards)) {
    if (ids.includes(on) && Number.isInteger(percent))
      remember(changes, percent, () => ({ percent, cards: [] })).cards.push(fields);
  }
  return [...changes.values()].sort((a, b) => a.percent - b.percent);
}

export function eventSeasons(values: Values) {
  const usual = eventOdds(values).any;
  return Array.from({ length: values.events.variant.seasons }, (_, index) => {
    const odds = eventOdds(values, index + 1);
    const lead = odds.any.ways * usual.of - usual.ways * odds.any.of;
    return { season: index + 1, ...odds, compared: lead > 0 ? 'more' : lead < 0 ? 'less' : 'same' };
  });
}
