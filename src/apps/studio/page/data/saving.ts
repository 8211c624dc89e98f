// An edit shows in the table at once. The backend's table takes its place when no edit is on its way.

import { batch, computed, effect, signal } from '@preact/signals';
import { randomId } from '../../../../engine/base/bytes.ts';
import type { CellChange, Row, Table, TableEdit } from '../../../../engine/edit/data/model.ts';
import { updated } from '../../../../engine/edit/data/update.ts';
import type { Problem, Typed } from '../../../live/protocol.ts';
import { choose, chosen, faultOf } from '../../../ui/choices.ts';
import { problems } from '../../../ui/deck.ts';
import type { Call, Failure } from '../../protocol.ts';
import { type ArgsOf, ask, type CallsOf, loss, type ResultOf, studio } from '../connection.ts';
import { edit, revert } from '../outbox.ts';
import { dismiss } from '../toasts.ts';
import { reworded } from '../wording.ts';
import { commonFirst } from './arrange.ts';
import { allMarks, isTyping, NO_TABLE, order, rowAt, selectRow, showTable, table, through } from './sheet.ts';

/** The card is drawn before the table is asked for, and half a word is not told off. */
const AFTER_KEY_MS = 600;

type Sent = ArgsOf<CallsOf<'edits'>['data.edit']>;
type Answer = ResultOf<CallsOf<'questions'>['data.tables']>;
type Change = Sent extends infer Each ? (Each extends unknown ? Omit<Each, 'table'> : never) : never;

/** For a remark on the last edit. */
export const UNDO = { label: 'Undo', run: () => revert('undo') };

/** Undefined until the first answer. */
export const tabs = signal<Answer['tables']>();
export const failure = signal<Failure>();

/** The table to show, and whether to select its first problem. A card stands for its table and its row. */
export const wanted = signal<{ readonly table?: string; readonly card?: string; readonly isForProblem?: boolean }>({});

/** The typing that is not saved yet, if its card can show it. */
export const ahead = signal<Typed & { readonly row: number }>();

const edits = signal({ made: 0, unsaved: 0, quietAt: 0 });
/** The backend's table, and the same with its columns as they are shown. */
let [known, shown] = [undefined as Table | undefined, NO_TABLE];
const awaiting: (() => void)[] = [];

/** Waits until the edits so far are saved, and the backend's table is shown. */
export const whenRefreshed = () => new Promise<void>((resolve) => awaiting.push(resolve));

/** Keeps the table up to date, until the function that this gives is called. */
export function followTables(): () => void {
  const revision = computed(() => studio.value?.revision);
  let [isAsking, isStale, timer] = [false, false, setTimeout(() => {})];
  const refresh = async () => {
    isStale = isAsking;
    if (isAsking) return;
    isAsking = true;
    const [target, { made, unsaved }] = [wanted.value, edits.value];
    const isCurrent = () => unsaved === 0 && made === edits.value.made && target === wanted.value;
    try {
      const question = {
        table: target.table,
        card: target.card,
        known: known?.version,
        lang: chosen('lang') || undefined,
      };
      const answer = await ask('data.tables', question);
      if (answer.update) {
        known = updated(known, answer.update);
        shown = commonFirst(known);
      }
      const wouldLeave = isTyping.value && (answer.id !== table.value.id || target.card || target.isForProblem);
      if (isCurrent() && !wouldLeave) batch(() => take(answer));
    } catch (error) {
      failure.value = error as Failure;
    }
    isAsking = false;
    if (isStale) refresh();
  };
  const stop = effect(() => {
    const [{ unsaved, quietAt }] = [edits.value, revision.value, problems.value, wanted.value, loss.value];
    clearTimeout(timer);
    if (unsaved === 0) timer = setTimeout(refresh, quietAt - performance.now());
  });
  return () => {
    stop();
    clearTimeout(timer);
  };
}

/** A problem is worded for someone who has the file open, in which rows have other numbers. */
const forGrid = (problem: Problem): Problem => ({
  ...problem,
  message: problem.message.replace(/^(sheet ".*?", )?cell [A-Z]+\d+: /, ''),
  hint: problem.hint.replace(/^add "([^"]+):" with/, 'fill in $1 with'),
});

function take({ id, tables, problems }: Answer): void {
  const next = id === undefined ? NO_TABLE : shown;
  const columnNow = (column = -1) => next.columns.findIndex(({ key }) => key === known?.columns[column]?.key);
  failure.value = undefined;
  tabs.value = tables;
  allMarks.value = problems
    .map(({ problem, places }) => ({
      places,
      problem: forGrid(reworded(problem)),
    }))
    .flatMap(({ problem, places }) =>
      places.map((place) => ({
        ...place,
        problem,
        column: columnNow(place.column) < 0 ? undefined : columnNow(place.column),
      })),
    )
    .sort((one, other) => one.problem.severity.localeCompare(other.problem.severity));
  if (next !== table.value) showTable(next);
  const { card, isForProblem } = wanted.value;
  const named =
    card && allMarks.value.find(({ table, problem }) => table === id && faultOf(problem) === chosen('fault'));
  if (card && chosen('fault')) choose({ fault: '' });
  const { row = -1, column } = named || (isForProblem && allMarks.value.find((mark) => mark.table === id)) || {};
  const index = card ? next.rows.findIndex(({ cards }) => cards.includes(card)) : row;
  if (index >= 0) selectRow(index, column);
  if (card || isForProblem || wanted.value.table !== id) wanted.value = { table: id };
  for (const resolve of awaiting.splice(0)) resolve();
}

/** Asks for the table without waiting for more keys. */
export function endPause(): void {
  edits.value = { ...edits.value, quietAt: 0 };
}

/** `isKey` marks a keystroke, which takes the place of an earlier one of its `step` that has not been sent. */
export async function change({ step, takesBack, ...what }: Change & Pick<Call, 'step' | 'takesBack'>, isKey = false) {
  const args = { ...what, table: table.value.id } as Sent;
  const { made, unsaved } = edits.value;
  // It would now undo this edit instead.
  dismiss(({ action }) => action === UNDO);
  batch(() => {
    edits.value = { made: made + 1, unsaved: unsaved + 1, quietAt: isKey ? performance.now() + AFTER_KEY_MS : 0 };
    foresee(args);
  });
  const [cell, ...more] = args.kind === 'set-cells' ? args.cells : [];
  const join = (earlier: Sent): Sent | undefined =>
    isKey && cell && earlier.kind === 'set-cells'
      ? { ...earlier, cells: earlier.cells.map((each) => ({ ...each, text: cell.text })) }
      : undefined;
  const own = isKey && cell ? typedIn(cell) : undefined;
  ahead.value = own;
  const result = await edit('data.edit', args, {
    isForeseen: own !== undefined,
    typed: more.length === 0 && !args.picture ? cell?.text : undefined,
    join,
    step,
    takesBack,
  });
  edits.value = { ...edits.value, unsaved: edits.value.unsaved - 1 };
  if (ahead.value === own) ahead.value = undefined;
  return result;
}

/** Only words and numbers are the same on the card as in the cell. */
function typedIn({ row, column, text }: CellChange): typeof ahead.value {
  const { field, kind = '' } = table.value.columns.find(({ key }) => key === column) ?? {};
  const isPlain = field && !field.includes('.') && ['text', 'long-text', 'number'].includes(kind);
  return isPlain && rowAt(row.index).cards.length > 0 ? { row: row.index, field, text } : undefined;
}

/** Makes an edit on screen, as far as its outcome can be told here. */
function foresee(edit: TableEdit): void {
  const before = table.value;
  let [rows, columns] = [[...before.rows], before.columns];
  const newRow = (cells: readonly string[] = []): Row => ({ cells, cards: [], version: randomId() });
  const insert = (at: number, added: readonly Row[], position: number) => {
    rows = [...rows.slice(0, at), ...added, ...rows.slice(at)];
    const shifted = order.value.map((index) => (index < at ? index : index + added.length));
    order.value = [...shifted.slice(0, position), ...through(at, at + added.length - 1), ...shifted.slice(position)];
  };
  const spliceCells = (at: number, remove: number, ...added: string[]) =>
    rows.map((row) => ({ ...row, cells: row.cells.toSpliced(at, remove, ...added), version: randomId() }));
  const columnOf = (key?: string) => columns.findIndex((column) => column.key === key);
  let { labelColumn } = before;
  switch (edit.kind) {
    case 'set-cells': {
      const last = edit.cells.reduce((most, { row }) => Math.max(most, row.index), 0);
      const added = through(rows.length, last).map(() => newRow());
      if (added.length > 0) insert(rows.length, added, order.value.length);
      const version = randomId();
      for (const { row, column, text } of edit.cells) {
        const [old = newRow(), at] = [rows[row.index], columnOf(column)];
        const cells = columns.map((_, each) => (each === at ? text : (old.cells[each] ?? '')));
        rows[row.index] = { ...old, cells, version };
      }
      break;
    }
    case 'insert-rows': {
      const position = order.value.indexOf(edit.at);
      const added = edit.rows.map(() => newRow());
      insert(edit.at, added, position < 0 ? order.value.indexOf(edit.at - 1) + 1 : position);
      break;
    }
    case 'duplicate-rows': {
      const indexes = edit.rows.map(({ index }) => index);
      const last = indexes.reduce((most, index) => Math.max(most, index));
      const copies = indexes.map((index) => ({ ...newRow(rows[index]?.cells), readOnly: 'It is still being copied.' }));
      insert(last + 1, copies, order.value.indexOf(indexes.at(-1) ?? last) + 1);
      break;
    }
    case 'remove-rows': {
      const gone = new Set(edit.rows.map(({ index }) => index));
      const now = new Map([...rows.keys()].filter((index) => !gone.has(index)).map((index, at) => [index, at]));
      rows = rows.filter((_, index) => !gone.has(index));
      order.value = order.value.flatMap((index) => now.get(index) ?? []);
      break;
    }
    case 'move-rows': {
      const moved = new Set(edit.rows.map(({ index }) => index));
      const staying = (isBefore: boolean) => rows.filter((_, at) => !moved.has(at) && at < edit.to === isBefore);
      rows = [...staying(true), ...edit.rows.flatMap(({ index }) => rows[index] ?? []), ...staying(false)];
      order.value = [...rows.keys()];
      break;
    }
    case 'add-column': {
      const at = columnOf(edit.after) + 1 || columns.length;
      if (at <= labelColumn && columns.length > 0) labelColumn++;
      rows = spliceCells(at, 0, '');
      columns = columns.toSpliced(at, 0, { key: edit.heading, heading: edit.heading, kind: 'text' });
      break;
    }
    default:
      return;
  }
  // Their places are no longer true.
  if (edit.kind !== 'set-cells') allMarks.value = [];
  table.value = { ...before, rows, columns, labelColumn };
}
