import type { Environment } from '@marcbachmann/cel-js';
import type { Host } from '../../base/host.ts';
import { LIMITS } from '../../base/limits.ts';
import { Fault, type Place } from '../../base/problems.ts';
import type { Fields } from '../../base/values.ts';
import { type CelContext, COUNT_STEPS, CURRENT_CARD, celEnvironment, celValue } from './cel.ts';
import { type NameScope, shapeOfValue } from './names.ts';

/** Gives expressions a deck's cards and rules to read, and stops one that takes too much work. */
export class Evaluator implements CelContext {
  readonly cel: Environment = celEnvironment(this);
  /** What any expression can name, less the cards' fields. */
  readonly scope: Omit<NameScope, 'anyCard'>;
  hasGivenUp = false;
  private readonly globals: object;
  private readonly deck: readonly unknown[];
  private steps = 0;

  /** `cards` are CEL values by their ids. An expansion says which are its `own`, as only those make up its deck. */
  constructor(
    private readonly host: Host,
    private readonly cards: ReadonlyMap<string, unknown>,
    rules: Fields = {},
    own?: ReadonlySet<string>,
  ) {
    this.deck = [...cards].flatMap(([id, card]) => (own?.has(id) === false ? [] : [card]));
    this.globals = { cards: [...cards.values()], rules: celValue(rules) };
    const functions = this.cel.getDefinitions().functions.flatMap(({ name }) => (name === COUNT_STEPS ? [] : name));
    this.scope = { rules: shapeOfValue(rules), cardIds: new Set(cards.keys()), functions };
  }

  card(id: string): unknown {
    if (!this.cards.has(id)) throw new Error(`there is no card "${id}"`);
    return this.cards.get(id);
  }

  variablesFor(card: unknown): Record<string, unknown> {
    return { ...this.globals, ...(card === undefined && { cards: this.deck }), card, [CURRENT_CARD]: card };
  }

  spend(steps: number): void {
    this.steps += steps;
    if (this.steps > LIMITS.checkSteps) throw new RangeError('too many steps');
  }

  /** Counting steps limits loops and memory, but only a time limit can stop a regular expression. */
  withinLimits<Result>(what: string, place: Place, work: () => Result): Result {
    this.steps = 0;
    try {
      const finished = this.host.withTimeLimit(LIMITS.checkSeconds, work);
      if (finished && this.steps <= LIMITS.checkSteps) return finished.result;
    } catch (error) {
      if (this.steps <= LIMITS.checkSteps) throw error;
    }
    this.hasGivenUp = true;
    const hint = 'use fewer loops inside one another, or a simpler pattern';
    throw new Fault('over-limit', place, `this ${what} takes too much work`, hint);
  }
}
