import { suggestion } from '../../../base/suggest.ts';
import { describeValue, numberFrom } from '../../../base/values.ts';
import type { Arguments } from '../mechanics.ts';
import type { Cities } from './cities.ts';
import type { Loot } from './loot.ts';

export function whole(args: Arguments, value: unknown, what: string, least = 0, most = Infinity): number {
  const number = numberFrom(value);
  if (number !== undefined && Number.isInteger(number) && number >= least && number <= most) return number;
  const range = most === Infinity ? `of ${least} or more` : `from ${least} to ${most}`;
  return args.refuse(`${what} cannot be ${describeValue(value)}`, `give a whole number ${range}`);
}

export const wholeAt = (args: Arguments, index: number, what: string, least?: number, most?: number): number =>
  whole(args, args.number(index), what, least, most);

export function oneOf<Choice extends string>(
  args: Arguments,
  value: unknown,
  what: string,
  choices: readonly Choice[],
): Choice {
  return (
    choices.find((choice) => choice === value) ??
    args.refuse(`${what} cannot be ${describeValue(value)}`, suggestion(String(value ?? ''), choices))
  );
}

/** The `name=value` settings, none of which may be misspelt. */
export function settings(args: Arguments, ...names: string[]): Arguments['named'] {
  const unknown = Object.keys(args.named).find((name) => !names.includes(name));
  return unknown ? args.refuse(`there is no setting "${unknown}" here`, suggestion(unknown, names)) : args.named;
}

export const citiesAt = (args: Arguments, index: number): Cities => ({
  minor: wholeAt(args, index, 'the number of minor cities'),
  major: wholeAt(args, index + 1, 'the number of major cities'),
});

export function asLoot(value: unknown): Loot | undefined {
  const [first, second] = Array.isArray(value) && value.length === 2 ? value : [];
  return Number.isInteger(first) && Number.isInteger(second) ? [first, second] : undefined;
}

export const lootAt = (args: Arguments, index: number): Loot =>
  asLoot(args.value(index)) ?? args.refuse('a loot value is two whole numbers', "give a card's loot, or (list 3 7)");
