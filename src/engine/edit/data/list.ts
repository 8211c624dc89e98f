// The tables of YAML and JSON files.

import { unique } from '../../base/collections.ts';
import { ignoreProblems, type SourceText } from '../../base/problems.ts';
import { isFields, type Key, newFields } from '../../base/values.ts';
import type { YamlParser } from '../../formats/yaml/parse.ts';
import type { Origin } from '../../model/read/origin.ts';
import { isPlainList, textOfValue } from './list-cells.ts';
import { findAt, type Item, itemsOf, valueUnder } from './list-items.ts';
import { type ListColumn, listWriter } from './list-writer.ts';
import type { Stored, StoredColumn, StoredRow } from './stored.ts';

/** A set with more fields than this shows in one cell. */
const MOST_PARTS = 16;
const WHOLE = ['each', 'allow'];
const ALIAS = 'This card repeats another that is written elsewhere in the file. Change that one.';
const NO_CELL = 'This card is written in a way that has no place for this cell. Change it under Files.';

/**
 * The origins are the readings of one list, by each of the components that take cards from it. `earlierOf` gives the
 * columns as the user last saw them, since such a file has no order of its own to keep them still.
 */
export function listTable(
  origins: readonly Origin[],
  source: SourceText,
  parse: YamlParser,
  earlierOf: (part: string) => readonly StoredColumn[],
): Stored | undefined {
  // A parser that remembers changes its tree in place, so none is kept.
  const treeNow = () => ({ source, root: null, unquoted: new Map(), ...parse(source, ignoreProblems) });
  const tree = treeNow();
  if (!tree.root) return undefined;
  const { items: written, home, isList } = itemsOf(tree, origins);
  const items = written.map((item) => (item.path.length > home.length + 1 ? withPile(item) : item));
  if (items.length === 0 && !(isList && origins[0]?.list?.length === 0)) return undefined;
  const part = home.join('.');
  const columns = [...keyColumn(items), ...columnsOf(items, origins, earlierOf(part) as readonly ListColumn[])];
  const { file } = source;
  const stored = { file, origins, columns, rows: items.map((item) => rowOf(item, columns)) };
  return {
    ...stored,
    part,
    format: /\.json$/i.test(file) ? 'json' : 'yaml',
    locate(places) {
      const now = treeNow();
      const rows = new Map(items.map(({ path }, row) => [path.join('\n'), row]));
      return places.map((place) => {
        const { path } = findAt(now, place);
        const depth = path.findIndex((_, at) => rows.has(path.slice(0, at + 1).join('\n'))) + 1;
        const row = rows.get(path.slice(0, depth).join('\n'));
        if (row === undefined) return undefined;
        const inner = items[row]?.form === 'single' ? items[row].keys : path.slice(depth);
        const column = columns.findIndex((each) => each.path.length > 0 && startsWith(inner, each.path));
        return { row, column: column < 0 ? undefined : column };
      });
    },
    writer: (draft, shapeOf) => listWriter(draft, { ...stored, items, home, isList, parse, shapeOf }),
  };
}

const startsWith = (path: readonly Key[], start: readonly Key[]) => start.every((key, at) => path[at] === key);

/** A card in one of several lists has that list's name as its category, unless it gives its own. */
const withPile = (item: Item): Item => ({
  ...item,
  keys: item.keys.filter((key) => key !== 'category' || item.values.category !== undefined),
  values: Object.assign(newFields(), item.values, { category: item.values.category ?? item.records[0]?.category }),
});

/** Cards may stand under their ids, and texts under their names. */
function keyColumn(items: readonly Item[]): ListColumn[] {
  const field = items[0]?.form === 'single' ? 'name' : 'id';
  const isKeyed = items.some(({ path }) => typeof path.at(-1) === 'string');
  const isRead = items.some(({ values }) => values[field] === undefined);
  const why = 'each card is written under it';
  return isKeyed
    ? [{ key: '(key)', heading: isRead ? field : 'key', path: [], fills: isRead ? [field] : [], why }]
    : [];
}

/** Each key comes after the one that it first follows. */
function inOrder(lists: readonly (readonly string[])[], earlier: readonly string[] = []): string[] {
  const present = new Set<string>();
  for (const keys of lists) for (const key of keys) present.add(key);
  // One key in the place of one other is that column with a new heading.
  const fresh = [...present].filter((key) => !earlier.includes(key));
  const isRenamed = fresh.length === 1 && earlier.length === present.size;
  const order = earlier.flatMap((key) => (present.has(key) ? key : isRenamed ? fresh : []));
  const placed = new Set(order);
  for (const keys of lists)
    for (const [at, key] of placed.size < present.size ? keys.entries() : []) {
      if (!placed.has(key)) order.splice(at > 0 ? order.indexOf(keys[at - 1] ?? '') + 1 : 0, 0, key);
      placed.add(key);
    }
  return order;
}

function columnsOf(items: readonly Item[], origins: readonly Origin[], earlier: readonly ListColumn[]): ListColumn[] {
  const readings = new Map(origins.flatMap(({ columns }) => columns.map((each) => [each.label, each] as const)));
  const readingOf = (key: string) => readings.get(`"${key}"`);
  const keys = inOrder(
    items.map(({ values }) => Object.keys(values)),
    unique(earlier.flatMap(({ path: [key] }) => key ?? [])),
  );
  const paths = (keys.length > 0 ? keys : ['name']).flatMap((key): string[][] => {
    const holders = items.filter(({ values }) => values[key] !== undefined);
    const isGroup =
      !WHOLE.includes(key) &&
      !earlier.some((each) => each.key === key) &&
      holders.every(({ groups }) => groups.includes(key));
    const parts = inOrder(
      isGroup ? holders.map(({ values }) => Object.keys(values[key] ?? {})) : [],
      earlier.flatMap(({ path: [own, part] }) => (own === key && part) || []),
    );
    const isSplit =
      parts.length > 0 && parts.length <= MOST_PARTS && !parts.some((part) => keys.includes(`${key}.${part}`));
    return isSplit ? parts.map((part) => [key, part]) : [[key]];
  });
  return paths.map((path) => {
    const [key = '', part] = path;
    // Another program's file may hold `name: {en: …}`, or all of a card's fields under one key.
    const lifted = part !== undefined && !readingOf(key) ? (readingOf(`${key}_${part}`) ?? readingOf(part)) : undefined;
    const reading = lifted ?? readingOf(key);
    const field = reading?.field ?? (key === 'each' || keys.length === 0 ? key : undefined);
    const deep = items.map(({ values }) => valueUnder(values, path)).filter((value) => typeof value === 'object');
    return {
      path,
      key: path.join('.'),
      heading: path.join('.'),
      fills: field === undefined ? [] : [field, ...(lifted ? [] : path.slice(1))],
      why: reading?.why || undefined,
      holds: deep.length === 0 ? undefined : deep.every(isPlainList) ? 'list' : 'nested',
    };
  });
}

function rowOf({ path, values, keys, form, records }: Item, columns: readonly ListColumn[]): StoredRow {
  let [locked, inherited]: (Record<number, string> | undefined)[] = [];
  const cells = columns.map((column, at) => {
    const [key, part] = column.path;
    const own = path.at(-1);
    if (key === undefined ? typeof own !== 'string' : form === 'single' && !keys.includes(key))
      locked = { ...locked, [at]: NO_CELL };
    if (key === undefined) return typeof own === 'string' ? own : '';
    const whole = values[key];
    const text = textOfValue(part === undefined ? whole : isFields(whole) ? whole[part] : undefined);
    if (form === 'alias' || text === '' || keys.includes(key)) return text;
    inherited = { ...inherited, [at]: text };
    return '';
  });
  return { cells, records, locked, inherited, readOnly: form === 'alias' ? ALIAS : undefined };
}
