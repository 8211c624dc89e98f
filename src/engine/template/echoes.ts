import { type Code, type OwnCode, UNKNOWN_ICON_IN_TEXT } from '../base/codes.ts';
import type { Report } from '../base/problems.ts';

const OF_TEXT: readonly (Code | OwnCode)[] = [
  UNKNOWN_ICON_IN_TEXT,
  'text-overflow',
  'unknown-value',
  'bad-placeholder',
  'near-placeholder',
  'broken-markup',
  'stray-tag',
  'stray-stars',
  'template-syntax',
  'over-limit',
];

/** For a drawing whose data or template is known to be wrong: only what it finds in its text is news. */
export const withoutEchoes =
  (report: Report): Report =>
  (code, place, message, hint) => {
    if (OF_TEXT.includes(code) || (typeof code !== 'string' && code.isOnce)) report(code, place, message, hint);
  };
