// Chooses cards by an expression. A check skips a card that lacks a value, but here every card is either in or out.

import type { ASTNode } from '@marcbachmann/cel-js';
import { remember, unique } from '../../base/collections.ts';
import type { Host } from '../../base/host.ts';
import { attempt, Fault, ignoreProblems, type Report } from '../../base/problems.ts';
import { type Fields, isScalar, newFields, numberFrom } from '../../base/values.ts';
import { BUILT_IN_FIELDS, type ColumnReading, hasComponentField } from '../game.ts';
import { celFields, identifier } from './cel.ts';
import { Evaluator } from './evaluator.ts';
import { compileCondition, type WrittenCondition } from './expression.ts';
import { memberName, shapeOfValue, type ValueShape } from './names.ts';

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
  const hasOwn = hasComponentField(cards);
  const rows = cards.map(({ fields, component }): Fields => {
    const row = newFields();
    for (const [heading, field] of headings) if (heading !== field) row[heading] = fields[field];
    return Object.assign(row, !hasOwn && component && { component }, fields);
  });
  // Converting every row is slow, and few expressions look at other cards.
  const named = /\bcards\b|\bcard\s*\(/.test(written.text) ? rows : [];
  const byId = new Map(named.map((row, index) => [cards[index]?.id ?? `#${index}`, celFields(row)]));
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
  const answersOf = (node: ASTNode): boolean[] => {
    const test = condition.testOf(node);
    const otherwise = node.op === '!=';
    let fault: Parameters<Report> | undefined;
    const keepFault: Report = (...found) => {
      fault ??= found;
    };
    const answerOf = (row: Fields) => {
      const exact = attempt(keepFault, () => test(evaluator.variablesFor(celFields(row))));
      const mayBeEqual = exact === otherwise && EQUALITIES.includes(node.op) && Object.values(row).some(isNumberAsText);
      if (exact !== undefined && !mayBeEqual) return exact;
      const loose = celFields(asCompared(row, card, mayBeEqual ? undefined : ''));
      return attempt(ignoreProblems, () => test(evaluator.variablesFor(loose))) ?? exact;
    };
    // A test that fails is slow, and most rows agree in the few fields that it reads.
    const words: string[] = node.input.slice(node.start, node.end).match(/\w+/g) ?? [];
    const read = words.flatMap((word) => memberName(card, word) ?? []);
    const isOfWholeCard = words.includes('card');
    const known = new Map<unknown, boolean | undefined>();
    const answers = rows.map((row, at) =>
      remember(known, isOfWholeCard ? at : JSON.stringify(read.map((name) => row[name])), () => answerOf(row)),
    );
    if (fault && answers.every((answer) => answer === undefined)) refuse(...fault);
    return answers.map((answer) => answer ?? otherwise);
  };
  const truthsOf = (node: ASTNode): boolean[] => {
    if (node.op === '!_') return truthsOf(node.args).map((truth) => !truth);
    if (node.op !== '&&' && node.op !== '||') return answersOf(node);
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

const EQUALITIES = ['==', '!=', 'in'];

const isNumberAsText = (value: unknown) => typeof value === 'string' && numberFrom(value) !== undefined;

/** A row in which `+1` and `1.0` are numbers. */
const asCompared = (row: Fields, { members }: ValueShape, blank?: string): Fields =>
  Object.fromEntries([...members.keys()].map((name) => [name, numberFrom(row[name]) ?? row[name] ?? blank]));

/** Without rules, the cards themselves say which fields and words there are. */
function shapeOfRows(rows: readonly Fields[], known: readonly string[]): ValueShape {
  const names = new Set<string>();
  for (const row of rows) for (const name in row) names.add(name);
  for (const name of known) names.add(name);
  const members = [...names].map((name): [string, ValueShape | undefined] => {
    const values = unique(rows.map((row) => row[name])).filter((value) => value !== undefined);
    if (values.length === 0 || !values.every(isScalar)) return [name, shapeOfValue(values).item];
    const words = values.filter((value) => typeof value === 'string');
    const isOpen = !values.every((value) => typeof value === 'number');
    return [name, { members: new Map(), words, isOpen }];
  });
  return { members: new Map(members) };
}
