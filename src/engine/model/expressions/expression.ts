import type { ASTNode, Environment, SourceRange } from '@marcbachmann/cel-js';
import { type Complaint, Fault, type Place, type Report, type SourceText } from '../../base/problems.ts';
import { valueAt } from '../../base/values.ts';
import { OPERATORS, RewrittenExpression } from './cel.ts';
import { NameResolver, type NameScope } from './names.ts';

// Compiles a `when:`, an `assert:` or a `where:`, and puts CEL's errors into a designer's words.

/** Returns undefined if the current card lacks a value that is read. Throws if the expression itself is wrong. */
type Test = (variables: Record<string, unknown>) => boolean | undefined;

export interface Condition {
  /** The expression on one line, for messages. */
  readonly text: string;
  readonly firstField?: string;
  readonly readsDeck: boolean;
  readonly holds: Test;
  readonly root: ASTNode;
  /** The test of one part of the expression. */
  testOf(node: ASTNode): Test;
}

export interface WrittenCondition {
  readonly text: string;
  readonly place: Place;
  readonly source: SourceText;
}

const oneLine = (text: string) => text.trim().replace(/\s+/g, ' ');

/** Returns undefined after reporting unknown names, and throws a `Fault` for any other mistake. */
export function compileCondition(
  written: WrittenCondition,
  cel: Environment,
  scope: NameScope,
  report: Report,
): Condition | undefined {
  const { text } = written;
  const typed = ({ start, end }: ASTNode) => balanced(oneLine(text.slice(start, end)));
  const fault = (range: SourceRange | undefined, words: Complaint) =>
    new Fault('bad-check', range ? placeWithin(written, range) : written.place, ...words);
  const parsed = (source: string, isAsTyped: boolean) => {
    try {
      return cel.parse(source);
    } catch (error) {
      throw fault(isAsTyped ? (error as CelError).range : undefined, explainSyntax(text, error as CelError));
    }
  };
  const { ast } = parsed(text, true);
  let isValid = true;
  const names = new NameResolver(ast, scope, (code, range, message, hint) => {
    isValid = false;
    report(code, placeWithin(written, range), message, hint);
  });
  if (!isValid) return undefined;
  const asTyped = (node: ASTNode) => (node === ast ? oneLine(text) : typed(node));
  const testOf = (root: ASTNode): Test => {
    const rewritten = new RewrittenExpression(root, names.bareFields);
    const failure = (error: CelError) => {
      const node = rewritten.nodeAt(error.range);
      return fault(node, explainFailure(asTyped(node), error));
    };
    const run = parsed(rewritten.text, false);
    const { error, type = 'dyn' } = run.check();
    if (error) throw failure(error);
    const notCondition = () => fault(root, notBoolean(asTyped(root)));
    if (!['bool', 'dyn'].includes(type) || OPERATORS.includes(root.op)) throw notCondition();
    return (variables) => {
      let result: unknown;
      try {
        result = run(variables);
      } catch (thrown) {
        const { code, range } = thrown as CelError;
        const isAbsent = code === 'no_such_key' || code === 'index_out_of_bounds';
        if (isAbsent && names.currentCardReads.has(rewritten.nodeAt(range))) return undefined;
        throw failure(thrown as CelError);
      }
      if (typeof result !== 'boolean') throw notCondition();
      return result;
    };
  };
  const { firstField, readsDeck } = names;
  return { text: oneLine(text), firstField, readsDeck, holds: testOf(ast), root: ast, testOf };
}

/** A node's range leaves out the brackets around its first and last parts, so they are put back. */
function balanced(part: string): string {
  let depth = 0;
  let lowest = 0;
  for (const [token] of part.matchAll(/"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[()]/g)) {
    depth += token === '(' ? 1 : token === ')' ? -1 : 0;
    lowest = Math.min(lowest, depth);
  }
  return '('.repeat(-lowest) + part + ')'.repeat(depth - lowest);
}

/** YAML may have folded, indented or quoted the expression, so its characters are found again one by one. */
function placeWithin({ text, place, source }: WrittenCondition, { start, end }: SourceRange): Place {
  let at = source.offsetOf(place.line ?? 1, place.column);
  const opening = source.text.charAt(at);
  if (opening === '*') return place;
  if ('|>'.includes(opening)) at = source.text.indexOf('\n', at);
  else if (`"'`.includes(opening)) at++;
  const before = text.slice(0, start + 1).replace(/\s/g, '');
  for (const character of before.split('')) {
    at = source.text.indexOf(character, at) + 1;
    if (at === 0) return place;
  }
  return before ? source.placeAt(at - 1, Math.max(1, end - start)) : place;
}

interface CelError extends Error {
  readonly code?: string;
  readonly summary?: string;
  readonly range?: SourceRange;
}

const SPELLINGS: readonly [RegExp, string][] = [
  [/^and\b/i, '&&'],
  [/^or\b/i, '||'],
  [/^not\b/i, '!'],
  [/^=</, '<='],
  [/^=>/, '>='],
  [/^=(?!=)|^is\b/, '=='],
  [/^&(?!&)/, '&&'],
  [/^\|(?!\|)/, '||'],
  [/^≤/, '<='],
  [/^≥/, '>='],
  [/^[“”‘’]/, 'a straight quote'],
];

function explainSyntax(text: string, { code, summary = '', range }: CelError): Complaint {
  const start = range?.start ?? 0;
  const rest = text.slice(start);
  if (code === 'limit_exceeded') return ['the expression is too long', 'split it into several checks'];
  if (code?.startsWith('unterminated')) return ['this quote is never closed', 'add the closing quote'];
  if (code === 'invalid_macro_argument') return ['a name is needed here', 'write it as in cards.all(c, c.count > 1)'];
  if (rest.trim() === '') {
    const bracket = { RPAREN: ')', RBRACKET: ']', RBRACE: '}' }[/^Expected (\w+)/.exec(summary)?.[1] ?? ''];
    return ['the expression ends too soon', bracket ? `add the missing ${bracket}` : 'complete it, as in cost >= 1'];
  }
  const typed = /^(\w+|[=<>!&|]+|.)/su.exec(rest)?.[0];
  const message = `"${typed}" cannot stand here`;
  if (/\bnot\s+$/.test(text.slice(0, start))) return [message, 'write ! for "not", as in !(cost > 3)'];
  const meant = SPELLINGS.find(([pattern]) => pattern.test(rest))?.[1];
  const [, first] = (!meant && /^\w/.test(rest) && /[=!]= *(\p{L}\w*) +$/u.exec(text.slice(0, start))) || [];
  if (first) return [message, `put quotes around words, as in "${first} ${typed}"; join two tests with &&`];
  return [message, meant ? `write ${meant}` : 'look for a missing operator, comma or bracket before it'];
}

const TYPE_WORDS = {
  int: 'a number',
  double: 'a number',
  string: 'text',
  bool: 'true or false',
  list: 'a list',
  map: 'a set of fields',
};

/** `typed` is the part of the expression that failed. */
function explainFailure(typed: string, { code, summary, message }: CelError): Complaint {
  if (code === 'no_such_key')
    return [`${typed} has no value`, `test for it first with has(${typed}), or filter the list`];
  if (code === 'index_out_of_bounds') return [`${typed} is past the end of the list`, 'the first item is [0]'];
  if (code === 'invalid_macro_argument') return ['has needs a field', 'write it as in has(card.cost)'];
  if (/operand|condition|predicate/.test(code ?? '')) return notBoolean(typed);
  if (code?.endsWith('overload')) {
    const types = (summary ?? '').replace(/dyn<(\w+)/g, '$1').replace(/<[\w<>, ]+>/g, '');
    const kinds = types.split(/\W+/).flatMap((word) => valueAt(TYPE_WORDS, word) ?? []);
    const given = kinds.length > 0 ? ` with ${kinds.join(' and ')}` : '';
    return [
      `${typed} cannot be worked out${given}`,
      "give each part the kind of value that it needs, and check the fields' kinds",
    ];
  }
  return [
    `${typed} cannot be worked out: ${summary ?? message}`,
    'change the expression, or rule this case out with "when:"',
  ];
}

const notBoolean = (typed: string): Complaint => [
  `${typed} is neither true nor false`,
  `compare it with something, as in ${typed.length < 30 ? typed : 'cost'} > 0`,
];
