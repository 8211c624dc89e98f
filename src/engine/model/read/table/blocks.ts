import { asTyped, listedInQuotes, suggestion } from '../../../base/messages.ts';
import { attempt, Fault, ignoreProblems, type Place, startOfFile } from '../../../base/problems.ts';
import { fieldsWithSpans, numberFrom, spansAllAt } from '../../../base/values.ts';
import {
  type CellTable,
  cellKey,
  cellText,
  filledCells,
  placeOfCell,
  SAMPLE_ROWS,
  type WorkbookSheet,
} from '../../../formats/table.ts';
import type { CardBatch } from '../assign-fields.ts';
import { refuseTooManyCards } from '../cards.ts';
import { markupOf, parseHeading } from '../cell-syntax.ts';
import { ColumnContent, ColumnMap, isFileName, looksLikeSentence, median, type ReadContext } from '../columns.ts';
import { PLAIN_DECK } from '../deck-facts.ts';
import { languageOf, splitLanguage } from '../language-columns.ts';
import { certaintyOf, endsAs, headingWords, isUsualName, loosely, meaningsOf, surelyMeans } from '../vocabulary.ts';

// Finds where a spreadsheet's cards are: the sheets, the headings, several tables on one sheet, and piles.

/** Below this row, two words that could be headings are more likely a card's. */
const HEADING_ROWS = 12;

export interface RowBlock {
  /** In a table with no headings, this is the row above the first card. */
  readonly headerRow: number;
  /** Empty in a table with no headings. */
  readonly headings: readonly string[];
  readonly rows: readonly number[];
}

export const columnContent = (table: CellTable, rows: readonly number[], column: number) =>
  new ColumnContent(rows.map((row) => cellText(table, row, column)));

const isIdentity = (name: string) => ['name', 'id'].includes(loosely(name));

const isKnownHeading = (cell: string, { columns }: ReadContext) =>
  isUsualName(String(parseHeading(cell).path[0])) ||
  isUsualName(splitLanguage(cell)?.base ?? cell) ||
  columns.has(cell);

/** The row with the usual headings, else the first that is more than a title. */
function findHeader({ rows }: CellTable, context: ReadContext): number {
  const start = Math.max(0, rows.findIndex(filledCells));
  const sample = rows.slice(start, start + SAMPLE_ROWS);
  const widths = sample.map(filledCells).filter(Boolean);
  const widest = Math.max(0, ...widths);
  const isWide = (row: readonly string[]) => filledCells(row) > (widest > 1 ? widest / 2 : 0);
  const isKnown = (cell: string) => isKnownHeading(cell, context);
  const isKnownRow = (row: readonly string[], index: number) =>
    row.filter(isKnown).length > (index < HEADING_ROWS ? 1 : Math.max(1, filledCells(row) / 2));
  const signs: (typeof isKnownRow)[] = [
    (row, index) => isKnownRow(row, index) || (isWide(row) && row.some(isIdentity)),
    (row) => row.some(isIdentity),
    (row) => isWide(row) || filledCells(row) >= Math.max(2, median(widths)),
  ];
  const found = signs.map((sign) => sample.findIndex(sign)).find((row) => row >= 0) ?? 0;
  // When the headings take two rows, the lower row has one for each column.
  const [upper = [], lower = []] = sample.slice(found);
  const isTiered =
    filledCells(lower) > filledCells(upper) && upper.some((cell, at) => isKnown(cell) && cell === lower[at]);
  return start + found + Number(isTiered);
}

/** Above 0 if a row looks like headings, below 0 if it looks like the cards under it, and 0 if nothing tells. */
export function headingEvidence(table: CellTable, { headings: row, rows }: RowBlock, context: ReadContext): number {
  const isNumber = (cell: string) => numberFrom(cell) !== undefined;
  const weigh = (cell: string, column: number) => {
    const content = columnContent(table, rows.slice(0, SAMPLE_ROWS), column);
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
  if (!context.deck.hasRules && headingEvidence(table, { headerRow: first, headings, rows: filled }, context) < 0) {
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
  note('the headings run down the first column, so each further column is a card.');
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
): CardBatch | undefined {
  const piles = headings.flatMap((heading, column) => (heading.trim() ? { heading: heading.trim(), column } : []));
  const isPile = ({ heading, column }: (typeof piles)[number]) =>
    PILE.test(heading) && !columns.has(heading) && columnContent(table, rows, column).isText;
  if (deck.isDesigned || piles.length < 2 || !piles.every(isPile)) return undefined;
  const names = piles.map(({ heading }) => heading);
  note(`${listedInQuotes(names, 'and')} are read as piles, with a card in each cell.`);
  const cells = piles.flatMap((pile) =>
    rows.flatMap((row) => (cellText(table, row, pile.column) ? { ...pile, row } : [])),
  );
  refuseTooManyCards(cells, ({ row, column }) => placeOfCell(table, row, column));
  const records = cells.map(({ heading, row, column }) => {
    const place = () => placeOfCell(table, row, column);
    const text = markupOf(table.details?.get(cellKey(row, column))) ?? cellText(table, row, column);
    return fieldsWithSpans({ text, category: heading }, spansAllAt(place));
  });
  return { records, assignments: [], languageFields: [], notes: [] };
}

export interface SheetChoice {
  readonly name: string;
  /** Where the deck chooses the sheet. A flag has no place. */
  readonly place?: Place;
}

/** Chooses every sheet that holds cards, unless a sheet has this name. */
const ALL = 'all';
const PLAIN_CONTEXT: ReadContext = { columns: new ColumnMap(), deck: PLAIN_DECK, note() {} };

const simplified = (name: string) => name.trim().toLowerCase();

/** Whether a sheet has rows under a usual heading, or under one that names the sheet, as `Hero` on `Heroes`. */
function holdsCards(table: CellTable, context: ReadContext): boolean {
  const row = findHeader(table, context);
  const sheet = headingWords(table.sheet ?? '').join('');
  const isCards = (cell: string, column: number) => {
    const stem = headingWords(cell).join('').slice(0, -1);
    return (
      context.columns.has(cell) ||
      endsAs(cell, 'name') ||
      (['name', 'text', 'front', 'count'] as const).some((role) => surelyMeans(cell, role)) ||
      (column === 0 && stem.length > 1 && sheet.startsWith(stem) && sheet.length <= stem.length + 3)
    );
  };
  return (table.rows[row] ?? []).some(isCards) && table.rows.slice(row + 1).some(filledCells);
}

/** The chosen sheets or, without a choice, the first that holds cards or is more than a cover note. */
export function chooseSheets(
  file: string,
  sheets: readonly WorkbookSheet[],
  choice?: SheetChoice,
  context = PLAIN_CONTEXT,
): CellTable[] {
  const visible = sheets.filter(({ isHidden }) => !isHidden);
  const named = choice && sheets.find(({ name }) => simplified(name) === simplified(choice.name));
  if (named) return [named.read()];
  if (choice && simplified(choice.name) !== ALL) {
    const names = visible.map(({ name }) => name);
    const message = `the workbook has no sheet "${choice.name}"`;
    throw new Fault('unknown-sheet', choice.place ?? startOfFile(file), message, suggestion(choice.name, names));
  }
  const isMoreThanNote = ({ rows }: CellTable) => rows.some((row) => filledCells(row) > 1 || row.some(isUsualName));
  const tables: CellTable[] = [];
  for (const sheet of visible) {
    // Once cards have been found, a fault in a sheet that nobody asked for is ignored.
    const table = choice || !tables.some(isMoreThanNote) ? sheet.read() : attempt(ignoreProblems, sheet.read);
    if (table?.rows.some(filledCells)) tables.push(table);
  }
  const withCards = tables.filter((table) => holdsCards(table, context));
  const first = tables.find(isMoreThanNote) ?? tables[0];
  const one = (context.deck.isDesigned ? undefined : withCards[0]) ?? first ?? { file, rows: [] };
  const chosen = choice && withCards.length > 0 ? withCards : [one];
  const namesOf = (some: readonly CellTable[]) =>
    some.flatMap((table) => (chosen.includes(table) ? [] : (table.sheet ?? [])));
  const others = namesOf(withCards);
  const spare = namesOf(
    tables.filter((table) => (isMoreThanNote(table) || table.rows.length > 3) && !withCards.includes(table)),
  );
  if (others[0] !== undefined) {
    const flags = `To print them all, add --sheet ${ALL}; for one, --sheet ${asTyped(others[0])}.`;
    context.note(
      `only the sheet "${one.sheet ?? ''}" is read, and there are cards in ${listedInQuotes(others, 'and')} too. ${flags}`,
    );
  }
  if (spare[0] !== undefined)
    context.note(
      `no cards were recognised in ${listedInQuotes(spare, 'and')}. If a sheet has some, head their names "name", or add --sheet ${asTyped(spare[0])}.`,
    );
  return chosen;
}
