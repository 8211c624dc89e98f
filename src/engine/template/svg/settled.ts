import { remember } from '../../base/cache.ts';
import type { XmlElement } from './xml.ts';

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

const PAINTS = ['fill', 'stroke', 'color', 'background', 'border'];

const isPaint = (name: string) => PAINTS.includes(name);

/** What an element is known by from card to card; undefined if more than its paints may differ. */
export function settledAttributes({ attributes, filled }: XmlElement): Attributes | undefined {
  if (!filled) return attributes;
  return filled.names.every(isPaint) ? filled.written : undefined;
}

/**
 * An element that has the same attributes on card after card, but for its paints, inside others that do too. Whatever
 * follows from those alone need be worked out only once.
 */
export class Settled {
  readonly values: ReadonlyMap<string, string>;
  readonly known = new Map<string, { readonly value: unknown }>();
  private readonly children = new WeakMap<Attributes, Settled>();

  constructor(attributes: Attributes) {
    this.values = valuesOf(attributes);
  }

  child(attributes: Attributes): Settled {
    return this.children.get(attributes) ?? remember(this.children, attributes, () => new Settled(attributes));
  }
}
