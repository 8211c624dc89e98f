// Lays an expansion's settings over its base game's. Each value keeps its place in the file that it came from.

import { isFields, type Key, newFields, placeOf, placeOfKey, spansOf, valueAt, withSpans } from '../base/values.ts';

/** Makes one value of the two that are under a key. */
export type Merge = (base: unknown, own: unknown, key: string) => unknown;

const inherited = new WeakMap<object, (key: Key) => boolean>();

/** Whether only the base game has written what is under a key. */
export const isInherited = (owner: object, key: Key): boolean => inherited.get(owner)?.(key) ?? false;

/** The base's entries, and then the expansion's own, which win unless `merge` says otherwise. */
export function overlaid<Entries extends object>(
  base: Entries,
  own: Entries,
  merge: Merge = (_, mine) => mine,
): Entries {
  const result = Object.assign(newFields(), base);
  for (const [key, mine] of Object.entries(own)) {
    const theirs = valueAt(base, key);
    Reflect.set(result, key, mine === undefined || theirs === undefined ? (mine ?? theirs) : merge(theirs, mine, key));
  }
  const isTheirs = (key: Key) => Object.hasOwn(base, key) && valueAt(own, key) === undefined;
  const writerOf = (key?: Key) => (key !== undefined && isTheirs(key) ? base : own);
  for (const key of Object.keys(base).filter(isTheirs)) Reflect.set(result, key, asInherited(valueAt(base, key)));
  inherited.set(result, isTheirs);
  return withSpans(result, {
    value: (key, snippet) => placeOf(writerOf(key), key, snippet),
    key: (key) => placeOfKey(writerOf(key), key),
  });
}

/** A copy that knows that all of it is the base's. */
function asInherited(value: unknown): unknown {
  if (Array.isArray(value)) return joined(value, withSpans([], spansOf(value)));
  return isFields(value) ? overlaid(value, withSpans({}, spansOf(value))) : value;
}

/** The base's items, and then those of the expansion's that the base has not. */
export function joined<Item>(base: readonly Item[], own: readonly Item[]): Item[] {
  const added = [...own.keys()].filter((index) => !base.includes(own[index] as Item));
  const result = [...base, ...own.filter((item) => !base.includes(item))];
  const isTheirs = (key?: Key) => Number(key) < base.length;
  const place = (key?: Key, snippet?: string) =>
    isTheirs(key) ? placeOf(base, key, snippet) : placeOf(own, added[Number(key) - base.length], snippet);
  inherited.set(result, isTheirs);
  return withSpans(result, { value: place, key: place });
}

/** Sets of settings are merged name by name, at any depth. Anything else is replaced. */
export const mergeSets: Merge = (base, own) => (isFields(base) && isFields(own) ? overlaid(base, own, mergeSets) : own);

/** Some entries of a set, with their places. */
export function only<Entries extends object>(set: Entries, isKept: (key: string) => boolean): Entries {
  const kept = Object.assign(newFields(), Object.fromEntries(Object.entries(set).filter(([key]) => isKept(key))));
  return withSpans(kept, spansOf(set)) as Entries;
}
