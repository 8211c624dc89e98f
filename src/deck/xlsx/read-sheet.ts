import { remember } from '../../core/cache.ts';
import { brokenFormula } from '../table/formula-errors.ts';
import { type CellDetail, cellKey, filledCells, refuseTooManyCells, type Table } from '../table/table.ts';
import { markupOf, type Run, RunCollector, unescaped } from './rich-text.ts';
import { numberShower, type Shown } from './shown-number.ts';
import { type Attributes, isOn, type Visitor, walk } from './walk.ts';
import type { Sheet, Style, Workbook } from './workbook.ts';

const MOST_ROWS = 2 ** 20;
const PLAIN: Style = { format: 0, font: {} };
const DAYS_FROM_1900_TO_1970 = 25_569;
const NO_CELLS: readonly string[] = [];
const UNSAVED: CellDetail['trouble'] = [
  'formula-error',
  "this formula's result is not saved in the workbook",
  'open the workbook in a spreadsheet program, let it calculate, and save it again',
];

export function readSheet(workbook: Workbook, { name, part }: Sheet): Table {
  const reader = new SheetReader(workbook);
  walk(workbook.archive, part, reader);
  return { file: workbook.archive.file, sheet: name, ...reader.finish() };
}

class SheetReader implements Visitor {
  private readonly rows: (string[] | undefined)[] = [];
  private readonly details = new Map<string, CellDetail>();
  private readonly hiddenRows = new Set<number>();
  private readonly merges: string[] = [];
  private readonly showers = new Map<Style['format'], (value: number) => Shown>();
  private readonly runs = new RunCollector();
  /** Some programs save 0 for each formula that they have not worked out. */
  private readonly zeroFormulas: string[] = [];
  private hasResults = false;
  private cells = 0;
  private row = -1;
  private column = -1;
  private cell: { attributes: Attributes; value?: string; formula?: string } = { attributes: {} };

  constructor(private readonly workbook: Workbook) {}

  open(name: string, attributes: Attributes, parent: string | undefined): void {
    if (name === 'c') {
      [this.row, this.column] = attributes.r ? this.positionOf(attributes.r) : [this.row, this.column + 1];
      this.cell = { attributes };
    } else if (name === 'row' && parent === 'sheetData') {
      [this.row, this.column] = [attributes.r ? Number(attributes.r) - 1 : this.row + 1, -1];
      if (isOn(attributes.hidden)) this.hiddenRows.add(this.row);
    } else if (name === 'mergeCell') this.merges.push(attributes.ref ?? '');
    else this.runs.open(name, attributes, parent);
  }

  close(name: string, text: string, parent: string | undefined): void {
    if (name === 'v') this.cell.value = text;
    else if (name === 'f' && parent === 'c') this.cell.formula = text;
    else if (name === 'c') this.put(this.row, this.column, this.shown());
    else this.runs.close(name, text, parent);
  }

  finish(): Pick<Table, 'rows' | 'details' | 'hiddenRows'> {
    if (this.workbook.isUncalculated && !this.hasResults)
      for (const key of this.zeroFormulas) this.details.set(key, { trouble: UNSAVED });
    const usedRows = new Set<number>();
    this.rows.forEach((cells, row) => void (cells && filledCells(cells) > 0 && usedRows.add(row)));
    for (const range of this.merges) this.merge(range, usedRows);
    return {
      rows: Array.from(this.rows, (cells) => cells ?? NO_CELLS),
      details: this.details,
      hiddenRows: this.hiddenRows,
    };
  }

  private shown(): Shown {
    const { attributes, value = '', formula } = this.cell;
    const { archive, styles, texts } = this.workbook;
    const style = styles[Number(attributes.s ?? 0)] ?? PLAIN;
    const inline = this.runs.take();
    const type = attributes.t;
    if (formula !== undefined) {
      const isSaved = value !== '' || inline.length > 0 || (type === 'str' && this.cell.value !== undefined);
      if (!isSaved) return { text: `=${formula}`, trouble: UNSAVED };
      if (value === '0') this.zeroFormulas.push(cellKey(this.row, this.column));
      else this.hasResults = true;
    }
    if (type === 'inlineStr') return textOf(inline, style);
    if (value === '' || type === 'str') return { text: unescaped(value) };
    if (type === 'b') return { text: isOn(value) ? 'TRUE' : 'FALSE' };
    if (type === 'e') return { text: value, trouble: ['formula-error', ...brokenFormula(value)] };
    const number = type === 'd' ? serialOf(value) : Number(value);
    const runs = type === 's' ? texts[number] : undefined;
    archive.spend(runs?.length ?? 0);
    if (runs) return textOf(runs, style);
    if (type === 's' || !Number.isFinite(number)) throw archive.damaged();
    return remember(this.showers, style.format, () => numberShower(style.format, this.workbook.countsFrom1904))(number);
  }

  private put(row: number, column: number, { text, ...detail }: Shown): void {
    if (text === '') return;
    if (!Number.isInteger(row) || row < 0 || row >= MOST_ROWS) throw this.workbook.archive.damaged();
    const cells = this.rows[row] ?? [];
    this.rows[row] = cells;
    this.countCells(Math.max(0, column + 1 - cells.length));
    this.workbook.archive.spend(text.length);
    while (cells.length < column) cells.push('');
    cells[column] = text;
    if (Object.keys(detail).length > 0) this.details.set(cellKey(row, column), detail);
  }

  /** A cell merged downwards shows its value for every row that it spans. */
  private merge(range: string, usedRows: ReadonlySet<number>): void {
    const [from = '', to = from] = range.split(':');
    const [top, left] = this.positionOf(from);
    const [bottom, right] = this.positionOf(to);
    const text = this.rows[top]?.[left] ?? '';
    if (text === '') return;
    const shown = { ...this.details.get(cellKey(top, left)), text, isWide: right > left };
    for (let row = top; row <= Math.min(bottom, this.rows.length - 1); row++) {
      this.countCells(1);
      if (usedRows.has(row)) this.put(row, left, shown);
    }
  }

  private countCells(more: number): void {
    this.cells += more;
    refuseTooManyCells(this.cells, this.workbook.archive.file);
  }

  private positionOf(reference: string): [row: number, column: number] {
    const [, letters, digits] = /^\$?([A-Z]{1,3})\$?(\d{1,7})$/.exec(reference) ?? [];
    if (!letters) throw this.workbook.archive.damaged();
    return [Number(digits) - 1, [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1];
  }
}

function textOf(runs: readonly Run[], { font }: Style): Shown {
  const text = runs.map((run) => run.text).join('');
  const marked = markupOf(runs, font);
  return marked === undefined ? { text } : { text, marked };
}

const serialOf = (date: string) =>
  Date.parse(/T[\d:.]+$/.test(date) ? `${date}Z` : date) / 86_400_000 + DAYS_FROM_1900_TO_1970;
