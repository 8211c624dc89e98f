// The tables of spreadsheets.

import { unique } from '../../base/collections.ts';
import type { Place } from '../../base/problems.ts';
import { type Fields, placeOf } from '../../base/values.ts';
import { columnLetters } from '../../formats/table.ts';
import type { CellLayout, Origin } from '../../model/read/origin.ts';
import { csvWriter } from './sheet-writer.ts';
import type { Stored, StoredColumn } from './stored.ts';

const WORKBOOK = 'A workbook is not changed here. Change it in its own program, or copy it as CSV.';
const SIDEWAYS = 'The cards of this file run from left to right, so only their cells can be changed here.';

/** The origins are the readings of one table, by each of the components that name its file. */
export function sheetTable(origins: readonly Origin[], layout: CellLayout, part: string): Stored {
  const { table, headerRow, hasHeadings, end = table.rows.length } = layout;
  const lines = table.rows.slice(headerRow + 1, end);
  const headings = hasHeadings ? (table.rows[headerRow] ?? []) : [];
  const width = lines.reduce(
    (most, cells) => Math.max(most, cells.findLastIndex((cell) => cell.trim() !== '') + 1),
    headings.findLastIndex((cell) => cell.trim() !== '') + 1,
  );
  const keys = new Set<string>();
  const columns = Array.from({ length: width }, (_, index): StoredColumn => {
    const [heading, letters] = [headings[index]?.trim() ?? '', columnLetters(index)];
    const key = heading && !keys.has(heading) ? heading : `${heading} (${letters})`.trim();
    keys.add(key);
    return { key, heading, ...readingOf(origins, index) };
  });
  const rows = lines.map((cells) => ({ cells: columns.map((_, at) => cells[at] ?? ''), records: [] as Fields[] }));
  const cellAt = ({ line = 0, column = 0, cell }: Place) => {
    const [down, across] = table.isTurned ? [column - 1, line - 1] : [line - 1, column - 1];
    const isHere = cell?.startsWith(table.sheet === undefined ? 'cell ' : `sheet "${table.sheet}", `);
    if (!isHere || down < headerRow || down >= end) return undefined;
    return { row: down > headerRow ? down - headerRow - 1 : undefined, column: across < width ? across : undefined };
  };
  for (const { records } of origins)
    for (const fields of records) rows[cellAt(placeOf(fields))?.row ?? -1]?.records.push(fields);
  const isWorkbook = table.sheet !== undefined;
  const stored = { columns, rows, origins, file: table.file };
  return {
    ...stored,
    part,
    sheet: table.sheet,
    format: isWorkbook ? 'workbook' : 'csv',
    readOnly: isWorkbook ? WORKBOOK : undefined,
    fixedRows: table.isTurned ? SIDEWAYS : undefined,
    locate: (places) => places.map(cellAt),
    writer: isWorkbook ? undefined : (draft) => csvWriter(draft, stored, layout),
  };
}

function readingOf(origins: readonly Origin[], index: number): Omit<StoredColumn, 'key' | 'heading'> {
  for (const { layout, columns: readings } of origins) {
    if (!layout?.columns) return { fills: ['text'], why: 'it is a pile, with a card in each cell' };
    const column = layout.columns.find((each) => each.index === index);
    if (!column) continue;
    const { why } = readings[unique(layout.columns.map((each) => each.index)).indexOf(index)] ?? {};
    const holds = column.form === 'list' ? 'list' : column.form === 'yaml' ? 'nested' : undefined;
    return { fills: column.path, why: why || undefined, holds };
  }
  return { fills: [] };
}
