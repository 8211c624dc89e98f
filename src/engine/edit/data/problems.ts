// Finds the cells on which problems show.

import { groupBy } from '../../base/collections.ts';
import type { Place } from '../../base/problems.ts';
import { unknownWordOf } from '../../model/unknown-word.ts';
import type { CellPlace, Row } from './model.ts';
import type { OpenTable } from './tables.ts';

/** A diagnostic as the page lists it: its file starts from the deck's folder, and its message names any cell. */
interface Listed extends Pick<Place, 'file' | 'line' | 'column'> {
  readonly code: string;
  readonly message: string;
  readonly cards: readonly string[];
}

/** Gives the places of each problem. One that is in a template or a translation shows on the rows of its cards. */
export function cellsOfProblems(tables: readonly OpenTable[], problems: readonly Listed[]): CellPlace[][] {
  const written = new Map<Listed, CellPlace>();
  const byFile = groupBy(problems, ({ file }) => file);
  for (const { table, stored } of tables) {
    const own = byFile.get(table.file)?.filter(({ line }) => line !== undefined);
    const found = own ? stored.locate(own.map((each) => ({ ...each, cell: each.message }))) : [];
    for (const [at, problem] of own?.entries() ?? [])
      if (found[at]) written.set(problem, { table: table.id, ...found[at] });
  }
  const homes = new Map(
    (problems.length > 0 ? tables : []).flatMap(({ table }) =>
      table.rows.flatMap(({ cards }, row) => cards.map((id) => [id, { table, row }] as const)),
    ),
  );
  return problems.map((problem) => {
    const at = written.get(problem);
    const places = problem.cards.flatMap((id) => {
      const { table, row } = homes.get(id) ?? {};
      if (!table || (at && at.row === undefined)) return [];
      // What is missing has no place of its own.
      const words = problem.code === 'missing-field' ? (problem.message.match(/[\p{L}\p{N}_.-]+/gu) ?? []) : [];
      const named = words
        .map((word) => table.columns.findIndex(({ field }) => field === word))
        .findLast((each) => each >= 0);
      const column =
        named ??
        (at?.row === row ? undefined : columnOfWord(problem, table.rows[row ?? -1])) ??
        (at?.table === table.id && (words.length === 0 || at.column) ? at.column : undefined);
      return [[`${row} ${table.id}`, { table: table.id, row, column }] as const];
    });
    return places.length > 0 ? [...new Map(places).values()] : at ? [at] : [];
  });
}

/** An unknown word is reported at its first use, and other cards may have it in other columns. */
function columnOfWord(problem: Listed, row: Row | undefined): number | undefined {
  const word = unknownWordOf(problem)?.word.toLowerCase();
  const column = word && row ? row.cells.findLastIndex((cell) => cell.toLowerCase().includes(word)) : -1;
  return column < 0 ? undefined : column;
}
