import type { Problems } from '../../../core/problems.ts';
import type { Card } from '../../../deck/deck.ts';
import type { Rules } from '../../../rules/model.ts';
import type { Values } from '../values.ts';

interface Subject {
  readonly cards: readonly Card[];
  readonly rules: Rules;
  readonly values: Values;
}

/** One check. It passes over a card that already has an error, so that one slip gives one diagnostic. */
export type Check = (subject: Subject, problems: Problems) => void;
