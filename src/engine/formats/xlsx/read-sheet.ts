import { remember } from '../../base/cache.ts';
import { brokenFormula } from '../table/formula-errors.ts';
import { type CellDetail, type CellTable, cellKey } from '../table/table.ts';
import { SheetCells } from './grid.ts';
import { RunCollector, shownRuns, unescapeCell } from './rich-text.ts';
import { numberFormatter, type ShownCell } from './shown-number.ts';
import { isOn, type PartAttributes, type PartVisitor, walkPart } from './walk.ts';
import type { SheetEntry, Style, Workbook } from './workbook.ts';

const PLAIN: Style = { format: 0, font: {} };
const DAYS_FROM_1900_TO_1970 = 25_569;
const DAY_MS = 86_400_000;
const UNSAVED: CellDetail['problem'] = [
  'formula-error',
  "this formula's result is not saved in the workbook",
  'open the workbook in a spreadsheet program, let it calculate, and save it again',
];

export function readSheet(workbook: Workbook, { name, part }: SheetEntry): CellTable {
  const reader = new SheetReader(workbook);
  walkPart(workbook.archive, part, reader);
  return reader.finish().table(name);
}

class SheetReader implements PartVisitor {
  private readonly grid: SheetCells;
  private readonly showers = new Map<Style['format'], (value: number) => ShownCell>();
  private readonly runs = new RunCollector();
  /** Some programs save 0 for each formula that they have not worked out. */
  private readonly zeroFormulas: string[] = [];
  private hasResults = false;
  private row = -1;
  private column = -1;
  private cell: { attributes: PartAttributes; value?: string; formula?: string } = { attributes: {} };

  constructor(private readonly workbook: Workbook) {
    this.grid = new SheetCells(workbook.archive);
  }

  open(name: string, attributes: PartAttributes, parent: string | undefined): void {
    if (name === 'c') {
      [this.row, this.column] = attributes.r ? this.positionOf(attributes.r) : [this.row, this.column + 1];
      this.cell = { attributes };
    } else if (name === 'row' && parent === 'sheetData') {
      [this.row, this.column] = [attributes.r ? Number(attributes.r) - 1 : this.row + 1, -1];
      if (isOn(attributes.hidden)) this.grid.hiddenRows.add(this.row);
    } else if (name === 'mergeCell') {
      const [from = '', to = from] = (attributes.ref ?? '').split(':');
      this.grid.merges.push([this.positionOf(from), this.positionOf(to)]);
    } else this.runs.open(name, attributes, parent);
  }

  close(name: string, text: string, parent: string | undefined): void {
    if (name === 'v') this.cell.value = text;
    else if (name === 'f' && parent === 'c') this.cell.formula = text;
    else if (name === 'c') this.grid.put(this.row, this.column, this.shown());
    else this.runs.close(name, text, parent);
  }

  finish(): SheetCells {
    if (this.workbook.isUncalculated && !this.hasResults)
      for (const key of this.zeroFormulas) this.grid.details.set(key, { problem: UNSAVED });
    return this.grid;
  }

  private shown(): ShownCell {
    const { attributes, value = '', formula } = this.cell;
    const { archive, styles, texts } = this.workbook;
    const style = styles[Number(attributes.s ?? 0)] ?? PLAIN;
    const inline = this.runs.take();
    const type = attributes.t;
    if (formula !== undefined) {
      const isSaved = value !== '' || inline.length > 0 || (type === 'str' && this.cell.value !== undefined);
      if (!isSaved) return { text: `=${formula}`, problem: UNSAVED };
      if (value === '0') this.zeroFormulas.push(cellKey(this.row, this.column));
      else this.hasResults = true;
    }
    if (type === 'inlineStr') return shownRuns(inline, style.font);
    if (value === '' || type === 'str') return { text: unescapeCell(value) };
    if (type === 'b') return { text: isOn(value) ? 'TRUE' : 'FALSE' };
    if (type === 'e') return { text: value, problem: ['formula-error', ...brokenFormula(value)] };
    const number = type === 'd' ? serialOf(value) : Number(value);
    // Without a format, the day's number would print. A duration such as PT1H has none.
    if (type === 'd' && (style.format === 0 || Number.isNaN(number))) return { text: value };
    const runs = type === 's' ? texts[number] : undefined;
    archive.spend(runs?.length ?? 0);
    if (runs) return shownRuns(runs, style.font);
    if (type === 's' || !Number.isFinite(number)) throw archive.damaged();
    return remember(this.showers, style.format, () => numberFormatter(style.format, this.workbook.countsFrom1904))(
      number,
    );
  }

  private positionOf(reference: string): [row: number, column: number] {
    const [, letters, digits] = /^\$?([A-Z]{1,3})\$?(\d{1,7})$/.exec(reference) ?? [];
    if (!letters) throw this.workbook.archive.damaged();
    return [Number(digits) - 1, [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1];
  }
}

/** From ISO 8601: a date, a date with its time, or a time of day by itself. */
function serialOf(date: string): number {
  const [, time] = /^T?(\d\d:[\d:.]+)Z?$/.exec(date) ?? [];
  if (time) return Date.parse(`1970-01-01T${time}Z`) / DAY_MS;
  return Date.parse(/T[\d:.]+$/.test(date) ? `${date}Z` : date) / DAY_MS + DAYS_FROM_1900_TO_1970;
}
