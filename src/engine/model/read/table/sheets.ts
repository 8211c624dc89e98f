import { asTyped, listedInQuotes, suggestion } from '../../../base/messages.ts';
import { type Place, startOfFile } from '../../../base/place.ts';
import { attempt, Fault, ignoreProblems } from '../../../base/problems.ts';
import { type CellTable, filledCells, type WorkbookSheet } from '../../../formats/table.ts';
import { ColumnMap, type ReadContext } from '../columns.ts';
import { PLAIN_DECK } from '../deck-facts.ts';
import { endsAs, headingWords, isUsualName, surelyMeans } from '../vocabulary.ts';
import { findHeader } from './blocks.ts';

export interface SheetChoice {
  readonly name: string;
  /** Where the deck chooses the sheet. A flag has no place. */
  readonly place?: Place;
}

/** Chooses every sheet that holds cards, unless a sheet has this name. */
const ALL = 'all';
const PLAIN_CONTEXT: ReadContext = { columns: new ColumnMap(), deck: PLAIN_DECK };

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
    const hint = suggestion(
      choice.name,
      visible.map(({ name }) => name),
    );
    const place = choice.place ?? startOfFile(file);
    throw new Fault('unknown-sheet', place, `the workbook has no sheet "${choice.name}"`, hint);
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
  const spare = namesOf(
    tables
      .filter((table) => isMoreThanNote(table) || table.rows.length > 3)
      .filter((table) => !withCards.includes(table)),
  );
  noteOthers(one.sheet ?? '', namesOf(withCards), spare, context);
  return chosen;
}

function noteOthers(
  chosen: string,
  withCards: readonly string[],
  spare: readonly string[],
  { note }: ReadContext,
): void {
  if (withCards[0] !== undefined) {
    const flags = `To print them all, add --sheet ${ALL}; for one, --sheet ${asTyped(withCards[0])}.`;
    note?.(
      `only the sheet "${chosen}" is read, and there are cards in ${listedInQuotes(withCards, 'and')} too. ${flags}`,
    );
  }
  if (spare[0] !== undefined)
    note?.(
      `no cards were recognised in ${listedInQuotes(spare, 'and')}. If a sheet has some, head their names "name", or add --sheet ${asTyped(spare[0])}.`,
    );
}
