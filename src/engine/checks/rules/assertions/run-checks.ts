import { runInNewContext } from 'node:vm';
import { LIMITS } from '../../../base/limits.ts';
import { describePlace } from '../../../base/place.ts';
import { Fault, type Problems } from '../../../base/problems.ts';
import { placeOf, valueAt } from '../../../base/values.ts';
import type { Card, Game } from '../../../model/game.ts';
import type { Rules } from '../../../model/rules/model.ts';
import type { Check } from '../../../model/rules/schema.ts';
import { celValue } from './cel-values.ts';
import { type CompiledCheck, compileCheck } from './compile-check.ts';
import { celEnvironment, type Host, SETTLE } from './environment.ts';
import { fillMessage } from './message.ts';
import { OWN_CARD } from './rewrite.ts';
import { shapeOfCard, shapeOfValue } from './shapes.ts';

/** Runs the checks that the designer wrote in the rules model. */
export function runChecks(game: Game, rules: Rules, problems: Problems): void {
  const runner = new Runner(game, rules, problems);
  const cel = celEnvironment(runner);
  const scope = {
    anyCard: shapeOfCard(rules),
    rules: shapeOfValue(rules.data),
    cardIds: new Set(game.cards.map(({ id }) => id)),
    functions: cel.getDefinitions().functions.flatMap(({ name }) => (name === SETTLE ? [] : name)),
  };
  for (const check of rules.file.checks ?? []) {
    const compiled = compileCheck(check, rules, cel, scope, problems.report);
    if (compiled) runner.run(check, compiled);
  }
}

class Runner implements Host {
  private readonly byId: ReadonlyMap<string, unknown>;
  private readonly variables: Record<string, unknown>;
  /** What a message sees. */
  private readonly globals: object;
  /** The cards without an error before these checks began. */
  private readonly sound: readonly Card[];
  private steps = 0;
  private hasGivenUp = false;

  constructor(
    private readonly game: Game,
    rules: Rules,
    private readonly problems: Problems,
  ) {
    this.byId = new Map(game.cards.map(({ id, fields }) => [id, celValue(fields)]));
    this.variables = { cards: [...this.byId.values()], rules: celValue(rules.data) };
    this.globals = { rules: rules.data, cards: Object.fromEntries(game.cards.map(({ id, fields }) => [id, fields])) };
    this.sound = game.cards.filter((card) => !problems.hasErrorOn(card));
  }

  card(id: string): unknown {
    if (!this.byId.has(id)) throw new Error(`there is no card "${id}"`);
    return this.byId.get(id);
  }

  spend(steps: number): void {
    this.steps += steps;
    if (this.steps > LIMITS.checkSteps) throw new RangeError('too many steps');
  }

  run(check: Check, compiled: CompiledCheck): void {
    const { when, assert, types } = compiled;
    const readsFaultyCards = (assert.readsDeck || when?.readsDeck) && this.sound.length < this.game.cards.length;
    if (this.hasGivenUp || readsFaultyCards) return;
    const subjects = check.each
      ? this.sound.filter(({ fields }) => !types || types.includes(String(fields.type)))
      : [undefined];
    let current: Card | undefined;
    const fails = (subject: Card | undefined) => {
      current = subject;
      const card = subject && this.card(subject.id);
      const variables = { ...this.variables, card, [OWN_CARD]: card };
      return (!when || when.holds(variables) === true) && assert.holds(variables) === false;
    };
    try {
      for (const card of this.bounded(check, () => subjects.filter(fails))) this.blame(check, compiled, card);
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      const on = current && !this.hasGivenUp ? `, for the card ${current.id}` : '';
      this.problems.report(error.code, error.place, error.message + on, error.hint);
    }
  }

  /** Steps bound loops and memory. Only a clock can stop a regular expression, and only `vm` has one that interrupts. */
  private bounded<Result>(check: Check, work: () => Result): Result {
    this.steps = 0;
    try {
      const result: Result = runInNewContext('work()', { work }, { timeout: LIMITS.checkSeconds * 1000 });
      if (this.steps <= LIMITS.checkSteps) return result;
    } catch (error) {
      if (this.steps <= LIMITS.checkSteps && valueAt(error, 'code') !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    }
    this.hasGivenUp = true;
    const hint = 'use fewer loops inside one another, or a simpler pattern';
    throw new Fault('over-limit', placeOf(check, 'assert'), 'this check takes too much work', hint);
  }

  private blame(check: Check, { code, assert, at }: CompiledCheck, card: Card | undefined): void {
    const own = placeOf(check, 'assert');
    const filled = (text?: string) => text && fillMessage(text, card?.fields ?? {}, this.globals, this.game.language);
    (card ? this.problems.about(card) : this.problems.report)(
      code,
      card ? placeOf(card.fields, at ?? 'name') : own,
      filled(check.message) || `${card ? 'this card' : 'the deck'} fails the check ${assert.text}`,
      filled(check.hint) ||
        (card ? `change the card, or the check at ${describePlace(own)}` : 'change the cards, or this check'),
    );
  }
}
