import { suggestion } from '../../core/suggest.ts';
import { conform } from '../../deck/conform.ts';
import { placeOf } from '../../deck/values.ts';
import type { OpenGame } from '../game.ts';
import { PAYMENTS, revoltPrice } from './revolts.ts';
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
    codes: {},
    check: () => undefined,
    helpers: {
      'revolt-price': (args) => {
        const payment = PAYMENTS.find((each) => each === args.text(0));
        if (!payment)
          return args.refuse(`no revolt is paid with "${args.text(0)}"`, suggestion(args.text(0), PAYMENTS));
        return revoltPrice(payment, { minor: args.number(1), major: args.number(2) }, values);
      },
    },
  };
};
