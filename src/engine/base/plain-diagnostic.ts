import type { Severity } from './codes.ts';
import type { Diagnostic } from './problems.ts';

/** A diagnostic as JSON gives it. What it lacks is null, so that every entry has the same keys. */
interface PlainDiagnostic {
  readonly code: string;
  readonly severity: Severity;
  readonly message: string;
  readonly file: string;
  readonly line: number | null;
  readonly column: number | null;
  /** The id of the first card that it concerns. */
  readonly card: string | null;
  readonly hint: string;
}

export function plainDiagnostic({
  code,
  severity,
  message,
  place,
  cards,
  hint,
  language,
}: Diagnostic): PlainDiagnostic {
  const { file, line = null, column = null, cell } = place;
  const within = language === undefined || file.endsWith('.po') ? '' : ` (in ${language})`;
  return {
    code,
    severity,
    message: (cell ? `${cell}: ${message}` : message) + within,
    file,
    line,
    column,
    card: cards[0]?.id ?? null,
    hint,
  };
}
