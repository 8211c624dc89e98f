import {
  type CellDetail,
  type CellStretch,
  type CellTable,
  cellKey,
  filledCells,
  refuseTooManyCells,
} from '../table.ts';
import type { Archive } from './archive.ts';

const MOST_ROWS = 2 ** 20;
const NO_CELLS: readonly string[] = [];

type CellRange = readonly [top: number, left: number, bottom: number, right: number];

export interface ShownCell extends CellDetail {
  readonly text: string;
}

export interface CellFont {
  b?: boolean;
  i?: boolean;
}

/** A run with no font of its own has its cell's. */
export interface CellRun {
  readonly text: string;
  readonly font?: CellFont;
}

export class SheetCells {
  readonly details = new Map<string, CellDetail>();
  readonly hiddenRows = new Set<number>();
  readonly merges: CellRange[] = [];
  private readonly rows: (string[] | undefined)[] = [];
  private cells = 0;

  constructor(private readonly archive: Archive) {}

  put(row: number, column: number, shown: ShownCell): void {
    const { text } = shown;
    if (text === '') return;
    if (!Number.isInteger(row) || row < 0 || row >= MOST_ROWS) throw this.archive.damaged();
    const cells = this.rows[row] ?? [];
    this.rows[row] = cells;
    this.countCells(Math.max(0, column + 1 - cells.length));
    this.archive.spend(text.length);
    while (cells.length < column) cells.push('');
    cells[column] = text;
    if (Object.keys(shown).length === 1) return;
    const { text: _, ...detail } = shown;
    this.details.set(cellKey(row, column), detail);
  }

  table(sheet: string): CellTable {
    const usedRows = new Set<number>();
    this.rows.forEach((cells, row) => void (cells && filledCells(cells) > 0 && usedRows.add(row)));
    for (const range of this.merges) this.merge(range, usedRows);
    const rows = Array.from(this.rows, (cells) => cells ?? NO_CELLS);
    return { file: this.archive.file, sheet, rows, details: this.details, hiddenRows: this.hiddenRows };
  }

  /** A cell merged downwards shows its value for every row that it spans. */
  private merge([top, left, bottom, right]: CellRange, usedRows: ReadonlySet<number>): void {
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
    refuseTooManyCells(this.cells, this.archive.file);
  }
}

/** A cell that is all in one style gets no `stretches`, since that style is only how the sheet looks. */
export function shownRuns(runs: readonly CellRun[], cellFont: CellFont): ShownCell {
  if (runs.length < 2) return { text: runs[0]?.text ?? '' };
  const text = runs.map((run) => run.text).join('');
  const stretches: CellStretch[] = [];
  for (const { text, font = cellFont } of runs) {
    const style = (font.b ? 'b' : '') + (font.i ? 'i' : '');
    const last = stretches.at(-1);
    if (last && (last.style === style || text.trim() === '')) last.text += text;
    else stretches.push({ text, style });
  }
  return stretches.filter(({ text }) => text.trim() !== '').length < 2 ? { text } : { text, stretches };
}
