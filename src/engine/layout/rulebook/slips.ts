import type { Report } from '../../base/problems.ts';
import type { Inline } from './blocks.ts';

/** Markup that was nearly right, and so would print as it was typed. */
const SLIPS: readonly [pattern: RegExp, hint: string][] = [
  [/^#{1,6}(?=\p{L})/u, 'put a space after it for a heading'],
  [/^\|(?=.*\|)/, 'a table needs a line such as |---|---| below its first row'],
  [/(?<![\\{])\{(?:rules|cards)\.[^{}\s]+\}/, 'the rulebook takes double braces, as in {{rules.hand}}'],
];

export function reportSlips(written: string, place: Inline['place'], report: Report): void {
  for (const [pattern, hint] of SLIPS) {
    const [slip] = pattern.exec(written) ?? [];
    if (slip)
      report('stray-markup', place(slip), `${slip} prints as it is typed`, `${hint}; or put a backslash before it`);
  }
}

/** Markdown drops the cells that a row has beyond its header's. */
export function reportExtraCells(row: string, columns: number, place: Inline['place'], report: Report): void {
  const cells = row
    .replace(/\\./g, '')
    .trim()
    .replace(/^[>\s]*\||\|$/g, '')
    .split('|');
  if (cells.slice(columns).every((cell) => cell.trim() === '')) return;
  report(
    'unsupported-markdown',
    place(),
    `this row has ${cells.length} cells, and the table ${columns} columns`,
    'add a column to the header, or write \\| for a plain bar',
  );
}
