// What a name means at a place in a template, whether or not this card gets there, and how a column is written there.
import { UsageError } from '../../base/problems.ts';
import { inlineName } from '../../template/handlebars/scope.ts';
import {
  type BlockStatement,
  type CallNode,
  type PartialStatement,
  type Program,
  subjectOf,
  type TemplateExpression,
} from '../../template/handlebars/syntax.ts';
import { blockName, type Markup, type MarkupNode } from './markup.ts';

/** What a partial or the block of a call draws. */
export interface Body {
  readonly markup: Markup;
  readonly program: Program | undefined;
  readonly nodes: readonly MarkupNode[];
  /** The partial in which it is written. */
  readonly partial?: string;
  /** What `{{> @partial-block}}` draws there. */
  readonly block?: Body;
}

/** The value that a call gives a partial. */
interface Argument {
  readonly value: TemplateExpression;
  readonly call: PartialStatement;
  readonly caller: Names;
}

export interface Names {
  readonly body: Body;
  /** Whether a plain name is one of the card's columns. */
  readonly isCard: boolean;
  /** A loop's own names have no argument. */
  readonly given: ReadonlyMap<string, Argument | undefined>;
  readonly inline: ReadonlyMap<string, Body>;
  readonly outer?: Names;
  /** The call that led straight to the body. */
  readonly call?: PartialStatement;
}

const GLOBALS = ['rules', 'cards', 'deck', 'setup'];

/** The names inside a program, which has its own inline partials. */
export function withInlines(names: Names, program: Program | undefined): Names {
  const { markup, partial } = names.body;
  const defined = (program?.body ?? []).flatMap((each) => {
    const name = each.type === 'DecoratorBlock' && inlineName(each);
    const nodes = name && each.program && markup.inlines.get(each.program);
    return nodes ? [[name, { markup, program: each.program, nodes, partial: partial ?? name }] as const] : [];
  });
  return defined.length === 0 ? names : { ...names, inline: new Map([...names.inline, ...defined]) };
}

export function insideBlock(names: Names, block: BlockStatement): Names {
  if (!/^(each|with)$/.test(blockName(block))) return withInlines(names, block.program);
  const given = new Map(block.program?.blockParams?.map((name) => [name, undefined]));
  return withInlines({ ...names, isCard: false, given, outer: names }, block.program);
}

export function insideCall(caller: Names, call: PartialStatement, body: Body): Names {
  const hasContext = call.params.length > 0;
  const given = new Map(hasContext ? [] : caller.given);
  for (const { key, value } of call.hash?.pairs ?? []) given.set(key, { value, call, caller });
  const { inline } = withInlines(caller, call.program);
  const names = {
    body,
    call,
    given,
    inline,
    isCard: caller.isCard && !hasContext,
    outer: hasContext ? caller : caller.outer,
  };
  return withInlines(names, body.program);
}

/** A `{{…}}` with a single name stands for that name, and any other for its call of a helper. */
export const expressionOf = (node: CallNode): TemplateExpression =>
  node.params.length === 0 && !node.hash ? subjectOf(node) : { ...node, type: 'SubExpression' };

const outBy = (names: Names | undefined, depth: number): Names | undefined =>
  depth > 0 ? outBy(names?.outer, depth - 1) : names;

export function argumentOf(expression: TemplateExpression, names: Names): Argument | undefined {
  if (expression.type !== 'PathExpression' || expression.data || expression.parts.length !== 1) return undefined;
  return outBy(names, expression.depth)?.given.get(expression.parts[0] ?? '');
}

/** The column that an expression is, also by way of a partial's argument. */
export function columnOf(expression: TemplateExpression | undefined, names: Names): string | undefined {
  if (expression?.type === 'SubExpression') {
    const [owner, key, more] = expression.params;
    const isLookup = 'original' in expression.path && expression.path.original === 'lookup' && !more;
    const isOfCard = owner?.type === 'PathExpression' && owner.original === '@card';
    return isLookup && isOfCard && key?.type === 'StringLiteral' ? String(key.value) : undefined;
  }
  if (expression?.type !== 'PathExpression') return undefined;
  const [first = '', second, third] = expression.parts;
  if (expression.data) return /^(card|root)$/.test(first) && third === undefined ? second : undefined;
  const argument = argumentOf(expression, names);
  if (argument) return columnOf(argument.value, argument.caller);
  const scope = outBy(names, expression.depth);
  const isColumn = scope?.isCard && first && second === undefined && !scope.given.has(first);
  return isColumn && !GLOBALS.includes(first) ? first : undefined;
}

/** A string of Handlebars. It has no way to end in a backslash, or to have one before a quote. */
export function quoted(text: string): string {
  if (/\\("|$)/.test(text))
    throw new UsageError('a backslash cannot stand at the end here, or before a quotation mark', 'take it out');
  return `"${text.replaceAll('"', '\\"')}"`;
}

/** How a column is named here. A partial may also be called where a plain name means something else. */
export function referenceTo(column: string, { body, isCard, given }: Names): string {
  if (column === '') throw new UsageError('no column is chosen', 'choose one');
  if (/[\]\\\n]/.test(column) || /^(this|\.\.?)$/.test(column)) return `(lookup @card ${quoted(column)})`;
  const isPlain =
    /^[\p{L}_][\p{L}\p{M}\p{N}_-]*$/u.test(column) && !/^(true|false|null|undefined|else|as)\b/.test(column);
  const isBare = isCard && !body.partial && !given.has(column) && !GLOBALS.includes(column);
  return `${isBare ? '' : '@card.'}${isPlain ? column : `[${column}]`}`;
}

/** The `{{…}}` that prints an expression. */
export const mustache = (expression: string) => `{{${expression.replace(/^\((.*)\)$/s, '$1')}}}`;
