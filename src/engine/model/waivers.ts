import { CODES, type Severity } from '../base/codes.ts';
import { suggestion } from '../base/messages.ts';
import type { Problems } from '../base/problems.ts';
import { isFields, isScalar, placeOf, placeOfKey, valueAt } from '../base/values.ts';
import type { Card, Game } from './game.ts';

function* waiversOf({ settings, cards }: Game): Generator<[owner: object, card?: Card]> {
  if (settings.allow) yield [settings];
  for (const card of cards) if (card.fields.allow !== undefined) yield [card.fields, card];
}

/** These are found before the cards are, or concern no card. */
const DECK_WIDE = [
  'needs-quotes',
  'stray-cell',
  'total-row',
  'hidden-rows',
  'merged-cells',
  'unsure-encoding',
  'unsure-headings',
  'mixed-sizes',
  'wrong-total',
  'chart-too-large',
];

const isReason = (reason: unknown) => isScalar(reason) && String(reason).trim() !== '';

/** Applies each `allow:` of the deck and its cards. */
export function applyWaivers(game: Game, problems: Problems): void {
  for (const [owner, card] of waiversOf(game)) {
    const allow = valueAt(owner, 'allow');
    for (const [code, reason] of Object.entries(isFields(allow) ? allow : {}))
      if (isReason(reason)) problems.waive(code, card?.id);
  }
}

/** Reports waivers that can do nothing. `ownCodes` are those of the rules model and the game. */
export function checkWaivers(game: Game, ownCodes: Readonly<Record<string, Severity>>, problems: Problems): void {
  const codes: Record<string, Severity> = { ...ownCodes, ...CODES };
  const warnings = Object.keys(codes).filter((code) => codes[code] === 'warning');
  for (const [owner, card] of waiversOf(game)) {
    const report = card ? problems.about(card) : problems.report;
    const allow = valueAt(owner, 'allow');
    if (!isFields(allow)) {
      report('bad-waiver', placeOf(owner, 'allow'), 'a waiver needs a code and a reason', 'write allow: { CODE: why }');
      continue;
    }
    for (const [code, reason] of Object.entries(allow)) {
      const refuse = (message: string, hint: string) => report('bad-waiver', placeOfKey(allow, code), message, hint);
      if (valueAt(codes, code) === 'error')
        refuse(`${code} is an error, and only a warning can be waived`, 'mend the error');
      else if (!warnings.includes(code)) refuse(`there is no warning "${code}"`, suggestion(code, warnings));
      else if (card && DECK_WIDE.includes(code))
        refuse(`${code} cannot be waived on one card`, 'move this to an "allow:" at the top of the file');
      else if (!isReason(reason)) refuse('a waiver needs a reason', `write "${code}:" and why it is fine`);
    }
  }
}
