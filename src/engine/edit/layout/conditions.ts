// When a layer is shown: its condition in words, and writing another.
import { UsageError } from '../../base/problems.ts';
import { type BlockStatement, nameOfExpression, type TemplateExpression } from '../../template/handlebars/syntax.ts';
import { blockName } from './markup.ts';
import type { Condition, ShownWhen } from './model.ts';
import { columnOf, type Names, quoted, referenceTo } from './names.ts';
import { numeral } from './numbers.ts';
import { type Change, change, enclosed, lifted, needWhole, removal, replacement, wrapped } from './rewrite.ts';
import type { Item, Test } from './trace.ts';

const HELPERS = { is: 'eq', 'is-not': 'ne', more: 'gt', less: 'lt', includes: 'includes' } as const;
const VERBS: Readonly<Record<string, string>> = {
  eq: 'is',
  ne: 'is not',
  gt: 'is more than',
  lt: 'is less than',
  gte: 'is at least',
  lte: 'is at most',
  includes: 'includes',
  and: 'and',
  or: 'or',
};

export const isIf = (block: BlockStatement) => /^(if|unless)$/.test(blockName(block));
export const isNegated = ({ block, isElse }: Test) => isElse !== (blockName(block) === 'unless');

function ruleOf(test: Test): Condition | undefined {
  const [subject] = test.block.params;
  const whole = columnOf(subject, test.names);
  if (whole !== undefined) return { column: whole, test: isNegated(test) ? 'empty' : 'filled' };
  if (subject?.type !== 'SubExpression') return undefined;
  const [left, right, more] = subject.params;
  const written = nameOfExpression(subject.path);
  const helper = isNegated(test) ? { eq: 'ne', ne: 'eq' }[written] : written;
  const name = (Object.keys(HELPERS) as (keyof typeof HELPERS)[]).find((each) => HELPERS[each] === helper);
  const [column, value] = [columnOf(left, test.names), right && 'value' in right ? right.value : undefined];
  const isValue = typeof value === 'string' || typeof value === 'number';
  return name && column !== undefined && isValue && !more ? { column, test: name, value } : undefined;
}

/** An expression as nearly in words as it can be. */
export function inWords(expression: TemplateExpression | undefined, names: Names, isTest = false): string {
  if (!expression) return '';
  const column = columnOf(expression, names);
  if (column !== undefined) return isTest ? `${column} is filled` : column;
  if (expression.type === 'PathExpression') {
    const parts = expression.parts.filter((part, index) => index > 0 || !expression.data || part !== 'face');
    const words = parts.join(' ').replace(/(?<=\p{Ll})\p{Lu}/gu, (letter) => ` ${letter.toLowerCase()}`) || 'it';
    return !isTest || / (is|has|fills) /.test(words)
      ? words
      : /^(is|has) /.test(words)
        ? `it ${words}`
        : `it has ${words}`;
  }
  if (expression.type === 'StringLiteral') return `“${expression.value}”`;
  if (expression.type !== 'SubExpression') return String(expression.value);
  const helper = nameOfExpression(expression.path);
  const parts = expression.params.map((each) => inWords(each, names, /^(and|or|not)$/.test(helper)));
  return VERBS[helper] ? parts.join(` ${VERBS[helper]} `) : `${helper} (${parts.join(', ')})`;
}

function wordsOf(test: Test): string {
  const rule = ruleOf(test);
  if (rule && 'value' in rule) {
    const value = typeof rule.value === 'string' ? `“${rule.value}”` : rule.value;
    return `${rule.column} ${VERBS[HELPERS[rule.test]]} ${value}`;
  }
  if (rule) return `${rule.column} is ${rule.test}`;
  const words = inWords(test.block.params[0] ?? test.block.path, test.names, true);
  return isNegated(test) ? `not (${words})` : words;
}

export function shownWhen(item: Item): ShownWhen | undefined {
  // A `with` only gives names, unless its value is missing.
  const guards = item.guards.filter(({ block, holds }) => isIf(block) || !holds);
  const own = item.kind === 'choice' ? item.children[0]?.branch : item.branch;
  const tests = guards.length > 0 || !own ? guards : [own];
  const [first, more] = tests;
  if (!first) return undefined;
  const rule = more || !isIf(first.block) ? undefined : ruleOf(first);
  return { words: tests.map(wordsOf).join(' and '), rule, holds: tests.every(({ holds }) => holds) };
}

function tagsFor(condition: Condition, names: Names): [string, string] {
  const column = referenceTo(condition.column, names);
  if (!('value' in condition))
    return condition.test === 'empty' ? [`{{#unless ${column}}}`, '{{/unless}}'] : [`{{#if ${column}}}`, '{{/if}}'];
  const { test, value } = condition;
  const isOrdered = test === 'more' || test === 'less';
  if ((isOrdered || typeof value === 'number') && (String(value).trim() === '' || !Number.isFinite(Number(value))))
    throw new UsageError(`“${value}” is not a number`, 'type a number to compare with');
  const literal = isOrdered || typeof value === 'number' ? numeral(Number(value)) : quoted(value);
  return [`{{#if (${HELPERS[test]} ${column} ${literal})}}`, '{{/if}}'];
}

export function setCondition(item: Item, condition: Condition | null): Change[] {
  const { node } = item;
  const { markup } = node;
  needWhole(node);
  const guards = item.guards.filter(({ block }) => isIf(block));
  const chooser = item.kind === 'choice' && guards.length === 0 ? node.branches?.[0]?.block : undefined;
  const tests = chooser && isIf(chooser) ? [{ block: chooser, names: item.names }] : guards;
  const [first] = tests;
  if (!first && !condition && item.branch)
    throw new UsageError('this condition holds for several layers', 'select the layer around it, and change it there');
  if (!first) {
    if (!condition) return [];
    const [open, close] = tagsFor(condition, item.outerNames);
    if (!markup.slice(node).includes('\n')) return wrapped(markup, node, open, close);
    return [replacement(markup, node, enclosed(markup, open, [lifted(markup, node)], close))];
  }
  if (!condition && first.block.inverse)
    throw new UsageError('this chooses between several layouts', 'give it another condition, or delete it');
  if (
    !condition &&
    !markup
      .slice(node)
      .replace(markup.slice(node.core), '')
      .replace(/\{\{~?[#/](if|unless)\b.*?\}\}/gs, '')
      .trim() &&
    !chooser
  )
    return [replacement(markup, node, lifted(markup, node.core))];
  const texts = condition ? tagsFor(condition, first.names) : [];
  return tests.flatMap(({ block }, index) =>
    markup.tagsOf(block).map((tag, end) => {
      const text = index === 0 ? texts[end] : undefined;
      return text ? change(markup, tag, text) : removal(markup, tag);
    }),
  );
}
