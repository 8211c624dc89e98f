import { counted, listed } from '../core/english.ts';
import { describePlace } from '../core/place.ts';
import { plainDiagnostic } from '../core/plain-diagnostic.ts';
import type { Diagnostic } from '../core/problems.ts';
import { printable, type Terminal, type Tint, tintFor } from './terminal.ts';
import { widthOf } from './text-width.ts';

const EXCERPT_WIDTH = 100;

export function printDiagnostics(terminal: Terminal, diagnostics: readonly Diagnostic[]): void {
  const tint = tintFor(terminal);
  for (const diagnostic of diagnostics) terminal.stderr.write(`${format(diagnostic, tint)}\n\n`);
}

function format(diagnostic: Diagnostic, tint: Tint): string {
  const { code, severity, place, hint, cards } = diagnostic;
  const colour = severity === 'error' ? 'red' : 'yellow';
  const message = printable(plainDiagnostic(diagnostic).message);
  const others = cards.length > 1 ? ` and ${counted(cards.length - 1, 'other card')}` : '';
  const subject = cards[0] ? `  ${printable(cards[0].name.slice(0, 60))}${others}`.trimEnd() : '';
  const head = `${tint(colour, `${severity}[${code}]`)} ${printable(describePlace(place))}${tint('bold', subject)}`;
  const foot = `   hint: ${printable(hint)}`;
  if (!place.excerpt) return [head, `   ${message}`, foot].join('\n');

  const at = place.cell ? 0 : (place.column ?? 1) - 1;
  const from = at > EXCERPT_WIDTH - 20 ? at - 30 : 0;
  const shown = place.excerpt.slice(from, from + EXCERPT_WIDTH);
  const [before, after] = [from > 0 ? '…' : '', from + EXCERPT_WIDTH < place.excerpt.length ? '…' : ''];
  const carets = '^'.repeat(Math.max(1, widthOf(printable(shown.slice(at - from, at - from + (place.length ?? 1))))));
  const number = String(place.line).padStart(5);
  return [
    head,
    `${tint('dim', `${number} |`)} ${before}${printable(shown)}${after}`,
    `${tint('dim', `${' '.repeat(number.length)} |`)} ${' '.repeat(widthOf(before + printable(shown.slice(0, at - from))))}${tint(colour, carets)} ${message}`,
    foot,
  ].join('\n');
}

export function noteLanguagesLeftOut({ stderr }: Terminal, languages: readonly string[]): void {
  if (languages.length > 0)
    stderr.write(`This leaves out ${listed(languages, 'and')}: add --lang all for every language.\n`);
}
