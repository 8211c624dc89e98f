// Layout cannot wait, and some of what it needs takes waiting for, such as a picture's size. What is known to be needed
// is loaded first. A layout pass that meets anything else stops, and is run again once that is loaded.

export type Load = () => Promise<void>;

/** Thrown by a layout pass that needs something which has not been loaded. */
class NotLoaded extends Error {
  constructor(readonly load: Load) {
    super('Layout needed a file that was not loaded: run it inside whenLoaded');
  }
}

/** Keeps the results of a slow function, so that layout can have them at once. */
export class Loader<Value> {
  constructor(
    private readonly fetch: (key: string) => Promise<Value>,
    private readonly loaded = new Map<string, { readonly value: Value }>(),
    private readonly onMiss = (load: Load): Value => {
      throw new NotLoaded(load);
    },
  ) {}

  /** A loader with the same results, which does not stop a pass: it notes what is wanted, and gives a stand-in. */
  lookingAhead(standIn: Value, wanted: Load[]): Loader<Value> {
    return new Loader(this.fetch, this.loaded, (load) => {
      wanted.push(load);
      return standIn;
    });
  }

  async load(key: string): Promise<void> {
    if (!this.loaded.has(key)) this.loaded.set(key, { value: await this.fetch(key) });
  }

  get(key: string): Value {
    const known = this.loaded.get(key);
    return known ? known.value : this.onMiss(() => this.load(key));
  }
}

/**
 * Runs a layout pass, again after each thing that it turns out to need. For a long pass, `loadAhead` can find all the
 * others when the first is missed.
 */
export async function whenLoaded<Result>(pass: () => Result | Promise<Result>, loadAhead?: Load): Promise<Result> {
  for (let isFirst = true; ; isFirst = false) {
    try {
      return await pass();
    } catch (error) {
      if (!(error instanceof NotLoaded)) throw error;
      await error.load();
      if (isFirst) await loadAhead?.();
    }
  }
}
