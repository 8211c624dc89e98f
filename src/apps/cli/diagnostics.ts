import { remember } from '../../engine/base/collections.ts';
import { counted, grouped, listed } from '../../engine/base/messages.ts';
import { describePlace } from '../../engine/base/place.ts';
import { type Diagnostic, plainDiagnostic } from '../../engine/base/problems.ts';
import type { CheckResult } from '../../engine/commands/check.ts';
import { printable, type Terminal, type Tint, tintFor } from './terminal.ts';
import { widthOf } from './text-width.ts';

const EXCERPT_WIDTH = 100;

/** Of one code. The rest are summed up. */
const MOST_SHOWN = 5;

export function printDiagnostics(terminal: Terminal, diagnostics: readonly Diagnostic[]): void {
  const tint = tintFor(terminal);
  const kinds = new Map<string, Diagnostic[]>();
  for (const each of diagnostics) remember(kinds, each.code, () => []).push(each);
  // A summary of one would be no shorter than the one itself.
  const rests = [...kinds.values()].flatMap((all) => (all.length > MOST_SHOWN + 1 ? [all.slice(MOST_SHOWN)] : []));
  const hidden = new Set(rests.flat());
  for (const each of diagnostics) if (!hidden.has(each)) terminal.stderr.write(`${format(each, tint)}\n\n`);
  for (const rest of rests) terminal.stderr.write(`${summary(rest, tint)}\n\n`);
}

/** Further lines, such as settings to copy, are indented alike. */
const headed = (head: string, text: string) =>
  head +
  text
    .split('\n')
    .map(printable)
    .join(`\n${' '.repeat(head.length)}`);

const headOf = ({ code, severity }: Diagnostic, tint: Tint) =>
  tint(severity === 'error' ? 'red' : 'yellow', `${severity}[${code}]`);

function summary(rest: readonly Diagnostic[], tint: Tint): string {
  const [first] = rest;
  if (!first) return '';
  const names = new Set(rest.flatMap(({ cards }) => cards.map(({ id, name }) => (name || id).slice(0, 30))));
  const where = names.size > 0 ? `on ${listed([...names], 'and')}` : `from ${describePlace(first.place)} on`;
  const head = `${headOf(first, tint)} ${grouped(rest.length)} more like those above, ${printable(where)}`;
  return `${head}\n   hint: "scrollwork check --json" lists them all`;
}

export function printNotes({ stderr }: Terminal, notes: readonly string[] = []): void {
  for (const note of notes) stderr.write(`${headed('note: ', note)}\n`);
}

/** What JSON says of a run's problems. It has `notes` only if there are some. */
export const problemsJson = ({ diagnostics, notes }: Pick<CheckResult, 'diagnostics' | 'notes'>): object => ({
  diagnostics: diagnostics.map(plainDiagnostic),
  ...(notes?.length && { notes }),
});

function format(diagnostic: Diagnostic, tint: Tint): string {
  const { severity, place, hint, cards } = diagnostic;
  const colour = severity === 'error' ? 'red' : 'yellow';
  const message = printable(plainDiagnostic(diagnostic).message);
  const others = cards.length > 1 ? ` and ${counted(cards.length - 1, 'other card')}` : '';
  const subject = cards[0] ? `  ${printable(cards[0].name.slice(0, 60))}${others}`.trimEnd() : '';
  const head = `${headOf(diagnostic, tint)} ${printable(describePlace(place))}${tint('bold', subject)}`;
  const foot = headed('   hint: ', hint);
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
