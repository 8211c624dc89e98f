import type { Code } from '../core/codes.ts';
import type { Report } from '../core/problems.ts';

const OF_TEXT: readonly unknown[] = [
  'text-overflow',
  'missing-glyph',
  'unknown-value',
  'bad-placeholder',
  'near-placeholder',
  'broken-markup',
  'stray-stars',
  'template-syntax',
  'over-limit',
] satisfies Code[];

/** For a drawing whose data or template is known to be wrong: only what it finds in its text is news. */
export const withoutEchoes =
  (report: Report): Report =>
  (code, place, message, hint) => {
    const isInlineIcon = code === 'unknown-icon' && place.excerpt?.includes(`:${/"(.*)"/.exec(message)?.[1]}:`);
    if (OF_TEXT.includes(code) || isInlineIcon) report(code, place, message, hint);
  };
