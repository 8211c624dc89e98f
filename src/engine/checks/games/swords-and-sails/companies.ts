import * as z from 'zod/mini';
import { listed } from '../../../base/messages.ts';
import type { Problems, Report } from '../../../base/problems.ts';
import { asList, placeOf, valueAt } from '../../../base/values.ts';
import type { Card } from '../../../model/game.ts';
import { commandRange } from '../../../model/games/swords-and-sails/formulas.ts';
import type { Values } from '../../../model/games/swords-and-sails/values.ts';
import type { Rules } from '../../../model/rules/rules.ts';
import { type GameCheck, gameCode } from './check.ts';

const symbol = z.optional(z.number());

const lineSchema = z.object({
  unit: z.string(),
  count: z.number(),
  attack: symbol,
  defence: symbol,
  armour: symbol,
  volley: symbol,
  table: z.optional(z.array(z.number())),
});

const companySchema = z.object({
  type: z.enum(['mercenary', 'privateer']),
  cost: z.number(),
  shields: z.array(z.string()),
  units: z.array(lineSchema),
  loot: z.tuple([z.number(), z.number()]),
  grants: z.optional(z.string()),
});

export type UnitLine = z.output<typeof lineSchema>;
export type Company = Card & { readonly fields: z.output<typeof companySchema> };

/** The mercenaries and privateers that have no error so far. */
export const validCompanies = (cards: readonly Card[], problems: Problems): Company[] =>
  cards.filter((card): card is Company => !problems.hasErrorOn(card) && companySchema.safeParse(card.fields).success);

export const checkCompanies: GameCheck = ({ cards, rules, values }, problems) => {
  for (const company of validCompanies(cards, problems)) {
    const report = problems.about(company);
    checkCost(company, values, report);
    checkLoot(company, values, report);
    checkUnitKinds(company, rules, report);
    checkTables(company, report);
  }
};

function checkCost({ fields }: Company, { coin }: Values, report: Report): void {
  const { cost, shields } = fields;
  const step = coin * Math.max(1, shields.length);
  if (cost % step === 0) return;
  const below = cost - (cost % step);
  const hint = `use ${listed([below, below + step].filter((each) => each > 0))}`;
  const place = placeOf(fields, 'cost');
  if (cost % coin !== 0) report('off-step', place, `${cost} cannot be paid in coins of ${coin}`, hint);
  else {
    const message = `each shield's share of ${cost} is ${cost / shields.length}, which cannot be paid in coins of ${coin}`;
    report(gameCode('unsplittable-cost'), place, message, hint);
  }
}

function checkLoot({ fields: { loot } }: Company, values: Values, report: Report): void {
  const { lowest, highest } = commandRange(values);
  const [first, second] = loot;
  const beyond = loot.findIndex((number) => number < lowest || number > highest);
  if (beyond >= 0) {
    const message = `no command roll gives ${loot[beyond]}, at any morale`;
    report(gameCode('loot-unreachable'), placeOf(loot, beyond), message, `use a number from ${lowest} to ${highest}`);
  } else if (first >= second) {
    const message = `the first loot number, ${first}, must be lower than the second, ${second}`;
    const hint = first > second ? `write [${second}, ${first}]` : 'lower the first, or raise the second';
    report(gameCode('loot-order'), placeOf(loot, 0), message, hint);
  }
}

function checkUnitKinds({ fields }: Company, rules: Rules, report: Report): void {
  const units = rules.vocabulary.get('units');
  if (!units) return;
  const isFleet = ({ unit }: UnitLine) => asList(valueAt(units[unit], 'groups')).includes('fleet');
  const atSea = fields.type === 'privateer';
  const code = gameCode(atSea ? 'army-on-privateer' : 'fleet-on-mercenary');
  const [joins, other, otherType] = atSea ? ['a fleet', 'an army', 'mercenary'] : ['an army', 'a fleet', 'privateer'];
  const wrong = fields.units.filter((line) => isFleet(line) !== atSea);
  const rule = `a ${fields.type} joins ${joins}`;
  // When every line is wrong, the type is the likelier mistake.
  if (wrong.length > 1 && wrong.length === fields.units.length) {
    report(code, placeOf(fields, 'type'), `${rule}, but all its units belong in ${other}`, `make it a ${otherType}`);
    return;
  }
  for (const line of wrong) {
    const hint = `use ${joins} unit, or make the card a ${otherType}`;
    report(code, placeOf(line, 'unit'), `${rule}, but ${line.unit} is ${other} unit`, hint);
  }
}

function checkTables({ fields }: Company, report: Report): void {
  for (const line of fields.units) {
    if (line.attack === undefined || line.table) continue;
    const message = 'this unit has its own attack in quick combat, but no table for normal combat';
    const hint = 'add "table:" with the damage for each face of the die, or take the attack out';
    report(gameCode('attack-without-table'), placeOf(line, 'attack'), message, hint);
  }
}
