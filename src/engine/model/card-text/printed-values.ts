// A value such as a suit prints in the reader's language, but is compared, and names an icon, as it was written.
import { remember } from '../../base/collections.ts';
import type { Key } from '../../base/values.ts';
import type { Phrase } from './runs.ts';

type Translated = Pick<Phrase, 'text' | 'place'>;

const printed = new WeakMap<object, Map<string, Translated>>();

export function printAs(owner: object, key: Key, translated: Translated): void {
  remember(printed, owner, () => new Map()).set(String(key), translated);
}

export const printedAt = (owner: object, key: Key): Translated | undefined => printed.get(owner)?.get(String(key));
