import { remember } from '../../../base/collections.ts';
import { suggestion } from '../../../base/messages.ts';
import { asList, describeValue, type Fields, isFields, numberFrom, placeOf, valueAt } from '../../../base/values.ts';
import { conform } from '../../settings-file.ts';
import type { GameHelper, HelperArguments, OpenMechanics } from '../mechanics.ts';
import {
  afterFire,
  type Cities,
  changedIncome,
  changedPrice,
  commandMorale,
  EVENT_TYPES,
  type EventType,
  eventDrawn,
  eventOdds,
  type Loot,
  lootOdds,
  lootTurns,
  PAYMENTS,
  revoltPrice,
  siegeDice,
  volleyDamage,
  whoIsPaid,
} from './formulas.ts';
import { type Values, valuesSchema } from './values.ts';

export const openMechanics: OpenMechanics = (rules, report) => {
  if (!rules.file.values) {
    const place = placeOf(rules.file, 'game');
    report('missing-setting', place, 'this game takes its numbers from "values:"', 'add that section');
    return undefined;
  }
  const values = conform(valuesSchema, rules.file.values, report);
  return values && { helpers: helpersFor(values, Object.keys(rules.vocabulary.get('factions') ?? {})) };
};

/** The mechanics as templates and the rulebook call them. docs/swords-and-sails.md lists each. */
function helpersFor(values: Values, factions: readonly string[]): Record<string, GameHelper> {
  const { loot, events } = values;
  const percentAt = (args: HelperArguments) => wholeAt(args, 1, 'a percentage', -100);
  return {
    'who-is-paid': (args) => payout(args, factions),
    'largest-company': (args) => largestCompany(args.list(0)),
    'command-morale': (args) => {
      const survivors = args.list(0).map((morale) => wholeNumber(args, morale, 'morale'));
      return commandMorale(survivors, values);
    },
    'loot-turns': (args) =>
      lootTurns(lootAt(args, 0), wholeAt(args, 1, 'the roll', loot.dice, 6 * loot.dice), wholeAt(args, 2, 'morale')),
    'loot-odds': (args) => lootOdds(lootAt(args, 0), wholeAt(args, 1, 'morale'), values),
    'loot-pairs': (args) => lootPairs(args.list(0)),
    'volley-damage': (args) => {
      const { symbol = values.volley.hits } = namedArguments(args, 'symbol');
      return volleyDamage(wholeAt(args, 0, 'the roll', 1, 6), values, wholeNumber(args, symbol, 'symbol'));
    },
    'revolt-price': (args) => revoltPrice(oneOf(args, args.text(0), 'a payment', PAYMENTS), citiesAt(args, 1), values),
    'siege-dice': (args) => {
      const { cancelled = 0, reduced = 0 } = namedArguments(args, 'cancelled', 'reduced');
      const engines = {
        minor: wholeNumber(args, cancelled, 'cancelled'),
        major: wholeNumber(args, reduced, 'reduced'),
      };
      return siegeDice(citiesAt(args, 0), engines, values);
    },
    'after-fire': (args) =>
      afterFire(citiesAt(args, 0), oneOf(args, args.text(2), 'the burnt city', ['minor', 'major']), values),
    'event-drawn': (args) => eventDrawn(args.number(0), values),
    'event-odds': (args) =>
      eventOdds(values, args.count > 0 ? wholeAt(args, 0, 'the season', 1, events.variant.seasons) : undefined),
    'event-seasons': () => eventSeasons(values),
    'event-pairs': (args) => eventPairs(args.list(0)),
    'event-changes': (args) => eventChanges(args.list(0), args.list(1)),
    'changed-income': (args) => changedIncome(wholeAt(args, 0, 'an income'), percentAt(args), values),
    'changed-price': (args) => {
      const { units = 1 } = namedArguments(args, 'units');
      return changedPrice(wholeAt(args, 0, 'a price'), wholeNumber(args, units, 'units'), percentAt(args), values);
    },
  };
}

function payout(args: HelperArguments, factions: readonly string[]) {
  const { hirer, playing, keeping = false } = namedArguments(args, 'hirer', 'playing', 'keeping');
  const faction = (id: unknown) => oneOf(args, id, 'a faction', factions);
  const shields = args.list(1).map(faction);
  if (shields.length === 0) args.refuse('a company needs a shield', "give a card's shields");
  if (typeof keeping !== 'boolean') return args.refuse('keeping must be true or false', 'write keeping=true');
  return whoIsPaid({
    cost: wholeAt(args, 0, 'a cost'),
    shields,
    hirer: oneOf(args, hirer, 'the hirer', factions),
    playing: asList(playing).map(faction),
    keeping,
  });
}

// These read a helper's arguments, and refuse any of the wrong kind.

function wholeNumber(args: HelperArguments, value: unknown, what: string, least = 0, most = Infinity): number {
  const number = numberFrom(value);
  if (number !== undefined && Number.isInteger(number) && number >= least && number <= most) return number;
  const range = most === Infinity ? `of ${least} or more` : `from ${least} to ${most}`;
  return args.refuse(`${what} cannot be ${describeValue(value)}`, `give a whole number ${range}`);
}

const wholeAt = (args: HelperArguments, index: number, what: string, least?: number, most?: number) =>
  wholeNumber(args, args.number(index), what, least, most);

function oneOf<Choice extends string>(
  args: HelperArguments,
  value: unknown,
  what: string,
  choices: readonly Choice[],
): Choice {
  return (
    choices.find((choice) => choice === value) ??
    args.refuse(`${what} cannot be ${describeValue(value)}`, suggestion(String(value ?? ''), choices))
  );
}

function namedArguments(args: HelperArguments, ...names: string[]): HelperArguments['named'] {
  const unknown = Object.keys(args.named).find((name) => !names.includes(name));
  return unknown ? args.refuse(`there is no setting "${unknown}" here`, suggestion(unknown, names)) : args.named;
}

const citiesAt = (args: HelperArguments, index: number): Cities => ({
  minor: wholeAt(args, index, 'the number of minor cities'),
  major: wholeAt(args, index + 1, 'the number of major cities'),
});

function asLoot(value: unknown): Loot | undefined {
  const [first, second] = Array.isArray(value) && value.length === 2 ? value : [];
  return Number.isInteger(first) && Number.isInteger(second) ? [first, second] : undefined;
}

const lootAt = (args: HelperArguments, index: number): Loot =>
  asLoot(args.value(index)) ?? args.refuse('a loot value is two whole numbers', "give a card's loot, or (list 3 7)");

// These gather the cards for the charts.

/** The most unit lines on any card, and the most units in any line. */
function largestCompany(cards: readonly unknown[]) {
  const companies = cards.map((card) => asList(valueAt(card, 'units')));
  const most = (numbers: number[]) => numbers.reduce((one, other) => Math.max(one, other), 1);
  return {
    lines: most(companies.map((lines) => lines.length)),
    units: most(companies.flat().map((line) => Number(valueAt(line, 'count')) || 0)),
  };
}

function lootPairs(cards: readonly unknown[]) {
  const pairs = new Map<string, { loot: Loot; cards: Fields[] }>();
  for (const card of cards.filter(isFields)) {
    const loot = asLoot(card.loot);
    if (loot && card.count !== 0) remember(pairs, loot.join(), () => ({ loot, cards: [] })).cards.push(card);
  }
  return [...pairs.values()].sort(({ loot: a }, { loot: b }) => a[0] - b[0] || a[1] - b[1]);
}

/** An event that shares its opposite with another gets a row too, so that no event is left off a chart. */
function eventPairs(cards: readonly unknown[]) {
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

function eventChanges(cards: readonly unknown[], targets: readonly unknown[]) {
  const ids = targets.map((target) => (isFields(target) ? target.id : target));
  const changes = new Map<number, { percent: number; cards: Fields[] }>();
  for (const { on, percent, fields } of eventsAmong(cards)) {
    if (ids.includes(on) && Number.isInteger(percent))
      remember(changes, percent, () => ({ percent, cards: [] })).cards.push(fields);
  }
  return [...changes.values()].sort((a, b) => a.percent - b.percent);
}

function eventSeasons(values: Values) {
  const usual = eventOdds(values).any;
  return Array.from({ length: values.events.variant.seasons }, (_, index) => {
    const odds = eventOdds(values, index + 1);
    const lead = odds.any.ways * usual.of - usual.ways * odds.any.of;
    return { season: index + 1, ...odds, compared: lead > 0 ? 'more' : lead < 0 ? 'less' : 'same' };
  });
}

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

export const sizeOf = ({ percent }: EventCard) => Math.abs(percent);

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
