import type { Row, Table } from '../../../../engine/edit/data/model.ts';
import { plain } from '../pickers/search.ts';

/** How the rows are shown. It changes no file. */
export interface Arrangement {
  readonly sort?: { readonly key: string; readonly way: 1 | -1 };
  readonly search?: string;
  /** By a column's key: the texts whose rows are left out. */
  readonly hidden?: Readonly<Record<string, readonly string[]>>;
  readonly hasProblems?: boolean;
}

const collator = new Intl.Collator(undefined, { numeric: true });

export const isNumber = (text: string): boolean => /^\s*[-+]?\d+([.,]\d+)?\s*$/.test(text);

/** The collator alone would take no notice of a minus, and put 1.5 before 1.25. */
export const compareTexts = (one: string, other: string): number =>
  isNumber(one) && isNumber(other)
    ? Number(one.replace(',', '.')) - Number(other.replace(',', '.'))
    : collator.compare(one, other);

/** `Fire_Brigade` and `firebrigade` are both Fire Brigade. */
export const bare = (name: string): string => plain(name).replace(/[^\p{L}\p{N}]/gu, '') || name.trim();

export const searchedWords = (search = ''): string[] => plain(search).match(/\S+/g) ?? [];

/** A cell's text, or what it stands for if it is empty. */
export const valueIn = ({ columns }: Table, row: Row | undefined, column: number): string =>
  row?.cells[column] || (row?.inherited?.[column] ?? columns[column]?.default ?? '');

/**
 * In a list of cards the columns have no order of their own. Those that only some types of card have go last, or they
 * would push the text out of sight.
 */
export function commonFirst(table: Table): Table {
  const { columns, format } = table;
  const isRare = (column: number) => Number(Object.values(columns[column]?.byType ?? {}).includes(null));
  const from = [...columns.keys()].sort((one, other) => isRare(one) - isRare(other));
  if ((format !== 'yaml' && format !== 'json') || from.every((column, at) => column === at)) return table;
  const moved = (texts?: Row['locked']) =>
    texts && Object.fromEntries(Object.entries(texts).map(([column, text]) => [from.indexOf(Number(column)), text]));
  return {
    ...table,
    columns: from.flatMap((column) => columns[column] ?? []),
    labelColumn: from.indexOf(table.labelColumn),
    rows: table.rows.map((row) => ({
      ...row,
      cells: from.map((column) => row.cells[column] ?? ''),
      locked: moved(row.locked),
      inherited: moved(row.inherited),
    })),
  };
}

/** The indexes of the rows to show. Empty cells sort last, either way. */
export function arranged(
  table: Table,
  { sort, search, hidden = {}, hasProblems }: Arrangement,
  isMarked: (index: number) => boolean,
): number[] {
  const { rows, columns } = table;
  const words = searchedWords(search);
  const filters = Object.entries(hidden).flatMap(([key, texts]) => {
    const column = columns.findIndex((each) => each.key === key);
    return column < 0 ? [] : { column, texts: new Set(texts) };
  });
  const shown = rows.flatMap((row, index) => {
    const all = words.length > 0 ? plain(row.cells.join('\n')) : '';
    const isHidden = filters.some(({ column, texts }) => texts.has(valueIn(table, row, column)));
    return !isHidden && words.every((word) => all.includes(word)) && (!hasProblems || isMarked(index)) ? index : [];
  });
  const by = columns.findIndex(({ key }) => key === sort?.key);
  if (!sort || by < 0) return shown;
  return shown.sort((first, second) => {
    const [one, other] = [valueIn(table, rows[first], by), valueIn(table, rows[second], by)];
    return one && other ? sort.way * compareTexts(one, other) : Number(!one) - Number(!other);
  });
}
