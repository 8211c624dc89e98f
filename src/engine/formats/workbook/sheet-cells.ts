import { type CellDetail, type CellTable, cellKey, filledCells, refuseTooManyCells } from '../table.ts';
import type { Archive, PartAttributes, PartVisitor } from './archive.ts';
import type { ShownCell } from './xlsx.ts';

const MOST_ROWS = 2 ** 20;
const NO_CELLS: readonly string[] = [];

type Position = readonly [row: number, column: number];

/** The cells of a workbook's sheet, as they are read one by one. */
export class SheetCells {
  readonly details = new Map<string, CellDetail>();
  readonly hiddenRows = new Set<number>();
  readonly merges: (readonly [from: Position, to: Position])[] = [];
  private readonly rows: (string[] | undefined)[] = [];
  private cells = 0;

  constructor(private readonly archive: Archive) {}

  put(row: number, column: number, { text, ...detail }: ShownCell): void {
    if (text === '') return;
    if (!Number.isInteger(row) || row < 0 || row >= MOST_ROWS) throw this.archive.damaged();
    const cells = this.rows[row] ?? [];
    this.rows[row] = cells;
    this.countCells(Math.max(0, column + 1 - cells.length));
    this.archive.spend(text.length);
    while (cells.length < column) cells.push('');
    cells[column] = text;
    if (Object.keys(detail).length > 0) this.details.set(cellKey(row, column), detail);
  }

  table(sheet: string): CellTable {
    const usedRows = new Set<number>();
    this.rows.forEach((cells, row) => void (cells && filledCells(cells) > 0 && usedRows.add(row)));
    for (const [from, to] of this.merges) this.merge(from, to, usedRows);
    const { archive, details, hiddenRows } = this;
    return {
      file: archive.file,
      sheet,
      rows: Array.from(this.rows, (cells) => cells ?? NO_CELLS),
      details,
      hiddenRows,
    };
  }

  /** A cell merged downwards shows its value for every row that it spans. */
  private merge([top, left]: Position, [bottom, right]: Position, usedRows: ReadonlySet<number>): void {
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

export interface CellFont {
  b?: boolean;
  i?: boolean;
}

/** Without a font, a run has its cell's. */
export interface CellRun {
  readonly text: string;
  readonly font?: CellFont;
}

export function noteEmphasis(font: CellFont | undefined, name: string, { val }: PartAttributes): void {
  if (font && (name === 'b' || name === 'i')) font[name] = val !== '0' && val !== 'false';
}

/** A workbook writes a character that XML cannot hold as `_x000D_`. */
export const unescapeCell = (text: string): string =>
  text
    .replace(/_x([\da-fA-F]{4})_/g, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)))
    .replace(/\r\n?/g, '\n');

/** Gathers the runs of one text after another. */
export class RunCollector implements PartVisitor {
  private runs: CellRun[] = [];
  private font: CellFont | undefined;

  open(name: string, attributes: PartAttributes, parent: string | undefined): void {
    if (name === 'rPr') this.font = {};
    else if (parent === 'rPr') noteEmphasis(this.font, name, attributes);
  }

  close(name: string, text: string, parent: string | undefined): void {
    // rPh holds the reading of a Japanese word, which the cell does not show.
    if (name === 't' && parent !== 'rPh') this.runs.push({ text: unescapeCell(text), font: this.font });
    else if (name === 'r') this.font = undefined;
  }

  take(): CellRun[] {
    const { runs } = this;
    this.runs = [];
    return runs;
  }
}

export function shownRuns(runs: readonly CellRun[], cellFont: CellFont): ShownCell {
  const text = runs.map((run) => run.text).join('');
  const marked = markupOf(runs, cellFont);
  return marked === undefined ? { text } : { text, marked };
}

/** The text as card markup. Undefined if it is all in one style, which is only how the sheet looks. */
function markupOf(runs: readonly CellRun[], cellFont: CellFont): string | undefined {
  if (runs.length < 2) return undefined;
  const stretches: { text: string; tags: string }[] = [];
  for (const { text, font = cellFont } of runs) {
    const tags = (font.b ? 'b' : '') + (font.i ? 'i' : '');
    const last = stretches.at(-1);
    if (last && (last.tags === tags || text.trim() === '')) last.text += text;
    else stretches.push({ text, tags });
  }
  if (stretches.filter(({ text }) => text.trim() !== '').length < 2) return undefined;
  const marked = stretches.map(({ text, tags }) => {
    const words = text.trim();
    // A backslash would make the tag after it plain.
    const safe = /(?<!\\)(\\\\)*\\$/.test(words) && text.endsWith('\\') ? `${words}\\` : words;
    return words && text.replace(words, () => [...tags].reduceRight((inner, tag) => `<${tag}>${inner}</${tag}>`, safe));
  });
  return marked.join('').trim();
}
