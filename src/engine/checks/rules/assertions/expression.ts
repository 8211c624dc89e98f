import type { ASTNode, Environment, SourceRange } from '@marcbachmann/cel-js';
import type { Place, SourceText } from '../../../base/place.ts';
import { type Complaint, Fault, type Report } from '../../../base/problems.ts';
import { type CelError, explainFailure, explainSyntax, notBoolean } from './explain.ts';
import { Names, type Scope } from './names.ts';
import { Rewritten, SIGNS } from './rewrite.ts';

export interface Expression {
  /** On one line. */
  readonly text: string;
  readonly firstField?: string;
  readonly readsDeck: boolean;
  /** Undefined if the card in hand lacks a value that is read. Throws a `Fault` if the expression is to blame. */
  holds(variables: Record<string, unknown>): boolean | undefined;
}

interface Written {
  readonly text: string;
  readonly place: Place;
  readonly source: SourceText;
}

const oneLine = (text: string) => text.trim().replace(/\s+/g, ' ');

/** A node's range leaves out the brackets around its first and last parts. */
function balanced(part: string): string {
  let depth = 0;
  let lowest = 0;
  for (const [token] of part.matchAll(/"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[()]/g)) {
    depth += token === '(' ? 1 : token === ')' ? -1 : 0;
    lowest = Math.min(lowest, depth);
  }
  return '('.repeat(-lowest) + part + ')'.repeat(depth - lowest);
}

/** Undefined, with the reasons reported, if it cannot be run. */
export function compileExpression(
  written: Written,
  cel: Environment,
  scope: Scope,
  report: Report,
): Expression | undefined {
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
  let isSound = true;
  const names = new Names(ast, scope, (code, range, message, hint) => {
    isSound = false;
    report(code, placeWithin(written, range), message, hint);
  });
  if (!isSound) return undefined;
  const rewritten = new Rewritten(ast, names.bareFields);
  const failure = (error: CelError) => {
    const node = rewritten.nodeAt(error.range);
    return fault(node, explainFailure(node === ast ? oneLine(text) : typed(node), error));
  };
  const run = parsed(rewritten.text, false);
  const { error, type = 'dyn' } = run.check();
  if (error) throw failure(error);
  const noAnswer = () => fault(ast, notBoolean(oneLine(text)));
  if (!['bool', 'dyn'].includes(type) || SIGNS.includes(ast.op)) throw noAnswer();
  const holds = (variables: Record<string, unknown>) => {
    let result: unknown;
    try {
      result = run(variables);
    } catch (thrown) {
      const { code, range } = thrown as CelError;
      const isAbsent = code === 'no_such_key' || code === 'index_out_of_bounds';
      if (isAbsent && names.ownReads.has(rewritten.nodeAt(range))) return undefined;
      throw failure(thrown as CelError);
    }
    if (typeof result !== 'boolean') throw noAnswer();
    return result;
  };
  return { text: oneLine(text), firstField: names.firstField, readsDeck: names.readsDeck, holds };
}

/** YAML may have folded, indented or quoted the expression, so its characters are found again one by one. */
function placeWithin({ text, place, source }: Written, { start, end }: SourceRange): Place {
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
