import { counted } from './english.ts';
import type { Diagnostic } from './problems.ts';

/** `2 errors and 1 warning` */
export function tally(diagnostics: readonly Diagnostic[]): string {
  const counts = ['error', 'warning'].flatMap((kind) => {
    const count = diagnostics.filter(({ severity }) => severity === kind).length;
    return count > 0 ? counted(count, kind) : [];
  });
  return counts.join(' and ') || 'no problems';
}
