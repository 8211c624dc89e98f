import { widthOf } from './text-width.ts';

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

export type Tint = (style: keyof typeof STYLES, text: string) => string;

export function tintFor({ stderr, env }: Terminal): Tint {
  const isColoured = stderr.isTTY && !env.NO_COLOR && env.TERM !== 'dumb';
  return (style, text) => (isColoured ? `\u001b[${STYLES[style]}m${text}\u001b[0m` : text);
}

/** A deck's text must not be able to move the cursor or recolour the terminal. */
export const printable = (text: string): string =>
  text.replace(/[\t\n]/g, ' ').replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, '\ufffd');

export const printJson = ({ stdout }: Terminal, value: unknown): unknown =>
  stdout.write(`${JSON.stringify(value, undefined, 2)}\n`);

/** Rows as lines, with their columns lined up. */
export function tabulate(rows: readonly (readonly (string | number)[])[]): string {
  const cells = rows.map((row) => row.map((cell) => printable(String(cell))));
  const widths = (cells[0] ?? []).map((_, column) =>
    cells.reduce((widest, row) => Math.max(widest, widthOf(row[column] ?? '')), 0),
  );
  const isNumeric = widths.map((_, column) => rows.some((row) => typeof row[column] === 'number'));
  const pad = (cell: string, column: number) => {
    const room = ' '.repeat(Math.max(0, (widths[column] ?? 0) - widthOf(cell)));
    return isNumeric[column] ? room + cell : cell + room;
  };
  return cells.map((row) => `${row.map(pad).join('  ').trimEnd()}\n`).join('');
}
