import { remember } from '../../base/cache.ts';
import { rounded } from '../../base/length.ts';
import { distribution, isCountable, type Odds, oddsOf, outcomesOf, parseRoll, type Roll } from '../../model/dice.ts';
import { isRightToLeft, parseLocale } from '../../text/language.ts';
import type { Helper, HelperCall } from './helper-call.ts';

function rollOf(call: HelperCall): Roll {
  const text = call.text(0);
  const roll = parseRoll(text) ?? call.refuse(`"${text}" is not a roll of dice`, 'write it as "3d6" or "2d6+1"');
  return isCountable(roll)
    ? roll
    : call.refuse(`the ways to roll ${text} cannot be counted exactly`, 'use fewer dice, with 2 to 1000 sides');
}

const oddsThat =
  (part: keyof Odds, holds: (total: number, wanted: number) => boolean): Helper =>
  (call) => {
    const [roll, wanted] = [rollOf(call), call.number(1)];
    return oddsOf(roll, (total) => holds(total, wanted))[part];
  };

const exactly = (total: number, wanted: number) => total === wanted;
const atLeast = (total: number, wanted: number) => total >= wanted;
const atMost = (total: number, wanted: number) => total <= wanted;

const percentForms = new Map<string, Intl.NumberFormatPart[]>();

/** What can happen never prints as 0%, nor what can fail as 100%. */
function percent(call: HelperCall): string {
  const { language, numbers } = call.reading.text;
  const share = call.number(0);
  const decimals = call.count > 1 ? Math.min(10, Math.max(0, Math.round(call.number(1)))) : 0;
  const form = remember(percentForms, language, () =>
    new Intl.NumberFormat(language, { style: 'percent' }).formatToParts(0),
  );
  const parts = call.named.symbol === false ? form.filter(({ type }) => type === 'integer') : form;
  const written = (value: number) =>
    parts.map((part) => (part.type === 'integer' ? numbers.format(rounded(value, decimals)) : part.value)).join('');
  const shown = rounded(100 * Math.abs(share), decimals);
  // Isolated, so that right-to-left text cannot move the sign to where it compares this number with the next.
  const bound = (text: string) => (isRightToLeft(parseLocale(language)) ? `\u2066${text}\u2069` : text);
  if (share > 0 && shown === 0) return bound(`<${written(10 ** -decimals)}`);
  if (share > 0 && share < 1 && shown === 100) return bound(`>${written(100 - 10 ** -decimals)}`);
  return (share < 0 && shown > 0 ? '−' : '') + written(shown);
}

export const DICE_HELPERS: Readonly<Record<string, Helper>> = {
  ways: oddsThat('ways', exactly),
  'ways-at-least': oddsThat('ways', atLeast),
  'ways-at-most': oddsThat('ways', atMost),
  outcomes: (call) => outcomesOf(rollOf(call)),
  chance: oddsThat('chance', exactly),
  'at-least': oddsThat('chance', atLeast),
  'at-most': oddsThat('chance', atMost),
  distribution: (call) => distribution(rollOf(call)),
  percent,
};
