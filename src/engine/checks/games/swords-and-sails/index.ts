import { ignoreProblems, type Problems } from '../../../base/problems.ts';
import { cardsInPlay } from '../../../model/game.ts';
import { valuesSchema } from '../../../model/games/swords-and-sails/values.ts';
import { conform } from '../../../model/settings-file.ts';
import type { Project } from '../../../template/project.ts';
import type { GameCheck } from './check.ts';
import { checkCompanies } from './companies.ts';
import { checkCounters } from './counters.ts';
import { checkEffects, checkOpposites } from './events.ts';
import { checkOutclassed } from './outclassed.ts';
import { checkRevolts } from './revolts.ts';
import { checkPayments, checkTargets, checkValues } from './rules-file.ts';

export { GAME_CODES } from './check.ts';

/** The checks of single cards come before those that compare cards. */
const GAME_CHECKS: readonly GameCheck[] = [
  checkValues,
  checkPayments,
  checkTargets,
  checkCompanies,
  checkEffects,
  checkOpposites,
  checkRevolts,
  checkCounters,
  checkOutclassed,
];

export function checkGame({ game, rules }: Project, problems: Problems): void {
  // Opening the mechanics has reported any fault in the values, so this only gives them their type.
  const values = rules?.file.values && conform(valuesSchema, rules.file.values, ignoreProblems);
  if (rules && values) for (const check of GAME_CHECKS) check({ cards: cardsInPlay(game), rules, values }, problems);
}
