import { remember } from '../../../base/cache.ts';
import type { Report } from '../../../base/problems.ts';
import { type CellTable, columnLetters, placeOfCell } from '../../../formats/table/table.ts';
import { BUILT_IN_FIELDS } from '../../game.ts';
import { assignFields, type FieldAssignments, placeholderFinder } from '../assign-fields.ts';
import { ColumnContent, type SourceColumn } from '../column-content.ts';
import { IGNORE, loosely, type ReadContext } from '../field-names.ts';
import type { RowBlock } from './header.ts';
import { type ColumnHeading, parseHeading } from './heading.ts';

export interface TableColumn extends ColumnHeading {
  readonly index: number;
}

interface HeadedColumn extends TableColumn {
  readonly typed: string;
}

const fieldOf = ({ path }: ColumnHeading) => String(path[0]);

export const sourceColumn = (heading: ColumnHeading, typed: string, content: () => ColumnContent): SourceColumn => ({
  heading: typed,
  label: `"${typed}"`,
  field: fieldOf(heading),
  isExact: heading.isExact,
  isSingle: heading.path.length === 1 && heading.form === 'plain',
  content,
});

/** The field that each column fills. */
export function readColumns(
  table: CellTable,
  block: RowBlock,
  width: number,
  context: ReadContext,
  report: Report,
): FieldAssignments & { columns: TableColumn[] } {
  const { columns: map, deck } = context;
  const contents = new Map<number, ColumnContent>();
  const contentOf = (index: number) =>
    remember(contents, index, () => new ColumnContent(block.rows.map((row) => table.rows[row]?.[index]?.trim() ?? '')));
  const declared = new Map([...BUILT_IN_FIELDS, ...deck.declared].map((name) => [loosely(name), name]));
  const lastHeaded = block.headings.findLastIndex((typed) => typed.trim() !== '');
  const headed = Array.from({ length: width }, (_, index): HeadedColumn[] => {
    const typed = block.headings[index]?.trim() ?? '';
    const letters = columnLetters(index);
    const mapped = map.fieldFor(typed || letters);
    // Past the last heading, a cell is more likely the end of a text that lacks its quotes.
    const isUnheaded = lastHeaded < 0 || (index < lastHeaded && !deck.isDesigned && contentOf(index).fill >= 0.5);
    if (mapped === IGNORE || (!typed && !mapped && !(isUnheaded && contentOf(index).fill > 0))) return [];
    const heading = parseHeading(mapped ?? (typed || `column ${letters}`));
    const field = (heading.isExact ? undefined : declared.get(loosely(fieldOf(heading)))) ?? fieldOf(heading);
    const isExact = heading.isExact || mapped !== undefined;
    return [{ ...heading, path: [field, ...heading.path.slice(1)], index, isExact, typed }];
  }).flat();
  const distinct = deck.isDesigned ? withoutRepeats(headed, table, block, report) : toldApart(headed, table, block);
  const sources = distinct.map((column) => ({
    ...sourceColumn(column, column.typed, () => contentOf(column.index)),
    ...(column.typed === '' && { label: `column ${columnLetters(column.index)}` }),
  }));
  const isInText = placeholderFinder(() => block.rows.flatMap((row) => table.rows[row] ?? []));
  const assigned = assignFields(sources, { ...context, isTable: true, isInText });
  const columns = distinct.flatMap((column, at) => {
    const { field = '', keepsOwn } = assigned.assignments[at] ?? {};
    return field === fieldOf(column) ? column : [{ ...column, path: [field] }, ...(keepsOwn ? [column] : [])];
  });
  return { ...assigned, columns };
}

const pathOf = ({ path }: ColumnHeading) => JSON.stringify(path);

function withoutRepeats(
  columns: readonly HeadedColumn[],
  table: CellTable,
  block: RowBlock,
  report: Report,
): HeadedColumn[] {
  const firsts = new Map<string, HeadedColumn>();
  for (const column of columns) {
    const first = firsts.get(pathOf(column));
    if (!first) firsts.set(pathOf(column), column);
    else {
      const message = `column ${columnLetters(first.index)} is also named "${column.path.join('.')}"`;
      report('duplicate-column', placeOfCell(table, block.headerRow, column.index), message, 'rename one of the two');
    }
  }
  return [...firsts.values()];
}

/** Columns of one name take the heading above their group, or else a number. Nothing asks for either by name. */
function toldApart(columns: readonly HeadedColumn[], table: CellTable, { headerRow }: RowBlock): HeadedColumn[] {
  const counts = new Map<string, number>();
  for (const column of columns) counts.set(pathOf(column), (counts.get(pathOf(column)) ?? 0) + 1);
  const upper = table.rows[headerRow - 1] ?? [];
  const seen = new Set<string>();
  return columns.map((column) => {
    if (counts.get(pathOf(column)) === 1) return column;
    const group = upper.slice(1, column.index + 1).findLast((cell) => cell.trim() !== '');
    const words =
      group && !BUILT_IN_FIELDS.includes(fieldOf(column)) ? `${group.trim()} ${column.typed}` : column.typed;
    let renamed = words === column.typed ? column : { ...column, ...parseHeading(words), typed: words };
    const isTaken = () => seen.has(pathOf(renamed)) || (renamed !== column && counts.has(pathOf(renamed)));
    for (let number = 2; isTaken(); number++)
      renamed = { ...column, path: [`${fieldOf(column)}-${number}`], typed: `${words} ${number}` };
    seen.add(pathOf(renamed));
    return renamed;
  });
}
