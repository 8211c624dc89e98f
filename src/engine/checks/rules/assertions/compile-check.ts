import type { Environment } from '@marcbachmann/cel-js';
import { CODES, type OwnCode } from '../../../base/codes.ts';
import { attempt, type Report } from '../../../base/problems.ts';
import { suggestion } from '../../../base/suggest.ts';
import { placeOf, valueAt } from '../../../base/values.ts';
import type { Rules } from '../../../model/rules/model.ts';
import { codeOf } from '../../../model/rules/own-codes.ts';
import type { Check } from '../../../model/rules/schema.ts';
import { compileExpression, type Expression } from './expression.ts';
import { checkPlaceholders } from './message.ts';
import type { Scope } from './names.ts';
import { memberName, shapeOfCard } from './shapes.ts';

const EVERY_CARD = 'card';

export interface CompiledCheck {
  readonly code: OwnCode;
  /** Absent if cards of any type are checked. */
  readonly types?: readonly string[];
  readonly when?: Expression;
  readonly assert: Expression;
  readonly at?: string;
}

/** Undefined, with the reasons reported, if the check cannot be run. */
export function compileCheck(
  check: Check,
  rules: Rules,
  cel: Environment,
  deck: Scope,
  report: Report,
): CompiledCheck | undefined {
  if (!checkEach(check, rules, report)) return undefined;
  const types = check.each?.includes(EVERY_CARD) ? undefined : check.each;
  const scope = { ...deck, card: check.each && shapeOfCard(rules, types) };
  const compile = (key: 'when' | 'assert', text: string) =>
    attempt(report, () =>
      compileExpression({ text, place: placeOf(check, key), source: rules.source }, cel, scope, report),
    );
  const when = check.when === undefined ? undefined : compile('when', check.when);
  const assert = compile('assert', check.assert);
  // Without `each`, a faulty expression has already said that there is no card.
  if (scope.card || assert)
    for (const key of ['message', 'hint'] as const) checkPlaceholders(check, key, scope, report);
  const at = fieldAt(check, scope, report) ?? assert?.firstField;
  const code = codeOf(check);
  if ((valueAt(CODES, code.code) ?? code.severity) !== code.severity)
    report('bad-rule', placeOf(check, 'code'), `Scrollwork already uses the code ${code.code}`, 'choose another');
  return assert && (when || check.when === undefined) ? { code, types, when, assert, at } : undefined;
}

function checkEach({ each = [] }: Check, { types }: Rules, report: Report): boolean {
  const known = [...types.keys(), EVERY_CARD];
  for (const [index, type] of each.entries()) {
    if (!known.includes(type))
      report('unknown-type', placeOf(each, index), `there is no type "${type}"`, suggestion(type, known));
  }
  return each.every((type) => known.includes(type));
}

function fieldAt(check: Check, { card }: Scope, report: Report): string | undefined {
  const { at } = check;
  if (at === undefined) return undefined;
  const name = card && memberName(card, at);
  const place = placeOf(check, 'at');
  if (!card)
    report('bad-rule', place, 'a check of the whole deck has no field to point at', 'add "each:", or take this out');
  else if (name === undefined)
    report('unknown-field', place, `these cards have no field "${at}"`, suggestion(at, card.members.keys()));
  return name;
}
