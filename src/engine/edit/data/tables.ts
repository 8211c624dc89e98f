// Shows each source of a game's cards as a table.

import { basename, dirname, relative, resolve } from 'pathe';
import { unicodeOf } from '../../base/bytes.ts';
import { groupBy, remember, unique } from '../../base/collections.ts';
import { DeckFiles, isInside } from '../../base/files.ts';
import { attempt, describePlace, ignoreProblems } from '../../base/problems.ts';
import { type Fields, isScalar, placeOf, type Value } from '../../base/values.ts';
import { parseYaml } from '../../formats/yaml/parse.ts';
import type { Card, Component } from '../../model/game.ts';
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
const OF_BASE = 'These cards belong to the base game. Open its folder to change them.';
const OUTSIDE = "This file is outside the game's folder. Copy it in to change it.";

/** The game's own tables come first, and then its base games'. Columns keep the order that they had in `earlier`. */
export function tablesOf(project: TableSource, earlier: readonly OpenTable[] = []): OpenTable[] {
  const tables = new Map<string, OpenTable>();
  for (let owner: TableSource | undefined = project; owner; owner = owner.base) {
    const cards = new Map(owner === project ? project.game.cards.map((card) => [card.fields, card]) : []);
    const around = { project, owner, cards, editors: new Editors(owner) };
    for (const stored of storedTables(owner, earlier)) {
      const table = tableOf(
        stored,
        around,
        earlier.find((each) => each.stored.file === stored.file && each.stored.part === stored.part)?.table,
      );
      if (!tables.has(table.id)) tables.set(table.id, { stored, table });
    }
  }
  return withDistinctTitles([...tables.values()]);
}

interface Surroundings {
  readonly project: TableSource;
  /** The game that reads the table, which may be a base game. */
  readonly owner: TableSource;
  readonly cards: ReadonlyMap<Fields, Card>;
  readonly editors: Editors;
}

function tableOf(stored: Stored, { project, owner, cards, editors }: Surroundings, earlier?: Table): Table {
  const { files, game, rules } = owner;
  const folder = resolve(project.files.folder);
  const file = relative(folder, resolve(stored.file)) || '.';
  const isBase = owner !== project || game.isBaseFile?.(stored.file);
  const foreign = isBase ? OF_BASE : isInside(folder, resolve(stored.file)) ? undefined : OUTSIDE;
  const components = new Set<Component>();
  const rows = stored.rows.map(({ records, cells, locked, inherited, readOnly }, index): Row => {
    const own = records.flatMap((fields) => cards.get(fields) ?? []);
    for (const { component } of own) components.add(component);
    const ids = own.map(({ id }) => id);
    const type = isScalar(records[0]?.type) ? String(records[0].type) : undefined;
    const old = earlier?.rows[index];
    const isPlain = old && !(locked ?? inherited ?? readOnly ?? old.locked ?? old.inherited ?? old.readOnly);
    if (isPlain && old.type === type && areEqual(old.cells, cells) && areEqual(old.cards, ids)) return old;
    const version = digest([...cells, JSON.stringify([ids, type, locked, inherited, readOnly])]);
    return { cells, cards: ids, type, locked, inherited, readOnly, version };
  });
  const columns = stored.columns.map((column, at): Column => {
    const { key, heading, why, fills } = column;
    const editor = editors.of(column, () => rows.map(({ cells }) => cells[at] ?? ''));
    return { key, heading, why, field: fills.join('.') || undefined, default: defaultOf(column, stored), ...editor };
  });
  const [only] = components.size === 1 ? components : [];
  const name = only?.isNamed ? plainTitle(titleText(only), only.name) : (stored.sheet ?? titleOfFile(stored));
  const declared = [rules?.commonFields, ...Array.from(rules?.types.values() ?? [], ({ fields }) => fields)];
  const known = unique([...declared.flatMap((fields) => [...(fields?.keys() ?? [])]), ...USUAL_FIELDS]);
  const labels = ['id', 'name'].map((wanted) => columns.findIndex(({ field }) => field === wanted));
  const head = {
    id: stored.part ? `${file}#${stored.part}` : file,
    file,
    title: owner === project ? name : `${name} (${game.title})`,
    format: stored.format,
    components: Array.from(components, (component) => component.name),
    columns,
    // Which column is taken for the name can change with a keystroke, while the next ones are on their way.
    labelColumn:
      earlier && areEqual(keysOf(earlier), keysOf({ columns }))
        ? earlier.labelColumn
        : (labels.find((at) => at >= 0) ?? 0),
    readOnly: foreign ?? stored.readOnly,
    fixedRows: stored.fixedRows,
    offers: foreign ? [] : offersOf(stored, files),
    unusedFields: known.filter((field) => !stored.columns.some(({ fills }) => fills[0] === field)),
  };
  return { ...head, rows, version: digest([JSON.stringify(head), ...rows.map(({ version }) => version)]) };
}

const keysOf = ({ columns }: Pick<Table, 'columns'>) => columns.map(({ key }) => key);

const areEqual = (one: readonly string[], other: readonly string[]) =>
  one.length === other.length && one.every((text, at) => text === other[at]);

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
    const earlierOf = (part: string) =>
      earlier.find(({ stored }) => stored.file === source.file && stored.part === part)?.stored.columns ?? [];
    return listTable(readings, source, cache.parseYaml ?? parseYaml, earlierOf) ?? [];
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

/** FNV-1a beside a second hash of its kind. The host's hash would take longer for each row than all else here. */
function digest(texts: readonly string[]): string {
  let [one, other] = [0x811c9dc5 | 0, 0x9e3779b9 | 0];
  for (const text of texts)
    for (let at = -1; at < text.length; at++) {
      const code = at < 0 ? ~text.length : text.charCodeAt(at);
      one = Math.imul(one ^ code, 0x01000193);
      other = Math.imul((other >>> 15) ^ other ^ code, 0x85ebca6b);
    }
  return `${(one >>> 0).toString(36)}.${(other >>> 0).toString(36)}`;
}
