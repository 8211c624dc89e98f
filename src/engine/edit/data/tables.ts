// Shows each source of a game's cards as a table.

import { basename, dirname, relative, resolve } from 'pathe';
import { unicodeOf } from '../../base/bytes.ts';
import { groupBy, remember, unique } from '../../base/collections.ts';
import { DeckFiles, isInside } from '../../base/files.ts';
import { attempt, describePlace, ignoreProblems } from '../../base/problems.ts';
import { type Fields, isScalar, placeOf, type Value } from '../../base/values.ts';
import { parseYaml } from '../../formats/yaml/parse.ts';
import type { Card } from '../../model/game.ts';
import type { Origin } from '../../model/read/origin.ts';
import { loosely } from '../../model/read/vocabulary.ts';
import { titleText } from '../../model/titles.ts';
import type { Project } from '../../template/project.ts';
import { Editors } from './editors.ts';
import { listTable } from './list.ts';
import { textOfValue } from './list-cells.ts';
import { valueUnder } from './list-items.ts';
import type { Column, Row, Table } from './model.ts';
import { sheetTable } from './sheet.ts';
import type { Stored, StoredColumn } from './stored.ts';

export type TableSource = Pick<Project, 'files' | 'game' | 'rules' | 'icons' | 'cache' | 'base'>;

/** A table, and the file behind it. */
export interface OpenTable {
  readonly table: Table;
  readonly stored: Stored;
}

const USUAL_FIELDS = ['name', 'type', 'count', 'text', 'flavor', 'art', 'back', 'id'];

/** The game's own tables come first, and then its base games'. Columns keep the order that they had in `earlier`. */
export function tablesOf(project: TableSource, earlier: readonly OpenTable[] = []): OpenTable[] {
  const folder = resolve(project.files.folder);
  const tables: OpenTable[] = [];
  for (let each: TableSource | undefined = project; each; each = each.base) {
    const { game } = each;
    const cards = new Map(game.cards.map((card) => [card.fields, card]));
    const editors = new Editors(each);
    const all = storedTables(each, earlier);
    for (const stored of all) {
      const file = relative(folder, resolve(stored.file)) || '.';
      const id = stored.part ? `${file}#${stored.part}` : file;
      if (tables.some(({ table }) => table.id === id)) continue;
      const isBase = each !== project || project.game.isBaseFile?.(stored.file);
      const outside = isBase
        ? 'These cards belong to the base game. Open its folder to change them.'
        : !isInside(folder, resolve(stored.file)) && "This file is outside the game's folder. Copy it in to change it.";
      const rows = stored.rows.map(({ records, ...row }): Row => {
        const type = records[0]?.type;
        const ids = each === project ? records.flatMap((fields) => cards.get(fields)?.id ?? []) : [];
        const plain = { ...row, cards: ids, type: isScalar(type) ? String(type) : undefined };
        return { ...plain, version: digest(JSON.stringify(plain)) };
      });
      const columns = stored.columns.map((column, at): Column => {
        const { key, heading, why, fills } = column;
        const editor = editors.of(
          column,
          rows.map(({ cells }) => cells[at] ?? ''),
        );
        return {
          key,
          heading,
          why,
          field: fills.join('.') || undefined,
          default: defaultOf(column, stored),
          ...editor,
        };
      });
      const components = unique(
        stored.rows.flatMap(({ records }) => records.flatMap((fields) => cards.get(fields)?.component ?? [])),
      );
      const [only] = components.length === 1 ? components : [];
      const fields = columns.map(({ field }) => field);
      const declared = [
        each.rules?.commonFields,
        ...Array.from(each.rules?.types.values() ?? [], (type) => type.fields),
      ];
      const name = only?.isNamed ? plainTitle(titleText(only), only.name) : (stored.sheet ?? titleOfFile(stored));
      const head = {
        id,
        file,
        title: each === project ? name : `${name} (${game.title})`,
        format: stored.format,
        components: each === project ? components.map((component) => component.name) : [],
        columns,
        labelColumn: ['id', 'name'].map((field) => fields.indexOf(field)).find((at) => at >= 0) ?? 0,
        readOnly: outside || stored.readOnly,
        fixedRows: stored.fixedRows,
        offers: outside ? [] : offersOf(stored, each.files),
        unusedFields: unique([...declared.flatMap((set) => [...(set?.keys() ?? [])]), ...USUAL_FIELDS]).filter(
          (field) => !stored.columns.some(({ fills }) => fills[0] === field),
        ),
      };
      tables.push({
        stored,
        table: { ...head, rows, version: digest(JSON.stringify(head) + rows.map(({ version }) => version).join()) },
      });
    }
  }
  return withDistinctTitles(tables);
}

function storedTables({ files, game, cache }: TableSource, earlier: readonly OpenTable[]): Stored[] {
  const { origins = [] } = game;
  const blocks = new Map<string, number[]>();
  /** A table is known by its turn on its sheet, since rows may be added above it. */
  const nameOf = ({ layout, list = [], path }: Origin) => {
    if (!layout) return `${path} ${describePlace(placeOf(list))}`;
    const { table, headerRow } = layout;
    const starts = remember(blocks, `${table.file} ${table.sheet}`, () => []);
    if (!starts.includes(headerRow)) starts.push(headerRow);
    return [table.file, table.sheet, starts.indexOf(headerRow) ? starts.indexOf(headerRow) + 1 : ''].join('\n');
  };
  const own = unwatched(files);
  const read = [...groupBy(origins, nameOf)].flatMap(([name, readings]) => {
    const [{ layout, list = [], path, hints }] = readings as [Origin];
    if (layout) return sheetTable(readings, layout, name.split('\n').slice(1).join(' ').trim());
    const source = attempt(ignoreProblems, () => own.decode(path, own.read(path), hints));
    if (!source || (placeOf(list).file || source.file) !== source.file) return [];
    const orderOf = (part: string) =>
      earlier
        .find(({ stored }) => stored.file === source.file && stored.part === part)
        ?.stored.columns.map(({ key }) => key) ?? [];
    return listTable(readings, source, cache.parseYaml ?? parseYaml, orderOf) ?? [];
  });
  const listed = new Set(origins.flatMap(({ records }) => records));
  const pictures = game.cards.filter(({ fields }) => !listed.has(fields) && placeOf(fields).line === undefined);
  const folders = [...groupBy(pictures, ({ fields }) => dirname(placeOf(fields).file))].map(([folder, cards]) =>
    pictureTable(folder, cards),
  );
  const all = [...read, ...folders];
  // The main file's empty list is no table beside those that hold the cards.
  return all.filter(({ rows, part }) => rows.length > 0 || part !== 'cards' || all.length === 1);
}

/** Looking at a file here must not count as the deck's having read it. */
const unwatched = ({ host, folder, root }: DeckFiles) => new DeckFiles(host, folder, root);

function pictureTable(folder: string, cards: readonly Card[]): Stored {
  const keys = ['name', 'count', 'face', 'back'].filter((key) => cards.some(({ fields }) => fields[key] !== undefined));
  return {
    file: folder,
    part: '',
    format: 'pictures',
    readOnly: 'These cards are finished pictures. Their names and counts come from the names of the files.',
    origins: [],
    columns: keys.map((key) => ({ key, heading: key, fills: [key] })),
    rows: cards.map(({ fields }) => ({ cells: keys.map((key) => textOfValue(fields[key])), records: [fields] })),
    locate: () => [],
  };
}

function defaultOf({ fills: [field, ...parts], heading }: StoredColumn, { origins }: Stored): string | undefined {
  const texts = origins.map(({ defaults }) => {
    const entries = defaults.flatMap((set) => Object.entries((set ?? {}) as Fields));
    const [, value] = entries.find(([name]) => name === field || loosely(name) === loosely(heading)) ?? [];
    return textOfValue(valueUnder(value, parts) as Value | undefined);
  });
  // Each component may have its own.
  return (unique(texts).length === 1 && texts[0]) || undefined;
}

function offersOf({ format, origins: [origin] }: Stored, files: DeckFiles): Table['offers'] {
  if (format === 'workbook') return ['copy-as-csv'];
  const bytes = origin && attempt(ignoreProblems, () => unwatched(files).read(origin.path));
  return bytes && unicodeOf(bytes) === undefined ? ['save-as-utf8'] : [];
}

/** A title may be a plural with its forms. */
const plainTitle = (title: string, name: string) => (title.includes('{') ? name : title);

const titleOfFile = ({ file, format }: Stored) =>
  basename(resolve(file))
    .replace(format === 'pictures' ? '' : /\.\w+$/, '')
    .replace(/^./u, (first) => first.toUpperCase());

function withDistinctTitles(tables: readonly OpenTable[]): OpenTable[] {
  return tables.map(({ stored, table }) => {
    const isShared = tables.some((other) => other.table !== table && other.table.title === table.title);
    const title = `${table.title} (${table.id.replace('#', ', ')})`;
    return { stored, table: isShared ? { ...table, title, version: `${table.version}+` } : table };
  });
}

/** Two rounds of FNV-1a. The host's hash would take longer for each row than all else here. */
function digest(text: string): string {
  let [one, other] = [0x811c9dc5, 0x9e3779b9];
  for (let at = 0; at < text.length; at++) {
    one = Math.imul(one ^ text.charCodeAt(at), 0x01000193);
    other = Math.imul((other >>> 15) ^ other ^ text.charCodeAt(at), 0x85ebca6b);
  }
  return `${(one >>> 0).toString(36)}.${(other >>> 0).toString(36)}`;
}
