// The tables of YAML and JSON files.

import { ignoreProblems, type SourceText } from '../../base/problems.ts';
import { isFields, type Key, valueAt } from '../../base/values.ts';
import type { YamlParser } from '../../formats/yaml/parse.ts';
import { readYaml } from '../../formats/yaml/read-yaml.ts';
import type { Origin } from '../../model/read/origin.ts';
import { isPlainList, textOfValue } from './list-cells.ts';
import { findAt, type Item, itemsOf, valueUnder } from './list-items.ts';
import { type ListColumn, listWriter } from './list-writer.ts';
import type { Stored, StoredRow } from './stored.ts';

/** A set with more fields than this shows in one cell. */
const MOST_PARTS = 16;
const WHOLE = ['each', 'allow'];
const ALIAS = 'This card repeats another that is written elsewhere in the file. Change that one.';
const SINGLE = 'This card is written as one value, so it has no other cells.';

/**
 * The origins are the readings of one list, by each of the components that take cards from it. `orderOf` gives the keys
 * of the columns as the user last saw them, since such a file has no order of its own to keep them still.
 */
export function listTable(
  origins: readonly Origin[],
  source: SourceText,
  parse: YamlParser,
  orderOf: (part: string) => readonly string[],
): Stored | undefined {
  // A parser that remembers changes its tree in place, so none is kept.
  const treeNow = () => ({ source, root: parse(source, ignoreProblems)?.root ?? null });
  const data = readYaml(source, ignoreProblems, parse);
  if (data === undefined) return undefined;
  const { items, home, isList } = itemsOf(treeNow(), data, origins);
  if (items.length === 0 && !(isList && origins[0]?.list?.length === 0)) return undefined;
  const part = home.join('.');
  const columns = [...keyColumn(items), ...columnsOf(items, origins, orderOf(part))];
  const { file } = source;
  const stored = { file, origins, columns, rows: items.map((item) => rowOf(item, columns)) };
  return {
    ...stored,
    part,
    format: /\.json$/i.test(file) ? 'json' : 'yaml',
    locate(places) {
      const tree = treeNow();
      const rows = new Map(items.map(({ path }, row) => [path.join('\n'), row]));
      return places.map((place) => {
        const { path } = findAt(tree, place);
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
  const present = new Set(lists.flat());
  const order = earlier.filter((key) => present.has(key));
  const placed = new Set(order);
  for (const keys of lists)
    for (const [at, key] of placed.size < present.size ? keys.entries() : []) {
      if (!placed.has(key)) order.splice(at > 0 ? order.indexOf(keys[at - 1] ?? '') + 1 : 0, 0, key);
      placed.add(key);
    }
  return order;
}

function columnsOf(items: readonly Item[], origins: readonly Origin[], earlier: readonly string[]): ListColumn[] {
  const readings = new Map(origins.flatMap(({ columns }) => columns.map((each) => [each.label, each] as const)));
  const readingOf = (key: string) => readings.get(`"${key}"`);
  const keys = inOrder(
    items.map(({ values }) => Object.keys(values)),
    [...new Set(earlier.flatMap((key) => [key, key.split('.')[0] ?? '']))],
  );
  const paths = (keys.length > 0 ? keys : ['name']).flatMap((key): string[][] => {
    const holders = items.filter(({ values }) => values[key] !== undefined);
    const isGroup = !WHOLE.includes(key) && holders.every(({ groups }) => groups.includes(key));
    const parts = inOrder(
      isGroup ? holders.map(({ values }) => Object.keys(values[key] ?? {})) : [],
      earlier.flatMap((each) => (each.startsWith(`${key}.`) ? each.slice(key.length + 1) : [])),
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
    if (key === undefined) return typeof path.at(-1) === 'string' ? String(path.at(-1)) : '';
    const whole = values[key];
    const text = textOfValue(part === undefined ? whole : isFields(whole) ? whole[part] : undefined);
    if (form === 'single' && valueAt(values, key) === undefined) locked = { ...locked, [at]: SINGLE };
    if (form !== 'fields' || text === '' || keys.includes(key)) return text;
    inherited = { ...inherited, [at]: text };
    return '';
  });
  return { cells, records, locked, inherited, readOnly: form === 'alias' ? ALIAS : undefined };
}
