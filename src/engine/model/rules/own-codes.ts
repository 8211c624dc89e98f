import type { OwnCode, Severity } from '../../base/codes.ts';
import type { Rules } from './model.ts';
import type { Check } from './schema.ts';

export const codeOf = ({ code = 'failed-check', severity = 'error' }: Check): OwnCode => ({ code, severity });

/** The codes of the designer's own checks. One that any check gives as a warning can be waived. */
export function ownCodes(rules: Rules | undefined): Record<string, Severity> {
  const codes = (rules?.file.checks ?? []).map(codeOf);
  const warningsLast = [...codes, ...codes.filter(({ severity }) => severity === 'warning')];
  return Object.fromEntries(warningsLast.map(({ code, severity }) => [code, severity]));
}
