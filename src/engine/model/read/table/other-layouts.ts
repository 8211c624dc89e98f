import { listedInQuotes } from '../../../base/english.ts';
import { type Fields, newFields, spansAllAt, withSpans } from '../../../base/values.ts';
import { type CellTable, cellKey, filledCells, placeOfCell } from '../../../formats/table/table.ts';
import type { FieldAssignments } from '../assign-fields.ts';
import { refuseTooManyCards } from '../cards.ts';
import { ColumnContent } from '../column-content.ts';
import { isUsualName, type ReadContext } from '../field-names.ts';
import { certaintyOf, meaningsOf } from '../vocabulary.ts';
import type { RowBlock } from './header.ts';

// Sheets that do not have one card in each row.

const MOST_FIELDS = 60;
const PILE = /cards|karten$|cartes|cartas|^(truths?|dares?|black|white|wahrheit|pflicht)$/i;

/** A sheet with its headings down the first column, and a card in each further one, is turned. */
export function upright(table: CellTable, { note }: ReadContext): CellTable {
  const rows = table.rows.length <= MOST_FIELDS ? table.rows : [];
  const [[corner = '', ...top] = [], ...below] = rows.filter(filledCells);
  const headings = below.map(([cell = '']) => cell.trim());
  const isKnown = (cell: string) => meaningsOf(cell).length > 0;
  const isSideways =
    certaintyOf(corner, 'name') &&
    !top.some(isKnown) &&
    // Otherwise the corner is a title above the real headings.
    !below.some((cells) => cells.filter(isUsualName).length > 2) &&
    headings.some(isUsualName) &&
    headings.filter(isKnown).length > Math.max(1, headings.length / 2);
  if (!isSideways) return table;
  note?.('the headings run down the first column, so each further column is a card.');
  const details = new Map(
    Array.from(table.details ?? [], ([key, detail]) => [key.split(' ').reverse().join(' '), detail]),
  );
  const width = Math.max(...rows.map(({ length }) => length));
  const turned = Array.from({ length: width }, (_, column) => rows.map((cells) => cells[column] ?? ''));
  return { ...table, rows: turned, details, hiddenRows: undefined, separator: undefined, isTurned: true };
}

/** Columns such as `Black Cards` and `White Cards` are a pile each, with a card in every cell. */
export function pilesIn(
  table: CellTable,
  { headings, rows }: RowBlock,
  { deck, columns, note }: ReadContext,
): (FieldAssignments & { records: Fields[] }) | undefined {
  const piles = headings.flatMap((heading, column) => (heading.trim() ? { heading: heading.trim(), column } : []));
  const cellAt = (row: number, column: number) => table.rows[row]?.[column]?.trim() ?? '';
  const isPile = ({ heading, column }: (typeof piles)[number]) =>
    PILE.test(heading) && !columns.has(heading) && new ColumnContent(rows.map((row) => cellAt(row, column))).isText;
  if (deck.isDesigned || piles.length < 2 || !piles.every(isPile)) return undefined;
  const names = piles.map(({ heading }) => heading);
  note?.(`${listedInQuotes(names, 'and')} are read as piles, with a card in each cell.`);
  const cells = piles.flatMap((pile) => rows.flatMap((row) => (cellAt(row, pile.column) ? { ...pile, row } : [])));
  refuseTooManyCards(cells, ({ row, column }) => placeOfCell(table, row, column));
  const records = cells.map(({ heading, row, column }) => {
    const place = () => placeOfCell(table, row, column);
    const text = table.details?.get(cellKey(row, column))?.marked ?? cellAt(row, column);
    return withSpans(Object.assign(newFields(), { text, category: heading }), spansAllAt(place));
  });
  return { records, assignments: [], languageFields: [], notes: [] };
}
