// Changes the cards of a YAML or JSON file as the cells, rows and columns of a table.

import { basename } from 'pathe';
import { isMap, isScalar } from 'yaml';
import { remember, unique } from '../../base/collections.ts';
import { ignoreProblems, UsageError } from '../../base/problems.ts';
import { slug } from '../../base/strings.ts';
import { type Fields, isFields, type Key, newFields, type Value } from '../../base/values.ts';
import { BY_HAND, keyAt, type YamlEditor } from '../../formats/yaml/edit.ts';
import type { YamlParser } from '../../formats/yaml/parse.ts';
import { COMMENT_AFTER, type Collection, endOf, matchAt } from '../../formats/yaml/stretches.ts';
import type { Draft } from '../draft.ts';
import { editYaml } from '../settings.ts';
import { isQuotedNumber, textOfValue, valueOfText } from './list-cells.ts';
import { type Item, valueUnder } from './list-items.ts';
import {
  freshId,
  type ShapeFinder,
  type Stored,
  type StoredColumn,
  type Texts,
  type Writer,
  withCells,
} from './stored.ts';

export interface ListColumn extends StoredColumn {
  /** The key in a card, and perhaps one in the set under that. It is empty for the key that the card stands under. */
  readonly path: readonly string[];
}

interface List extends Pick<Stored, 'file' | 'origins' | 'rows'> {
  readonly columns: readonly ListColumn[];
  readonly items: readonly Item[];
  readonly home: readonly Key[];
  /** The cards are one list, which is still taken for cards when it is empty. */
  readonly isList: boolean;
  readonly parse: YamlParser;
  readonly shapeOf: ShapeFinder;
}

const isWritten = ({ keys, values }: Item, [key = '', part]: readonly string[]) =>
  keys.includes(key) && (part === undefined || (isFields(values[key]) && part in values[key]));

const ownerOf = ({ path }: Item) => path.slice(0, -1);

export function listWriter(draft: Draft, list: List): Writer {
  const { file, items, columns, home, shapeOf } = list;
  const refuse = (message: string, hint = BY_HAND) => new UsageError(message, hint);
  const itemAt = (row: number) => items[row] as Item;
  const pathOf = (column: number) => columns[column]?.path ?? [];
  const change = (work: (yaml: YamlEditor) => unknown) => {
    draft.text(file, list.origins[0]?.hints);
    // A text that lacks its quotes is read all the same, and must not keep anyone from mending it.
    editYaml(draft, file, work, (source) => list.parse(source, ignoreProblems));
  };

  const quoting = new Map<number, boolean>();
  const valueFor = (row: number | undefined, column: number, text: string) => {
    const valueIn = (item: Item | undefined) => valueUnder(item?.values, pathOf(column));
    const quotesNumbers = remember(quoting, column, () => {
      const values = items.map(valueIn);
      return values.some(isQuotedNumber) && !values.some((value) => typeof value === 'number');
    });
    const old = valueIn(items[row ?? -1]);
    return valueOfText(text, { old, quotesNumbers, shape: shapeOf(row, column), holds: columns[column]?.holds });
  };

  const orderUnder = (group?: string) =>
    unique(columns.flatMap(({ path }) => (group === undefined ? path[0] : path[0] === group && path[1]) || []));

  const hasRemark = (yaml: YamlEditor, path: readonly Key[]) => {
    const [node, { text }] = [yaml.nodeAt(path), yaml.source];
    return node !== null && (Boolean(node.anchor) || matchAt(COMMENT_AFTER, text, endOf(text, node)).includes('#'));
  };

  /** Takes keys out of a card. A set goes with its last field, but the card keeps a key. */
  const removeKeys = (
    yaml: YamlEditor,
    item: Item,
    paths: readonly (readonly string[])[],
    gains: readonly string[] = [],
  ) => {
    const sizeOf = (path: readonly Key[]) => {
      const node = yaml.nodeAt([...item.path, ...path]);
      return isMap(node) ? node.items.length : 0;
    };
    const isEmptied = (key: string) => {
      const own = paths.filter(([first]) => first === key);
      return own.some(({ length }) => length === 1 || own.length === sizeOf([key])) && !gains.includes(key);
    };
    const gone = item.keys.filter(isEmptied);
    const isBare = gains.length === 0 && gone.length === sizeOf([]);
    for (const path of paths) if (!gone.includes(path[0] ?? '')) yaml.remove([...item.path, ...path]);
    for (const [at, key] of gone.entries())
      if (isBare && at === 0) yaml.set([...item.path, key], undefined);
      else yaml.remove([...item.path, key]);
  };

  const newGroups = new Map<string, Fields>();
  const setIn = (yaml: YamlEditor, item: Item, path: readonly string[], value: Value | undefined, order?: string[]) => {
    const [key = '', part] = path;
    const isInGroup = part !== undefined && item.groups.includes(key);
    if (part !== undefined && !isInGroup && !item.keys.includes(key)) {
      // The set must first be there for its place among the keys to be kept.
      const group = remember(newGroups, `${item.path.join('\n')}\n${key}`, newFields);
      yaml.set([...item.path, key], Object.assign(group, { [part]: value }), orderUnder());
    } else yaml.set([...item.path, ...path], value, order ?? orderUnder(isInGroup ? key : undefined));
  };

  const setCells = (yaml: YamlEditor, changed: ReadonlyMap<number, Texts>) => {
    const holders = new Map<number, Set<Item>>();
    const holdersOf = (column: number) =>
      remember(holders, column, () => new Set(items.filter((item) => isWritten(item, pathOf(column)))));
    const [spare, gains] = [new Map<Item, (readonly string[])[]>(), new Map<Item, string[]>()];
    for (const [row, texts] of changed)
      for (const [column, text] of texts) {
        const [item, path] = [itemAt(row), pathOf(column)];
        const [holder, another] = holdersOf(column);
        if (path[0] === undefined) {
          if (text.trim() === '') throw refuse('this card is written under that word', 'give it another');
          yaml.rename(item.path, text);
        } else if (item.form === 'single') yaml.set(item.path, text);
        else if (text !== '') {
          // A block cannot end in a space, and must not lose its lines while the next word is being typed.
          const old = yaml.nodeAt([...item.path, ...path]);
          const isBlock = isScalar(old) && old.type?.startsWith('BLOCK');
          setIn(yaml, item, path, valueFor(row, column, (isBlock && text.trimEnd()) || text));
          remember(gains, item, () => []).push(path[0]);
          // The key that kept an empty column in the table has done its work.
          const isKeeper = holder && !another && valueUnder(holder.values, path) === undefined;
          if (
            isKeeper &&
            !changed.get(items.indexOf(holder))?.has(column) &&
            !hasRemark(yaml, [...holder.path, ...path])
          ) {
            remember(spare, holder, () => []).push(path);
            holdersOf(column).clear();
          }
        } else if (!another || hasRemark(yaml, [...item.path, ...path])) yaml.set([...item.path, ...path], undefined);
        else {
          remember(spare, item, () => []).push(path);
          holdersOf(column).delete(item);
        }
      }
    for (const [item, paths] of spare) removeKeys(yaml, item, paths, gains.get(item));
  };

  /** The index of a card among its neighbours in the file. */
  const indexOf = (yaml: YamlEditor, { path }: Item) => {
    const [key, owner] = [path.at(-1), yaml.nodeAt(path.slice(0, -1)) as Collection];
    return typeof key === 'number' ? key : owner.items.findIndex((_, at) => keyAt(owner, at) === key);
  };

  const newCard = (texts: Texts, like: Item | undefined): Value => {
    const card = newFields();
    for (const [column, { path }] of columns.entries()) {
      const [key, part] = path;
      const text = texts.get(column);
      if (!text || key === undefined) continue;
      const owner = part === undefined ? card : ((card[key] ?? newFields()) as Fields);
      owner[part ?? key] = valueFor(undefined, column, text);
      if (owner !== card) card[key] = owner;
    }
    if (like?.form === 'single' && like.keys[0] === 'text')
      return texts.get(columns.findIndex(({ key }) => key === 'text')) ?? '';
    if (Object.keys(card).length > 0) return card;
    const named = columns.filter(({ path }) => path.length === 1);
    return { [(named.find(({ fills }) => fills[0] === 'name') ?? named[0])?.key ?? 'name']: undefined };
  };

  const insertRows: Writer['insertRows'] = (at, rows) =>
    change((yaml) => {
      const near = items[Math.max(0, at - 1)];
      const cards = rows.map((texts) => newCard(texts, near));
      if (!near) return yaml.insert(home, 0, cards);
      const before = near.path.at(-1);
      if (typeof before !== 'string') return yaml.insert(ownerOf(near), Number(before) + Number(at > 0), cards);
      const taken = new Set(items.map(({ path }) => String(path.at(-1))));
      let last = at > 0 ? [before] : [];
      for (const [index, texts] of rows.entries()) {
        const name = texts.get(columns.findIndex(({ fills }) => fills[0] === 'name'));
        const key = freshId(texts.get(0) || slug(name ?? '', 'new-card'), taken);
        yaml.set([...ownerOf(near), key], cards[index], [...last, key]);
        last = [key];
      }
      return yaml;
    });

  /** Cards that are only texts become sets of fields with their first other column. */
  const spellOut = (yaml: YamlEditor, heading: string, texts: readonly string[]) => {
    if (items.length === 0) throw refuse('an empty list has no place for a column', 'add a row first');
    if (items.some(({ path }) => typeof path.at(-1) === 'string'))
      throw refuse(`the cards of ${basename(file)} are written in a way that has no place for a column`);
    for (const [
      row,
      {
        path,
        keys: [key = 'text'],
        values,
      },
    ] of items.entries())
      yaml.set(path, { [key]: values[key], ...((texts[row] || row === 0) && { [heading]: texts[row] || undefined }) });
  };

  const areTogether = (some: readonly Item[]) => unique(some.map((item) => ownerOf(item).join('\n'))).length === 1;

  const fieldColumn = (column: number) => {
    if (pathOf(column).length > 0 && items.some(({ form }) => form !== 'single')) return pathOf(column);
    throw refuse(`the cards of ${basename(file)} are written in a way that needs this column`);
  };

  /** The cards in which a column's key is written. It throws if a `<<:` takes it from anywhere else. */
  const writersOf = (column: number) => {
    const holders = items.filter((item) => isWritten(item, pathOf(column)));
    const own = new Set(holders.map(({ values }) => textOfValue(valueUnder(values, pathOf(column)))));
    if (list.rows.some(({ inherited }) => inherited?.[column] !== undefined && !own.has(inherited[column])))
      throw refuse(`some cards take "${columns[column]?.heading}" from another part of ${basename(file)}`);
    return holders.filter(({ form }) => form === 'fields');
  };

  return {
    setCells: (changed) => change((yaml) => setCells(yaml, changed)),
    insertRows,
    copyRows(copied) {
      const [originals, last] = [[...copied.keys()].map(itemAt), Math.max(...copied.keys())];
      const [owner, index] = [ownerOf(itemAt(last)), itemAt(last).path.at(-1)];
      if (typeof index !== 'number' || !areTogether(originals)) {
        const rows = [...copied].flatMap(([row, texts]) => (list.rows[row] ? withCells(list.rows[row], texts) : []));
        return insertRows(last + 1, rows);
      }
      change((yaml) =>
        yaml.copy(
          owner,
          originals.map((item) => indexOf(yaml, item)),
          index + 1,
        ),
      );
      change((yaml) => {
        for (const [at, [row, texts]] of [...copied].entries())
          for (const [column, text] of itemAt(row).form === 'fields' ? texts : [])
            yaml.set([...owner, index + 1 + at, ...pathOf(column)], valueFor(row, column, text));
      });
    },
    removeRows(rows) {
      if (rows.length === items.length && !list.isList)
        throw refuse(`${basename(file)} would no longer be taken for cards`, 'keep one row');
      change((yaml) => rows.map((row) => yaml.remove(itemAt(row).path)));
    },
    moveRows: (rows, to) =>
      change((yaml) => {
        const moved = rows.map(itemAt);
        const [next, previous] = [items[to], items[to - 1]].map((near) =>
          near && areTogether([near, ...moved]) ? near : undefined,
        );
        const near = next ?? previous;
        if (!near) throw refuse(`these cards stand in different lists of ${basename(file)}`);
        yaml.move(
          ownerOf(near),
          moved.map((item) => indexOf(yaml, item)),
          indexOf(yaml, near) + Number(!next),
        );
      }),
    addColumn: (heading, after, texts) =>
      change((yaml) => {
        const cards = items.filter(({ form }) => form === 'fields');
        const group = columns.find(({ path }) => path.length > 1 && heading.startsWith(`${path[0]}.`))?.path[0];
        const path = group === undefined ? [heading] : [group, heading.slice(group.length + 1)];
        const before = pathOf(after).slice(0, path.length);
        const holder = cards.find((item) => isWritten(item, before) && (!group || before[0] === group)) ?? cards[0];
        if (!holder) return spellOut(yaml, heading, texts);
        const known = orderUnder(group);
        const order = known.toSpliced(known.indexOf(before.at(-1) ?? '') + 1, 0, path.at(-1) ?? '');
        if (!texts.some(Boolean)) setIn(yaml, holder, path, undefined, order);
        for (const [row, text] of texts.entries())
          if (text && itemAt(row).form === 'fields') setIn(yaml, itemAt(row), path, text, order);
      }),
    renameColumn(column, heading) {
      const path = fieldColumn(column);
      const key = path.length > 1 && heading.startsWith(`${path[0]}.`) ? heading.slice(`${path[0]}.`.length) : heading;
      change((yaml) => writersOf(column).map((item) => yaml.rename([...item.path, ...path], key)));
    },
    removeColumn(column) {
      const path = fieldColumn(column);
      change((yaml) => writersOf(column).map((item) => removeKeys(yaml, item, [path])));
    },
    shown: (row, column, text) => (pathOf(column).length > 0 ? textOfValue(valueFor(row, column, text)) : text),
  };
}
