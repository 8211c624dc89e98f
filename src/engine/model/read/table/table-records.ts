import { countsOf, sum } from '../../../base/collections.ts';
import { counted, listed } from '../../../base/messages.ts';
import type { Report } from '../../../base/problems.ts';
import { type Fields, placeOf } from '../../../base/values.ts';
import {
  type CellTable,
  cellKey,
  columnLetters,
  filledCells,
  placeOfCell,
  refuseTooManyCells,
} from '../../../formats/table.ts';
import type { CardBatch } from '../assign-fields.ts';
import { refuseTooManyCards, withFaults } from '../cards.ts';
import { countIn, looksLikeSentence, type ReadContext } from '../columns.ts';
import type { CellLayout } from '../origin.ts';
import { blocksOf, headingEvidence, pilesIn, type RowBlock, uprightTable } from './blocks.ts';
import { RowReader, readColumns } from './row-reader.ts';

const STRAY_HINT = 'name the column; in a CSV file, put quotes around text that holds the separator';
const ADD_HEADINGS =
  'put a row of headings above the cards, with "name" over their names, and "text" or "back" over their words';

type BlockBatch = CardBatch & Pick<CellLayout, 'columns'>;

export function tableRecords(
  typed: CellTable,
  context: ReadContext,
  report: Report,
): (CardBatch & { layout: CellLayout })[] {
  const table = context.deck.hasRules ? typed : uprightTable(typed, context);
  return blocksOf(table, context).map((block, at, blocks) => {
    const { columns, ...batch }: BlockBatch =
      pilesIn(table, block, context) ?? blockRecords(table, block, context, report);
    const { headerRow, headings } = block;
    const end = blocks[at + 1]?.headerRow;
    return {
      ...batch,
      layout: { table, separator: typed.separator, headerRow, hasHeadings: headings.length > 0, end, columns },
    };
  });
}

function blockRecords(table: CellTable, whole: RowBlock, context: ReadContext, report: Report): BlockBatch {
  const { deck } = context;
  const width = cardColumnCount(table, whole, context);
  refuseTooManyCells(whole.rows.length * Math.max(1, whole.headings.length || width), table.file);
  const cellsOf = (row: number) => table.rows[row]?.slice(0, width) ?? [];
  const comments = new Set(whole.rows.filter((row) => !deck.hasRules && isCommentRow(table.rows[row] ?? [], width)));
  const rows = whole.rows.filter(
    (row) => !comments.has(row) && filledCells(cellsOf(row)) > 0 && !isBanner(table, row, cellsOf(row), report),
  );
  refuseTooManyCards(rows, (row) => placeOfCell(table, row, 0));
  const block = { ...whole, rows };
  const { columns, ...assigned } = readColumns(table, block, width, context, report);
  const hasName = columns.some(({ path }) => path[0] === 'name' || path[0] === 'id');
  if (columns.length === 0 || !checkHeadings(table, block, hasName, context, report))
    return { ...assigned, columns, records: [] };

  const mended = deck.isDesigned ? table : withTextsRejoined(table, block, report);
  const faults: Parameters<Report>[] = [];
  const holdBack: Report = (...fault) => void faults.push(fault);
  const reader = new RowReader(mended, Math.max(0, block.headerRow), columns, deck, holdBack);
  const read = new Set(columns.map(({ index }) => index));
  const isStray = (cell: string, column: number) =>
    cell.trim() !== '' && !read.has(column) && block.headings.length > 0 && !block.headings[column]?.trim();
  const all = rows.map((row) => {
    const stray = (mended.rows[row] ?? []).slice(0, width).findIndex(isStray);
    const message = 'this cell is under no heading, and is left out';
    if (stray >= 0) report('stray-cell', placeOfCell(table, row, stray), message, STRAY_HINT);
    return withFaults(reader.read(row), faults.splice(0));
  });
  const spareTests = deck.hasRules ? [] : [blankRowTest(all), ...(deck.isDesigned ? [] : [subheadingRowTest(all)])];
  const blanks = new Set(spareTests.flatMap((isSpare) => all.filter(isSpare)));
  noteRowsLeftOut([...comments, ...rows.filter((_, at) => all[at] && blanks.has(all[at]))], context);
  warnOfHiddenRows(table, rows, report);
  const cards = all.filter((fields) => !blanks.has(fields));
  return { ...assigned, columns, records: withoutTotal(cards, report) };
}

/** Words past the last heading of a CSV file are the rest of a text that has the separator in it, and no quotes. */
function withTextsRejoined(table: CellTable, { headings, rows: own }: RowBlock, report: Report): CellTable {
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

/** Reports doubtful headings, and returns false if the rows cannot be read as cards. */
function checkHeadings(
  table: CellTable,
  block: RowBlock,
  hasName: boolean,
  context: ReadContext,
  report: Report,
): boolean {
  const { headings, headerRow, rows } = block;
  if (headings.length === 0) {
    context.note(
      'no headings were found, so every row is a card. To say what the columns are, add a row of headings such as name, text, count or back.',
    );
    return true;
  }
  const evidence = headingEvidence(table, block, context);
  const place = placeOfCell(table, headerRow, Math.max(0, headings.findIndex(Boolean)));
  const isUsable = !context.deck.hasRules || (hasName && !headings.some((cell) => evidence < 0 && /^\d+$/.test(cell)));
  if (!isUsable) report('missing-field', place, 'no column is headed "name"', ADD_HEADINGS);
  else if (evidence <= 0 && rows.length > 0)
    report('unsure-headings', place, 'this row is read as the headings, and not as a card', ADD_HEADINGS);
  return isUsable;
}

/** Whether the row is one merged cell that heads the cards below it. Other cells merged sideways get a warning too. */
function isBanner(table: CellTable, row: number, cells: readonly string[], report: Report): boolean {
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
function warnOfHiddenRows(table: CellTable, rows: readonly number[], report: Report): void {
  const hidden = rows.filter((row) => table.hiddenRows?.has(row));
  if (hidden[0] === undefined) return;
  const message = `the sheet has ${counted(hidden.length, 'hidden row')}, and hidden cards print too`;
  report('hidden-rows', placeOfCell(table, hidden[0], 0), message, 'to leave a card out, give it a count of 0');
}

// A designer's sheet also holds sums, remarks and unfinished rows. The functions below find those.

const FEWEST_ROWS_BESIDE_SUMS = 20;
const FEWEST_UNDER_SUBHEADINGS = 6;
const TOTAL = /^((grand )?totals?|sum|summe|gesamt|somme|suma|totale|totaal|razem|итого|всего|合計|合计|总计):?$/i;
const WORDS = ['name', 'text', 'flavor', 'art', 'face', 'back'];

/** The number of columns that hold cards. Past an empty column, a short table at the top is one of statistics. */
function cardColumnCount({ rows }: CellTable, block: RowBlock, { deck, note }: ReadContext): number {
  const fills: number[] = [];
  for (const row of block.rows)
    for (const [at, cell] of rows[row]?.entries() ?? []) if (cell !== '') fills[at] = (fills[at] ?? 0) + 1;
  const width = Math.max(fills.length, block.headings.length);
  if (deck.isDesigned || block.rows.length < FEWEST_ROWS_BESIDE_SUMS) return width;
  const start = fills.findLastIndex((fill = 0) => fill >= block.rows.length * 0.3) + 1;
  const gap = Array.from({ length: width }, (_, at) => at).find(
    (at) => at >= start && !fills[at] && !block.headings[at]?.trim(),
  );
  if (gap === undefined || gap >= fills.length) return width;
  const lower = block.rows.slice(block.rows.length >> 1);
  if (lower.some((row) => filledCells(rows[row]?.slice(gap) ?? []) > 0)) return width;
  note(`the cells to the right of column ${columnLetters(gap)} are a table of their own, and are left out.`);
  return gap;
}

const isCommentRow = (cells: readonly string[], width: number) =>
  width > 1 && filledCells(cells) === 1 && /^\s*(#(?!\d)|\/\/)/.test(cells[0] ?? '');

const filledFields = (fields: Fields) => Object.values(fields).filter((value) => value !== undefined);

/** Returns a test for unfinished rows, which have no words of their own and far fewer values than the cards. */
function blankRowTest(records: readonly Fields[]): (fields: Fields) => boolean {
  const hasMainWords = (fields: Fields) => WORDS.some((name) => fields[name] !== undefined);
  if (records.every(hasMainWords)) return () => false;
  const uses = countsOf(records.flatMap(filledFields));
  const isOwn = (value: unknown) =>
    typeof value === 'string' && (looksLikeSentence(value) || (uses.get(value) === 1 && /\p{L}{3}/u.test(value)));
  const hasWords = (fields: Fields) => hasMainWords(fields) || filledFields({ ...fields, id: undefined }).some(isOwn);
  const cards = records.filter(hasWords);
  // Where no card has a name or a text, a few values are all that a card is.
  if (!records.some(hasMainWords) || cards.length === records.length) return () => false;
  const usual = sum(cards.map((fields) => filledFields(fields).length)) / cards.length;
  const isCounted = cards.filter(({ count }) => count !== undefined).length > cards.length / 2;
  return (fields) =>
    !hasWords(fields) && fields.count === undefined && (isCounted || filledFields(fields).length <= usual / 2);
}

/** Returns a test for rows that only head the cards below them: a lone name, where every card has a count and more. */
function subheadingRowTest(records: readonly Fields[]): (fields: Fields) => boolean {
  const isLone = (fields: Fields) => fields.name !== undefined && filledFields(fields).length === 1;
  const cards = records.filter((fields) => !isLone(fields));
  const isFull = (fields: Fields) => fields.count !== undefined && filledFields(fields).length > 2;
  return cards.length >= Math.max(FEWEST_UNDER_SUBHEADINGS, 0.75 * records.length) && cards.every(isFull)
    ? isLone
    : () => false;
}

function noteRowsLeftOut(rows: readonly number[], { note }: ReadContext): void {
  if (rows.length === 0) return;
  const numbers = rows.map((row) => row + 1).sort((a, b) => a - b);
  const are = rows.length > 1 ? 'them are' : 'it is';
  note(`${counted(rows.length, 'row')} with no card in ${are} left out: ${listed(numbers, 'and')}.`);
}

/** A last row is dropped only if its count is the sum of the others'. Otherwise it may be a card after all. */
function withoutTotal(records: readonly Fields[], report: Report): readonly Fields[] {
  const last = records.at(-1);
  if (!last) return records;
  const others = records.slice(0, -1);
  const isNamedSo = TOTAL.test(String(last.name ?? last.id));
  const isBare =
    last.id === undefined && WORDS.every((name) => last[name] === undefined) && filledFields(last).length <= 2;
  const isSum =
    (isNamedSo || isBare) &&
    others.length > 1 &&
    countIn(last.count) === sum(others.map(({ count }) => countIn(count) ?? 0));
  if (isNamedSo || isSum) {
    const message = isSum
      ? 'this row is the sum of the others, and is left out'
      : 'this row looks like a sum of the others, and prints as a card';
    report('total-row', placeOf(last, isNamedSo ? 'name' : 'count'), message, 'take the row out');
  }
  return isSum ? others : records;
}
