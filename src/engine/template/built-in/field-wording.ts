import { remembering } from '../../base/cache.ts';
import { isFields, isScalar, type Key, type Value, valueAt } from '../../base/values.ts';
import type { TextContext } from '../../model/card-text/resolve.ts';
import type { Translation } from '../project.ts';

/** How the built-in face writes the names and numbers that it takes from the data. */
export interface Wording {
  label(text: string): string;
  number(value: number): string;
  /** The name of the term or card that the value under a key stands for, if it stands for one. */
  nameAt(owner: object, key: Key): string | undefined;
}

export const AS_TYPED: Wording = { label: (text) => text, number: String, nameAt: () => undefined };

export function summary(value: Value | undefined, wording = AS_TYPED): string {
  if (Array.isArray(value))
    return value.map((_, index) => summaryAt(value, index, wording)).join(value.some(isFields) ? '; ' : ', ');
  if (!isFields(value)) return typeof value === 'number' ? wording.number(value) : String(value ?? '');
  return Object.keys(value)
    .flatMap((name) => (value[name] === undefined ? [] : `${wording.label(name)} ${summaryAt(value, name, wording)}`))
    .join(', ');
}

export const summaryAt = (owner: object, key: Key, wording: Wording): string =>
  wording.nameAt(owner, key) ?? summary(valueAt(owner, key) as Value | undefined, wording);

/** A field's label as a catalogue knows it. */
export const plainLabel = remembering((name) =>
  name.replace(/[-_]/g, ' ').replace(/^./u, (letter) => letter.toUpperCase()),
);

export function wordingOf(text: TextContext, translation?: Translation): Wording {
  const nameAt = (owner: object, key: Key) => {
    const named = isScalar(valueAt(owner, key)) ? text.follow(owner, key) : undefined;
    return isFields(named) && isScalar(named.name) ? String(named.name) : undefined;
  };
  return { label: (label) => translation?.label(label)?.text ?? label, number: text.numbers.format, nameAt };
}
