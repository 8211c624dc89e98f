import { dirname, extname } from 'node:path';
import { groupBy } from '../../engine/base/collections.ts';
import { counted, grouped, listed, tally } from '../../engine/base/messages.ts';
import {
  type CheckResult,
  type Diagnostic,
  describePlace,
  plainDiagnostic,
  startInExcerpt,
} from '../../engine/base/problems.ts';
import type { Progress } from '../../engine/commands/shared/options.ts';
import type { BuiltFile, Produced } from '../../engine/commands/shared/produce.ts';
import { unknownWordOf } from '../../engine/model/unknown-word.ts';
import { tuneForSteps } from './tuning.ts';

const WIDE_LETTER = /[\p{sc=Han}\p{sc=Hangul}\p{Emoji_Presentation}\u3000-\u30ff\uff01-\uff60]/gu;
const ZERO_WIDTH = /[\p{Mn}\p{Me}\p{Cf}]/gu;

/** Work that ends sooner than this shows nothing. */
const QUIET_MS = 500;
const REDRAW_MS = 100;
const MOST_PICTURES_LISTED = 3;
const EXCERPT_WIDTH = 100;
/** How many diagnostics of one code are shown. The rest are summed up. */
const MOST_SHOWN = 5;
const STYLES = { error: '1;31', warning: '1;33', bold: '1', dim: '2' };

type Styler = (style: keyof typeof STYLES, text: string) => string;

interface Stream {
  write(text: string): unknown;
  readonly isTTY?: boolean;
  readonly columns?: number;
}

type Findings = Pick<CheckResult, 'diagnostics' | 'notes'>;

export interface Streams {
  readonly stdout: Stream;
  readonly stderr: Stream;
  readonly env: Readonly<Record<string, string | undefined>>;
}

/** Results go to stdout; diagnostics and progress to stderr. */
export class Terminal {
  /** Whether a person is there to see it. */
  readonly isLive: boolean;
  private progressWidth = 0;

  constructor(private readonly streams: Streams) {
    this.isLive = streams.stderr.isTTY === true && streams.env.TERM !== 'dumb';
  }

  out(text: string, stream: 'stdout' | 'stderr' = 'stdout'): void {
    this.clearProgress();
    this.streams[stream].write(text);
  }

  err(text: string): void {
    this.out(text, 'stderr');
  }

  json(value: unknown): void {
    this.out(`${JSON.stringify(value, undefined, 2)}\n`);
  }

  problems({ diagnostics, notes = [] }: Findings): void {
    // A summary of one would be no shorter than the one itself.
    const rests = [...groupBy(diagnostics, ({ code }) => code).values()]
      .map((all) => all.slice(MOST_SHOWN))
      .filter((rest) => rest.length > 1);
    const hidden = new Set(rests.flat());
    for (const each of diagnostics) if (!hidden.has(each)) this.err(`${formatDiagnostic(each, this.styled)}\n\n`);
    for (const rest of rests) this.err(`${formatRest(rest, this.styled)}\n\n`);
    for (const note of notes) this.err(`${withHangingIndent('note: ', note)}\n`);
  }

  /** Counts the problems, and says what came of them. */
  tally({ diagnostics }: Findings, outcome = ' Nothing was written.'): void {
    this.err(`Found ${tally(diagnostics)}.${outcome}\n`);
  }

  /** Returns whether all went well. */
  produced(produced: Produced, json?: boolean): boolean {
    const { ok, files } = produced;
    if (json) this.json({ files, ...problemsJson(produced) });
    else {
      this.problems(produced);
      this.out(tabulate(fileRows(files)));
      if (!ok) this.tally(produced, files.length > 0 ? '' : undefined);
    }
    return ok;
  }

  languagesLeftOut(languages: readonly string[]): void {
    if (languages.length > 0)
      this.err(`This leaves out ${listed(languages, 'and')}: add --lang all for every language.\n`);
  }

  /** Shows progress on one line. Drawing never yields to a timer, so each step looks at the clock. */
  trackProgress(): Progress {
    let due = Date.now() + QUIET_MS;
    return ({ doing, number, of }) => {
      if (number === 1) tuneForSteps(of, doing.endsWith('page'));
      if (!this.isLive || Date.now() < due) return;
      due = Date.now() + REDRAW_MS;
      const { stderr } = this.streams;
      // A line that wraps could not be written over.
      const line = printable(`${doing} ${number}${of ? ` of ${of}` : ''}`).slice(0, (stderr.columns || 80) - 1);
      stderr.write(`\r${line.padEnd(this.progressWidth)}`);
      this.progressWidth = line.length;
    };
  }

  private clearProgress(): void {
    if (this.progressWidth > 0) this.streams.stderr.write(`\r${' '.repeat(this.progressWidth)}\r`);
    this.progressWidth = 0;
  }

  private readonly styled: Styler = (style, text) =>
    this.isLive && !this.streams.env.NO_COLOR ? `\u001b[${STYLES[style]}m${text}\u001b[0m` : text;
}

/** A deck's text must not be able to move the cursor or recolour the terminal. */
export const printable = (text: string): string =>
  text.replace(/[\t\n]/g, ' ').replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, '\ufffd');

/** Lines up the columns of some rows. A column of numbers is aligned to the right. */
export function tabulate(rows: readonly (readonly (string | number)[])[]): string {
  const cells = rows.map((row) => row.map((cell) => printable(String(cell))));
  const widths = (cells[0] ?? []).map((_, column) =>
    cells.reduce((widest, row) => Math.max(widest, columnsOf(row[column] ?? '')), 0),
  );
  const isNumeric = widths.map((_, column) => rows.some((row) => typeof row[column] === 'number'));
  const pad = (cell: string, column: number) => {
    const spaces = ' '.repeat(Math.max(0, (widths[column] ?? 0) - columnsOf(cell)));
    return isNumeric[column] ? spaces + cell : cell + spaces;
  };
  return cells.map((row) => `${row.map(pad).join('  ').trimEnd()}\n`).join('');
}

/** How many columns of a terminal the text takes. */
const columnsOf = (text: string): number => [...text.replace(ZERO_WIDTH, '').replace(WIDE_LETTER, '..')].length;

/** Further lines, such as settings to copy, are indented alike. */
const withHangingIndent = (head: string, text: string) =>
  head +
  text
    .split('\n')
    .map(printable)
    .join(`\n${' '.repeat(head.length)}`);

const headOf = ({ code, severity }: Diagnostic, styled: Styler) => styled(severity, `${severity}[${code}]`);

function formatRest(rest: readonly Diagnostic[], styled: Styler): string {
  const [first] = rest;
  if (!first) return '';
  // Whoever is to accept the word list must be able to read it first.
  if (unknownWordOf(first)) {
    const lines = rest.map((each) => {
      const meant = /^did you mean (".+?")/.exec(each.hint)?.[1];
      return printable(`${describePlace(each.place)}  ${unknownWordOf(each)?.word}${meant ? ` (${meant}?)` : ''}`);
    });
    return [`${headOf(first, styled)} ${grouped(rest.length)} more unknown words`, ...lines].join('\n   ');
  }
  const names = new Set(rest.flatMap(({ cards }) => cards.map(({ id, name }) => (name || id).slice(0, 30))));
  const where = names.size > 0 ? `on ${listed([...names], 'and')}` : `from ${describePlace(first.place)} on`;
  const head = `${headOf(first, styled)} ${grouped(rest.length)} more like those above, ${printable(where)}`;
  return `${head}\n   hint: "scrollwork check --json" lists them all`;
}

/** A run's problems for `--json`, with `notes` only if there are some. */
export const problemsJson = ({ diagnostics, notes }: Findings) => ({
  diagnostics: diagnostics.map(plainDiagnostic),
  ...(notes?.length && { notes }),
});

function formatDiagnostic(diagnostic: Diagnostic, styled: Styler): string {
  const { severity, place, hint, cards } = diagnostic;
  const message = printable(plainDiagnostic(diagnostic).message);
  const others = cards.length > 1 ? ` and ${counted(cards.length - 1, 'other card')}` : '';
  const subject = cards[0] ? `  ${printable(cards[0].name.slice(0, 60))}${others}`.trimEnd() : '';
  const head = `${headOf(diagnostic, styled)} ${printable(describePlace(place))}${styled('bold', subject)}`;
  const foot = withHangingIndent('   hint: ', hint);
  if (!place.excerpt) return [head, `   ${message}`, foot].join('\n');

  const at = startInExcerpt(place);
  const from = at > EXCERPT_WIDTH - 20 ? at - 30 : 0;
  const shown = place.excerpt.slice(from, from + EXCERPT_WIDTH);
  const [before, after] = [from > 0 ? '…' : '', from + EXCERPT_WIDTH < place.excerpt.length ? '…' : ''];
  const carets = '^'.repeat(Math.max(1, columnsOf(printable(shown.slice(at - from, at - from + (place.length ?? 1))))));
  const number = String(place.line).padStart(5);
  return [
    head,
    `${styled('dim', `${number} |`)} ${before}${printable(shown)}${after}`,
    `${styled('dim', `${' '.repeat(number.length)} |`)} ${' '.repeat(columnsOf(before + printable(shown.slice(0, at - from))))}${styled(severity, carets)} ${message}`,
    foot,
  ].join('\n');
}

function describeFile({ pages, cards, noun, sheets, note }: BuiltFile): string {
  const length = pages === undefined ? '' : counted(pages, 'page');
  const copies = cards === undefined ? '' : `${counted(cards, noun ?? 'card')} on ${counted(sheets ?? 0, 'sheet')}, `;
  return [copies + length, note].filter(Boolean).join('; ');
}

/** A folder of pictures takes one line. */
function fileRows(files: readonly BuiltFile[]): string[][] {
  const alike = groupBy(files, ({ path }) => (extname(path) === '.png' ? dirname(path) : path));
  return [...alike].flatMap(([folder, some]) =>
    some.length > MOST_PICTURES_LISTED
      ? [[folder, counted(some.length, 'picture')]]
      : some.map((file) => [file.path, describeFile(file)]),
  );
}
