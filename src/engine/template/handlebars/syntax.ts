// Parses Handlebars templates. Only Handlebars' parser is loaded, because templates are interpreted, never compiled.
// @handlebars/parser cannot stand in for it: it strips other white space at the end of an {{else if}} chain, which
// would change printed text, and it accepts syntax that Handlebars 4 does not.

import { parse, parseWithoutProcessing } from 'handlebars/dist/cjs/handlebars/compiler/base.js';
import { remember } from '../../base/collections.ts';
import { LIMITS } from '../../base/limits.ts';
import { errorMessage } from '../../base/messages.ts';
import { Fault, type Place, type SourceSpan, type SourceText } from '../../base/problems.ts';
import { blankOut } from '../../base/strings.ts';

// Handlebars' own types do not tell its nodes apart, so the part of its syntax tree that is used is restated here.

export interface SyntaxNode {
  readonly loc: Record<'start' | 'end', { readonly line: number; readonly column: number }>;
}

export interface PathExpression extends SyntaxNode {
  readonly type: 'PathExpression';
  readonly data: boolean;
  readonly depth: number;
  readonly parts: readonly string[];
  readonly original: string;
}

interface Literal extends SyntaxNode {
  readonly type: 'StringLiteral' | 'NumberLiteral' | 'BooleanLiteral' | 'NullLiteral' | 'UndefinedLiteral';
  readonly value?: string | number | boolean | null;
}

export interface WithArguments extends SyntaxNode {
  readonly params: readonly TemplateExpression[];
  readonly hash?: {
    readonly pairs: readonly (SyntaxNode & { readonly key: string; readonly value: TemplateExpression })[];
  };
}

export interface CallNode<Type = string> extends WithArguments {
  readonly type: Type;
  readonly path: TemplateExpression;
}

export type TemplateExpression = PathExpression | Literal | CallNode<'SubExpression'>;

export interface ContentStatement extends SyntaxNode {
  readonly type: 'ContentStatement';
  readonly value: string;
  readonly original: string;
}

export interface BlockStatement extends CallNode<'BlockStatement' | 'DecoratorBlock'> {
  readonly program?: Program;
  readonly inverse?: Program;
}

export interface PartialStatement extends WithArguments {
  readonly type: 'PartialStatement' | 'PartialBlockStatement';
  readonly name: TemplateExpression;
  readonly program?: Program;
}

type AnyCall = CallNode | PartialStatement;

export type Statement =
  | ContentStatement
  | BlockStatement
  | PartialStatement
  | CallNode<'MustacheStatement'>
  | (SyntaxNode & { readonly type: 'CommentStatement' | 'Decorator' });

export interface Program {
  readonly body: readonly Statement[];
  readonly blockParams?: readonly string[];
}

export const BLOCKS = ['if', 'unless', 'each', 'with'];

export interface Template {
  readonly source: SourceText;
  readonly program: Program;
}

export function parseTemplate(source: SourceText): Template {
  limitNesting(source);
  try {
    const program = parseWithoutProcessing(source.text);
    limitDepth(source, program);
    return { source, program: parse(program) };
  } catch (error) {
    throw error instanceof Fault ? error : syntaxFault(error, source);
  }
}

/** Handlebars' parser takes quadratic time over blocks inside one another. */
function limitNesting(source: SourceText): void {
  let depth = 0;
  for (const { 0: tag, 1: sign, index } of source.text.matchAll(/\{\{~?(#|\/|\^(?=\w))/g)) {
    depth = Math.max(0, depth + (sign === '/' ? -1 : 1));
    if (depth <= LIMITS.depth) continue;
    throw new Fault('over-limit', source.placeAt(index, tag.length), 'the blocks are nested too deeply', 'close some');
  }
}

/** The limit on blocks that are open at once, through all partials. Each `{{else if}}` stands inside the one before it. */
export const MOST_OPEN_BLOCKS = 8 * LIMITS.depth;

export const tooManyBlocks = (place: Place): Fault =>
  new Fault(
    'over-limit',
    place,
    `more than ${MOST_OPEN_BLOCKS} blocks are open here, counting each {{else if}}`,
    'choose with lookup, or with a partial that is named by a value',
  );

const argumentsOf = ({ params, hash }: WithArguments) => [...params, ...(hash?.pairs.map(({ value }) => value) ?? [])];

/** Everything that walks the tree is recursive, so a deep tree would overflow the stack. */
function limitDepth(source: SourceText, program: Program | undefined, blocks = 0): void {
  const limitCalls = (call: AnyCall, depth: number) => {
    const callee = 'name' in call ? call.name : call.path;
    if (depth > LIMITS.depth) {
      const place = placeOfNode({ source }, callee);
      throw new Fault('over-limit', place, 'the helper calls are nested too deeply', 'use fewer brackets');
    }
    for (const part of [callee, ...argumentsOf(call)]) if (part.type === 'SubExpression') limitCalls(part, depth + 1);
  };
  for (const statement of program?.body ?? []) {
    if (!('params' in statement)) continue;
    if (blocks > MOST_OPEN_BLOCKS) throw tooManyBlocks(placeOfNode({ source }, statement));
    limitCalls(statement, 0);
    if ('program' in statement) limitDepth(source, statement.program, blocks + 1);
    if ('inverse' in statement) limitDepth(source, statement.inverse, blocks + 1);
  }
}

/** `{{"cost"}}` names a value just as `{{cost}}` does. A string that cannot be a name, as in `{{" "}}`, is printed. */
export function subjectOf({ path }: CallNode): TemplateExpression {
  if (path.type === 'PathExpression' || path.type === 'SubExpression') return path;
  const name = nameOfExpression(path);
  if (!/[\p{L}\p{N}]/u.test(name)) return path;
  return { type: 'PathExpression', data: false, depth: 0, parts: [name], original: name, loc: path.loc };
}

export function spanOfNode({ source }: Pick<Template, 'source'>, { loc: { start, end } }: SyntaxNode): SourceSpan {
  const offsetOf = ({ line, column }: typeof start) => source.offsetOf(line, column + 1);
  return { file: source.file, start: offsetOf(start), end: offsetOf(end) };
}

export function placeOfNode(template: Pick<Template, 'source'>, node: SyntaxNode): Place {
  const { start, end } = spanOfNode(template, node);
  return template.source.placeAt(start, end - start);
}

/** Every call of a helper or a partial, at any depth. */
export function* callsIn(program: Program | undefined): Generator<AnyCall> {
  for (const statement of program?.body ?? []) {
    if (!('params' in statement)) continue;
    yield* callsFrom(statement);
    if ('program' in statement) yield* callsIn(statement.program);
    if ('inverse' in statement) yield* callsIn(statement.inverse);
  }
}

function* callsFrom(call: AnyCall): Generator<AnyCall> {
  yield call;
  for (const argument of argumentsOf(call)) if (argument.type === 'SubExpression') yield* callsFrom(argument);
}

const usedNames = new WeakMap<Template, ReadonlySet<string> | undefined>();

/** The names that a template reads. They are unknown if it calls a partial, which may read more. */
export function namesUsedBy(template: Template): ReadonlySet<string> | undefined {
  return remember(usedNames, template, () => {
    const names = new Set<string>();
    for (const call of callsIn(template.program)) {
      if ('name' in call) return undefined;
      const values = argumentsOf(call);
      for (const value of values.length > 0 ? values : [subjectOf(call)])
        if (value.type === 'PathExpression' && value.parts[0]) names.add(value.parts[0]);
    }
    return names;
  });
}

function syntaxFault(error: unknown, source: SourceText): Fault {
  const text = errorMessage(error);
  const fault = (offset: number, length: number, message: string, hint: string) =>
    new Fault('template-syntax', source.placeAt(Math.max(0, offset), length), message, hint);
  const [, opened, closed, line = '1', column = '0'] = /^(.*) doesn't match (.*) - (\d+):(\d+)/.exec(text) ?? [];
  if (opened) {
    const offset = source.offsetOf(Number(line), Number(column) + 1);
    return fault(offset, opened.length, `this block is closed by {{/${closed}}}`, `close it with {{/${opened}}} first`);
  }
  if (/got 'EOF'/.test(text)) {
    const open: RegExpExecArray[] = [];
    const uncommented = blankOut(source.text, /\{\{~?!--.*?--~?\}\}/gs);
    for (const tag of uncommented.matchAll(/\{\{~?([#/])[>*]?\s*([^\s}~]+)/g)) {
      if (tag[1] === '#') open.push(tag);
      else open.pop();
    }
    const last = open.at(-1);
    if (last)
      return fault(last.index, last[0].length, 'this block is never closed', `add {{/${last[2]}}} where it ends`);
  }
  const unfinished = /\{\{(?!~?!|\{)(?:(?!\}\}|\{\{)[^"']|"[^"\n]*"|'[^'\n]*')*(?:\{\{|$)/.exec(source.text);
  if (unfinished) return fault(unfinished.index, 2, 'this {{ is never closed', 'add }} where it ends');
  const lineStart = source.offsetOf(Number(/on line (\d+)/.exec(text)?.[1] ?? 1));
  const offset = lineStart + Math.max(0, source.placeAt(lineStart).excerpt?.indexOf('{{') ?? 0);
  const hint = 'check that each {{ has its }}, each ( its ) and each {{/block}} its {{#block}}';
  return fault(offset, 2, 'Handlebars cannot read this line', hint);
}

export const nameOfExpression = (node: TemplateExpression): string =>
  node.type === 'PathExpression' ? node.original : node.type === 'SubExpression' ? '' : String(node.value);
