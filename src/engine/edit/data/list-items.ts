// Finds the cards of a YAML or JSON file in its tree.

import { isAlias, isCollection, isMap, isPair, isSeq, type ParsedNode } from 'yaml';
import { ignoreProblems, type Place, type SourceText } from '../../base/problems.ts';
import {
  type Fields,
  isFields,
  isScalar,
  type Key,
  newFields,
  placeOf,
  type Value,
  valueAt,
} from '../../base/values.ts';
import { keyAt } from '../../formats/yaml/edit.ts';
import type { ParsedYaml } from '../../formats/yaml/parse.ts';
import { readYaml } from '../../formats/yaml/read-yaml.ts';
import { type Collection, childOf, endOf } from '../../formats/yaml/stretches.ts';
import type { Origin } from '../../model/read/origin.ts';

interface Tree {
  readonly source: SourceText;
  readonly root: ParsedNode | null;
}

interface Written {
  /** Its fields, with those that a `<<:` gives. A card that is only a text or a picture has that as its one field. */
  readonly values: Fields;
  /** The keys that are written in it. */
  readonly keys: readonly string[];
  /** Those of them that are sets of fields, written out in full. */
  readonly groups: readonly string[];
}

/** One card as it is written, or one `each:`. */
export interface Item extends Written {
  readonly path: readonly Key[];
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

const hasAlias = (node: ParsedNode | null): boolean =>
  isAlias(node) || (isCollection(node) && node.items.some((_, at) => hasAlias(childOf(node, at))));

/** A parser that remembers keeps the nodes of the cards that did not change, so a keystroke reads only one anew. */
const known = new WeakMap<ParsedNode, Written>();

function writtenIn(node: ParsedNode | null, read: () => Value | undefined): Written | undefined {
  if (!isMap(node) && !isAlias(node)) return undefined;
  const earlier = known.get(node);
  if (earlier) return earlier;
  const [keys, values] = [keysOf(node), read()];
  if (!isFields(values)) return undefined;
  const isGroup = (inner: ParsedNode | null) => isMap(inner) && !keysOf(inner).includes('<<');
  const groups = keys.filter((key, at) => key !== '<<' && isMap(node) && isGroup(childOf(node, at)));
  const written = { values, groups, keys: keys.filter((key) => key !== '<<') };
  // What an alias stands for may change while the card does not.
  if (!hasAlias(node)) known.set(node, written);
  return written;
}

/** The items that some readings of one list took for cards. `home` leads to that list, or to what holds several. */
export function itemsOf(tree: Tree & ParsedYaml, origins: readonly Origin[]) {
  const { source, unquoted } = tree;
  const readFrom = (root: ParsedNode | null) => readYaml(source, ignoreProblems, () => ({ root, unquoted }));
  let data: Value | undefined;
  const read = (path: readonly Key[], node: ParsedNode | null) => {
    if (!hasAlias(node)) return readFrom(node);
    data ??= readFrom(tree.root);
    return valueUnder(data, path);
  };
  const { list = [] } = origins[0] ?? {};
  const whole = placeOf(list).file ? findAt(tree, placeOf(list)) : undefined;
  const seq = isSeq(whole?.node) && whole.node.items.length === list.length ? whole.node : undefined;
  const found = list.map((card, index) => {
    const own = seq && whole && { path: [...whole.path, index], node: childOf(seq, index) };
    return { ...(own || findAt(tree, placeOf(isFields(card) ? card : list))), card, records: [] as Fields[] };
  });
  let byPath: Map<string, (typeof found)[number]> | undefined;
  for (const origin of origins) {
    const indexes = new Map(origin.list?.map((card, index) => [card, index]));
    for (const fields of origin.records) {
      const own = found[indexes.get(fields) ?? -1];
      if (!own) byPath ??= new Map(found.map((each) => [each.path.join('\n'), each]));
      (own ?? byPath?.get(findAt(tree, placeOf(fields)).path.join('\n')))?.records.push(fields);
    }
  }
  const items = found.flatMap(({ path, node, card, records }): Item | [] => {
    if (card === '') return { path, records, form: 'fields', keys: [], groups: [], values: newFields() };
    if (records.length === 0) return [];
    const written = writtenIn(node, () => read(path, node));
    // YAML reads a sentence with a colon in it as one field.
    const split = written?.keys.length === 1 ? Object.entries(written.values).flat().join(': ') : undefined;
    if (written && (split === undefined || valueAt(card, 'text') !== split))
      return { path, records, form: isAlias(node) ? 'alias' : 'fields', ...written };
    const key = isScalar(card) ? 'face' : 'text';
    const values = Object.assign(newFields(), { [key]: split ?? read(path, node) });
    return { path, records, form: 'single', keys: [key], groups: [], values };
  });
  const { path = [] } = items[0] ?? {};
  const parting = path.findIndex((key, at) => at === path.length - 1 || items.some((each) => each.path[at] !== key));
  return { items, home: seq && whole ? whole.path : path.slice(0, parting), isList: seq !== undefined };
}
