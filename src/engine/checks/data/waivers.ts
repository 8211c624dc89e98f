import { CODES, type Severity } from '../../base/codes.ts';
import { suggestion } from '../../base/messages.ts';
import type { Problems } from '../../base/problems.ts';
import { isFields, placeOf, placeOfKey, valueAt } from '../../base/values.ts';
import { isReason, waiversOf } from '../../model/game.ts';
import { assertionCodes } from '../../model/rules/rules.ts';
import type { Project } from '../../template/project.ts';
import { gameChecksOf } from '../games/index.ts';

/** These warnings concern no single card, or are given before the cards are known. */
const DECK_WIDE = [
  'needs-quotes',
  'stray-cell',
  'total-row',
  'hidden-rows',
  'merged-cells',
  'unsure-encoding',
  'unsure-headings',
  'mixed-sizes',
  'unused-card',
  'doubled-card',
  'wrong-total',
  'chart-too-large',
  'unused-footnote',
  'unprinted-back',
  'hard-to-punch',
];

/** Reports each `allow:` that can have no effect. */
export async function checkWaivers(project: Project, problems: Problems): Promise<void> {
  const { game, rules } = project;
  const gameCodes = (await gameChecksOf(project))?.GAME_CODES;
  const codes: Record<string, Severity> = { ...gameCodes, ...assertionCodes(rules), ...CODES };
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
