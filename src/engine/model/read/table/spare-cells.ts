import { counted, listed } from '../../../base/english.ts';
import type { Report } from '../../../base/problems.ts';
import { sum } from '../../../base/sum.ts';
import { type Fields, placeOf } from '../../../base/values.ts';
import { type CellTable, columnLetters, filledCells } from '../../../formats/table/table.ts';
import { countIn, looksLikeSentence } from '../column-content.ts';
import type { ReadContext } from '../field-names.ts';
import type { RowBlock } from './header.ts';

// A designer's sheet holds more than its cards: sums, remarks, and rows that wait for an idea.

const FEWEST_ROWS_BESIDE_SUMS = 20;
const FEWEST_UNDER_SUBHEADINGS = 6;
const TOTAL = /^((grand )?totals?|sum|summe|gesamt|somme|suma|totale|totaal|razem|итого|всего|合計|合计|总计):?$/i;
const WORDS = ['name', 'text', 'flavor', 'art', 'face', 'back'];

/** The number of columns that hold cards. Past an empty column, a short table at the top is one of statistics. */
export function cardColumnCount({ rows }: CellTable, block: RowBlock, { deck, note }: ReadContext): number {
  const fills: number[] = [];
  for (const row of block.rows)
    for (const [at, cell] of rows[row]?.entries() ?? []) if (cell !== '') fills[at] = (fills[at] ?? 0) + 1;
  const width = Math.max(fills.length, block.headings.length);
  if (deck.isDesigned || block.rows.length < FEWEST_ROWS_BESIDE_SUMS) return width;
  const start = fills.findLastIndex((fill = 0) => fill >= block.rows.length * 0.3) + 1;
  const gap = Array.from({ length: width }, (_, at) => at).find(
    (at) => at >= start && !fills[at] && !block.headings[at]?.trim(),
  );
  if (gap === undefined || gap >= fills.length) return width;
  const lower = block.rows.slice(block.rows.length >> 1);
  if (lower.some((row) => filledCells(rows[row]?.slice(gap) ?? []) > 0)) return width;
  note?.(`the cells to the right of column ${columnLetters(gap)} are a table of their own, and are left out.`);
  return gap;
}

export const isCommentRow = (cells: readonly string[], width: number): boolean =>
  width > 1 && filledCells(cells) === 1 && /^\s*(#(?!\d)|\/\/)/.test(cells[0] ?? '');

const filledFields = (fields: Fields) => Object.values(fields).filter((value) => value !== undefined);

/** Tells a row that has no words of its own, and much less else than the cards have. */
export function blankRowTest(records: readonly Fields[]): (fields: Fields) => boolean {
  const uses = new Map<unknown, number>();
  const hasMainWords = (fields: Fields) => WORDS.some((name) => fields[name] !== undefined);
  if (records.every(hasMainWords)) return () => false;
  for (const fields of records) for (const value of filledFields(fields)) uses.set(value, (uses.get(value) ?? 0) + 1);
  const isOwn = (value: unknown) =>
    typeof value === 'string' && (looksLikeSentence(value) || (uses.get(value) === 1 && /\p{L}{3}/u.test(value)));
  const hasWords = (fields: Fields) => hasMainWords(fields) || filledFields({ ...fields, id: undefined }).some(isOwn);
  const cards = records.filter(hasWords);
  // Where no card has a name or a text, a few values are all that a card is.
  if (!records.some(hasMainWords) || cards.length === records.length) return () => false;
  const usual = sum(cards.map((fields) => filledFields(fields).length)) / cards.length;
  const isCounted = cards.filter(({ count }) => count !== undefined).length > cards.length / 2;
  return (fields) =>
    !hasWords(fields) && fields.count === undefined && (isCounted || filledFields(fields).length <= usual / 2);
}

/** Tells a row that only heads the cards below it: a name, among cards that all have a count and more. */
export function subheadingRowTest(records: readonly Fields[]): (fields: Fields) => boolean {
  const isLone = (fields: Fields) => fields.name !== undefined && filledFields(fields).length === 1;
  const cards = records.filter((fields) => !isLone(fields));
  const isFull = (fields: Fields) => fields.count !== undefined && filledFields(fields).length > 2;
  return cards.length >= Math.max(FEWEST_UNDER_SUBHEADINGS, 0.75 * records.length) && cards.every(isFull)
    ? isLone
    : () => false;
}

export function noteRowsLeftOut(rows: readonly number[], { note }: ReadContext): void {
  const numbers = listed(
    rows.map((row) => row + 1).sort((a, b) => a - b),
    'and',
  );
  if (rows.length > 0)
    note?.(
      `${counted(rows.length, 'row')} with no card in ${rows.length > 1 ? 'them are' : 'it is'} left out: ${numbers}.`,
    );
}

/** A last row is dropped only if its count is the sum of the others'. Otherwise it may be a card after all. */
export function withoutTotal(records: readonly Fields[], report: Report): readonly Fields[] {
  const last = records.at(-1);
  if (!last) return records;
  const others = records.slice(0, -1);
  const isNamedSo = TOTAL.test(String(last.name ?? last.id));
  const isBare =
    last.id === undefined && WORDS.every((name) => last[name] === undefined) && filledFields(last).length <= 2;
  const isSum =
    (isNamedSo || isBare) &&
    others.length > 1 &&
    countIn(last.count) === sum(others.map(({ count }) => countIn(count) ?? 0));
  if (isNamedSo || isSum) {
    const message = isSum
      ? 'this row is the sum of the others, and is left out'
      : 'this row looks like a sum of the others, and prints as a card';
    report('total-row', placeOf(last, isNamedSo ? 'name' : 'count'), message, 'take the row out');
  }
  return isSum ? others : records;
}
