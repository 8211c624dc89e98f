import { type Fields, isFields, newFields, spansOf, type Value, withSpans } from '../../base/values.ts';
import type { ColumnReading } from '../game.ts';
import { loosely } from './field-names.ts';
import { borrowSpan } from './rename-keys.ts';

/** Each card needs a list of its own, since a list knows the card that it is on. */
function copyOf(value: Value): Value {
  if (Array.isArray(value)) return withSpans(value.map(copyOf), spansOf(value));
  if (!isFields(value)) return value;
  const copy = newFields();
  for (const [name, inner] of Object.entries(value)) copy[name] = inner === undefined ? inner : copyOf(inner);
  return withSpans(copy, spansOf(value));
}

/** Fills the fields that cards leave empty. A default may be given under a column's heading. */
export function applyDefaults(
  records: readonly Fields[],
  defaults: object = {},
  columns: readonly ColumnReading[] = [],
) {
  for (const [name, value] of Object.entries(defaults as Fields)) {
    if (value === undefined) continue;
    const column =
      columns.find(({ field }) => field === name) ?? columns.find(({ heading }) => loosely(heading) === loosely(name));
    const field = column?.field ?? name;
    for (const fields of records) {
      if (fields[field] !== undefined) continue;
      fields[field] = copyOf(value);
      borrowSpan(fields, field, spansOf(defaults), name);
    }
  }
}
