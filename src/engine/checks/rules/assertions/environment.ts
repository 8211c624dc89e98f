import { Environment } from '@marcbachmann/cel-js';
import { sum } from '../../../base/sum.ts';
import { describeValue } from '../../../base/values.ts';
import { celNumber } from './cel-values.ts';

/** What the functions of an expression need from the deck. */
export interface Host {
  card(id: string): unknown;
  spend(steps: number): void;
}

/** Wrapped around each result that can grow or be looped over: it counts the work, and tidies a number. */
export const SETTLE = '_settle';

type Numeric = bigint | number;

const ARITHMETIC: Readonly<Record<string, (a: number, b: number) => number>> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '%': (a, b) => a % b,
};

function numberIn(value: unknown): number {
  if (typeof value === 'bigint' || typeof value === 'number') return Number(value);
  throw new Error(`a number is needed, not ${describeValue(value)}`);
}

const sumOf = (list: unknown[]) => sum(list.map(numberIn));

const extreme = (pick: (a: number, b: number) => number) => (list: unknown[]) => {
  if (list.length === 0) throw new Error('the list is empty');
  return list.map(numberIn).reduce((a, b) => pick(a, b));
};

function countOf(card: unknown): unknown {
  if (card instanceof Map) return card.get('count');
  throw new Error(`a card is needed, not ${describeValue(card)}`);
}

const keyOf = (value: unknown): string =>
  JSON.stringify(value, (_key, each) =>
    each instanceof Map
      ? [...each].sort(([a], [b]) => (a < b ? -1 : 1))
      : typeof each === 'bigint'
        ? Number(each)
        : each,
  );

const OF_LISTS: Readonly<Record<string, (list: unknown[]) => unknown>> = {
  sum: sumOf,
  min: extreme(Math.min),
  max: extreme(Math.max),
  copies: (cards) => sumOf(cards.map(countOf)),
  distinct: (list) => [...new Map(list.map((item) => [keyOf(item), item])).values()],
};

const sizeOf = (value: unknown): number =>
  value instanceof Map
    ? value.size
    : typeof value === 'string' || Array.isArray(value) || value instanceof Uint8Array
      ? value.length
      : 0;

/** CEL, with the functions that a deck needs, and with whole numbers and fractions that mix. */
export function celEnvironment(host: Host): Environment {
  const cel = new Environment({ unlistedVariablesAreDyn: true, homogeneousAggregateLiterals: false });
  for (const [sign, work] of Object.entries(ARITHMETIC)) {
    for (const operands of [`int ${sign} double`, `double ${sign} int`])
      cel.registerOperator(`${operands}: double`, (a: Numeric, b: Numeric) => work(Number(a), Number(b)));
  }
  cel.registerOperator('double % double', (a: number, b: number) => a % b);
  cel.registerOperator('int == double', (a: bigint, b: number) => Number(a) === b);
  for (const [name, work] of Object.entries(OF_LISTS))
    cel.registerFunction(`${name}(list): dyn`, work).registerFunction(`list.${name}(): dyn`, work);
  return cel
    .registerFunction('abs(dyn): dyn', (value: unknown) => Math.abs(numberIn(value)))
    .registerFunction('floor(dyn): dyn', (value: unknown) => Math.floor(numberIn(value)))
    .registerFunction('ceil(dyn): dyn', (value: unknown) => Math.ceil(numberIn(value)))
    .registerFunction('card(string): dyn', (id: string) => host.card(id))
    .registerFunction(`${SETTLE}(dyn): dyn`, (value: unknown) => {
      host.spend(sizeOf(value));
      return typeof value === 'number' ? celNumber(value) : value;
    });
}
