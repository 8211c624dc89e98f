import type { Problems } from '../../base/problems.ts';
import type { Card } from '../../model/game.ts';
import type { Values } from '../../model/games/swords-and-sails/values.ts';
import type { Rules } from '../../model/rules/model.ts';

interface Subject {
  readonly cards: readonly Card[];
  readonly rules: Rules;
  readonly values: Values;
}

/** One check. It passes over a card that already has an error, so that one slip gives one diagnostic. */
export type Check = (subject: Subject, problems: Problems) => void;
