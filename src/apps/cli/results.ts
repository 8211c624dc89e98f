import { dirname, extname } from 'node:path';
import { remember, tally } from '../../engine/base/collections.ts';
import { counted, grouped, listed } from '../../engine/base/messages.ts';
import { describePlace } from '../../engine/base/place.ts';
import { type Diagnostic, plainDiagnostic } from '../../engine/base/problems.ts';
import type { CheckResult } from '../../engine/commands/check.ts';
import type { BuiltFile, Produced } from '../../engine/commands/shared/produce.ts';
import { columnsOf, printable, printJson, type Styler, stylerFor, type Terminal, tabulate } from './terminal.ts';

const MOST_PICTURES_LISTED = 3;

function contents({ pages, cards, sheets, note }: BuiltFile): string {
  const length = pages === undefined ? '' : counted(pages, 'page');
  const copies = cards === undefined ? '' : `${counted(cards, 'card')} on ${counted(sheets ?? 0, 'sheet')}, `;
  return `${copies}${length}${note ? `; ${note}` : ''}`;
}

/** A folder of pictures takes one line. */
function rowsOf(files: readonly BuiltFile[]): string[][] {
  const alike = new Map<string, BuiltFile[]>();
  for (const file of files)
    remember(alike, extname(file.path) === '.png' ? dirname(file.path) : file.path, () => []).push(file);
  return [...alike].flatMap(([folder, some]) =>
    some.length > MOST_PICTURES_LISTED
      ? [[folder, counted(some.length, 'picture')]]
      : some.map((file) => [file.path, contents(file)]),
  );
}

/** Says what a command found and wrote, and gives whether all went well. */
export function printProduced(terminal: Terminal, produced: Produced, json?: boolean): boolean {
  const { ok, diagnostics, notes, files } = produced;
  if (json) printJson(terminal, { files, ...problemsJson(produced) });
  else {
    printDiagnostics(terminal, diagnostics);
    printNotes(terminal, notes);
    terminal.stdout.write(tabulate(rowsOf(files)));
    if (!ok) terminal.stderr.write(`Found ${tally(diagnostics)}.${files.length > 0 ? '' : ' Nothing was written.'}\n`);
  }
  return ok;
}

const EXCERPT_WIDTH = 100;

/** Of one code. The rest are summed up. */
const MOST_SHOWN = 5;

export function printDiagnostics(terminal: Terminal, diagnostics: readonly Diagnostic[]): void {
  const tint = stylerFor(terminal);
  const kinds = new Map<string, Diagnostic[]>();
  for (const each of diagnostics) remember(kinds, each.code, () => []).push(each);
  // A summary of one would be no shorter than the one itself.
  const rests = [...kinds.values()].flatMap((all) => (all.length > MOST_SHOWN + 1 ? [all.slice(MOST_SHOWN)] : []));
  const hidden = new Set(rests.flat());
  for (const each of diagnostics) if (!hidden.has(each)) terminal.stderr.write(`${formatDiagnostic(each, tint)}\n\n`);
  for (const rest of rests) terminal.stderr.write(`${formatRest(rest, tint)}\n\n`);
}

/** Further lines, such as settings to copy, are indented alike. */
const withHangingIndent = (head: string, text: string) =>
  head +
  text
    .split('\n')
    .map(printable)
    .join(`\n${' '.repeat(head.length)}`);

const headOf = ({ code, severity }: Diagnostic, tint: Styler) =>
  tint(severity === 'error' ? 'red' : 'yellow', `${severity}[${code}]`);

function formatRest(rest: readonly Diagnostic[], tint: Styler): string {
  const [first] = rest;
  if (!first) return '';
  const names = new Set(rest.flatMap(({ cards }) => cards.map(({ id, name }) => (name || id).slice(0, 30))));
  const where = names.size > 0 ? `on ${listed([...names], 'and')}` : `from ${describePlace(first.place)} on`;
  const head = `${headOf(first, tint)} ${grouped(rest.length)} more like those above, ${printable(where)}`;
  return `${head}\n   hint: "scrollwork check --json" lists them all`;
}

export function printNotes({ stderr }: Terminal, notes: readonly string[] = []): void {
  for (const note of notes) stderr.write(`${withHangingIndent('note: ', note)}\n`);
}

/** What JSON says of a run's problems. It has `notes` only if there are some. */
export const problemsJson = ({ diagnostics, notes }: Pick<CheckResult, 'diagnostics' | 'notes'>): object => ({
  diagnostics: diagnostics.map(plainDiagnostic),
  ...(notes?.length && { notes }),
});

function formatDiagnostic(diagnostic: Diagnostic, tint: Styler): string {
  const { severity, place, hint, cards } = diagnostic;
  const colour = severity === 'error' ? 'red' : 'yellow';
  const message = printable(plainDiagnostic(diagnostic).message);
  const others = cards.length > 1 ? ` and ${counted(cards.length - 1, 'other card')}` : '';
  const subject = cards[0] ? `  ${printable(cards[0].name.slice(0, 60))}${others}`.trimEnd() : '';
  const head = `${headOf(diagnostic, tint)} ${printable(describePlace(place))}${tint('bold', subject)}`;
  const foot = withHangingIndent('   hint: ', hint);
  if (!place.excerpt) return [head, `   ${message}`, foot].join('\n');

  const at = place.cell ? 0 : (place.column ?? 1) - 1;
  const from = at > EXCERPT_WIDTH - 20 ? at - 30 : 0;
  const shown = place.excerpt.slice(from, from + EXCERPT_WIDTH);
  const [before, after] = [from > 0 ? '…' : '', from + EXCERPT_WIDTH < place.excerpt.length ? '…' : ''];
  const carets = '^'.repeat(Math.max(1, columnsOf(printable(shown.slice(at - from, at - from + (place.length ?? 1))))));
  const number = String(place.line).padStart(5);
  return [
    head,
    `${tint('dim', `${number} |`)} ${before}${printable(shown)}${after}`,
    `${tint('dim', `${' '.repeat(number.length)} |`)} ${' '.repeat(columnsOf(before + printable(shown.slice(0, at - from))))}${tint(colour, carets)} ${message}`,
    foot,
  ].join('\n');
}

export function noteLanguagesLeftOut({ stderr }: Terminal, languages: readonly string[]): void {
  if (languages.length > 0)
    stderr.write(`This leaves out ${listed(languages, 'and')}: add --lang all for every language.\n`);
}
