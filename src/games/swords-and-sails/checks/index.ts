import type { Check } from './check.ts';
import { checkCompanies } from './companies.ts';
import { checkCounters } from './counters.ts';
import { checkEffects, checkOpposites } from './events.ts';
import { checkPayments, checkTargets, checkValues } from './model.ts';
import { checkOutclassed } from './outclassed.ts';
import { checkRevolts } from './revolts.ts';

/** Those of one card come before those that compare cards. */
export const CHECKS: readonly Check[] = [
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
