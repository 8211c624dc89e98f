// What Markdown would print as it is typed, or drop, though its author meant something else.
import type { Report } from '../../base/problems.ts';
import type { Inline } from './blocks.ts';

/** Markup that was nearly right, and so would print as it was typed. */
const STRAY_MARKUP: readonly [pattern: RegExp, hint: string][] = [
  [/^#{1,6}(?=\p{L})/u, 'put a space after it for a heading'],
  [/^\|(?=.*\|)/, 'a table needs a line such as |---|---| below its first row'],
  [/(?<![\\{])\{(?:rules|cards)\.[^{}\s]+\}/, 'the rulebook takes double braces, as in {{rules.hand}}'],
];

export function reportStrayMarkup(written: string, place: Inline['place'], report: Report): void {
  for (const [pattern, hint] of STRAY_MARKUP) {
    const [markup] = pattern.exec(written) ?? [];
    if (markup)
      report('stray-markup', place(markup), `${markup} prints as it is typed`, `${hint}; or put a backslash before it`);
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
  const message = `this row has ${cells.length} cells, and the table ${columns} columns`;
  report('unsupported-markdown', place(), message, 'add a column to the header, or write \\| for a plain bar');
}
