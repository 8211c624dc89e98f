import { counted } from '../../../base/english.ts';
import type { Report } from '../../../base/problems.ts';
import type { Fields } from '../../../base/values.ts';
import { cellKey, filledCells, placeOfCell, refuseTooManyCells, type Table } from '../../../formats/table/table.ts';
import type { Assigned } from '../assign-fields.ts';
import { refuseTooManyCards, withFaults } from '../cards.ts';
import type { Naming } from '../field-names.ts';
import { readColumns } from './columns.ts';
import { type Block, blocksOf, headingEvidence } from './header.ts';
import { pilesIn, upright } from './other-layouts.ts';
import { RowReader } from './row-reader.ts';
import { blankTeller, isCommentRow, noteRowsLeftOut, subheadingTeller, widthOf, withoutTotal } from './spare-cells.ts';

/** Cards that have their columns in common. */
export interface Batch extends Assigned {
  readonly records: readonly Fields[];
}

const SAMPLE_ROWS = 50;
const STRAY_HINT = 'name the column; in a CSV file, put quotes around text that holds the separator';
const ADD_HEADINGS =
  'put a row of headings above the cards, with "name" over their names, and "text" or "back" over their words';

/** One set of fields for each row below the headings. */
export function tableRecords(typed: Table, naming: Naming, report: Report): Batch[] {
  const table = naming.model.hasRules ? typed : upright(typed, naming);
  return blocksOf(table, naming).map(
    (block) => pilesIn(table, block, naming) ?? blockRecords(table, block, naming, report),
  );
}

function blockRecords(table: Table, whole: Block, naming: Naming, report: Report): Batch {
  const { model } = naming;
  const width = widthOf(table, whole, naming);
  refuseTooManyCells(whole.rows.length * Math.max(1, whole.headings.length || width), table.file);
  const cellsOf = (row: number) => table.rows[row]?.slice(0, width) ?? [];
  const comments = new Set(whole.rows.filter((row) => !model.hasRules && isCommentRow(table.rows[row] ?? [], width)));
  const rows = whole.rows.filter(
    (row) => !comments.has(row) && filledCells(cellsOf(row)) > 0 && !isBanner(table, row, cellsOf(row), report),
  );
  refuseTooManyCards(rows, (row) => placeOfCell(table, row, 0));
  const block = { ...whole, rows };
  const { columns, ...assigned } = readColumns(table, block, width, naming, report);
  const hasName = columns.some(({ path }) => path[0] === 'name' || path[0] === 'id');
  if (columns.length === 0 || !checkHeadings(table, block, hasName, naming, report))
    return { ...assigned, records: [] };

  const mended = model.isDesigned ? table : withTextsRejoined(table, block, report);
  const faults: Parameters<Report>[] = [];
  const reader = new RowReader(
    mended,
    Math.max(0, block.headerRow),
    columns,
    model,
    (...fault) => void faults.push(fault),
  );
  const read = new Set(columns.map(({ index }) => index));
  const isStray = (cell: string, column: number) =>
    cell.trim() !== '' && !read.has(column) && block.headings.length > 0 && !block.headings[column]?.trim();
  const all = rows.map((row) => {
    const stray = (mended.rows[row] ?? []).slice(0, width).findIndex(isStray);
    if (stray >= 0)
      report(
        'stray-cell',
        placeOfCell(table, row, stray),
        'this cell is under no heading, and is left out',
        STRAY_HINT,
      );
    return withFaults(reader.read(row), faults.splice(0));
  });
  const tellers = model.hasRules ? [] : [blankTeller(all), ...(model.isDesigned ? [] : [subheadingTeller(all)])];
  const blanks = new Set(tellers.flatMap((isSpare) => all.filter(isSpare)));
  noteRowsLeftOut([...comments, ...rows.filter((_, at) => all[at] && blanks.has(all[at]))], naming);
  warnOfHiddenRows(table, rows, report);
  const cards = all.filter((fields) => !blanks.has(fields));
  return { ...assigned, records: withoutTotal(cards, report) };
}

/** Words past the last heading of a CSV file are the rest of a text that has the separator in it, and no quotes. */
function withTextsRejoined(table: Table, { headings, rows: own }: Block, report: Report): Table {
  const { separator } = table;
  const last = headings.length - 1;
  if (!separator || separator === '\t' || !headings[last]?.trim()) return table;
  const rows = [...table.rows];
  for (const row of own) {
    const cells = rows[row] ?? [];
    const pieces = cells.length > headings.length ? cells.slice(last).filter((cell) => cell.trim() !== '') : [];
    if (pieces.length < 2 || !pieces.every((piece) => /\p{L}/u.test(piece))) continue;
    rows[row] = [...cells.slice(0, last), pieces.map((piece) => piece.trim()).join(`${separator} `)];
    const message = `this cell is under no heading, and is read as more of "${headings[last].trim()}"`;
    report('stray-cell', placeOfCell(table, row, last + 1), message, STRAY_HINT);
  }
  return { ...table, rows };
}

/** False if the rows cannot be read as cards. */
function checkHeadings(table: Table, block: Block, hasName: boolean, naming: Naming, report: Report): boolean {
  const { headings, headerRow, rows } = block;
  if (headings.length === 0) {
    naming.note?.(
      'no headings were found, so every row is a card. To say what the columns are, add a row of headings such as name, text, count or back.',
    );
    return true;
  }
  const body = rows.slice(0, SAMPLE_ROWS).map((row) => table.rows[row] ?? []);
  const evidence = headingEvidence(headings, body, naming);
  const place = placeOfCell(table, headerRow, Math.max(0, headings.findIndex(Boolean)));
  const isUsable = !naming.model.hasRules || (hasName && !headings.some((cell) => evidence < 0 && /^\d+$/.test(cell)));
  if (!isUsable) report('missing-field', place, 'no column is headed "name"', ADD_HEADINGS);
  else if (evidence <= 0 && rows.length > 0)
    report('unsure-headings', place, 'this row is read as the headings, and not as a card', ADD_HEADINGS);
  return isUsable;
}

/** Whether the row is one merged cell that heads the cards below it. Other cells merged sideways get a warning too. */
function isBanner(table: Table, row: number, cells: readonly string[], report: Report): boolean {
  if (!table.details?.size) return false;
  const wide = cells.findIndex((cell, column) => cell !== '' && table.details?.get(cellKey(row, column))?.isWide);
  if (wide < 0) return false;
  const isAlone = filledCells(cells) === 1;
  const message = isAlone
    ? 'this row is one merged cell, so it is not read as a card'
    : 'this cell is merged across columns, and only the first of them gets its value';
  report('merged-cells', placeOfCell(table, row, wide), message, 'unmerge the cell, or delete the row');
  return isAlone;
}

/** A filter hides rows too, so hiding one cannot be taken to mean that its card is out. */
function warnOfHiddenRows(table: Table, rows: readonly number[], report: Report): void {
  const hidden = rows.filter((row) => table.hiddenRows?.has(row));
  if (hidden[0] === undefined) return;
  const message = `the sheet has ${counted(hidden.length, 'hidden row')}, and hidden cards print too`;
  report('hidden-rows', placeOfCell(table, hidden[0], 0), message, 'to leave a card out, give it a count of 0');
}
