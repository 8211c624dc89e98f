import { listed } from '../../../base/messages.ts';
import { placeOf } from '../../../base/values.ts';
import { type GameCheck, gameCode } from './check.ts';
import { type Company, type UnitLine, validCompanies } from './companies.ts';

/** Finds a company that another beats in every way at no greater cost, so that nobody would hire it. */
export const checkOutclassed: GameCheck = ({ cards }, problems) => {
  const companies = validCompanies(cards, problems).filter(({ count }) => count > 0);
  const warn = (company: Company, message: string, hint: string) =>
    problems.about(company)(gameCode('outclassed-company'), placeOf(company.fields, 'cost'), message, hint);
  const wins = companies.map((winner) => ({ winner, losers: companies.filter((other) => beats(winner, other)) }));
  // If one company beats several, the mistake is likelier in that one than in all the others.
  for (const { winner, losers } of wins.filter((each) => each.losers.length > 1)) {
    const message = `this company beats ${namesOf(losers)} in every way, at no greater cost`;
    warn(winner, message, 'raise its cost, or weaken it');
  }
  const singleWins = wins.filter(({ losers }) => losers.length === 1);
  for (const loser of companies) {
    const winners = singleWins.filter(({ losers }) => losers[0] === loser).map(({ winner }) => winner);
    if (winners.length === 0) continue;
    const least = Math.min(...winners.map(({ fields }) => fields.cost));
    const message = `this company is beaten in every way, at no greater cost, by ${namesOf(winners)}`;
    warn(loser, message, `make it cost less than ${least}, or give it a strength of its own`);
  }
};

const SYMBOLS = ['attack', 'defence', 'armour', 'volley'] as const;

const canStandIn = (line: UnitLine, other: UnitLine) =>
  line.unit === other.unit &&
  SYMBOLS.every((symbol) => (line[symbol] ?? 0) >= (other[symbol] ?? 0)) &&
  (other.table ?? []).every((damage, face) => (line.table?.[face] ?? 0) >= damage);

/** Whether every unit of `others` has one of its own among `lines` that is at least as good. */
function hasUnitsFor(lines: readonly UnitLine[], others: readonly UnitLine[]): boolean {
  const spare = lines.map((line) => ({ line, count: line.count }));
  return others
    .map((other) => ({ count: other.count, fit: spare.filter(({ line }) => canStandIn(line, other)) }))
    .sort((a, b) => a.fit.length - b.fit.length)
    .every(({ count, fit }) => {
      let wanted = count;
      for (const source of fit) {
        const taken = Math.min(wanted, source.count);
        source.count -= taken;
        wanted -= taken;
      }
      return wanted === 0;
    });
}

/** Higher loot numbers are better, since the company loots less. A shield is neither better nor worse. */
const isAsGood = ({ fields: one }: Company, { fields: other }: Company) =>
  one.cost <= other.cost &&
  one.loot[0] >= other.loot[0] &&
  one.loot[1] >= other.loot[1] &&
  (other.grants === undefined || one.grants === other.grants) &&
  hasUnitsFor(one.units, other.units);

const beats = (one: Company, other: Company) => one !== other && isAsGood(one, other) && !isAsGood(other, one);

function namesOf(companies: readonly Company[]): string {
  const names = companies.map(({ name }) => name);
  return listed(names, 'and');
}
