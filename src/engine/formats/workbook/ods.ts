import { plainNumber } from '../../base/language.ts';
import type { WorkbookSheet } from '../table.ts';
import { type Archive, type PartAttributes, type PartVisitor, prefixed, walkPart } from './archive.ts';
import { type CellFont, type CellRun, SheetCells, type ShownCell, shownRuns } from './sheet-cells.ts';

const CONTENT = 'content.xml';
const MANIFEST = 'META-INF/manifest.xml';
const MOST_SPACES = 1000;
const NUMBERS = ['float', 'currency'];

export const isOds = (archive: Archive) => archive.has(CONTENT) || archive.has('encrypted-package');

/** An OpenDocument cell holds the text that it shows, so no number format has to be worked out. */
export function readOds(archive: Archive): WorkbookSheet[] {
  if (archive.has(MANIFEST) && new TextDecoder().decode(archive.read(MANIFEST)).includes('encryption-data'))
    throw archive.fault('this workbook is locked with a password', 'save a copy of it without one');
  const reader = new ContentReader(archive);
  walkPart(archive, CONTENT, reader);
  if (!reader.isSpreadsheet)
    throw archive.fault('this OpenDocument file is not a spreadsheet', 'copy the cards into one, a card to a row');
  return reader.sheets;
}

function times(attributes: PartAttributes, name: string): number {
  const count = Number(prefixed(attributes, name));
  return Number.isInteger(count) && count > 0 ? count : 1;
}

interface Style extends CellFont {
  isHidden?: boolean;
}

interface Cell {
  readonly attributes: PartAttributes;
  readonly runs: CellRun[];
  paragraphs: number;
}

class ContentReader implements PartVisitor {
  readonly sheets: WorkbookSheet[] = [];
  isSpreadsheet = false;
  private readonly styles = new Map<string | undefined, Style>();
  private style: Style = {};
  private grid: SheetCells;
  private row = 0;
  private rowAttributes: PartAttributes = {};
  private column = 0;
  private cell: Cell | undefined;
  /** The fonts of the open paragraph and spans, innermost last. */
  private readonly fonts: CellFont[] = [];
  /** How many elements deep the reader is in a comment or a drawing, whose words are not the cell's. */
  private skipped = 0;

  constructor(private readonly archive: Archive) {
    this.grid = new SheetCells(archive);
  }

  open(name: string, attributes: PartAttributes, parent: string | undefined): void {
    if (this.skipped > 0 || name === 'shapes' || (parent?.endsWith('table-cell') && name !== 'p' && name !== 'h'))
      this.skipped++;
    else if (this.cell) this.openInCell(this.cell, name, attributes);
    else if (name === 'spreadsheet') this.isSpreadsheet = true;
    else if (name === 'style') {
      this.style = {};
      this.styles.set(prefixed(attributes, 'name'), this.style);
    } else if (parent === 'style') this.noteStyle(attributes);
    else if (name === 'table') {
      const grid = new SheetCells(this.archive);
      const sheet = prefixed(attributes, 'name') ?? '';
      const isHidden = this.styleOf(attributes).isHidden ?? false;
      this.sheets.push({ name: sheet, isHidden, read: () => grid.table(sheet) });
      [this.grid, this.row] = [grid, 0];
    } else if (name === 'table-row') [this.rowAttributes, this.column] = [attributes, 0];
    else if (name.endsWith('table-cell')) this.cell = { attributes, runs: [], paragraphs: 0 };
  }

  text(text: string): void {
    if (this.skipped === 0 && this.fonts.length > 0) this.add(text.replace(/[ \t\r\n]+/g, ' '));
  }

  close(name: string): void {
    if (this.skipped > 0) this.skipped--;
    else if (this.cell && name.endsWith('table-cell')) {
      // What a merged cell covers does not show.
      if (name === 'table-cell') this.put(this.cell);
      this.column += times(this.cell.attributes, 'number-columns-repeated');
      this.cell = undefined;
    } else if (this.cell) this.fonts.pop();
    else if (name === 'table-row') this.row += times(this.rowAttributes, 'number-rows-repeated');
  }

  private styleOf(attributes: PartAttributes) {
    return this.styles.get(prefixed(attributes, 'style-name')) ?? {};
  }

  private noteStyle(attributes: PartAttributes): void {
    const [weight, slant] = [prefixed(attributes, 'font-weight'), prefixed(attributes, 'font-style')];
    if (weight) this.style.b = weight === 'bold' || Number(weight) >= 600;
    if (slant) this.style.i = slant !== 'normal';
    if (prefixed(attributes, 'display') === 'false') this.style.isHidden = true;
  }

  private openInCell(cell: Cell, name: string, attributes: PartAttributes): void {
    this.fonts.push({ ...(this.fonts.at(-1) ?? this.styleOf(cell.attributes)), ...this.styleOf(attributes) });
    if (name === 'line-break' || (this.fonts.length === 1 && cell.paragraphs++ > 0)) this.add('\n');
    else if (name === 's') this.add(' '.repeat(Math.min(MOST_SPACES, times(attributes, 'c'))));
    else if (name === 'tab') this.add('\t');
  }

  private add(text: string): void {
    this.archive.spend(text.length);
    this.cell?.runs.push({ text, font: this.fonts.at(-1) });
  }

  /** An empty cell is often repeated to the end of the sheet, so only filled cells are written out. */
  private put({ attributes, runs }: Cell): void {
    const shown = shownCell(attributes, runs);
    if (shown.text === '') return;
    const { grid, row, column, rowAttributes } = this;
    const rows = times(rowAttributes, 'number-rows-repeated');
    const columns = times(attributes, 'number-columns-repeated');
    for (let down = 0; down < rows; down++) {
      for (let across = 0; across < columns; across++) grid.put(row + down, column + across, shown);
      if ((prefixed(rowAttributes, 'visibility') ?? 'visible') !== 'visible') grid.hiddenRows.add(row + down);
    }
    const [high, wide] = [times(attributes, 'number-rows-spanned'), times(attributes, 'number-columns-spanned')];
    if (high * wide > 1) grid.merges.push([row, column, row + high - 1, column + wide - 1]);
  }
}

function shownCell(attributes: PartAttributes, runs: readonly CellRun[]): ShownCell {
  const type = prefixed(attributes, 'value-type') ?? '';
  if (type === 'boolean') return { text: prefixed(attributes, 'boolean-value') === 'true' ? 'TRUE' : 'FALSE' };
  const number = NUMBERS.includes(type) ? Number(prefixed(attributes, 'value')) : Number.NaN;
  const shown = shownRuns(runs, {});
  // A program that writes such files may give the value alone.
  if (runs.length === 0)
    return { text: Number.isFinite(number) ? plainNumber(number) : (prefixed(attributes, `${type}-value`) ?? '') };
  return Number.isFinite(number) && shown.text !== String(number) ? { ...shown, number } : shown;
}
