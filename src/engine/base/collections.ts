interface Store<Key, Value> {
  get(key: Key): Value | undefined;
  has(key: Key): boolean;
  set(key: Key, value: Value): unknown;
}

/** The stored value for a key, made on first use. */
export function remember<Key, Value>(store: Store<Key, Value>, key: Key, make: () => Value): Value {
  const known = store.get(key);
  if (known !== undefined || store.has(key)) return known as Value;
  const value = make();
  store.set(key, value);
  return value;
}

/** A map that forgets what was not used lately, so that memory does not grow with the deck. */
export class RecentMap<Key, Value> implements Store<Key, Value> {
  private fresh = new Map<Key, Value>();
  private stale = new Map<Key, Value>();

  constructor(private readonly capacity: number) {}

  has(key: Key): boolean {
    return this.fresh.has(key) || this.stale.has(key);
  }

  get(key: Key): Value | undefined {
    const fresh = this.fresh.get(key);
    if (fresh !== undefined) return fresh;
    const stale = this.stale.get(key);
    if (stale !== undefined) this.set(key, stale);
    return stale;
  }

  set(key: Key, value: Value): void {
    if (this.fresh.size >= this.capacity) [this.stale, this.fresh] = [this.fresh, new Map()];
    this.fresh.set(key, value);
  }

  delete(key: Key): void {
    this.fresh.delete(key);
    this.stale.delete(key);
  }
}

const REMEMBERED_TEXTS = 2000;

/** Memoises a function of text, for the texts that it was given most recently. */
export function remembering<Value>(make: (text: string) => Value): (text: string) => Value {
  const known = new RecentMap<string, Value>(REMEMBERED_TEXTS);
  return (text) => remember(known, text, () => make(text));
}

export const sum = (numbers: readonly number[]): number => numbers.reduce((total, each) => total + each, 0);

export const unique = <Item>(items: Iterable<Item>): Item[] => [...new Set(items)];

/** The keys are in the order of their first items. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) remember(groups, keyOf(item), () => []).push(item);
  return groups;
}

/** Splits a list into runs of neighbours. `continues` says whether an item joins the run that began with `first`. */
export function splitIntoRuns<Item>(items: Iterable<Item>, continues: (item: Item, first: Item) => boolean) {
  const runs: [Item, ...Item[]][] = [];
  for (const item of items) {
    const run = runs.at(-1);
    if (run && continues(item, run[0])) run.push(item);
    else runs.push([item]);
  }
  return runs;
}

/** How often each item occurs. */
export function countsOf<Item>(items: Iterable<Item>): Map<Item, number> {
  const counts = new Map<Item, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}

/** Works through items in order with several in hand, so that other threads stay busy and memory stays flat. */
export async function eachAtOnce<Item>(
  items: Iterable<Item>,
  most: number,
  work: (item: Item) => Promise<void>,
): Promise<void> {
  // A failure closes the generator, so no further item is started.
  const queue = (function* () {
    yield* items;
  })();
  const workers = Array.from({ length: most }, async () => {
    for (const item of queue) await work(item);
  });
  // Nothing may still be at work once the caller has begun to clear up.
  await Promise.allSettled(workers);
  await Promise.all(workers);
}
