// Chooses cards by an expression. A check skips a card that lacks a value, but here every card is either in or out.

import type { ASTNode } from '@marcbachmann/cel-js';
import { unique } from '../../base/collections.ts';
import type { Host } from '../../base/host.ts';
import { attempt, Fault, ignoreProblems, type Report } from '../../base/problems.ts';
import { type Fields, isScalar, numberFrom } from '../../base/values.ts';
import { BUILT_IN_FIELDS, type ColumnReading } from '../game.ts';
import { celFields, identifier } from './cel.ts';
import { Evaluator } from './evaluator.ts';
import { compileCondition, type Test, type WrittenCondition } from './expression.ts';
import { shapeOfValue, type ValueShape } from './names.ts';

export interface Candidate {
  readonly fields: Fields;
  readonly id?: string;
  /** Its name, once that is decided. */
  readonly component?: string;
}

interface Surroundings {
  readonly host: Host;
  readonly rules?: Fields;
  /** Fields that are known although no card may have a value in them. */
  readonly declared: readonly string[];
  readonly columns: readonly ColumnReading[];
}

/** The cards for which an expression is true. Throws a `Fault` for a mistake in it. */
export function cardsWhere<Card extends Candidate>(
  written: WrittenCondition,
  cards: readonly Card[],
  surroundings: Surroundings,
): Card[] {
  const headings = headingsOf(surroundings.columns);
  const hasOwn = cards.some(({ fields }) => fields.component !== undefined);
  const rows = cards.map(({ fields, component }): Fields => {
    const aliases = headings.map(([heading, field]) => [heading, fields[field]]);
    return { ...Object.fromEntries(aliases), ...(!hasOwn && component && { component }), ...fields };
  });
  const values = rows.map((row) => celFields(row));
  const byId = new Map(cards.map(({ id }, index) => [id ?? `#${index}`, values[index]]));
  const evaluator = new Evaluator(surroundings.host, byId, surroundings.rules);
  const names = [...BUILT_IN_FIELDS, ...surroundings.declared, ...headings.flat()];
  const card = shapeOfRows(rows, names);
  const refuse: Report = (_code, ...complaint) => {
    throw new Fault('bad-where', ...complaint);
  };
  const condition = attempt(refuse, () =>
    compileCondition(written, evaluator.cel, { ...evaluator.scope, card, anyCard: card }, refuse),
  );
  if (!condition) return [];

  /** A comparison that makes no sense for a card, as `cost > 3` for a cost of X, is not true of it. */
  const answersOf = (test: Test, otherwise: boolean): boolean[] => {
    let fault: Parameters<Report> | undefined;
    const keepFault: Report = (...found) => {
      fault ??= found;
    };
    const exact = values.map((value) => attempt(keepFault, () => test(evaluator.variablesFor(value))));
    const loosely = (row: Fields = {}) => evaluator.variablesFor(celFields(asCompared(row, card)));
    const answers = exact.map((answer, at) => answer ?? attempt(ignoreProblems, () => test(loosely(rows[at]))));
    if (fault && answers.every((answer) => answer === undefined)) refuse(...fault);
    return answers.map((answer) => answer ?? otherwise);
  };
  const truthsOf = (node: ASTNode): boolean[] => {
    if (node.op === '!_') return truthsOf(node.args).map((truth) => !truth);
    if (node.op !== '&&' && node.op !== '||') return answersOf(condition.testOf(node), node.op === '!=');
    const [left = [], right = []] = node.args.map(truthsOf);
    return left.map((truth, at) => (node.op === '&&' ? truth && right[at] : truth || right[at]) === true);
  };
  const work = () => evaluator.withinLimits('expression', written.place, () => truthsOf(condition.root));
  const truths = attempt(refuse, work) ?? [];
  return cards.filter((_, at) => truths[at]);
}

/** A column goes by its heading too, whatever field it was read as. */
function headingsOf(columns: readonly ColumnReading[]): [heading: string, field: string][] {
  const pairs = columns.flatMap(({ heading, field }) => {
    const typed = identifier(heading.trim().replace(/\s+/g, '_'));
    return [field, typed, typed.toLowerCase()].filter(Boolean).map((name) => [name, field] as const);
  });
  const fields = new Set(columns.map(({ field }) => identifier(field)));
  return [...new Map(pairs.filter(([name, field]) => name === field || !fields.has(name)))];
}

/** A row in which a blank is an empty text, and `+1` is a number. */
const asCompared = (row: Fields, { members }: ValueShape): Fields =>
  Object.fromEntries([...members.keys()].map((name) => [name, numberFrom(row[name]) ?? row[name] ?? '']));

/** Without rules, the cards themselves say which fields and words there are. */
function shapeOfRows(rows: readonly Fields[], known: readonly string[]): ValueShape {
  const found = shapeOfValue(rows).item?.members ?? new Map<string, ValueShape | undefined>();
  const members = unique([...found.keys(), ...known]).map((name): [string, ValueShape | undefined] => {
    const values = unique(rows.map((row) => row[name])).filter((value) => value !== undefined);
    if (values.length === 0 || !values.every(isScalar)) return [name, found.get(name)];
    const words = values.filter((value) => typeof value === 'string');
    const isOpen = !values.every((value) => typeof value === 'number');
    return [name, { members: new Map(), words, isOpen }];
  });
  return { members: new Map(members) };
}
