import type { GameCheck } from './check.ts';
import { checkCompanies } from './companies.ts';
import { checkCounters } from './counters.ts';
import { checkEffects, checkOpposites } from './events.ts';
import { checkOutclassed } from './outclassed.ts';
import { checkRevolts } from './revolts.ts';
import { checkPayments, checkTargets, checkValues } from './rules-file.ts';

/** Those of one card come before those that compare cards. */
export const CHECKS: readonly GameCheck[] = [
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
