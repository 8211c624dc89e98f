// Changes a length by some amount, and keeps how it is written: its unit, its expression, or the argument that gives it.
import { rounded } from '../../base/geometry.ts';
import { numberFrom } from '../../base/values.ts';
import { callsIn, nameOfExpression, subjectOf, type TemplateExpression } from '../../template/handlebars/syntax.ts';
import type { Markup, Stretch } from './markup.ts';
import { argumentOf, columnOf, expressionOf, type Names } from './names.ts';
import { type Change, change, insertion, wrapped } from './rewrite.ts';
import { filledIn, type Item } from './trace.ts';

/** The changes, or else why there can be none, as the end of a sentence such as "Its width …". */
export type Adjustment = Change[] | string;

/** How a length is measured where it stands. */
export interface Measure {
  /** Printed millimetres to one of the drawing's units. */
  readonly scale: number;
  /** The drawing's units in one `pt`, `%` and so on. */
  sizeOf(unit: string): number | undefined;
}

const LENGTH = /^(\s*)([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)([a-z%]*)\s*$/i;
const ARITHMETIC = /^(add|sub|mul|div|mod|min|max|abs|floor|ceil|round|length|sum)$/;
const WORKED_OUT = 'is worked out by the template';

/** With enough decimals for a hundredth of a millimetre. */
export const tidy = (value: number, scale = 1): number =>
  rounded(value, Math.min(9, Math.max(0, Math.ceil(Math.log10(scale) - 1e-6) + 2)));

/** Never with an exponent, which Handlebars cannot read. */
export const numeral = (value: number): string => (rounded(value, 9) || 0).toFixed(9).replace(/\.?0*$/, '');

function adjustText(markup: Markup, at: Stretch, by: number, measure: Measure): Adjustment {
  const [, space = '', number, unit = ''] = LENGTH.exec(markup.slice(at)) ?? [];
  const size = measure.sizeOf(unit);
  if (number === undefined || !size) return WORKED_OUT;
  const [start, step] = [at.start + space.length, tidy(by / size, measure.scale * size)];
  return step === 0 ? [] : [change(markup, { start, end: start + number.length }, numeral(Number(number) + step))];
}

/** `by` is in the drawing's units. */
export function adjust(item: Item, at: Stretch, by: number, measure: Measure): Adjustment {
  const { markup } = item.node;
  const [only, another] = markup.statementsIn(at);
  if (!only) return adjustText(markup, at, by, measure);
  if (only.node.type === 'BlockStatement') return 'depends on a condition';
  const [sign, unit] = [markup.text.slice(at.start, only.start).trim(), markup.text.slice(only.end, at.end).trim()];
  const size = /^[a-z%]*$/i.test(unit) && measure.sizeOf(unit);
  if (another || only.node.type !== 'MustacheStatement' || !size || !/^-?$/.test(sign)) return WORKED_OUT;
  const { node } = only;
  const expression = expressionOf(node);
  const last = node.hash?.pairs.at(-1) ?? node.params.at(-1) ?? node.path;
  const inside = { start: markup.spanOf(node.path).start, end: markup.spanOf(last).end };
  const step = tidy(by / size, measure.scale * size);
  const column = columnOf(expression, item.names);
  if (column !== undefined) return `comes from the column “${column}”`;
  const own = sign ? undefined : adjustExpression(expression, item.names, step, unit ? undefined : { by, measure });
  if (own) return step === 0 ? [] : own;
  // Whatever else it is must be a number on every card, or adding to it would break those.
  const isNumber = isArithmetic(expression) || numberFrom(filledIn(markup, only, item.run)) !== undefined;
  if (!isNumber || !isAlwaysThere(expression, item.names)) return WORKED_OUT;
  if (step === 0) return [];
  const [open, close] = expression.type === 'SubExpression' ? ['(', ')'] : ['', ''];
  if (!sign) return wrapped(markup, inside, `add ${open}`, `${close} ${numeral(step)}`);
  return [
    change(markup, { start: at.start, end: only.start }, ''),
    ...wrapped(markup, inside, `sub ${numeral(step)} ${open}`, close),
  ];
}

const helperOf = (expression: TemplateExpression) =>
  expression.type === 'SubExpression' ? nameOfExpression(expression.path) : '';

const isArithmetic = (expression: TemplateExpression) => ARITHMETIC.test(helperOf(expression));

/** A partial that is shared may also be called without an argument, and a helper such as `lookup` may find nothing. */
function isAlwaysThere(expression: TemplateExpression, names: Names): boolean {
  if (expression.type === 'SubExpression') return isArithmetic(expression) || helperOf(expression) === 'default';
  const argument = argumentOf(expression, names);
  if (!argument || expression.type !== 'PathExpression') return true;
  const { call, caller } = argument;
  const isAlike = (other: { name: TemplateExpression }) => nameOfExpression(other.name) === nameOfExpression(call.name);
  return [...callsIn(caller.body.markup.template.program)].every(
    (other) => !('name' in other && isAlike(other)) || other.hash?.pairs.some(({ key }) => key === expression.parts[0]),
  );
}

/** Changes a constant that the expression has, or the argument that it is, if nothing else depends on that. */
function adjustExpression(
  expression: TemplateExpression,
  names: Names,
  step: number,
  asLength?: { readonly by: number; readonly measure: Measure },
): Change[] | undefined {
  const { markup } = names.body;
  const { start, end } = markup.spanOf(expression);
  if (expression.type === 'NumberLiteral')
    return [change(markup, { start, end }, numeral(Number(expression.value) + step))];
  if (expression.type === 'StringLiteral' && asLength) {
    const adjusted = adjustText(markup, { start: start + 1, end: end - 1 }, asLength.by, asLength.measure);
    return typeof adjusted === 'string' ? undefined : adjusted;
  }
  const argument = argumentOf(expression, names);
  if (argument)
    return isOnlyUse(expression, names) ? adjustExpression(argument.value, argument.caller, step, asLength) : undefined;
  const helper = helperOf(expression);
  if (expression.type !== 'SubExpression' || !/^(add|sub)$/.test(helper)) return undefined;
  const { params } = expression;
  const signed = (index: number) => (helper === 'sub' && index > 0 ? -step : step);
  const index = params.findLastIndex(({ type }) => type === 'NumberLiteral');
  const [constant, last] = [params[index], params.at(-1)];
  if (constant) return adjustExpression(constant, names, signed(index));
  return last && [insertion(markup, markup.spanOf(last).end, ` ${numeral(signed(params.length))}`)];
}

/** Whether the partial that got an argument reads it just here, and calls no other, which might read it too. */
function isOnlyUse(expression: TemplateExpression, names: Names): boolean {
  if (expression.type !== 'PathExpression') return false;
  const calls = [...callsIn(names.body.program)];
  const values = calls.flatMap((call) =>
    'name' in call ? [] : [subjectOf(call), ...call.params, ...(call.hash?.pairs.map(({ value }) => value) ?? [])],
  );
  const uses = values.filter((each) => each.type === 'PathExpression' && each.parts[0] === expression.parts[0]);
  return (
    uses.length === 1 && !calls.some((call) => 'name' in call) && argumentOf(expression, names)?.call === names.call
  );
}
