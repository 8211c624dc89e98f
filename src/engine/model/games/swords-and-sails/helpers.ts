import { asList } from '../../../base/values.ts';
import type { Arguments, GameHelper } from '../mechanics.ts';
import { eventChanges, eventPairs, eventSeasons, largestCompany, lootPairs } from './chart-data.ts';
import { afterFire, siegeDice } from './cities.ts';
import { eventDrawn, eventOdds } from './events.ts';
import { citiesAt, lootAt, oneOf, settings, whole, wholeAt } from './helper-arguments.ts';
import { commandMorale, lootOdds, lootTurns } from './loot.ts';
import { whoIsPaid } from './payment.ts';
import { changedIncome, changedPrice } from './prices.ts';
import { PAYMENTS, revoltPrice } from './revolts.ts';
import type { Values } from './values.ts';
import { volleyDamage } from './volley.ts';

function payout(args: Arguments, factions: readonly string[]) {
  const { hirer, playing, keeping = false } = settings(args, 'hirer', 'playing', 'keeping');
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

/** The mechanics as templates and the rulebook call them. docs/swords-and-sails.md lists each. */
export function helpersFor(values: Values, factions: readonly string[]): Record<string, GameHelper> {
  const { loot, events } = values;
  const percentAt = (args: Arguments) => wholeAt(args, 1, 'a percentage', -100);
  return {
    'who-is-paid': (args) => payout(args, factions),
    'largest-company': (args) => largestCompany(args.list(0)),
    'command-morale': (args) =>
      commandMorale(
        args.list(0).map((morale) => whole(args, morale, 'morale')),
        values,
      ),
    'loot-turns': (args) =>
      lootTurns(lootAt(args, 0), wholeAt(args, 1, 'the roll', loot.dice, 6 * loot.dice), wholeAt(args, 2, 'morale')),
    'loot-odds': (args) => lootOdds(lootAt(args, 0), wholeAt(args, 1, 'morale'), values),
    'loot-pairs': (args) => lootPairs(args.list(0)),
    'volley-damage': (args) => {
      const { symbol = values.volley.hits } = settings(args, 'symbol');
      return volleyDamage(wholeAt(args, 0, 'the roll', 1, 6), values, whole(args, symbol, 'symbol'));
    },
    'revolt-price': (args) => revoltPrice(oneOf(args, args.text(0), 'a payment', PAYMENTS), citiesAt(args, 1), values),
    'siege-dice': (args) => {
      const { cancelled = 0, reduced = 0 } = settings(args, 'cancelled', 'reduced');
      const engines = { minor: whole(args, cancelled, 'cancelled'), major: whole(args, reduced, 'reduced') };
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
      const { units = 1 } = settings(args, 'units');
      return changedPrice(wholeAt(args, 0, 'a price'), whole(args, units, 'units'), percentAt(args), values);
    },
  };
}
