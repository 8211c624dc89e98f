import { type ASTNode, Environment, type SourceRange } from '@marcbachmann/cel-js';
import { sum } from '../../base/collections.ts';
import { plainNumber } from '../../base/language.ts';
import { describeValue, type Fields, isFields } from '../../base/values.ts';

// Scrollwork's dialect of CEL: its functions, its values, and how an expression is rewritten to run.

/** What the functions of an expression need from the deck. */
export interface CelContext {
  card(id: string): unknown;
  spend(steps: number): void;
}

/** This function is wrapped around each result that can grow or be looped over, to count work and tidy numbers. */
export const COUNT_STEPS = '_steps';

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
  JSON.stringify(value, (_key, each) => {
    if (each instanceof Map) return [...each].sort(([a], [b]) => (a < b ? -1 : 1));
    return typeof each === 'bigint' ? Number(each) : each;
  });

const LIST_FUNCTIONS: Readonly<Record<string, (list: unknown[]) => unknown>> = {
  sum: sumOf,
  min: extreme(Math.min),
  max: extreme(Math.max),
  copies: (cards) => sumOf(cards.map(countOf)),
  distinct: (list) => [...new Map(list.map((item) => [keyOf(item), item])).values()],
};

function sizeOf(value: unknown): number {
  if (value instanceof Map) return value.size;
  return typeof value === 'string' || Array.isArray(value) || value instanceof Uint8Array ? value.length : 0;
}

/** CEL, with the functions that a deck needs, and with whole numbers and fractions that mix. */
export function celEnvironment(context: CelContext): Environment {
  const cel = new Environment({ unlistedVariablesAreDyn: true, homogeneousAggregateLiterals: false });
  for (const [sign, work] of Object.entries(ARITHMETIC)) {
    for (const operands of [`int ${sign} double`, `double ${sign} int`])
      cel.registerOperator(`${operands}: double`, (a: Numeric, b: Numeric) => work(Number(a), Number(b)));
  }
  cel.registerOperator('double % double', (a: number, b: number) => a % b);
  cel.registerOperator('int == double', (a: bigint, b: number) => Number(a) === b);
  for (const [name, work] of Object.entries(LIST_FUNCTIONS))
    cel.registerFunction(`${name}(list): dyn`, work).registerFunction(`list.${name}(): dyn`, work);
  for (const name of ['abs', 'floor', 'ceil'] as const)
    cel.registerFunction(`${name}(dyn): dyn`, (value: unknown) => Math[name](numberIn(value)));
  return cel
    .registerFunction('card(string): dyn', (id: string) => context.card(id))
    .registerFunction(`${COUNT_STEPS}(dyn): dyn`, (value: unknown) => {
      context.spend(sizeOf(value));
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

/** How a name is written in an expression, where a hyphen would subtract. */
export const identifier = (name: string): string => name.replaceAll('-', '_');

export function celValue(value: unknown): unknown {
  if (typeof value === 'number') return celNumber(value);
  if (Array.isArray(value)) return value.map(celValue);
  return isFields(value) ? celFields(value) : value;
}

/** `others` are found by their names without being keys, so that a loop or a comparison does not meet them. */
export function celFields(fields: Fields, others: Readonly<Record<string, string>> = {}): unknown {
  const entries = Object.entries(fields).flatMap(([name, inner]) =>
    inner === undefined ? [] : [[name, celValue(inner)] as const],
  );
  // Likewise, `hit_points` finds `hit-points`.
  const aliases = entries.map(([name, inner]) => [identifier(name), inner] as const);
  const found = new Map([...Object.entries(others), ...aliases, ...entries]);
  return Object.assign(new Map(entries), { get: (name: string) => found.get(name) });
}

/** A name for the current card that no loop's variable hides. */
export const CURRENT_CARD = '_card';

export const LOOPS = ['all', 'exists', 'exists_one', 'map', 'filter'];
export const OPERATORS = ['+', '-', '*', '/', '%'];

type Part = string | ASTNode;

const separated = (items: readonly Part[][]): Part[] => items.flatMap((item, at) => (at > 0 ? [', ', ...item] : item));
const withCommas = (nodes: readonly ASTNode[]) => separated(nodes.map((node) => [node]));
const counted = (...parts: Part[]): Part[] => [`${COUNT_STEPS}(`, ...parts, ')'];

/**
 * An expression as it is run. CEL's own operators cannot be replaced, so the text is rewritten instead: to make 7 / 2
 * give 3.5, to keep a field called `type` from meaning CEL's `type`, and to count the work.
 */
export class RewrittenExpression {
  text = '';
  /** Inner nodes come before outer ones. */
  private readonly spans: (SourceRange & { node: ASTNode })[] = [];

  /** `bareFields` are the names that stand for fields of the current card. */
  constructor(
    private readonly root: ASTNode,
    private readonly bareFields: ReadonlySet<ASTNode>,
  ) {
    this.write(root);
  }

  /** The original node that a part of the rewritten text comes from. */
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
        return [this.bareFields.has(node) ? `${CURRENT_CARD}.${node.args}` : node.args];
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
        if (name !== 'has') return counted(`${name}(`, ...withCommas(args), ')');
        if (only?.op === '[]') return ['(', only.args[1], ' in ', only.args[0], ')'];
        return only?.op === '.' ? [`("${only.args[1]}" in `, only.args[0], ')'] : ['has(', ...withCommas(args), ')'];
      }
      case 'rcall': {
        const [name, receiver, args] = node.args;
        const call = [`.${name}(`, ...withCommas(args), ')'];
        return LOOPS.includes(name) ? [...counted(receiver), ...call] : counted(receiver, ...call);
      }
      case '&&':
      case '||':
        // Each side is made a condition, so that the error points at the side that is not a boolean.
        return ['((', node.args[0], ` ? true : false) ${node.op} (`, node.args[1], ' ? true : false))'];
      case 'in':
        return ['(dyn(', node.args[0], ') in ', node.args[1], ')'];
      default: {
        const parts = [node.args[0], node.op === '/' ? ' * 1.0 / ' : ` ${node.op} `, node.args[1]];
        return OPERATORS.includes(node.op) ? counted(...parts) : ['(', ...parts, ')'];
      }
    }
  }
}
