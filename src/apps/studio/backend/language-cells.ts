// The cells that hold a string's translation, in a deck with columns such as `name_de`.

import { groupBy } from '../../../engine/base/collections.ts';
import { editTable } from '../../../engine/edit/data/edit-table.ts';
import { rowRef } from '../../../engine/edit/data/model.ts';
import type { Draft } from '../../../engine/edit/draft.ts';
import type { SourceString } from '../../../engine/model/translation/strings.ts';
import { openTables } from './data.ts';
import type { Studio } from './studio.ts';
import { isSameWords, type Translation } from './translation.ts';

/** A label has a cell on each card that prints it. Cells with other words than the translator sees are left out. */
export async function cellsOf(studio: Studio, translation: Translation, { key, text }: SourceString) {
  const { project, language, strings, rows } = translation;
  const columns = project.game.languageFields?.filter((each) => each.language === language) ?? [];
  if (columns.length === 0) return [];
  const { tables } = await openTables(studio);
  const seen = rows.get(key)?.translation ?? '';
  return columns.flatMap(({ field, of }) => {
    const cards = project.game.cards.filter(({ id, fields }) => {
      const own = `card.${id}.${of}`;
      return strings.has(own) ? own === key : key.startsWith('label.') && fields[of] === text;
    });
    const ids = new Set(cards.map(({ id }) => id));
    return tables.flatMap(({ table }) => {
      const at = table.columns.findIndex((each) => each.field === field);
      const column = table.columns[at];
      return table.rows.flatMap(({ cards, cells, locked, readOnly }, index) => {
        const before = cells[at] ?? '';
        if (!column || !cards.some((id) => ids.has(id)) || !isSameWords(before, seen)) return [];
        const isLocked = Boolean(table.readOnly ?? column.readOnly ?? readOnly ?? locked?.[at]);
        return { table, row: rowRef(table, index), column: column.key, before, isLocked };
      });
    });
  });
}

/** It gives false, and changes nothing, if there are no such cells or one cannot be changed. */
export async function typeInCells(
  studio: Studio,
  draft: Draft,
  cells: Awaited<ReturnType<typeof cellsOf>>,
  text: string,
): Promise<boolean> {
  if (cells.length === 0 || cells.some(({ isLocked }) => isLocked)) return false;
  const { project, tables } = await openTables(studio);
  for (const [table, own] of groupBy(cells, ({ table }) => table.id))
    await editTable(draft, project, tables, {
      kind: 'set-cells',
      table,
      cells: own.map((cell) => ({ ...cell, text })),
    });
  return true;
}
