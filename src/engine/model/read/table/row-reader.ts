import { countsOf, remember } from '../../../base/collections.ts';
import { Fault, type Report, reportFault } from '../../../base/problems.ts';
import { type Fields, type Key, newFields, type Spans, type Value, withSpans } from '../../../base/values.ts';
import {
  brokenFormula,
  type CellTable,
  cellKey,
  cellText,
  columnLetters,
  isFormulaError,
  placeOfCell,
} from '../../../formats/table.ts';
import { BUILT_IN_FIELDS } from '../../game.ts';
import type { Field } from '../../rules/rules.ts';
import { assignFields, type FieldAssignments, placeholderFinder } from '../assign-fields.ts';
import { type ColumnHeading, cellValue, parseHeading } from '../cell-syntax.ts';
import { type ColumnContent, IGNORE, type ReadContext, type SourceColumn } from '../columns.ts';
import { type DeckFacts, isNumeric, NO_SHAPES, shapeOfField } from '../deck-facts.ts';
import { isGameValue, loosely } from '../vocabulary.ts';
import { columnContent, type RowBlock } from './blocks.ts';

interface TableColumn extends ColumnHeading {
  readonly index: number;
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

export function readColumns(
  table: CellTable,
  block: RowBlock,
  width: number,
  context: ReadContext,
  report: Report,
): FieldAssignments & { columns: TableColumn[] } {
  const { columns: map, deck } = context;
  const contents = new Map<number, ColumnContent>();
  const contentOf = (index: number) => remember(contents, index, () => columnContent(table, block.rows, index));
  const declared = new Map([...BUILT_IN_FIELDS, ...deck.declared].map((name) => [loosely(name), name]));
  const lastHeaded = block.headings.findLastIndex((typed) => typed.trim() !== '');
  const headed = Array.from({ length: width }, (_, index): TableColumn[] => {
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
  // `columns:` may also know a column by the name that tells it from another with its heading.
  const asMapped = (column: TableColumn): TableColumn[] => {
    const mapped = headed.includes(column) ? undefined : map.fieldFor(column.typed);
    if (mapped === undefined) return [column];
    return mapped === IGNORE ? [] : [{ ...column, ...parseHeading(mapped), isExact: true }];
  };
  const distinct = deck.isDesigned
    ? withoutRepeats(headed, table, block, report)
    : withUniqueNames(withUniqueNames(headed, table, block).flatMap(asMapped), table, block);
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
  columns: readonly TableColumn[],
  table: CellTable,
  block: RowBlock,
  report: Report,
): TableColumn[] {
  const firsts = new Map<string, TableColumn>();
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

/** Tells columns of one name apart by the heading above their group, or else by a number. No template reads them. */
function withUniqueNames(columns: readonly TableColumn[], table: CellTable, { headerRow }: RowBlock): TableColumn[] {
  const counts = countsOf(columns.map(pathOf));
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

/** A field with the columns that fill it: its own, or those of its parts, such as `abilities.1.cost`. */
interface Branch {
  /** The index of the first of those columns. */
  readonly first: number;
  column?: TableColumn;
  readonly parts: Map<Key, Branch>;
}

export class RowReader {
  private readonly root: Branch;

  constructor(
    private readonly table: CellTable,
    private readonly headerRow: number,
    columns: readonly TableColumn[],
    private readonly deck: DeckFacts,
    private readonly report: Report,
  ) {
    this.root = { first: columns[0]?.index ?? 0, parts: new Map() };
    for (const column of columns) {
      let branch = this.root;
      for (const key of column.path)
        branch = remember(branch.parts, key, () => ({ first: column.index, parts: new Map() }));
      branch.column = column;
    }
  }

  read(row: number): Fields {
    const type = this.root.parts.get('type');
    const shapes = this.deck.shapesOf(String(type && this.valueOf(type, row, shapeOfField(NO_SHAPES, 'type'))));
    const fields = newFields();
    for (const [name, part] of this.root.parts) {
      const value = this.valueOf(part, row, shapeOfField(shapes, String(name)));
      fields[name] = name === 'assumed' && String(value) === 'all' && part.column?.form === 'plain' ? 'all' : value;
    }
    return withSpans(fields, this.spansOf(this.root, this.root.parts, row));
  }

  private valueOf(branch: Branch, row: number, shape: Field | undefined): Value | undefined {
    const whole = branch.column && this.cellOf(branch.column, row, shape);
    if (branch.parts.size === 0) return whole;
    const list = this.listOf(branch, row, shape?.of);
    const group = this.groupOf(branch, row, shape);
    const [value, second] = [whole, list, group].filter((each) => each !== undefined);
    if (second !== undefined) {
      const message = `this field is given in two ways, in the columns from ${columnLetters(branch.first)} on`;
      const hint = 'fill either its own column or the columns of its parts';
      this.report('duplicate-column', placeOfCell(this.table, row, branch.first), message, hint);
    }
    return value;
  }

  private listOf(branch: Branch, row: number, shape: Field | undefined): Value[] | undefined {
    const items = [...branch.parts]
      .filter(([key]) => typeof key === 'number')
      .sort(([a], [b]) => Number(a) - Number(b))
      .map(([, part]) => ({ part, value: this.valueOf(part, row, shape) }));
    const last = items.findLastIndex(({ value }) => value !== undefined);
    // An empty cell among single values keeps its place, or the ones after it would shift.
    const kept = items.slice(0, last + 1).filter(({ part, value }) => value !== undefined || part.parts.size === 0);
    if (kept.length === 0) return undefined;
    const parts = new Map(kept.map(({ part }, index) => [index, part]));
    const values = kept.map(({ value }) => value ?? '');
    return withSpans(values, this.spansOf(branch, parts, row));
  }

  private groupOf(branch: Branch, row: number, shape: Field | undefined): Fields | undefined {
    const fields = newFields();
    const parts = new Map<Key, Branch>();
    const declared = [...(shape?.fields?.keys() ?? [])];
    for (const [key, part] of branch.parts) {
      if (typeof key === 'number') continue;
      const name = shape?.fields?.has(key) ? key : (declared.find((each) => loosely(each) === loosely(key)) ?? key);
      const value = this.valueOf(part, row, shape?.fields?.get(name));
      parts.set(name, part);
      if (value !== undefined) fields[name] = value;
    }
    return Object.keys(fields).length === 0 ? undefined : withSpans(fields, this.spansOf(branch, parts, row));
  }

  private cellOf({ index, form, path }: TableColumn, row: number, shape: Field | undefined): Value | undefined {
    const { details, hasDecimalCommas } = this.table;
    const text = cellText(this.table, row, index);
    if (!text) return undefined;
    const place = () => placeOfCell(this.table, row, index);
    if (isFormulaError(text) && this.maySkip(text, String(path[0]), shape)) {
      const [message, hint] = brokenFormula(text);
      this.report('skipped-formula', place(), `${message}, so the cell is left empty`, hint);
      return undefined;
    }
    const detail = details?.size ? details.get(cellKey(row, index)) : undefined;
    try {
      if (detail?.problem) {
        const [code, message, hint] = detail.problem;
        if (code === 'formula-error') throw new Fault(code, place(), message, hint);
        this.report(code, place(), message, hint);
      }
      return cellValue({ ...detail, text, form, place, hasDecimalCommas }, shape);
    } catch (error) {
      reportFault(error, this.report);
      // Return a stand-in, so that the mistake is not reported again as a missing or wrong value.
      return isNumeric(shape) ? 1 : text;
    }
  }

  /** A designer's own sums need not stop a first print, and `#N/A` is often how a look-up says "none". */
  private maySkip(error: string, field: string, shape: Field | undefined): boolean {
    return !this.deck.isDesigned && shape === undefined && (error === '#N/A' || !isGameValue(field));
  }

  private spansOf(branch: Branch, parts: ReadonlyMap<Key | undefined, Branch>, row: number): Spans {
    const columnOf = (key: Key | undefined) => {
      const part = parts.get(key) ?? branch;
      return part.column?.index ?? part.first;
    };
    return {
      value: (key, snippet) => placeOfCell(this.table, row, columnOf(key), snippet),
      key: (key) => placeOfCell(this.table, this.headerRow, columnOf(key)),
    };
  }
}
