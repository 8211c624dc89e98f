// Finds the cards of a YAML or JSON file in its tree.

import { isAlias, isCollection, isMap, isPair, isSeq, type ParsedNode } from 'yaml';
import type { Place, SourceText } from '../../base/problems.ts';
import { type Fields, isFields, isScalar, type Key, placeOf, type Value, valueAt } from '../../base/values.ts';
import { keyAt } from '../../formats/yaml/edit.ts';
import { type Collection, childOf, endOf } from '../../formats/yaml/stretches.ts';
import type { Origin } from '../../model/read/origin.ts';

export interface Tree {
  readonly source: SourceText;
  readonly root: ParsedNode | null;
}

/** One card as it is written, or one `each:`. */
export interface Item {
  readonly path: readonly Key[];
  /** Its fields, with those that a `<<:` gives. A card that is only a text or a picture has that as its one field. */
  readonly values: Fields;
  /** The keys that are written in it. */
  readonly keys: readonly string[];
  /** Those of them that are sets of fields, written out in full. */
  readonly groups: readonly string[];
  readonly form: 'fields' | 'single' | 'alias';
  readonly records: Fields[];
}

const offsetOf = ({ source }: Tree, { line = 0, column }: Place) => source.offsetOf(line, column);

function indexAt({ items }: Collection, offset: number): number {
  let low = -1;
  for (let high = items.length; high - low > 1; ) {
    const middle = (low + high) >> 1;
    const item = items[middle];
    if (((isPair(item) ? item.key : item)?.range[0] ?? 0) <= offset) low = middle;
    else high = middle;
  }
  return low;
}

/** The way to the value that starts at a place, or else to the innermost one on whose lines that lies. */
export function findAt(tree: Tree, place: Place): { path: Key[]; node: ParsedNode | null } {
  const offset = offsetOf(tree, place);
  const { text } = tree.source;
  const path: Key[] = [];
  let node = tree.root;
  // The file's first key starts where the file does.
  while (isCollection(node) && (node.range[0] !== offset || (path.length === 0 && isMap(node) && !node.flow))) {
    const index = indexAt(node, offset);
    const child = childOf(node, index);
    if (!child || (offset > child.range[0] && text.slice(endOf(text, child), offset).includes('\n'))) break;
    path.push(keyAt(node, index) ?? index);
    node = child;
  }
  return { path, node };
}

const keysOf = (node: ParsedNode | null) => (isMap(node) ? node.items.map((_, at) => keyAt(node, at) ?? '') : []);

export const valueUnder = (data: unknown, path: readonly Key[]) => path.reduce(valueAt, data) as Value | undefined;

/** The items that some readings of one list took for cards. `home` leads to that list, or to what holds several. */
export function itemsOf(tree: Tree, data: Value | undefined, origins: readonly Origin[]) {
  const { list = [] } = origins[0] ?? {};
  const whole = placeOf(list).file ? findAt(tree, placeOf(list)) : undefined;
  const seq = isSeq(whole?.node) && whole.node.items.length === list.length ? whole.node : undefined;
  const found = list.map((read, index) => {
    const own = seq && whole && { path: [...whole.path, index], node: childOf(seq, index) };
    return { ...(own || findAt(tree, placeOf(isFields(read) ? read : list))), read, records: [] as Fields[] };
  });
  let byPath: Map<string, (typeof found)[number]> | undefined;
  for (const origin of origins) {
    const indexes = new Map(origin.list?.map((read, index) => [read, index]));
    for (const fields of origin.records) {
      const own = found[indexes.get(fields) ?? -1];
      if (!own) byPath ??= new Map(found.map((each) => [each.path.join('\n'), each]));
      (own ?? byPath?.get(findAt(tree, placeOf(fields)).path.join('\n')))?.records.push(fields);
    }
  }
  const items = found.flatMap(({ path, node, read, records }): Item | [] => {
    if (records.length === 0 && read !== '') return [];
    const value = valueUnder(data, path) ?? '';
    const words = isFields(value) ? Object.entries(value).flat().join(': ') : value;
    if (read !== '' && (isScalar(value) || (keysOf(node).length === 1 && valueAt(read, 'text') === words))) {
      const key = isScalar(read) ? 'face' : 'text';
      return { path, records, form: 'single', keys: [key], groups: [], values: { [key]: words } };
    }
    const keys = keysOf(node);
    const isGroup = (inner: ParsedNode | null) => isMap(inner) && !keysOf(inner).includes('<<');
    return {
      path,
      records,
      form: isAlias(node) ? 'alias' : 'fields',
      keys: keys.filter((key) => key !== '<<'),
      groups: keys.filter((_, at) => isMap(node) && isGroup(childOf(node, at))),
      values: isFields(value) ? value : {},
    };
  });
  const { path = [] } = items[0] ?? {};
  const parting = path.findIndex((key, at) => at === path.length - 1 || items.some((each) => each.path[at] !== key));
  return { items, home: seq && whole ? whole.path : path.slice(0, parting), isList: seq !== undefined };
}
