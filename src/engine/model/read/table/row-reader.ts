import { Fault, type Report, reportFault } from '../../../base/problems.ts';
import { type Fields, type Key, newFields, type Spans, type Value, withSpans } from '../../../base/values.ts';
import { brokenFormula, isFormulaError } from '../../../formats/table/formula-errors.ts';
import { type CellTable, cellKey, columnLetters, placeOfCell } from '../../../formats/table/table.ts';
import { loosely } from '../field-names.ts';
import { type DeckFacts, type FieldShape, isNumeric, shapeOfField } from '../model.ts';
import { meaningsOf } from '../vocabulary.ts';
import { cellValue } from './cell-value.ts';
import type { TableColumn } from './columns.ts';

/** A field with the columns that fill it: its own, or those of its parts, such as `abilities.1.cost`. */
interface Branch {
  /** The index of the first of them. */
  readonly first: number;
  column?: TableColumn;
  readonly parts: Map<Key, Branch>;
}

/** Turns the rows of one table into fields. */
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
      for (const key of column.path) {
        const part = branch.parts.get(key) ?? { first: column.index, parts: new Map() };
        branch.parts.set(key, part);
        branch = part;
      }
      branch.column = column;
    }
  }

  read(row: number): Fields {
    const type = this.root.parts.get('type');
    const shapes = this.deck.shapesOf(String(type && this.valueOf(type, row, shapeOfField(new Map(), 'type'))));
    const fields = newFields();
    for (const [name, part] of this.root.parts) {
      const value = this.valueOf(part, row, shapeOfField(shapes, String(name)));
      fields[name] = name === 'assumed' && String(value) === 'all' && part.column?.form === 'plain' ? 'all' : value;
    }
    return withSpans(fields, this.spansOf(this.root, this.root.parts, row));
  }

  private valueOf(branch: Branch, row: number, shape: FieldShape | undefined): Value | undefined {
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

  private listOf(branch: Branch, row: number, shape: FieldShape | undefined): Value[] | undefined {
    const items = [...branch.parts]
      .filter(([key]) => typeof key === 'number')
      .sort(([a], [b]) => Number(a) - Number(b))
      .map(([, part]) => ({ part, value: this.valueOf(part, row, shape) }));
    const last = items.findLastIndex(({ value }) => value !== undefined);
    // An empty cell among single values keeps its place, or the ones after it would shift.
    const kept = items.slice(0, last + 1).filter(({ part, value }) => value !== undefined || part.parts.size === 0);
    if (kept.length === 0) return undefined;
    const parts = new Map(kept.map(({ part }, index) => [index, part]));
    return withSpans(
      kept.map(({ value }) => value ?? ''),
      this.spansOf(branch, parts, row),
    );
  }

  private groupOf(branch: Branch, row: number, shape: FieldShape | undefined): Fields | undefined {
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

  private cellOf({ index, form, path }: TableColumn, row: number, shape: FieldShape | undefined): Value | undefined {
    const { rows, details, hasDecimalCommas } = this.table;
    const text = rows[row]?.[index]?.trim();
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
      // A stand-in, so that the one slip is not reported again as a missing or wrong value.
      return isNumeric(shape) ? 1 : text;
    }
  }

  /** A designer's own sums need not stop a first print, and `#N/A` is often how a look-up says "none". */
  private maySkip(error: string, field: string, shape: FieldShape | undefined): boolean {
    const isGameValue = meaningsOf(field).some(({ role }) => role === 'cost' || role === 'stat');
    return !this.deck.isDesigned && shape === undefined && (error === '#N/A' || !isGameValue);
  }

  private spansOf(branch: Branch, parts: ReadonlyMap<Key | undefined, Branch>, row: number): Spans {
    const columnOf = (key: Key | undefined) => {
      const part = parts.get(key) ?? branch;
      return part.column?.index ?? part.first;
    };
    return {
      value: (key) => placeOfCell(this.table, row, columnOf(key)),
      key: (key) => placeOfCell(this.table, this.headerRow, columnOf(key)),
    };
  }
}
