// Changes values in the text of a YAML or JSON file, and leaves every other byte as it is.

import { basename } from 'pathe';
import { isAlias, isCollection, isMap, isPair, isScalar, isSeq, type ParsedNode, type Scalar } from 'yaml';
import { remember } from '../../base/collections.ts';
import { SourceText, UsageError } from '../../base/problems.ts';
import { type Splice, spliced } from '../../base/splice.ts';
import { isFields, type Key, typedValue, type Value } from '../../base/values.ts';
import { parseYaml, type YamlParser } from './parse.ts';
import { type Change, type Entry, Respelling } from './respell.ts';
import { type Collection, childOf } from './stretches.ts';

export const BY_HAND = 'make this change in the text of the file';

/** As `readYaml` reads it. */
function scalarValue({ value, type, tag }: Scalar): string | number | boolean | undefined {
  const text = String(value);
  if (type?.startsWith('BLOCK')) return text.trimEnd();
  if (type !== 'PLAIN' || tag) return text;
  return text === '' || text === '~' || text === 'null' ? undefined : typedValue(text);
}

export const keyAt = ({ items }: Collection, index: number): string | undefined => {
  const item = items[index];
  return isPair(item) ? String(isScalar(item.key) ? item.key.value : item.key) : undefined;
};

/**
 * Collects changes, and then gives them as splices. Every path, and every index of a list, is into the text as it was.
 * Comments, anchors, order and the style of each value are kept.
 */
export class YamlEditor {
  readonly root: ParsedNode | null;
  private readonly plans = new Map<ParsedNode, Entry[]>();
  /** The collections on the way to a change. */
  private readonly touched = new Set<ParsedNode>();
  private whole: Change | undefined;

  /** With a parser that remembers, the changed text need not be parsed again by whoever reads it next. */
  constructor(
    readonly source: SourceText,
    private readonly parse: YamlParser = parseYaml,
  ) {
    this.root = this.rootOf(source, (message, place) => {
      throw new UsageError(`${place} has a mistake: ${message}`, 'mend that in the text of the file first');
    });
  }

  nodeAt(path: readonly Key[]): ParsedNode | null {
    return path.reduce<ParsedNode | null>(
      (node, key) => (isCollection(node) ? childOf(node, indexIn(node, key)) : null),
      this.root,
    );
  }

  /**
   * Sets a value, and adds the keys on the way to it. Undefined leaves a key with no value. A new key goes where
   * `order` has it among the others, or else last. Of a list or a set of fields only the parts that differ are written.
   */
  set(path: readonly Key[], value: Value | undefined, order: readonly string[] = []): this {
    const node = this.nodeAt(path);
    const key = path.at(-1);
    if (isMap(node) && isFields(value) && node.items.length > 0) {
      const keys = Object.keys(value);
      for (const entry of this.planAt(path))
        if (!keys.includes(entry.key ?? '')) this.remove([...path, entry.key ?? '']);
      for (const inner of keys) this.set([...path, inner], value[inner], keys);
    } else if (isSeq(node) && Array.isArray(value) && node.items.length > 0) this.setItems(path, node, value);
    else if (node && shapeOf(node) === shapeOfValue(value)) return this;
    else if (key === undefined) this.whole = { value };
    else this.put(path.slice(0, -1), key, value, order);
    return this;
  }

  /** Takes out a key or an item, if it is there. */
  remove(path: readonly Key[]): this {
    const owner = this.nodeAt(path.slice(0, -1));
    const index = isCollection(owner) ? indexIn(owner, path.at(-1) ?? '') : -1;
    if (!owner || index < 0) return this;
    this.plans.set(
      owner,
      this.planAt(path.slice(0, -1)).filter(({ was }) => was !== index),
    );
    return this;
  }

  rename(path: readonly Key[], key: string): this {
    const plan = this.planAt(path.slice(0, -1));
    const entry = plan.find((each) => each.key === String(path.at(-1)));
    if (plan.some((each) => each !== entry && each.key === key))
      throw new UsageError(`there is a "${key}" already`, 'choose another name');
    if (entry) entry.key = key;
    return this;
  }

  /** Puts items into a list before the one at `index`, or at the end. */
  insert(path: readonly Key[], index: number, values: readonly Value[]): this {
    const list = this.nodeAt(path);
    if (!list || (isScalar(list) && scalarValue(list) === undefined)) return this.set(path, [...values]);
    if (!isSeq(list)) throw new UsageError(`"${path.join('.')}" is not a list`, BY_HAND);
    return this.place(
      path,
      index,
      values.map((value) => ({ change: { value } })),
    );
  }

  /** Puts some of a list's items, in the order given, before the one at `index`. */
  move(path: readonly Key[], items: readonly number[], index: number): this {
    const moving = new Set(items);
    const plan = this.planAt(path);
    const entries = new Map(plan.map((entry) => [entry.was, entry]));
    const staying = plan.filter(({ was = -1 }) => !moving.has(was));
    plan.length = 0;
    for (const entry of staying) plan.push(entry);
    return this.place(
      path,
      index,
      items.map((was) => ({ ...entries.get(was), isMoved: true })),
    );
  }

  /** The same with copies, which are spelt like their originals. */
  copy(path: readonly Key[], items: readonly number[], index: number): this {
    return this.place(
      path,
      index,
      items.map((was) => ({ was, isCopy: true })),
    );
  }

  /** Throws if the text would not read back with these changes and no others. The editor is then used up. */
  splices(): Splice[] {
    const { source, root, whole } = this;
    if (!whole && this.plans.size === 0) return [];
    const wanted = whole ? shapeOfValue(whole.value) : this.wantedShape(root);
    const splices = new Respelling(source, this.plans, this.touched).ofRoot(root, whole);
    const refuse = (): never => {
      const lost = splices.some(({ start, end }) => /(^|\s)&\S/.test(source.text.slice(start, end)));
      const why = lost ? 'another part of it refers to this one by an alias' : 'of the way it is written';
      throw new UsageError(`${basename(source.file)} cannot be changed like this, because ${why}`, BY_HAND);
    };
    const found = shapeOf(this.rootOf(new SourceText(source.file, spliced(source.text, splices)), refuse));
    return found === wanted || (found === 'null' && wanted === '{}') ? splices : refuse();
  }

  private rootOf(source: SourceText, refuse: (message: string, place: string) => never): ParsedNode | null {
    return (
      this.parse(source, (_code, place, message) => refuse(message, `line ${place.line} of ${basename(place.file)}`))
        ?.root ?? null
    );
  }

  private put(path: readonly Key[], key: Key, value: Value | undefined, order: readonly string[]): void {
    const owner = this.nodeAt(path);
    const change = { value };
    if (isAlias(owner))
      throw new UsageError(`"${path.join('.')}" is an alias, which stands for a value written elsewhere`, BY_HAND);
    if (!isCollection(owner)) {
      // Several keys may be set below one that is not there yet.
      const { value: earlier } = this.plannedAt(path) ?? {};
      this.set(path, { ...(isFields(earlier) && earlier), [key]: value }, order);
      return;
    }
    const plan = this.planAt(path);
    const entry = plan.find((each) => (isMap(owner) ? each.key === String(key) : each.was === Number(key)));
    if (entry) entry.change = change;
    else if (isSeq(owner)) throw new UsageError(`the list "${path.join('.')}" has no item ${key}`, BY_HAND);
    else {
      const rank = order.indexOf(String(key));
      const earlier = order.slice(0, Math.max(0, rank));
      const after = plan.findLastIndex((each) => earlier.includes(each.key ?? ''));
      plan.splice(rank < 0 ? plan.length : after + 1, 0, { key: String(key), change });
    }
  }

  private plannedAt(path: readonly Key[]): Change | undefined {
    const [above, key] = [path.slice(0, -1), path.at(-1)];
    if (key === undefined) return this.whole;
    if (isCollection(this.nodeAt(above))) return this.planAt(above).find((each) => each.key === String(key))?.change;
    const { value } = this.plannedAt(above) ?? {};
    return isFields(value) ? { value: value[key] } : undefined;
  }

  private setItems(path: readonly Key[], { items }: Collection, values: readonly Value[]): void {
    const most = Math.min(items.length, values.length);
    const isSame = (back: number) => shapeOf(items.at(-back) as ParsedNode) === shapeOfValue(values.at(-back));
    let tail = 0;
    while (tail < most && isSame(tail + 1)) tail++;
    for (let index = 0; index < items.length - tail; index++)
      if (index < most - tail) this.set([...path, index], values[index]);
      else this.remove([...path, index]);
    if (values.length > most) this.insert(path, most - tail, values.slice(most - tail, values.length - tail));
  }

  private place(path: readonly Key[], index: number, entries: readonly Entry[]): this {
    const plan = this.planAt(path);
    const next = plan.findIndex(({ was = -1, isCopy, isMoved }) => !isCopy && !isMoved && was >= index);
    const rest = plan.splice(next < 0 ? plan.length : next);
    for (const entry of [...entries, ...rest]) plan.push(entry);
    return this;
  }

  private planAt(path: readonly Key[]): Entry[] {
    const owner = this.nodeAt(path);
    if (!isCollection(owner))
      throw new UsageError(`${basename(this.source.file)} has nothing under "${path.join('.')}"`, BY_HAND);
    for (let depth = 0; depth <= path.length; depth++) this.touched.add(this.nodeAt(path.slice(0, depth)) ?? owner);
    return remember(this.plans, owner, () => owner.items.map((_, was) => ({ was, key: keyAt(owner, was) })));
  }

  private wantedShape(node: ParsedNode | null): string {
    if (!isCollection(node) || !this.touched.has(node)) return shapeOf(node);
    const plan: Entry[] = this.plans.get(node) ?? node.items.map((_, was) => ({ was, key: keyAt(node, was) }));
    const parts = plan.map(({ was = 0, key, change, isCopy }) => {
      const child = childOf(node, was);
      return keyed(key, change ? shapeOfValue(change.value) : isCopy ? shapeOf(child) : this.wantedShape(child));
    });
    return isMap(node) ? `{${parts}}` : `[${parts}]`;
  }
}

const indexIn = (owner: Collection, key: Key) =>
  isMap(owner) ? owner.items.findIndex((_, index) => keyAt(owner, index) === String(key)) : Number(key);

// A shape is a text that is the same for equal values, however they are spelt. An alias stands for itself.

const keyed = (key: string | undefined, shape: string) =>
  key === undefined ? shape : `${JSON.stringify(key)}:${shape}`;

function shapeOfValue(value: Value | undefined): string {
  if (Array.isArray(value)) return `[${value.map(shapeOfValue)}]`;
  if (!isFields(value)) return JSON.stringify(value ?? null);
  return `{${Object.entries(value).map(([key, each]) => keyed(key, shapeOfValue(each)))}}`;
}

/** A parser that remembers changes a list in place, but never one of its items. */
const itemShapes = new WeakMap<ParsedNode, string>();

function shapeOf(node: ParsedNode | null): string {
  if (isAlias(node)) return `*${node.source}`;
  if (isSeq(node)) return `[${node.items.map((item) => remember(itemShapes, item, () => shapeOf(item)))}]`;
  if (isMap(node)) return `{${node.items.map(({ value }, index) => keyed(keyAt(node, index), shapeOf(value)))}}`;
  return shapeOfValue(node ? scalarValue(node) : undefined);
}
