// Writes to a terminal: colours, tables, JSON and progress.

import type { Progress } from '../../engine/commands/shared/progress.ts';
import { tuneForSteps } from './tuning.ts';

const WIDE_LETTER = /[\p{sc=Han}\p{sc=Hangul}\p{Emoji_Presentation}\u3000-\u30ff\uff01-\uff60]/gu;
const ZERO_WIDTH = /[\p{Mn}\p{Me}\p{Cf}]/gu;

/** Work that ends sooner than this shows nothing. */
const QUIET_MS = 500;
const REDRAW_MS = 100;

interface Stream {
  write(text: string): unknown;
  readonly isTTY?: boolean;
  readonly columns?: number;
}

/** Results go to stdout; diagnostics and progress to stderr. */
export interface Terminal {
  readonly stdout: Stream;
  readonly stderr: Stream;
  readonly env: Readonly<Record<string, string | undefined>>;
}

const STYLES = { red: '1;31', yellow: '1;33', bold: '1', dim: '2' };

export type Styler = (style: keyof typeof STYLES, text: string) => string;

export function stylerFor({ stderr, env }: Terminal): Styler {
  const isColoured = stderr.isTTY && !env.NO_COLOR && env.TERM !== 'dumb';
  return (style, text) => (isColoured ? `\u001b[${STYLES[style]}m${text}\u001b[0m` : text);
}

/** A deck's text must not be able to move the cursor or recolour the terminal. */
export const printable = (text: string): string =>
  text.replace(/[\t\n]/g, ' ').replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, '\ufffd');

export const printJson = ({ stdout }: Terminal, value: unknown): unknown =>
  stdout.write(`${JSON.stringify(value, undefined, 2)}\n`);

/** Lines up the columns of some rows. A column of numbers is aligned to the right. */
export function tabulate(rows: readonly (readonly (string | number)[])[]): string {
  const cells = rows.map((row) => row.map((cell) => printable(String(cell))));
  const widths = (cells[0] ?? []).map((_, column) =>
    cells.reduce((widest, row) => Math.max(widest, columnsOf(row[column] ?? '')), 0),
  );
  const isNumeric = widths.map((_, column) => rows.some((row) => typeof row[column] === 'number'));
  const pad = (cell: string, column: number) => {
    const room = ' '.repeat(Math.max(0, (widths[column] ?? 0) - columnsOf(cell)));
    return isNumeric[column] ? room + cell : cell + room;
  };
  return cells.map((row) => `${row.map(pad).join('  ').trimEnd()}\n`).join('');
}

/** How many columns of a terminal the text takes. */
export const columnsOf = (text: string): number => [...text.replace(ZERO_WIDTH, '').replace(WIDE_LETTER, '..')].length;

/** Shows the progress of some work on one line of a terminal, and clears it before anything else prints. */
export async function withProgress<Result>(
  { stderr, env }: Terminal,
  work: (progress: Progress) => Promise<Result>,
): Promise<Result> {
  const isShown = stderr.isTTY && env.TERM !== 'dumb';
  let width = 0;
  let due = Date.now() + QUIET_MS;
  try {
    // Drawing never yields to a timer, so each step looks at the clock.
    return await work(({ doing, number, of }) => {
      if (number === 1 && of) tuneForSteps(of);
      if (!isShown || Date.now() < due) return;
      due = Date.now() + REDRAW_MS;
      // A line that wraps could not be written over.
      const line = printable(`${doing} ${number}${of ? ` of ${of}` : ''}`).slice(0, (stderr.columns || 80) - 1);
      stderr.write(`\r${line.padEnd(width)}`);
      width = line.length;
    });
  } finally {
    if (width > 0) stderr.write(`\r${' '.repeat(width)}\r`);
  }
}
