import { posix } from 'node:path';
import type { Archive } from './archive.ts';
import { type CellFont, type CellRun, noteEmphasis, RunCollector } from './rich-text.ts';
import { isOn, walkPart } from './walk.ts';

export interface SheetEntry {
  readonly name: string;
  readonly part: string;
  readonly isHidden: boolean;
}

export interface Style {
  /** A pattern, or the number of a built-in one. */
  readonly format: string | number;
  readonly font: CellFont;
}

/** What the sheets of a workbook share. */
export interface Workbook {
  readonly archive: Archive;
  readonly sheets: readonly SheetEntry[];
  readonly texts: readonly (readonly CellRun[])[];
  readonly styles: readonly Style[];
  readonly countsFrom1904: boolean;
  /** The program that wrote it left the formulas for the next one to work out. */
  readonly isUncalculated: boolean;
}

export function openWorkbook(archive: Archive): Workbook {
  const main = linksOf(archive, '').find(({ type }) => type === 'officeDocument')?.part ?? 'xl/workbook.xml';
  if (!archive.has(main) || !/workbook[^/]*\.xml$/i.test(main)) {
    throw archive.fault(
      'this is a file of another kind, not a workbook',
      'open it in its own program, and save it as XLSX, ODS or CSV',
    );
  }
  const links = linksOf(archive, main);
  const byId = new Map(links.map((link) => [link.id, link]));
  const sheets: SheetEntry[] = [];
  let countsFrom1904 = false;
  let isUncalculated = false;
  walkPart(archive, main, {
    open(name, attributes) {
      if (name === 'workbookPr') countsFrom1904 ||= isOn(attributes.date1904);
      if (name === 'calcPr') isUncalculated = isOn(attributes.fullCalcOnLoad);
      if (name !== 'sheet') return;
      const id = Object.entries(attributes).find(([key]) => key.endsWith(':id'))?.[1];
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
  return {
    archive,
    sheets,
    texts: texts ? readTexts(archive, texts) : [],
    styles: styles ? readStyles(archive, styles) : [],
    countsFrom1904,
    isUncalculated,
  };
}

function linksOf(archive: Archive, owner: string) {
  const folder = posix.dirname(owner);
  const list = posix.join(folder, '_rels', `${posix.basename(owner)}.rels`);
  const links: { id: string | undefined; type: string; part: string }[] = [];
  if (!archive.has(list)) return links;
  walkPart(archive, list, {
    open(name, { Id, Type = '', Target = '' }) {
      if (name === 'Relationship')
        links.push({ id: Id, type: posix.basename(Type), part: posix.resolve('/', folder, Target).slice(1) });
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
