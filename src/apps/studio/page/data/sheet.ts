// The table on screen, the order in which its rows are shown, and what is selected in it.
// A row's `index` is its place in the file, and its `position` is its place on screen.

import { batch, computed, signal } from '@preact/signals';
import { groupBy } from '../../../../engine/base/collections.ts';
import { clamp } from '../../../../engine/base/geometry.ts';
import { type CellPlace, type Column, editorOf, type Row, type Table } from '../../../../engine/edit/data/model.ts';
import type { Problem } from '../../../live/protocol.ts';
import { type Arrangement, arranged } from './arrange.ts';

export const NO_TABLE: Table = {
  id: '',
  title: '',
  file: '',
  format: 'csv',
  components: [],
  columns: [],
  rows: [],
  labelColumn: 0,
  version: '',
  offers: [],
  unusedFields: [],
};

const BLANK: Row = { cells: [], cards: [], version: '' };

/** It has the edits that are still on their way. */
export const table = signal(NO_TABLE);

export const tableId = computed(() => table.value.id);

export const rowAt = (index: number): Row => table.value.rows[index] ?? BLANK;
export const textAt = (index: number, column: number): string => rowAt(index).cells[column] ?? '';

/** Where a new card is begun. Its id follows from its name. */
export const nameColumn = computed(() => {
  const found = table.value.columns.findIndex(({ field }) => field === 'name');
  return found < 0 ? table.value.labelColumn : found;
});

/** The selection and the table must then stay as they are. */
export const isTyping = signal(false);

export const whyRowsAreFixed = computed(() => table.value.readOnly ?? table.value.fixedRows);

export function whyLocked(index: number, column: number): string | undefined {
  const [{ readOnly, columns }, row] = [table.value, rowAt(index)];
  return readOnly ?? row.readOnly ?? row.locked?.[column] ?? columns[column]?.readOnly;
}

/** A column without a heading is called after what it is taken for. */
export const headingOf = (column?: Column): string => column?.heading || `(${column?.field ?? 'no heading'})`;

export function editorAt(index: number, column: number) {
  const own = table.value.columns[column];
  return own && editorOf(own, rowAt(index));
}

export interface Mark extends CellPlace {
  readonly problem: Problem;
}

/** The problems of every table, the errors first. */
export const allMarks = signal<readonly Mark[]>([]);

/** Those of this table, by the index of their row. A heading's have none. */
export const marks = computed(() =>
  groupBy(
    allMarks.value.filter((mark) => mark.table === tableId.value),
    ({ row }) => row,
  ),
);

export const arrangement = signal<Arrangement>({});

/** The indexes of the rows that are shown. An edit does not sort them anew, so a row stays where it is being typed in. */
export const order = signal<readonly number[]>([]);

export const isArranged = computed(
  () => order.value.length < table.value.rows.length || order.value.some((index, position) => index !== position),
);

/** The last is a blank one to type into, if rows can be added. */
export const shownRowCount = computed(() => order.value.length + (whyRowsAreFixed.value ? 0 : 1));

export const indexAt = (position: number): number =>
  order.value[position] ?? table.value.rows.length + position - order.value.length;

export interface Spot {
  readonly position: number;
  readonly column: number;
}

const START: Spot = { position: 0, column: 0 };

/** `at` is the cell that takes typing, and `to` is the opposite corner. `reveal` is to be scrolled into view. */
export const selection = signal<{ at: Spot; to: Spot; reveal?: Spot }>({ at: START, to: START });

export const within = ({ position, column }: Spot): Spot => ({
  position: clamp(position, 0, Math.max(shownRowCount.value - 1, 0)),
  column: clamp(column, 0, Math.max(table.value.columns.length - 1, 0)),
});

export function select(at: Spot, to = at, reveal: Spot | false = to): void {
  selection.value = { at: within(at), to: within(to), reveal: reveal ? within(reveal) : undefined };
}

export const selectRows = (from: number, to = from) =>
  select({ position: from, column: 0 }, { position: to, column: Infinity }, false);

export const selectColumns = (from: number, to = from) =>
  select({ position: 0, column: from }, { position: Math.max(order.value.length - 1, 0), column: to }, false);

export const active = computed(() => ({ ...selection.value.at, index: indexAt(selection.value.at.position) }));

/** Both ends are in it. */
export interface Box {
  readonly top: number;
  readonly bottom: number;
  readonly left: number;
  readonly right: number;
}

export const box = computed((): Box => {
  const { at, to } = selection.value;
  return {
    top: Math.min(at.position, to.position),
    bottom: Math.max(at.position, to.position),
    left: Math.min(at.column, to.column),
    right: Math.max(at.column, to.column),
  };
});

export const through = (first: number, last: number): number[] =>
  Array.from({ length: Math.max(last - first + 1, 0) }, (_, each) => first + each);

/** The indexes of the selected rows, less the blank one. */
export const selectedRows = (): number[] => order.value.slice(box.value.top, box.value.bottom + 1);

const sortedAnew = () => arranged(table.value, arrangement.value, (index) => marks.value.has(index));

/** Sorts and filters anew. The selected row stays selected, if it is still shown. */
export function arrange(changes: Arrangement = {}): void {
  const { index, column } = active.value;
  batch(() => {
    arrangement.value = { ...arrangement.value, ...changes };
    order.value = sortedAnew();
    select({ position: changes.sort ? 0 : order.value.indexOf(index), column });
  });
}

export const UNFILTERED = { search: '', hidden: {}, hasProblems: false } satisfies Arrangement;

/** Selects a row of the file, even if a filter hid it. */
export function selectRow(index: number, column = active.value.column): void {
  if (!order.value.includes(index)) arrange(UNFILTERED);
  select({ position: order.value.indexOf(index), column });
}

/** Takes the table as the files now have it. The selection stays with its card and its column, wherever those are now. */
export function showTable(next: Table): void {
  const [before, { at, to }, { index }] = [table.value, selection.value, active.value];
  const labelOf = ({ rows, labelColumn }: Table, row: number) => rows[row]?.cells[labelColumn];
  const label = labelOf(before, index);
  const isThere = !label || label === labelOf(next, index);
  const moved = isThere ? -1 : next.rows.findIndex((_, row) => labelOf(next, row) === label);
  const columnNow = ({ column }: Spot) => {
    const found = next.columns.findIndex(({ key }) => key === before.columns[column]?.key);
    return found < 0 ? column : found;
  };
  batch(() => {
    table.value = next;
    if (next.id !== before.id) {
      arrangement.value = {};
      order.value = sortedAnew();
      return select(START);
    }
    if (next.rows.length !== before.rows.length || moved >= 0) order.value = sortedAnew();
    const shift = order.value.includes(moved) ? order.value.indexOf(moved) - at.position : 0;
    const now = (spot: Spot) => ({ position: spot.position + shift, column: columnNow(spot) });
    select(now(at), now(to), shift !== 0 && now(at));
  });
}
