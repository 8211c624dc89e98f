import { CODES } from '../../base/codes.ts';
import type { Place } from '../../base/place.ts';
import type { Report } from '../../base/problems.ts';
import { suggestion } from '../../base/suggest.ts';

const WAIVER = /^[ \t]*allow[: \t][ \t{]*([\w-]*)(.*)$/gim;

/** The warnings that arise from an entry itself. */
const WAIVABLE: readonly (keyof typeof CODES)[] = [
  'missing-translation',
  'stale-translation',
  'two-translations',
  'changed-icons',
  'changed-list',
  'changed-number',
  'plural-forms',
  'inconsistent-term',
  'lost-bold',
];

/** The codes that a translator's comment waives, as in `allow: changed-number the rule is put another way`. */
export function waivedBy(comment: string | undefined, place: () => Place, report: Report): Set<string> {
  const codes = new Set<string>();
  for (const [line, code = '', reason = ''] of comment?.matchAll(WAIVER) ?? []) {
    const refuse = (message: string, hint: string) => report('bad-waiver', place(), message, hint);
    const isWaivable = WAIVABLE.some((each) => each === code);
    // Without the colon, it may be an ordinary remark.
    if (!isWaivable && !/^\s*allow:/i.test(line)) continue;
    if (Reflect.get(CODES, code) === 'error')
      refuse(`${code} is an error, and only a warning can be waived`, 'mend the error');
    else if (!isWaivable) refuse(`a comment cannot waive "${code}"`, suggestion(code, WAIVABLE));
    else if (!/[\p{L}\p{N}]/u.test(reason))
      refuse('a waiver needs a reason', `write why it is fine after "allow: ${code}"`);
    else codes.add(code);
  }
  return codes;
}
