import { format, getFormatDateInfo, getFormatFromId, getFormatInfo, isValidFormat } from 'numfmt';
import { basename, dirname, join, resolve } from 'pathe';
import { remember } from '../../base/collections.ts';
import { plainNumber } from '../../base/language.ts';
import { brokenFormula, type CellDetail, type CellTable, cellKey, type WorkbookSheet } from '../table.ts';
import { type Archive, isOn, type PartAttributes, type PartVisitor, prefixed, walkPart } from './archive.ts';
import { type CellFont, type CellRun, SheetCells, type ShownCell, shownRuns } from './sheet-cells.ts';

interface Style {
  /** A pattern, or the number of a built-in one. */
  readonly format: string | number;
  readonly font: CellFont;
}

interface Workbook {
  readonly archive: Archive;
  readonly texts: readonly (readonly CellRun[])[];
  readonly styles: readonly Style[];
  readonly countsFrom1904: boolean;
  /** The program that wrote the workbook left its formulas for the next program to calculate. */
  readonly isUncalculated: boolean;
}

export function readXlsx(archive: Archive): WorkbookSheet[] {
  const main = linksOf(archive, '').find(({ type }) => type === 'officeDocument')?.part ?? 'xl/workbook.xml';
  if (!archive.has(main) || !/workbook[^/]*\.xml$/i.test(main)) {
    throw archive.fault(
      'this is a file of another kind, not a workbook',
      'open it in its own program, and save it as XLSX, ODS or CSV',
    );
  }
  const links = linksOf(archive, main);
  const byId = new Map(links.map((link) => [link.id, link]));
  const sheets: { name: string; part: string; isHidden: boolean }[] = [];
  let countsFrom1904 = false;
  let isUncalculated = false;
  walkPart(archive, main, {
    open(name, attributes) {
      if (name === 'workbookPr') countsFrom1904 ||= isOn(attributes.date1904);
      if (name === 'calcPr') isUncalculated = isOn(attributes.fullCalcOnLoad);
      if (name !== 'sheet') return;
      const id = prefixed(attributes, 'id');
      // Excel lists a module of macros as a sheet that leads nowhere.
      if (id === '') return;
      const link = byId.get(id);
      if (!link) throw archive.damaged();
      const isHidden = (attributes.state ?? 'visible') !== 'visible';
      if (link.type === 'worksheet') sheets.push({ name: attributes.name ?? '', part: link.part, isHidden });
    },
  });
  const partOf = (wanted: string) => links.find(({ type, part }) => type === wanted && archive.has(part))?.part;
  const [texts, styles] = [partOf('sharedStrings'), partOf('styles')];
  const workbook = {
    archive,
    texts: texts ? readTexts(archive, texts) : [],
    styles: styles ? readStyles(archive, styles) : [],
    countsFrom1904,
    isUncalculated,
  };
  return sheets.map(({ part, ...sheet }) => ({
    ...sheet,
    read: () => new SheetReader(workbook).read(part, sheet.name),
  }));
}

function linksOf(archive: Archive, owner: string) {
  const folder = dirname(owner);
  const list = join(folder, '_rels', `${basename(owner)}.rels`);
  const links: { id: string | undefined; type: string; part: string }[] = [];
  if (!archive.has(list)) return links;
  walkPart(archive, list, {
    open(name, { Id, Type = '', Target = '' }) {
      if (name === 'Relationship')
        links.push({ id: Id, type: basename(Type), part: resolve('/', folder, Target).slice(1) });
    },
  });
  return links;
}

function readTexts(archive: Archive, part: string): CellRun[][] {
  const texts: CellRun[][] = [];
  const runs = new RunCollector();
  walkPart(archive, part, {
    open: (name, attributes, parent) => runs.open(name, attributes, parent),
    close: (name, text, parent) => (name === 'si' ? texts.push(runs.take()) : runs.close(name, text, parent)),
  });
  return texts;
}

function readStyles(archive: Archive, part: string): Style[] {
  const patterns = new Map<number, string | undefined>();
  const fonts: CellFont[] = [];
  const styles: Style[] = [];
  walkPart(archive, part, {
    open(name, attributes, parent) {
      const id = Number(attributes.numFmtId ?? 0);
      if (parent === 'numFmts') patterns.set(id, attributes.formatCode);
      else if (parent === 'fonts') fonts.push({});
      else if (parent === 'font' && styles.length === 0) noteEmphasis(fonts.at(-1), name, attributes);
      else if (parent === 'cellXfs')
        styles.push({ format: patterns.get(id) ?? id, font: fonts[Number(attributes.fontId)] ?? {} });
    },
  });
  return styles;
}

const PLAIN: Style = { format: 0, font: {} };
const DAYS_FROM_1900_TO_1970 = 25_569;
const DAY_MS = 86_400_000;
const UNSAVED: CellDetail['problem'] = [
  'formula-error',
  "this formula's result is not saved in the workbook",
  'open the workbook in a spreadsheet program, let it calculate, and save it again',
];

class SheetReader implements PartVisitor {
  private readonly grid: SheetCells;
  private readonly formatters = new Map<Style['format'], (value: number) => ShownCell>();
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

  read(part: string, name: string): CellTable {
    walkPart(this.workbook.archive, part, this);
    if (this.workbook.isUncalculated && !this.hasResults)
      for (const key of this.zeroFormulas) this.grid.details.set(key, { problem: UNSAVED });
    return this.grid.table(name);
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
      this.grid.merges.push([...this.positionOf(from), ...this.positionOf(to)]);
    } else this.runs.open(name, attributes, parent);
  }

  close(name: string, text: string, parent: string | undefined): void {
    if (name === 'v') this.cell.value = text;
    else if (name === 'f' && parent === 'c') this.cell.formula = text;
    else if (name === 'c') this.grid.put(this.row, this.column, this.shown());
    else this.runs.close(name, text, parent);
  }

  private shown(): ShownCell {
    const { attributes, value = '', formula } = this.cell;
    const { archive, styles, texts, countsFrom1904 } = this.workbook;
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
    return remember(this.formatters, style.format, () => numberFormatter(style.format, countsFrom1904))(number);
  }

  private positionOf(reference: string): [row: number, column: number] {
    const { 1: letters, 2: digits } = /^\$?([A-Z]{1,3})\$?(\d{1,7})$/.exec(reference) ?? [];
    if (!letters) throw this.workbook.archive.damaged();
    let column = 0;
    for (let at = 0; at < letters.length; at++) column = 26 * column + letters.charCodeAt(at) - 64;
    return [Number(digits) - 1, column - 1];
  }
}

/** Turns an ISO 8601 date, date and time, or time of day into a spreadsheet's day number. */
function serialOf(date: string): number {
  const [, time] = /^T?(\d\d:[\d:.]+)Z?$/.exec(date) ?? [];
  if (time) return Date.parse(`1970-01-01T${time}Z`) / DAY_MS;
  return Date.parse(/T[\d:.]+$/.test(date) ? `${date}Z` : date) / DAY_MS + DAYS_FROM_1900_TO_1970;
}

const DAYS_FROM_1900_TO_1904 = 1462;
const LONGEST_PATTERN = 255;
const AS_TEXT = 'set the column to the format Text, and type the value again';

/** Dates that each computer shows in its own country's way. */
const LOCAL_DATES: Readonly<Record<number, string>> = { 14: 'yyyy-mm-dd', 22: 'yyyy-mm-dd hh:mm' };

function numberFormatter(code: string | number, countsFrom1904: boolean): (value: number) => ShownCell {
  const local = typeof code === 'number' ? LOCAL_DATES[code] : undefined;
  const pattern = typeof code === 'string' ? code : (local ?? getFormatFromId(code));
  if (code === 0 || /^(general|@|)$/i.test(pattern ?? 'unknown')) return (value) => ({ text: plainNumber(value) });
  const unknown = (value: number): ShownCell => ({
    text: plainNumber(value),
    problem: ['cell-format', "this cell's number format is unknown, so the bare number prints", AS_TEXT],
  });
  if (!pattern || pattern.length > LONGEST_PATTERN || !isValidFormat(pattern)) return unknown;
  const { isDate, isPercent } = getFormatInfo(pattern);
  const { year, month, day } = getFormatDateInfo(pattern);
  const doubt = local
    ? 'each computer shows this date in its own way, so it prints with the year first'
    : isDate && month && !(year && day) && 'the spreadsheet holds this as a date, as it does when 5/9 or 1-2 is typed';
  return (value) => {
    const serial = isDate && countsFrom1904 && (year || month || day) ? value + DAYS_FROM_1900_TO_1904 : value;
    try {
      const text = format(pattern, serial, { nbsp: false }).trim();
      if (doubt) return { text, problem: ['cell-format', doubt, AS_TEXT] };
      return isDate || isPercent || text === String(value) ? { text } : { text, number: value };
    } catch {
      return unknown(value);
    }
  };
}

function noteEmphasis(font: CellFont | undefined, name: string, { val }: PartAttributes): void {
  if (font && (name === 'b' || name === 'i')) font[name] = val !== '0' && val !== 'false';
}

/** A workbook writes a character that XML cannot hold as `_x000D_`. */
function unescapeCell(text: string): string {
  if (!/_x|\r/.test(text)) return text;
  return text
    .replace(/_x([\da-fA-F]{4})_/g, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)))
    .replace(/\r\n?/g, '\n');
}

class RunCollector implements PartVisitor {
  private readonly runs: CellRun[] = [];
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
    // A copy has no spare room, where a list that was pushed to has sixteen places.
    return this.runs.splice(0);
  }
}
