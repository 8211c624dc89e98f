// Changes cells, rows and columns in the text of a CSV file, and leaves every other byte as it is.

import { basename } from 'pathe';
import { UsageError } from '../../base/problems.ts';
import { type Splice, spliceBetween } from '../../base/splice.ts';
import { type CsvLine, csvLines } from '../../formats/read-csv.ts';
import { guarded, unguarded } from '../../formats/table.ts';
import { BY_HAND } from '../../formats/yaml/edit.ts';
import type { CellLayout } from '../../model/read/origin.ts';
import type { Draft } from '../draft.ts';
import { type Stored, type Texts, type Writer, withCells } from './stored.ts';

export function csvWriter(
  draft: Draft,
  { file, origins, columns, rows }: Pick<Stored, 'file' | 'origins' | 'columns' | 'rows'>,
  { table, headerRow, hasHeadings, separator = ',' }: CellLayout,
): Writer {
  const first = headerRow + 1;
  const headings = hasHeadings ? (table.rows[headerRow] ?? []) : [];
  const width = Math.max(headings.length, columns.length);
  const read = () => draft.text(file, origins[0]?.hints);
  const linesTo = (text: string, last: number) => csvLines(text, separator, last + 1);

  const needsQuotes = (text: string) => /["\n]|^\s/.test(text) || text.includes(separator);
  /** Quotes that a cell needed are no style, and go when it no longer does. */
  const isQuotedByChoice = ({ text }: CsvLine['cells'][number]) =>
    /^\s*".*"$/.test(text) && !needsQuotes(text.trim().slice(1, -1));

  /** Spells a text like the cell that stood there. */
  const spelt = (text: string, old = '', isHeading = false, keepsQuotes = true) => {
    if (/^```[a-z]*$/m.test(text))
      throw new UsageError('a line of backticks cannot be stored in a cell', 'take it out');
    const [, gap = '', quote, guard] = /^(\s*)(")?('+[=+\-@])?/.exec(old) ?? [];
    const safe = guard || unguarded(text) !== text ? guarded(text) : text;
    // Headings and lone cells are what the separator is guessed from.
    const mayMislead = (isHeading || width < 2) && /[\t;,|]/.test(text);
    const isQuoted = (quote && keepsQuotes) || mayMislead || needsQuotes(text);
    return gap + (isQuoted ? `"${safe.replaceAll('"', '""')}"` : safe);
  };

  /** A row that is too short is filled up. */
  const inLine = ({ cells, end }: CsvLine, texts: Texts, isHeading = false): Splice[] => {
    const splices = [...texts].flatMap(([column, text]) => {
      const cell = cells[column];
      const change = cell && spliceBetween(cell.text, spelt(text, cell.text, isHeading, cells.some(isQuotedByChoice)));
      return cell && change ? { ...change, start: cell.start + change.start, end: cell.start + change.end } : [];
    });
    const last = Math.max(...Array.from(texts, ([column, text]) => (text ? column : 0)));
    for (let column = cells.length; column <= last; column++)
      splices.push({ start: end, end, text: separator + spelt(texts.get(column) ?? '', '', isHeading) });
    return splices;
  };

  /** Changes the line of the headings and those of the rows. Headings that are repeated further down stay headings. */
  const changeColumns = (change: (line: CsvLine, row: number, isHeading: boolean) => Splice[]) => {
    if (table.isTurned) throw new UsageError(`the cards of ${basename(file)} run from left to right`, BY_HAND);
    const top = hasHeadings ? headerRow : first;
    if (!hasHeadings) {
      const { start = 0 } = linesTo(read(), first)[first] ?? {};
      const text = `${columns.map(({ fills }) => spelt(fills.join('.'), '', true)).join(separator)}\n`;
      draft.splice(file, [{ start, end: start, text }]);
    }
    const isRepeat = (row: number) =>
      headings.length > 1 && headings.every((each, at) => each.trim() === (rows[row]?.cells[at] ?? '').trim());
    const lines = linesTo(read(), top + rows.length).slice(top);
    draft.splice(
      file,
      lines.flatMap((line, at) => change(line, at - 1, at === 0 || isRepeat(at - 1))),
    );
  };

  /** Takes rows out, and puts lines before a row. A file that ends without a line end still does. */
  const changeRows = (gone: readonly number[], at: number, added: (lines: CsvLine[], text: string) => string[]) => {
    const isOpen = /[^\n]$/.test(read());
    if (isOpen) draft.setText(file, `${read()}\n`);
    const text = read();
    const lines = linesTo(text, first + rows.length);
    const { start = text.length } = lines[first + at] ?? {};
    const cuts = gone
      .flatMap((row) => lines[first + row] ?? [])
      .map(({ start, end }) => ({ start, end: end + 1, text: '' }));
    const news = added(lines, text).map((line) => `${line}\n`);
    draft.splice(file, [{ start, end: start, text: news.join('') }, ...cuts]);
    if (isOpen) draft.setText(file, read().replace(/(?<=[^\n])\n$/, ''));
  };

  const insertRows: Writer['insertRows'] = (at, added) =>
    changeRows([], at, (lines) => {
      const { cells = [] } = lines[first + Math.min(at, rows.length - 1)] ?? {};
      const style = cells.length > 1 && cells.every(({ text }) => text.startsWith('"')) ? '"' : '';
      return added.map((texts) =>
        Array.from({ length: width }, (_, column) => spelt(texts.get(column) ?? '', style)).join(separator),
      );
    });

  return {
    setCells(changed) {
      const byLine = new Map<number, Map<number, string>>();
      for (const [row, texts] of changed)
        for (const [column, text] of texts) {
          const [down, across] = table.isTurned ? [column, first + row] : [first + row, column];
          byLine.set(down, (byLine.get(down) ?? new Map()).set(across, text));
        }
      const lines = linesTo(read(), Math.max(...byLine.keys()));
      draft.splice(
        file,
        [...byLine].flatMap(([down, texts]) => (lines[down] ? inLine(lines[down], texts) : [])),
      );
    },
    insertRows,
    copyRows: (copied) =>
      insertRows(
        Math.max(...copied.keys()) + 1,
        [...copied].flatMap(([row, texts]) => (rows[row] ? withCells(rows[row], texts) : [])),
      ),
    removeRows: (gone) => changeRows(gone, 0, () => []),
    moveRows: (moved, to) =>
      changeRows(moved, to, (lines, text) =>
        moved.map((row) => text.slice(lines[first + row]?.start, lines[first + row]?.end)),
      ),
    addColumn: (heading, after, texts) =>
      changeColumns((line, row, isHeading) => {
        const [text, cell] = [isHeading ? heading : (texts[row] ?? ''), line.cells[after]];
        if (!cell) return inLine(line, new Map([[after + 1, text]]), isHeading);
        const end = cell.start + cell.text.length;
        return line.start === line.end ? [] : [{ start: end, end, text: separator + spelt(text, '', isHeading) }];
      }),
    renameColumn: (column, heading) =>
      changeColumns((line, _row, isHeading) => (isHeading ? inLine(line, new Map([[column, heading]]), true) : [])),
    removeColumn: (column) =>
      changeColumns(({ cells, end }) => {
        const [cell, next] = [cells[column], cells[column + 1]];
        if (!cell) return [];
        return [{ start: cell.start - Number(!next && column > 0), end: next?.start ?? end, text: '' }];
      }),
    shown: (_row, _column, text) => text,
  };
}
