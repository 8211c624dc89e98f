import { listedInQuotes } from '../../../base/messages.ts';
import { type Fields, fieldsWithSpans, numberFrom, spansAllAt } from '../../../base/values.ts';
import { type CellTable, cellKey, filledCells, placeOfCell } from '../../../formats/table.ts';
import type { FieldAssignments } from '../assign-fields.ts';
import { refuseTooManyCards } from '../cards.ts';
import { markupOf, parseHeading } from '../cell-syntax.ts';
import { ColumnContent, isFileName, looksLikeSentence, median, type ReadContext } from '../columns.ts';
import { languageOf, splitLanguage } from '../language-columns.ts';
import { certaintyOf, headingWords, isUsualName, loosely, meaningsOf } from '../vocabulary.ts';

// Finds how a sheet is laid out: its headings, several tables on one sheet, cards in columns, and piles.

const SAMPLE_ROWS = 50;
/** Below this row, two words that could be headings are more likely a card's. */
const HEADING_ROWS = 12;

/** Rows of cards under one row of headings. */
export interface RowBlock {
  /** In a table with no headings, this is the row above the first card. */
  readonly headerRow: number;
  /** Empty in a table with no headings. */
  readonly headings: readonly string[];
  readonly rows: readonly number[];
}

const isIdentity = (name: string) => ['name', 'id'].includes(loosely(name));

const isKnownHeading = (cell: string, { columns }: Pick<ReadContext, 'columns'>): boolean =>
  isUsualName(String(parseHeading(cell).path[0])) ||
  isUsualName(splitLanguage(cell)?.base ?? cell) ||
  columns.has(cell);

/** The row with the usual headings, else the first that is more than a title. */
export function findHeader({ rows }: CellTable, context: ReadContext): number {
  const start = Math.max(0, rows.findIndex(filledCells));
  const sample = rows.slice(start, start + SAMPLE_ROWS);
  const widths = sample.map(filledCells).filter(Boolean);
  const widest = Math.max(0, ...widths);
  const isWide = (row: readonly string[]) => filledCells(row) > (widest > 1 ? widest / 2 : 0);
  const isKnown = (cell: string) => isKnownHeading(cell, context);
  const isKnownRow = (row: readonly string[], index: number) =>
    row.filter(isKnown).length > (index < HEADING_ROWS ? 1 : Math.max(1, filledCells(row) / 2));
  const signs = [
    (row: readonly string[], index: number) => isKnownRow(row, index) || (isWide(row) && row.some(isIdentity)),
    (row: readonly string[]) => row.some(isIdentity),
    (row: readonly string[]) => isWide(row) || filledCells(row) >= Math.max(2, median(widths)),
  ];
  const found = signs.map((sign) => sample.findIndex(sign)).find((row) => row >= 0) ?? 0;
  // When the headings take two rows, the lower row has one for each column.
  const [upper = [], lower = []] = sample.slice(found);
  const isTiered =
    filledCells(lower) > filledCells(upper) && upper.some((cell, at) => isKnown(cell) && cell === lower[at]);
  return start + found + Number(isTiered);
}

/** Above 0 if a row looks like headings, below 0 if it looks like the cards under it, and 0 if nothing tells. */
export function headingEvidence(
  row: readonly string[],
  body: readonly (readonly string[])[],
  context: ReadContext,
): number {
  const isNumber = (cell: string) => numberFrom(cell) !== undefined;
  const weigh = (cell: string, column: number) => {
    const content = new ColumnContent(body.map((cells) => cells[column]?.trim() ?? ''));
    if (isIdentity(cell) || context.columns.has(cell)) return 5;
    if (content.share((each) => each === cell) > 0.1 && !isUsualName(cell)) return -1;
    if (isKnownHeading(cell, context)) return 3;
    if (isNumber(cell) || isFileName(cell) || looksLikeSentence(cell)) return -1;
    const words = headingWords(cell);
    const isOdd = content.mostly(isNumber) || content.isReferences || (content.isProse && words.length <= 2);
    const isNumbered =
      /\D\d$/.test(cell) && row.some((other) => other !== cell && other.slice(0, -1) === cell.slice(0, -1));
    const hasKnownWord = meaningsOf(cell).length > 0 || languageOf(cell) !== undefined || words.some(isUsualName);
    if (isOdd || isNumbered || hasKnownWord || /card|name|^[a-z\d]+_\w+$/i.test(cell)) return 1;
    // A spare card does less harm than a lost one, so the top of a list, or words like those below, is a card.
    const isPhrase = row.length === 2 && words.length > 1 && content.mostly((each) => headingWords(each).length > 1);
    const isSmall = (each: string) => /^[\p{Ll}\p{Lo}]/u.test(each);
    const isVocabulary = row.length === 2 && row.every(isSmall) && /\p{Ll}/u.test(cell) && content.mostly(isSmall);
    return !context.deck.isDesigned && (row.length === 1 || isPhrase || isVocabulary) ? -1 : 0;
  };
  return row.reduce((sum, cell, column) => (cell.trim() === '' ? sum : sum + weigh(cell.trim(), column)), 0);
}

/** A sheet may hold several tables, one below the other, each with headings of its own. */
export function blocksOf(table: CellTable, context: ReadContext): RowBlock[] {
  const { rows } = table;
  const first = findHeader(table, context);
  const headings = rows[first] ?? [];
  const filled = rows.flatMap((cells, row) => (row > first && filledCells(cells) > 0 ? row : []));
  const sample = filled.slice(0, SAMPLE_ROWS).map((row) => rows[row] ?? []);
  if (!context.deck.hasRules && headingEvidence(headings, sample, context) < 0) {
    // What stands above the first full row is a title only if it is one cell.
    const above = rows.slice(0, first).flatMap((cells, row) => (filledCells(cells) > 1 ? row : []));
    return [{ headerRow: (above[0] ?? first) - 1, headings: [], rows: [...above, first, ...filled] }];
  }
  const blocks = [{ headerRow: first, headings, rows: [] as number[] }];
  const words = headings.map((heading) => (/\p{L}/u.test(heading) ? heading.trim() : undefined));
  for (const row of filled) {
    const cells = rows[row] ?? [];
    let shared = 0;
    for (let column = 0; column < words.length; column++)
      if (cells[column]?.trim() === words[column] && words[column]) shared++;
    const isRepeat =
      shared > 0 && headings.length > 1 && headings.every((each, at) => each.trim() === (cells[at] ?? '').trim());
    const isHeadings = shared >= 2 && cells.every((cell) => numberFrom(cell) === undefined && !looksLikeSentence(cell));
    if (isHeadings && !context.deck.isDesigned && !(isRepeat && blocks.length === 1))
      blocks.push({ headerRow: row, headings: cells, rows: [] });
    else if (!isRepeat) blocks.at(-1)?.rows.push(row);
  }
  return blocks;
}

const MOST_FIELDS = 60;
const PILE = /cards|karten$|cartes|cartas|^(truths?|dares?|black|white|wahrheit|pflicht)$/i;

/** Transposes a sheet that has its headings down the first column, and a card in each further one. */
export function uprightTable(table: CellTable, { note }: ReadContext): CellTable {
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
    const text = markupOf(table.details?.get(cellKey(row, column))) ?? cellAt(row, column);
    return fieldsWithSpans({ text, category: heading }, spansAllAt(place));
  });
  return { records, assignments: [], languageFields: [], notes: [] };
}
