import { CODES, type Severity } from '../core/codes.ts';
import type { Problems, Report } from '../core/problems.ts';
import { suggestion } from '../core/suggest.ts';
import type { Deck } from './deck.ts';
import { isFields, isScalar, placeOf, placeOfKey, valueAt } from './values.ts';

/** Applies each `allow:` of the deck and its cards. `ownCodes` are those of the rules model and the game. */
export function applyWaivers(deck: Deck, ownCodes: Readonly<Record<string, Severity>>, problems: Problems): void {
  const codes: Record<string, Severity> = { ...ownCodes, ...CODES };
  const warnings = Object.keys(codes).filter((code) => codes[code] === 'warning');
  const apply = (owner: object, report: Report, cardId?: string) => {
    const allow = valueAt(owner, 'allow');
    if (allow === undefined) return;
    if (!isFields(allow)) {
      report('bad-waiver', placeOf(owner, 'allow'), 'a waiver needs a code and a reason', 'write allow: { CODE: why }');
      return;
    }
    for (const [code, reason] of Object.entries(allow)) {
      const refuse = (message: string, hint: string) => report('bad-waiver', placeOfKey(allow, code), message, hint);
      if (valueAt(codes, code) === 'error')
        refuse(`${code} is an error, and only a warning can be waived`, 'mend the error');
      else if (!warnings.includes(code)) refuse(`there is no warning "${code}"`, suggestion(code, warnings));
      else if (!isScalar(reason) || reason === '')
        refuse('a waiver needs a reason', `write "${code}:" and why it is fine`);
      else problems.waive(code, cardId);
    }
  };
  apply(deck.settings, problems.report);
  for (const card of deck.cards) apply(card.fields, problems.about(card), card.id);
}
