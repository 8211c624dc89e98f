// What can be done to the selected cells, rows and columns.

import { signal } from '@preact/signals';
import { randomId } from '../../../../engine/base/bytes.ts';
import { counted } from '../../../../engine/base/messages.ts';
import { type CellChange, rowRef } from '../../../../engine/edit/data/model.ts';
import { waiting } from '../outbox.ts';
import { say } from '../toasts.ts';
import { bare, valueIn } from './arrange.ts';
import { type Block, blockAsText, blockIn, continued } from './blocks.ts';
import { change, UNDO, wanted, whenRefreshed } from './saving.ts';
import {
  active,
  allMarks,
  arrange,
  arrangement,
  type Box,
  box,
  indexAt,
  isArranged,
  marks,
  order,
  rowAt,
  select,
  selectedRows,
  selection,
  selectRow,
  table,
  textAt,
  through,
  whyLocked,
  whyRowsAreFixed,
} from './sheet.ts';

const sayDone = (text: string) => say({ text, action: waiting.value.length === 0 ? UNDO : undefined });

/** Tells the user the reason, if there is one. */
export function isRefused(why: string | undefined): boolean {
  if (why) say({ text: why });
  return why !== undefined;
}

export const cellChange = (index: number, column: number, text: string): CellChange => ({
  row: rowRef(table.value, index),
  column: table.value.columns[column]?.key ?? '',
  before: textAt(index, column),
  text,
});

export function setCell(index: number, column: number, text: string): void {
  if (text !== textAt(index, column) && !isRefused(whyLocked(index, column)))
    change({ kind: 'set-cells', cells: [cellChange(index, column, text)] });
}

export const isYes = (text: string): boolean => /^(true|yes)$/i.test(text.trim());

/** It answers in the words that the cell has. */
export function toggle(index: number, column: number): void {
  const text = valueIn(table.value, rowAt(index), column);
  const answer = (/^(yes|no)$/i.test(text) ? ['yes', 'no'] : ['true', 'false'])[Number(isYes(text))] ?? '';
  setCell(index, column, /^[A-Z]+$/.test(text) ? answer.toUpperCase() : answer);
}

/** Gives each cell of a box the text that `textFor` says, unless that is undefined. */
function fill(where: Box, textFor: (position: number, column: number) => string | undefined, step?: string): void {
  const [cells, refusals] = [[] as CellChange[], [] as string[]];
  for (const position of through(where.top, where.bottom))
    for (const column of through(where.left, where.right)) {
      const [index, text] = [indexAt(position), textFor(position, column)];
      if (text === undefined || text === textAt(index, column)) continue;
      const why = position < order.value.length ? whyLocked(index, column) : whyRowsAreFixed.value;
      if (why) refusals.push(why);
      else cells.push(cellChange(index, column, text));
    }
  if (cells.length > 0) change({ kind: 'set-cells', cells, step });
  if (refusals[0])
    say({ text: `${counted(refusals.length, 'cell was', 'cells were')} not changed.`, hint: refusals[0] });
}

const selectBox = ({ top, bottom, left, right }: Box, reveal = false) =>
  select({ position: top, column: left }, { position: bottom, column: right }, reveal ? undefined : false);

/** The blank row is left out of a range that runs into it, or filling a column would add a card. */
function filledBox(): Box {
  const { top, bottom } = box.value;
  return { ...box.value, bottom: Math.max(top, Math.min(bottom, order.value.length - 1)) };
}

export const clear = () => fill(box.value, () => '');

/** Copies the first row of a range down it, or into a single row the one above. */
export function fillDown(): void {
  const { top, bottom } = box.value;
  const from = top === bottom ? top - 1 : top;
  if (from >= 0) fill(filledBox(), (_, column) => textAt(indexAt(from), column));
}

/** Continues the selected cells as far as a row above or below them. */
export function fillTo(position: number): void {
  const from = box.value;
  const whole = { ...from, top: Math.min(from.top, position), bottom: Math.max(from.bottom, position) };
  const texts = table.value.columns.map((_, column) =>
    through(from.top, from.bottom).map((each) => textAt(indexAt(each), column)),
  );
  fill(whole, (each, column) =>
    each < from.top || each > from.bottom
      ? continued(texts[column] ?? [], each - from.top, column === table.value.labelColumn)
      : undefined,
  );
  selectBox(whole);
}

export function copied(): string {
  const { top, bottom, left, right } = filledBox();
  return blockAsText(through(top, bottom).map((at) => through(left, right).map((each) => textAt(indexAt(at), each))));
}

const columnHeaded = (heading: string) =>
  table.value.columns.findIndex((column) =>
    [column.heading, column.field].some((name) => name && bare(name) === bare(heading)),
  );

/** A block repeats to fill a range that holds it a whole number of times. */
export function paste(text: string) {
  const [block, from, { columns }] = [blockIn(text), filledBox(), table.value];
  if (isRefused(table.value.readOnly)) return;
  const [first = [], ...rest] = block;
  const headings = first.filter((heading) => heading.trim());
  const known = headings.filter((heading) => columnHeaded(heading) >= 0).length;
  const hasHeadings = known >= Math.min(2, columns.length) && (known > 0 || columns.length === 0);
  if (rest.length > 0 && (hasHeadings || (known > 0 && known === headings.length))) return pasteUnder(first, rest);
  const size = (own: number, selected: number) => (selected % own === 0 ? selected : own);
  const across = block.reduce((most, row) => Math.max(most, row.length), 1);
  const to = {
    ...from,
    bottom: from.top + size(block.length, from.bottom - from.top + 1) - 1,
    right: Math.min(from.left + size(across, from.right - from.left + 1), columns.length) - 1,
  };
  fill(to, (position, column) => block[(position - to.top) % block.length]?.[(column - to.left) % across] ?? '');
  selectBox(to);
  const room = columns.length - from.left;
  if (block.some((row) => row.slice(room).some(Boolean)))
    say({
      text: `${counted(across - room, 'column')} did not fit, and ${across - room > 1 ? 'were' : 'was'} left out.`,
      hint: 'Copy the headings too, and the columns that are missing will be added.',
      isError: true,
      action: UNDO,
    });
}

/** Cells that come with their headings go under those, in whatever order they are. */
async function pasteUnder(headings: readonly string[], block: Block): Promise<void> {
  const [step, { top }] = [randomId(), box.value];
  const added = headings.flatMap((heading) =>
    heading.trim() && columnHeaded(heading) < 0 ? addColumn(heading.trim(), undefined, step) : [],
  );
  // A new column may be the one by which rows are known.
  if (added.length > 0) await whenRefreshed();
  const targets = headings.map((heading) => (heading.trim() ? columnHeaded(heading) : -1));
  const to = { top, bottom: top + block.length - 1, left: 0, right: table.value.columns.length - 1 };
  fill(to, (position, column) => block[position - top]?.[targets.indexOf(column)], step);
  selectBox(to);
  const lost = headings.filter(
    (_, at) => (targets[at] === -1 || targets.indexOf(targets[at] ?? -1) < at) && block.some((row) => row[at]),
  );
  const hint =
    lost.length > 0 ? `Left out: ${counted(lost.length, 'column')} without a heading of its own.` : undefined;
  say({ text: `Pasted ${counted(block.length, 'row')} under their headings.`, hint, action: UNDO });
}

const rowsNamed = (indexes: readonly number[]) => ({
  rows: indexes.map((index) => rowRef(table.value, index)),
  rowCount: table.value.rows.length,
});

/** Does something to the selected rows, if there are any and that is allowed. */
const withRows = (work: (indexes: number[]) => void) => () => {
  if (!isRefused(whyRowsAreFixed.value) && selectedRows().length > 0) work(selectedRows());
};

/** As many as are selected. */
export function insertRows(side: 'above' | 'below'): void {
  if (isRefused(whyRowsAreFixed.value)) return;
  const [{ top, bottom }, rowCount] = [filledBox(), table.value.rows.length];
  const at = Math.min(side === 'above' ? indexAt(top) : indexAt(bottom) + 1, rowCount);
  change({ kind: 'insert-rows', at, rowCount, rows: through(top, bottom).map(() => ({})) });
  selectRow(at);
}

export const duplicateRows = withRows((indexes) => {
  const { bottom } = filledBox();
  change({ kind: 'duplicate-rows', ...rowsNamed(indexes) });
  selectBox({ ...box.value, top: bottom + 1, bottom: bottom + indexes.length }, true);
});

export const removeRows = withRows(async (indexes) => {
  const saved = change({ kind: 'remove-rows', ...rowsNamed(indexes) });
  select({ position: Math.min(box.value.top, order.value.length - 1), column: active.value.column });
  if (await saved) sayDone(`Removed ${counted(indexes.length, 'row')}.`);
});

/** Puts the selected rows before the one at a position. */
export const moveRows = (to: number) =>
  withRows((indexes) => {
    const [{ top, bottom }, { at, to: corner }] = [filledBox(), selection.value];
    if (to < 0 || to > order.value.length || (to >= top && to <= bottom + 1)) return;
    if (isArranged.value) return say({ text: 'Rows can be moved when they are neither sorted nor filtered.' });
    change({ kind: 'move-rows', ...rowsNamed(indexes), to });
    const by = to < top ? to - top : to - bottom - 1;
    select({ ...at, position: at.position + by }, { ...corner, position: Math.min(corner.position, bottom) + by });
  })();

/** Writes the order of the sort to the file. The rows that a filter hides are sorted too. */
export function keepOrder(): void {
  if (isRefused(whyRowsAreFixed.value)) return;
  const { sort, ...filters } = arrangement.value;
  arrangement.value = { sort };
  if (order.value.length < table.value.rows.length) arrange();
  change({ kind: 'move-rows', ...rowsNamed(order.value), to: 0 });
  arrange({ ...filters, sort: undefined });
}

export const hasAddedColumn = signal(false);

export function addColumn(heading: string, after?: string, step = randomId()) {
  hasAddedColumn.value = true;
  const { rows, format } = table.value;
  // In a list of cards, a column exists only on a card.
  if (rows.length === 0 && format !== 'csv') change({ kind: 'insert-rows', at: 0, rowCount: 0, rows: [{}], step });
  return change({ kind: 'add-column', heading, after, step });
}

export async function removeColumn(column: number): Promise<void> {
  const { key = '', heading } = table.value.columns[column] ?? {};
  if (await change({ kind: 'remove-column', column: key })) sayDone(`Removed the column “${heading}”.`);
}

/** Selects the next cell with a problem, or the one before. After the last it goes to another table that has one. */
export function goToProblem(way: 1 | -1 = 1): void {
  const { position, column } = active.value;
  const positions = new Map(order.value.map((index, at) => [index, at]));
  const spots = [...marks.value.values()]
    .flat()
    .map(({ row, column }) => ({ row, column, position: row === undefined ? 0 : (positions.get(row) ?? 1e9 + row) }))
    .map((spot) => ({ ...spot, column: spot.column ?? table.value.labelColumn }))
    .sort((one, other) => way * (one.position - other.position || one.column - other.column));
  const next = spots.find((spot) => way * (spot.position - position || spot.column - column) > 0);
  const elsewhere = allMarks.value.filter((mark) => mark.table !== table.value.id);
  const other = elsewhere.find((mark) => mark.table > table.value.id) ?? elsewhere[0];
  const spot = next ?? (other ? undefined : spots[0]);
  if (spot) selectRow(spot.row ?? indexAt(0), spot.column);
  else if (other) wanted.value = { table: other.table, isForProblem: true };
}
