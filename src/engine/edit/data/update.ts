// Sends a table to someone who has an earlier version of it, without the rows that they have already.

import type { Row, Table } from './model.ts';

export interface TableUpdate extends Omit<Table, 'rows' | 'columns'> {
  /** They are left out if they are the known table's. */
  readonly columns?: Table['columns'];
  /** A pair stands for the known table's rows from one index up to another. */
  readonly rows: readonly (Row | readonly [from: number, to: number])[];
}

export function updateFrom(known: Table | undefined, table: Table): TableUpdate {
  const old = known?.rows ?? [];
  const indexes = new Map(old.map(({ version }, index) => [version, index]));
  const rows: (Row | [number, number])[] = [];
  for (const row of table.rows) {
    const [last, index] = [rows.at(-1), indexes.get(row.version)];
    if (Array.isArray(last) && old[last[1]]?.version === row.version) last[1]++;
    else rows.push(index === undefined ? row : [index, index + 1]);
  }
  const isSame = JSON.stringify(known?.columns) === JSON.stringify(table.columns);
  return { ...table, rows, columns: isSame ? undefined : table.columns };
}

/** `known` is the table whose version the question named. Its rows stay the same objects. */
export const updated = (known: Table | undefined, update: TableUpdate): Table => ({
  ...update,
  columns: update.columns ?? known?.columns ?? [],
  rows: update.rows.flatMap((each) => ('cells' in each ? each : (known?.rows.slice(...each) ?? []))),
});
