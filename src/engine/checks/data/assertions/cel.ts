import { type ASTNode, Environment, type SourceRange } from '@marcbachmann/cel-js';
import { sum } from '../../../base/collections.ts';
import { plainNumber } from '../../../base/language.ts';
import { describeValue, isFields } from '../../../base/values.ts';
import { identifier } from './names.ts';

/** What the functions of an expression need from the deck. */
export interface CelContext {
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
export function celEnvironment(host: CelContext): Environment {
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

/** A whole number is CEL's `int`, and any other its `double`, without the noise that arithmetic leaves. */
function celNumber(value: number): bigint | number {
  const rounded = Number(plainNumber(value));
  // A third keeps all its digits, or three of them would not make one.
  const tidy = rounded === Number(value.toPrecision(10)) ? rounded : value;
  return Number.isSafeInteger(tidy) ? BigInt(tidy) : tidy;
}

export function celValue(value: unknown): unknown {
  if (typeof value === 'number') return celNumber(value);
  if (Array.isArray(value)) return value.map(celValue);
  if (!isFields(value)) return value;
  const entries = Object.entries(value).flatMap(([name, inner]) =>
    inner === undefined ? [] : [[name, celValue(inner)] as const],
  );
  // `hit_points` finds `hit-points`, but is no key of its own, or a loop would meet the value twice.
  const found = new Map([...entries.map(([name, inner]) => [identifier(name), inner] as const), ...entries]);
  return Object.assign(new Map(entries), { get: (name: string) => found.get(name) });
}

/** The card in hand, under a name that no loop's variable hides. */
export const OWN_CARD = '_card';

export const LOOPS = ['all', 'exists', 'exists_one', 'map', 'filter'];
export const SIGNS = ['+', '-', '*', '/', '%'];

type Part = string | ASTNode;

const separated = (items: readonly Part[][]): Part[] => items.flatMap((item, at) => (at > 0 ? [', ', ...item] : item));
const withCommas = (nodes: readonly ASTNode[]) => separated(nodes.map((node) => [node]));
const settled = (...parts: Part[]): Part[] => [`${SETTLE}(`, ...parts, ')'];

/**
 * An expression as it is run. CEL's own operators cannot be replaced, so this is how 7 / 2 comes to be 3.5, a field
 * called `type` is no CEL type, and work is counted.
 */
export class Rewritten {
  text = '';
  /** Inner nodes come before outer ones. */
  private readonly spans: (SourceRange & { node: ASTNode })[] = [];

  /** `bareFields` are the names that stand for fields of the card in hand. */
  constructor(
    private readonly root: ASTNode,
    private readonly bareFields: ReadonlySet<ASTNode>,
  ) {
    this.write(root);
  }

  /** The node, as it was typed, that a part of the text comes from. */
  nodeAt(range: SourceRange | undefined): ASTNode {
    return (range && this.spans.find(({ start, end }) => start <= range.start && range.end <= end)?.node) ?? this.root;
  }

  private write(node: ASTNode): void {
    const start = this.text.length;
    for (const part of this.partsOf(node)) {
      if (typeof part === 'string') this.text += part;
      else this.write(part);
    }
    this.spans.push({ start, end: this.text.length, node });
  }

  private partsOf(node: ASTNode): Part[] {
    switch (node.op) {
      case 'value':
        return [node.input.slice(node.start, node.end)];
      case 'id':
        return [this.bareFields.has(node) ? `${OWN_CARD}.${node.args}` : node.args];
      case '.':
      case '.?':
        return ['(', node.args[0], `).${node.args[1]}`];
      case '[]':
      case '[?]':
        return [node.args[0], '[', node.args[1], ']'];
      case 'list':
        return ['[', ...withCommas(node.args), ']'];
      case 'map':
        return ['{', ...separated(node.args.map(([key, value]) => [key, ': ', value])), '}'];
      case '!_':
      case '-_':
        return [`(${node.op[0]}`, node.args, ')'];
      case '?:':
        return ['(', node.args[0], ' ? dyn(', node.args[1], ') : dyn(', node.args[2], '))'];
      case 'call': {
        const [name, args] = node.args;
        const [only] = args;
        if (name !== 'has') return settled(`${name}(`, ...withCommas(args), ')');
        if (only?.op === '[]') return ['(', only.args[1], ' in ', only.args[0], ')'];
        return only?.op === '.' ? [`("${only.args[1]}" in `, only.args[0], ')'] : ['has(', ...withCommas(args), ')'];
      }
      case 'rcall': {
        const [name, receiver, args] = node.args;
        const call = [`.${name}(`, ...withCommas(args), ')'];
        return LOOPS.includes(name) ? [...settled(receiver), ...call] : settled(receiver, ...call);
      }
      case '&&':
      case '||':
        // As conditions, each side is blamed for itself if it is no boolean.
        return ['((', node.args[0], ` ? true : false) ${node.op} (`, node.args[1], ' ? true : false))'];
      case 'in':
        return ['(dyn(', node.args[0], ') in ', node.args[1], ')'];
      default: {
        const parts = [node.args[0], node.op === '/' ? ' * 1.0 / ' : ` ${node.op} `, node.args[1]];
        return SIGNS.includes(node.op) ? settled(...parts) : ['(', ...parts, ')'];
      }
    }
  }
}
