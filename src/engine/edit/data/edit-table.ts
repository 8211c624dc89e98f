// Makes the grid's edits, once it is sure that the table is as the user saw it.

import { remember, unique } from '../../base/collections.ts';
import { clamp } from '../../base/geometry.ts';
import { LIMITS } from '../../base/limits.ts';
import { counted } from '../../base/messages.ts';
import { UsageError } from '../../base/problems.ts';
import { loosely } from '../../model/read/vocabulary.ts';
import { Clash, type Draft } from '../draft.ts';
import { copyAsCsv, saveAsUtf8 } from './convert.ts';
import { shapeAt } from './editors.ts';
import type { CellChange, EditResult, RowRef, Table, TableEdit } from './model.ts';
import { afterColumnChange, noteOnLostIds } from './references.ts';
import { freshId, type Texts, type Writer } from './stored.ts';
import type { OpenTable, TableSource } from './tables.ts';

export interface Outcome extends EditResult {
  /** Names the edit in the history. */
  readonly label: string;
  readonly note?: string;
}

/** With `force`, the edit is made over whatever it clashes with. */
export async function editTable(
  draft: Draft,
  project: TableSource,
  tables: readonly OpenTable[],
  edit: TableEdit & { readonly force?: boolean },
): Promise<Outcome> {
  const open = tables.find(({ table }) => table.id === edit.table);
  if (!open) throw new UsageError(`the game no longer has cards in ${edit.table}`, 'make the change in another table');
  const { table, stored } = open;
  if (edit.kind === 'copy-as-csv' || edit.kind === 'save-as-utf8') {
    if (!table.offers.includes(edit.kind))
      throw new UsageError(`${table.file} needs no converting`, 'edit it as it is');
    return edit.kind === 'copy-as-csv' ? copyAsCsv(draft, project, tables, open) : saveAsUtf8(draft, open);
  }
  const writer = table.readOnly
    ? undefined
    : stored.writer?.(draft, (row, column) =>
        shapeAt(project.rules, table.rows[row ?? -1]?.type, stored.columns[column]?.fills ?? []),
      );
  if (!writer) throw refusal(table.readOnly);
  const editing = new Editing(table, writer, edit.force ?? false);
  if (edit.kind === 'set-cells') {
    const { changed, ...outcome } = editing.setCells(edit.cells);
    return { ...outcome, note: noteOnLostIds(project, tables, table, changed) };
  }
  if (edit.kind !== 'add-column' && edit.kind !== 'rename-column' && edit.kind !== 'remove-column')
    return editing.changeRows(edit);
  if (edit.kind === 'add-column') {
    const heading = editing.freeHeading(edit.heading);
    // An id column that starts with the ids in use keeps translations and sign-offs with their cards.
    const isIds = heading.toLowerCase() === 'id' && !table.columns.some(({ field }) => field === 'id');
    const ids = isIds ? table.rows.map(({ cards }) => (cards.length === 1 && cards[0]) || '') : [];
    writer.addColumn(heading, edit.after === undefined ? table.columns.length - 1 : editing.columnOf(edit.after), ids);
    return { label: `Add the column ${heading}` };
  }
  const column = editing.columnOf(edit.column);
  const label = `${edit.kind === 'rename-column' ? 'Rename' : 'Remove'} the column ${edit.column}`;
  const heading = edit.kind === 'rename-column' ? editing.freeHeading(edit.heading, column) : undefined;
  if (heading === table.columns[column]?.heading) return { label };
  if (heading !== undefined) writer.renameColumn(column, heading);
  else if (table.columns.length > 1) writer.removeColumn(column);
  else throw new UsageError('this is the only column', 'add another first');
  return { label, ...afterColumnChange(draft, project, tables, open, column, heading) };
}

const refusal = (why = 'This cannot be changed here.') => {
  const [message = '', hint = ''] = why
    .split(/\.(?: |$)/)
    .map((part) => part.replace(/^./, (first) => first.toLowerCase()));
  return new UsageError(message, hint);
};

/** No file of cards can hold a NUL, and each has its own line ends. */
const storable = (text: string) => text.replace(/\r\n?/g, '\n').replaceAll('\0', '');

class Editing {
  constructor(
    private readonly table: Table,
    private readonly writer: Writer,
    private readonly force: boolean,
  ) {}

  columnOf(key: string): number {
    const column = this.table.columns.findIndex((each) => each.key === key);
    if (column < 0) throw new UsageError(`there is no longer a column "${key}"`, 'add it again');
    return column;
  }

  freeHeading(typed: string, own?: number): string {
    const heading = storable(typed).replace(/\s+/g, ' ').trim();
    if (heading === '' || heading === '<<')
      throw new UsageError('a column needs a heading', 'type a word, such as cost');
    if (this.table.columns.some((each, at) => at !== own && loosely(each.heading) === loosely(heading)))
      throw new UsageError(`there is a column "${heading}" already`, 'choose another heading');
    return heading;
  }

  setCells(cells: readonly CellChange[]) {
    const { table, writer, force } = this;
    const { rows, columns, labelColumn } = table;
    const texts = new Map<number, Map<number, string>>();
    const shows = (row: number, column: number, text: string) =>
      [rows[row]?.cells[column] ?? '', texts.get(row)?.get(column)].some(
        (now) => now === text || now === text.trimEnd() || now === writer.shown(row, column, storable(text)),
      );
    // An edit that is sent twice may have changed the labels that it goes by.
    const labels = new Map(
      cells.flatMap(({ row, column, text }) => (column === columns[labelColumn]?.key ? [[row.index, text]] : [])),
    );
    for (const { row: ref, column: key, before, text } of cells) {
      const column = this.columnOf(key);
      const isThere = [ref.label, labels.get(ref.index) ?? ref.label].some((label) =>
        shows(ref.index, labelColumn, label),
      );
      if (!isThere && !force) throw this.movedRow(ref);
      const row = isThere ? ref.index : (this.rowLabelled(ref) ?? Math.min(ref.index, rows.length));
      const { cells: own = [], locked, readOnly } = rows[row] ?? {};
      if (!force && !shows(row, column, before) && !shows(row, column, text))
        throw new Clash(`${key} of ${described(ref)} was changed elsewhere`, own[column]);
      if (text !== (own[column] ?? '') && (readOnly ?? locked?.[column])) throw refusal(readOnly ?? locked?.[column]);
      remember(texts, row, () => new Map()).set(column, storable(text));
    }
    const changed = new Map<number, Texts>();
    for (const [row, own] of texts) {
      const differing = [...own].filter(([column, text]) => text !== (rows[row]?.cells[column] ?? text));
      if (differing.length > 0) changed.set(row, new Map(differing));
    }
    const count = [...texts.keys()].reduce((most, row) => Math.max(most, row + 1), rows.length) - rows.length;
    if (count > 0) {
      this.allowRows(count);
      writer.insertRows(
        rows.length,
        series(rows.length, count).map((row) => texts.get(row) ?? new Map()),
      );
    }
    if (changed.size > 0) writer.setCells(changed);
    const [key, another] = unique(cells.map(({ column }) => column));
    const verb = cells.every(({ text }) => text === '') ? 'Clear' : 'Change';
    return { changed, label: `${verb} ${another === undefined ? key : counted(cells.length, 'cell')}` };
  }

  changeRows(edit: Extract<TableEdit, { rowCount: number }>): Outcome {
    const { table, writer, force } = this;
    const { length } = table.rows;
    this.allowRows(edit.kind === 'insert-rows' || edit.kind === 'duplicate-rows' ? edit.rows.length : 0);
    if (edit.rowCount !== length && !force) throw new Clash(`rows of ${table.file} were added or removed elsewhere`);
    const within = (index: number) => clamp(index, 0, length);
    const labelled = (verb: string) => `${verb} ${edit.rows.length === 1 ? 'a row' : counted(edit.rows.length, 'row')}`;
    if (edit.kind === 'insert-rows') {
      const rows = edit.rows.map(
        (row) => new Map(Object.entries(row).map(([key, text]) => [this.columnOf(key), storable(text)])),
      );
      if (rows.length > 0) writer.insertRows(within(edit.at), rows);
      return { label: labelled('Add'), rows: series(within(edit.at), rows.length) };
    }
    const rows = unique(
      edit.rows.flatMap((ref) => {
        if (table.rows[ref.index]?.cells[table.labelColumn] === ref.label) return ref.index;
        if (!force) throw this.movedRow(ref);
        return this.rowLabelled(ref) ?? [];
      }),
    );
    if (rows.length === 0) return { label: labelled('Change') };
    if (edit.kind === 'remove-rows') {
      writer.removeRows(rows);
      return { label: labelled('Remove') };
    }
    if (edit.kind === 'move-rows') {
      const to = within(edit.to);
      const moved = series(to - rows.filter((row) => row < to).length, rows.length);
      if (moved.some((row, at) => row !== rows[at])) writer.moveRows(rows, to);
      return { label: labelled('Move'), rows: moved };
    }
    const column = table.columns.findIndex(({ field }) => field === 'id');
    const taken = new Set(table.rows.flatMap(({ cells, cards }) => [cells[column] ?? '', ...cards]));
    const idOf = (row: number): Texts => {
      const id = table.rows[row]?.cells[column];
      return new Map(id ? [[column, freshId(id, taken)]] : []);
    };
    writer.copyRows(new Map(rows.map((row) => [row, idOf(row)])));
    return { label: labelled('Duplicate'), rows: series(Math.max(...rows) + 1, rows.length) };
  }

  private allowRows(more: number): void {
    const { fixedRows, rows } = this.table;
    if (fixedRows) throw refusal(fixedRows);
    if (more > 0 && rows.length + more > LIMITS.cards)
      throw new UsageError(`a deck can have ${counted(LIMITS.cards, 'card')}`, 'add fewer rows');
  }

  /** Where a row has gone, if only one has its label. */
  private rowLabelled({ label }: RowRef): number | undefined {
    const { rows, labelColumn } = this.table;
    const [row, another] = rows.flatMap(({ cells }, at) => (cells[labelColumn] === label ? at : []));
    return another === undefined ? row : undefined;
  }

  private movedRow(ref: RowRef): Clash {
    return new Clash(`${described(ref)} was moved, renamed or removed elsewhere`);
  }
}

const described = ({ label, index }: RowRef) => (label ? `"${label}"` : `row ${index + 1}`);

const series = (first: number, length: number) => Array.from({ length }, (_, at) => first + at);
