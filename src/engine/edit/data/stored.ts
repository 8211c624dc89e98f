// What each kind of file gives to `tablesOf`, and what `editTable` asks of it.

import type { Place } from '../../base/problems.ts';
import type { Fields, Key } from '../../base/values.ts';
import type { Origin } from '../../model/read/origin.ts';
import type { Field } from '../../model/rules/rules.ts';
import type { Draft } from '../draft.ts';
import type { CellPlace, Column, Row, Table } from './model.ts';

export interface StoredColumn extends Pick<Column, 'key' | 'heading' | 'why'> {
  /** The field that it fills, and the way to a part of that. It is empty if the column is not read. */
  readonly fills: readonly Key[];
  /** Set if the file itself says that the cells are more than single values. */
  readonly holds?: 'list' | 'nested';
}

export interface StoredRow extends Pick<Row, 'cells' | 'locked' | 'inherited' | 'readOnly'> {
  /** What was read from it, once for each component that reads the file. */
  readonly records: Fields[];
}

/** Some cells of one row, by the indexes of their columns. */
export type Texts = ReadonlyMap<number, string>;

/** Each call changes the draft. Indexes are into the table as it was read. */
export interface Writer {
  setCells(rows: ReadonlyMap<number, Texts>): void;
  insertRows(at: number, rows: readonly Texts[]): void;
  /** Puts copies after the last of some rows, each with these cells changed. */
  copyRows(rows: ReadonlyMap<number, Texts>): void;
  removeRows(rows: readonly number[]): void;
  moveRows(rows: readonly number[], to: number): void;
  /** `texts` has one for each row, or none. */
  addColumn(heading: string, after: number, texts: readonly string[]): void;
  renameColumn(column: number, heading: string): void;
  removeColumn(column: number): void;
  /** What a cell would show once a text was written to it. */
  shown(row: number, column: number, text: string): string;
}

export type ShapeFinder = (row: number | undefined, column: number) => Field | undefined;

export interface Stored extends Pick<Table, 'format' | 'readOnly' | 'fixedRows'> {
  /** As places name it. */
  readonly file: string;
  /** Tells the tables of one file apart. */
  readonly part: string;
  readonly sheet?: string;
  readonly origins: readonly Origin[];
  readonly columns: readonly StoredColumn[];
  readonly rows: readonly StoredRow[];
  /** Finds the cell, the row or the heading at each of some places in the file. */
  locate(places: readonly Place[]): (Omit<CellPlace, 'table'> | undefined)[];
  writer?(draft: Draft, shapeOf: ShapeFinder): Writer;
}

export const withCells = ({ cells }: StoredRow, changed: Texts): Texts => new Map([...cells.entries(), ...changed]);

/** An id like one that may be taken: `axe` gives `axe-2`, and `A07` gives `A08`. It is then taken too. */
export function freshId(like: string, taken: Set<string>): string {
  const [, stem = `${like}-`, digits = '1'] = /^(.*?)(\d{1,9})$/s.exec(like) ?? [];
  let id = like;
  for (let number = Number(digits) + 1; taken.has(id); number++)
    id = stem + String(number).padStart(digits.length, '0');
  taken.add(id);
  return id;
}
