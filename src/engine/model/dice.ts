import { RecentMap, remember } from '../base/collections.ts';

/** Some dice of one kind, and a number that is added to their total. */
export interface Roll {
  readonly dice: number;
  readonly sides: number;
  readonly plus?: number;
}

/** Exact odds: `ways` out of `of` equally likely rolls. */
export interface Odds {
  readonly ways: number;
  readonly of: number;
  /** From 0 to 1. */
  readonly chance: number;
}

export interface Total extends Odds {
  readonly total: number;
}

const MOST_SIDES = 1000;

/** Reads `3d6`, `d20` or `2d6+1`. */
export function parseRoll(text: string): Roll | undefined {
  const match = /^([1-9]\d*)?d([1-9]\d*)([-+]\d{1,6})?$/i.exec(text.replaceAll(' ', '').replace('−', '-'));
  return match ? { dice: Number(match[1] ?? 1), sides: Number(match[2]), plus: Number(match[3] ?? 0) } : undefined;
}

export const outcomesOf = ({ dice, sides }: Roll): number => sides ** dice;

export const isCountable = (roll: Roll): boolean =>
  roll.sides >= 2 && roll.sides <= MOST_SIDES && Number.isSafeInteger(outcomesOf(roll));

const odds = (ways: number, of: number): Odds => ({ ways, of, chance: ways / of });

/** The counts are cached, since a chart asks about the same dice in every cell. */
const waysByDice = new RecentMap<string, readonly number[]>(20);

/** The ways to roll each total, from the lowest. */
function waysOf(roll: Roll): readonly number[] {
  const { dice, sides } = roll;
  if (!isCountable(roll)) throw new RangeError(`the ways to roll ${dice}d${sides} cannot be counted exactly`);
  return remember(waysByDice, `${dice}d${sides}`, () => {
    let counts = [1];
    for (let die = 0; die < dice; die++) {
      const before = counts;
      // Each total can be reached from the `sides` totals below it, whose ways are kept as a running sum.
      let window = 0;
      counts = Array.from({ length: before.length + sides - 1 }, (_, index) => {
        window += (before[index] ?? 0) - (before[index - sides] ?? 0);
        return window;
      });
    }
    return counts;
  });
}

const lowestOf = ({ dice, plus = 0 }: Roll) => dice + plus;

/** Every total that can be rolled, from the lowest. */
export const distribution = (roll: Roll): Total[] =>
  waysOf(roll).map((ways, index) => ({ total: lowestOf(roll) + index, ...odds(ways, outcomesOf(roll)) }));

/** The odds that the total is one for which `holds` is true. */
export const oddsOf = (roll: Roll, holds: (total: number) => boolean): Odds =>
  odds(
    waysOf(roll).reduce((sum, ways, index) => (holds(lowestOf(roll) + index) ? sum + ways : sum), 0),
    outcomesOf(roll),
  );
