import { remember } from '../../core/cache.ts';

type Attributes = Readonly<Record<string, string>>;

/** Trimmed, and without the empty ones. */
export function valuesOf(attributes: Attributes): ReadonlyMap<string, string> {
  const values = new Map<string, string>();
  for (const name in attributes) {
    const value = attributes[name]?.trim();
    if (value) values.set(name, value);
  }
  return values;
}

/**
 * An element that has the very same attributes on card after card, inside others that do too. Whatever follows from
 * its properties alone need be worked out only once.
 */
export class Settled {
  readonly values: ReadonlyMap<string, string>;
  readonly known = new Map<string, unknown>();
  private readonly children = new WeakMap<Attributes, Settled>();

  constructor(attributes: Attributes) {
    this.values = valuesOf(attributes);
  }

  child(attributes: Attributes): Settled {
    return remember(this.children, attributes, () => new Settled(attributes));
  }
}
