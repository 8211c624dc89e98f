import type { Report } from '../../core/problems.ts';
import { BUILT_IN_FIELDS } from '../deck.ts';
import { aliasesAmong, IGNORE, isAskedFor, isUsualName, loosely, type Naming } from '../field-names.ts';
import { numberFrom } from '../values.ts';
import { type Heading, parseHeading } from './heading.ts';
import { columnLetters, filledCells, placeOfCell, type Table } from './table.ts';

export interface Column extends Heading {
  readonly index: number;
}

const SAMPLE_ROWS = 50;

const fieldOf = ({ path }: Heading) => String(path[0]);
const isSingle = ({ path, form }: Heading) => path.length === 1 && form === 'plain';
const isIdentity = (name: string) => ['name', 'id'].includes(loosely(name));

/** The row with the usual headings, else the first that is more than a title. */
export function findHeader({ rows }: Table, { columns }: Naming): number {
  const start = Math.max(0, rows.findIndex(filledCells));
  const sample = rows.slice(start, start + SAMPLE_ROWS);
  const widest = Math.max(0, ...sample.map(filledCells));
  const isWide = (row: readonly string[]) => filledCells(row) > (widest > 1 ? widest / 2 : 0);
  const isKnown = (cell: string) => isUsualName(fieldOf(parseHeading(cell))) || columns.has(cell);
  const signs = [
    (row: readonly string[]) => row.filter(isKnown).length > 1 || (isWide(row) && row.some(isIdentity)),
    (row: readonly string[]) => row.some(isIdentity),
    isWide,
  ];
  const found = signs.map((sign) => sample.findIndex(sign)).find((row) => row >= 0) ?? 0;
  // Of headings in two tiers, the lower has one for each column.
  const [upper = [], lower = []] = sample.slice(found);
  const isTiered =
    filledCells(lower) > filledCells(upper) && upper.some((cell, at) => isKnown(cell) && cell === lower[at]);
  return start + found + Number(isTiered);
}

/** The field that each column fills. Empty if none can serve as the cards' names. */
export function readColumns(table: Table, headerRow: number, naming: Naming, report: Report): Column[] {
  const { columns: map, model } = naming;
  const declared = new Map([...BUILT_IN_FIELDS, ...model.declared].map((name) => [loosely(name), name]));
  let columns = (table.rows[headerRow] ?? []).flatMap((typed, index): Column[] => {
    const mapped = typed.trim() === '' ? IGNORE : map.fieldFor(typed.trim());
    if (mapped === IGNORE) return [];
    const heading = parseHeading(mapped ?? typed);
    const field = (heading.isExact ? undefined : declared.get(loosely(fieldOf(heading)))) ?? fieldOf(heading);
    const isExact = heading.isExact || mapped !== undefined;
    return [{ ...heading, path: [field, ...heading.path.slice(1)], index, isExact }];
  });
  columns = withoutRepeats(columns, table, headerRow, report);
  const rename = (column: Column, field: string) => {
    const isKept = !BUILT_IN_FIELDS.includes(fieldOf(column)) && isAskedFor(fieldOf(column), model, table.rows.flat());
    columns = columns.flatMap((each) =>
      each === column ? [{ ...each, path: [field] }, ...(isKept ? [each] : [])] : each,
    );
  };
  const fixed = columns.filter((column) => column.isExact || !isSingle(column)).map(fieldOf);
  const aliases = aliasesAmong(columns.map(fieldOf), [...model.declared, ...fixed]);
  for (const column of columns) {
    const field = aliases.get(fieldOf(column));
    if (field !== undefined) rename(column, field);
  }
  const [first] = columns;
  if (!first || columns.some((column) => fieldOf(column) === 'name')) return columns;

  const body = table.rows.slice(headerRow + 1).filter(filledCells);
  const hasText = (column: Column) => holdsText(body.map((row) => row[column.index]?.trim() ?? ''));
  const id = columns.find((column) => fieldOf(column) === 'id');
  const texts = columns.filter((column) => isSingle(column) && hasText(column));
  const free = texts.filter((column) => !column.isExact && !declared.has(loosely(fieldOf(column))));
  const named = id && texts[0] === id ? undefined : (free[0] ?? texts.find((each) => !id && fieldOf(each) === 'text'));
  const headings = table.rows[headerRow] ?? [];
  const isRecognised = headings.some((cell) => isUsualName(cell) || map.has(cell) || /card|name/i.test(cell));
  const place = placeOfCell(table, headerRow, first.index);
  const hint = 'put a row of headings above the cards, with "name" over their names';
  if ((!id && !named) || (!isRecognised && headings.some((cell) => numberFrom(cell) !== undefined))) {
    report('missing-field', place, 'no column is headed "name"', hint);
    return [];
  }
  if (!isRecognised && texts.length === columns.length)
    report('unsure-headings', place, 'this row is read as the headings, and not as a card', hint);
  if (named) rename(named, 'name');
  return columns;
}

function holdsText(cells: readonly string[]): boolean {
  const filled = cells.filter((cell) => cell !== '');
  return (
    filled.filter((cell) => /\p{L}/u.test(cell) && !/^(x\d+|\d+x|true|false)$/i.test(cell)).length > filled.length / 2
  );
}

function withoutRepeats(columns: readonly Column[], table: Table, headerRow: number, report: Report): Column[] {
  const firsts = new Map<string, Column>();
  for (const column of columns) {
    const first = firsts.get(JSON.stringify(column.path));
    if (!first) firsts.set(JSON.stringify(column.path), column);
    else {
      const message = `column ${columnLetters(first.index)} is also named "${column.path.join('.')}"`;
      report('duplicate-column', placeOfCell(table, headerRow, column.index), message, 'rename one of the two');
    }
  }
  return [...firsts.values()];
}
