import type { Environment } from '@marcbachmann/cel-js';
import { CODES, type OwnCode } from '../../../base/codes.ts';
import type { Host } from '../../../base/host.ts';
import { numbersAsTyped } from '../../../base/language.ts';
import { LIMITS } from '../../../base/limits.ts';
import { suggestion } from '../../../base/messages.ts';
import { attempt, describePlace, Fault, ignoreProblems, type Problems, type Report } from '../../../base/problems.ts';
import { placeOf, valueAt } from '../../../base/values.ts';
import { parseCardText } from '../../../model/card-text/parse.ts';
import { plainText, resolvePhrase } from '../../../model/card-text/resolve.ts';
import { Phrase } from '../../../model/card-text/runs.ts';
import type { Card, Game } from '../../../model/game.ts';
import { codeOf, type Rules } from '../../../model/rules/rules.ts';
import type { Assertion } from '../../../model/rules/schema.ts';
import { type CelContext, COUNT_STEPS, CURRENT_CARD, celEnvironment, celValue } from './cel.ts';
import { type Condition, compileCondition } from './expression.ts';
import { memberName, type NameScope, shapeOfCard, shapeOfValue, type ValueShape } from './names.ts';

/** Runs the `checks:` that the designer wrote in the rules model. */
export function runAssertions(host: Host, game: Game, rules: Rules, problems: Problems): void {
  const runner = new AssertionRunner(host, game, rules, problems);
  const cel = celEnvironment(runner);
  const scope = {
    anyCard: shapeOfCard(rules),
    rules: shapeOfValue(rules.data),
    cardIds: new Set(game.cards.map(({ id }) => id)),
    functions: cel.getDefinitions().functions.flatMap(({ name }) => (name === COUNT_STEPS ? [] : name)),
  };
  for (const check of rules.file.checks ?? []) {
    const compiled = compileAssertion(check, rules, cel, scope, problems.report);
    if (compiled) runner.run(check, compiled);
  }
}

const EVERY_CARD = 'card';

interface CompiledAssertion {
  readonly code: OwnCode;
  /** Absent if cards of any type are checked. */
  readonly types?: readonly string[];
  readonly when?: Condition;
  readonly assert: Condition;
  readonly at?: string;
}

/** Reports why if the check cannot be run. */
function compileAssertion(
  check: Assertion,
  rules: Rules,
  cel: Environment,
  deck: NameScope,
  report: Report,
): CompiledAssertion | undefined {
  const { each = [] } = check;
  const known = [...rules.types.keys(), EVERY_CARD];
  const unknown = [...each.entries()].filter(([, type]) => !known.includes(type));
  for (const [index, type] of unknown)
    report('unknown-type', placeOf(each, index), `there is no type "${type}"`, suggestion(type, known));
  if (unknown.length > 0) return undefined;
  const types = each.includes(EVERY_CARD) ? undefined : check.each;
  const scope = { ...deck, card: check.each && shapeOfCard(rules, types) };
  const compile = (key: 'when' | 'assert', text: string) =>
    attempt(report, () =>
      compileCondition({ text, place: placeOf(check, key), source: rules.source }, cel, scope, report),
    );
  const when = check.when === undefined ? undefined : compile('when', check.when);
  const assert = compile('assert', check.assert);
  // Without `each`, a faulty expression has already reported that there is no card.
  if (scope.card || assert)
    for (const key of ['message', 'hint'] as const) checkPlaceholders(check, key, scope, report);
  const at = fieldAt(check, scope, report) ?? assert?.firstField;
  const code = codeOf(check);
  if ((valueAt(CODES, code.code) ?? code.severity) !== code.severity)
    report('bad-rule', placeOf(check, 'code'), `Scrollwork already uses the code ${code.code}`, 'choose another');
  return assert && (when || check.when === undefined) ? { code, types, when, assert, at } : undefined;
}

function fieldAt(check: Assertion, { card }: NameScope, report: Report): string | undefined {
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

/** Reports a mistake in a message at once, rather than when the check first fails. */
function checkPlaceholders(check: Assertion, key: 'message' | 'hint', scope: NameScope, report: Report): void {
  const cards: ValueShape = { members: new Map([...scope.cardIds].map((id) => [id, scope.anyCard])) };
  const members = new Map([...(scope.card?.members ?? []), ['rules', scope.rules], ['cards', cards]]);
  for (const token of parseCardText(check[key] ?? '')) {
    if (token.kind !== 'value') continue;
    let shape: ValueShape | undefined = { members };
    for (const name of token.path) {
      const isItem: boolean = shape?.item !== undefined && /^\d+$/.test(name);
      if (shape && !isItem && !shape.members.has(name)) {
        const hint = suggestion(name, shape.members.keys());
        report('unknown-value', placeOf(check, key, token.source), `${token.path.join('.')} has no value`, hint);
      }
      shape = isItem ? shape?.item : shape?.members.get(name);
    }
  }
}

class AssertionRunner implements CelContext {
  private readonly byId: ReadonlyMap<string, unknown>;
  private readonly variables: Record<string, unknown>;
  /** What the placeholders of a message can name. */
  private readonly globals: object;
  /** The cards that had no error before these checks began. */
  private readonly validCards: readonly Card[];
  private steps = 0;
  private hasGivenUp = false;

  constructor(
    private readonly host: Host,
    private readonly game: Game,
    rules: Rules,
    private readonly problems: Problems,
  ) {
    this.byId = new Map(game.cards.map(({ id, fields }) => [id, celValue(fields)]));
    this.variables = { cards: [...this.byId.values()], rules: celValue(rules.data) };
    this.globals = { rules: rules.data, cards: Object.fromEntries(game.cards.map(({ id, fields }) => [id, fields])) };
    this.validCards = game.cards.filter((card) => !problems.hasErrorOn(card));
  }

  card(id: string): unknown {
    if (!this.byId.has(id)) throw new Error(`there is no card "${id}"`);
    return this.byId.get(id);
  }

  spend(steps: number): void {
    this.steps += steps;
    if (this.steps > LIMITS.checkSteps) throw new RangeError('too many steps');
  }

  run(check: Assertion, compiled: CompiledAssertion): void {
    const { when, assert, types } = compiled;
    const readsFaultyCards = (assert.readsDeck || when?.readsDeck) && this.validCards.length < this.game.cards.length;
    if (this.hasGivenUp || readsFaultyCards) return;
    const subjects = check.each
      ? this.validCards.filter(({ fields }) => !types || types.includes(String(fields.type)))
      : [undefined];
    let current: Card | undefined;
    const fails = (subject: Card | undefined) => {
      current = subject;
      const card = subject && this.card(subject.id);
      const variables = { ...this.variables, card, [CURRENT_CARD]: card };
      return (!when || when.holds(variables) === true) && assert.holds(variables) === false;
    };
    try {
      for (const card of this.withinLimits(check, () => subjects.filter(fails)))
        this.reportFailure(check, compiled, card);
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      const on = current && !this.hasGivenUp ? `, for the card ${current.id}` : '';
      this.problems.report(error.code, error.place, error.message + on, error.hint);
    }
  }

  /** Counting steps limits loops and memory, but only a time limit can stop a regular expression. */
  private withinLimits<Result>(check: Assertion, work: () => Result): Result {
    this.steps = 0;
    try {
      const finished = this.host.withTimeLimit(LIMITS.checkSeconds, work);
      if (finished && this.steps <= LIMITS.checkSteps) return finished.result;
    } catch (error) {
      if (this.steps <= LIMITS.checkSteps) throw error;
    }
    this.hasGivenUp = true;
    const hint = 'use fewer loops inside one another, or a simpler pattern';
    throw new Fault('over-limit', placeOf(check, 'assert'), 'this check takes too much work', hint);
  }

  private reportFailure(check: Assertion, { code, assert, at }: CompiledAssertion, card: Card | undefined): void {
    const assertPlace = placeOf(check, 'assert');
    const filled = (text?: string) => text && fillMessage(text, card?.fields ?? {}, this.globals, this.game.language);
    (card ? this.problems.about(card) : this.problems.report)(
      code,
      card ? placeOf(card.fields, at ?? 'name') : assertPlace,
      filled(check.message) || `${card ? 'this card' : 'the deck'} fails the check ${assert.text}`,
      filled(check.hint) ||
        (card ? `change the card, or the check at ${describePlace(assertPlace)}` : 'change the cards, or this check'),
    );
  }
}

/** A placeholder for which this card has no value stays as it was typed. */
function fillMessage(text: string, fields: object, globals: object, language: string): string {
  const numbers = numbersAsTyped(language);
  const context = { globals, language, numbers, cardOf: () => undefined, follow: valueAt, namesOf: Object.keys };
  const phrase = new Phrase(text, fields, () => placeOf(fields));
  return attempt(ignoreProblems, () => plainText(resolvePhrase(phrase, context, ignoreProblems))) ?? text;
}
