import { conform } from '../../deck/conform.ts';
import { placeOf } from '../../deck/values.ts';
import type { OpenGame } from '../game.ts';
import { GAME_CODES } from './checks/codes.ts';
import { CHECKS } from './checks/index.ts';
import { helpersFor } from './helpers.ts';
import { valuesSchema } from './values.ts';

export const openGame: OpenGame = (rules, report) => {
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
