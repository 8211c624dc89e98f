import { remember } from '../../base/cache.ts';
import type { TextContext } from '../../model/card-text/resolve.ts';
import type { Found } from './found.ts';

const listNames = new WeakMap<object, ReadonlySet<string>>();

function namesOfLists(data: object): Set<string> {
  const names = new Set<string>();
  const owners = new Set([data]);
  for (const owner of owners) {
    for (const [name, value] of Object.entries(owner)) {
      if (Array.isArray(value)) names.add(name);
      if (typeof value === 'object' && value !== null) owners.add(value);
    }
  }
  return names;
}

/** Whether a single value is a list of one, as `tags: fire` is where another card has `tags: [fire, ice]`. */
export const isListElsewhere = ({ owner, key }: Found, { globals }: TextContext): boolean =>
  owner !== undefined && remember(listNames, globals, () => namesOfLists(globals)).has(String(key));
