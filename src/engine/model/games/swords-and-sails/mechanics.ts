import { placeOf } from '../../../base/values.ts';
import { GAME_CODES } from '../../../checks/swords-and-sails/codes.ts';
import { CHECKS } from '../../../checks/swords-and-sails/index.ts';
import { conform } from '../../settings-file.ts';
import type { OpenMechanics } from '../mechanics.ts';
import { helpersFor } from './helpers.ts';
import { valuesSchema } from './values.ts';

export const openMechanics: OpenMechanics = (rules, report) => {
  if (!rules.file.values) {
    report(
      'missing-setting',
      placeOf(rules.file, 'game'),
      'this game takes its numbers from "values:"',
      'add that section',
    );
    return undefined;
  }
  const values = conform(valuesSchema, rules.file.values, report);
  if (!values) return undefined;
  return {
    codes: GAME_CODES,
    check(cards, problems) {
      for (const check of CHECKS) check({ cards, rules, values }, problems);
    },
    helpers: helpersFor(values, Object.keys(rules.vocabulary.get('factions') ?? {})),
  };
};
