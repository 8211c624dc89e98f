import { isFields, isScalar, type Value } from '../../base/values.ts';

/** A value on one line, as it could be typed. */
export function valueText(value: Value | null | undefined): string {
  if (value === null || value === undefined) return 'nothing';
  if (Array.isArray(value)) return `[${value.map(valueText).join(', ')}]`;
  if (!isFields(value)) return String(value);
  return `{ ${Object.entries(value)
    .map(([name, inner]) => `${name}: ${valueText(inner)}`)
    .join(', ')} }`;
}

/** A value as it was typed, without the brackets around the whole. */
export const typed = (value: Value): string => (isScalar(value) ? String(value) : valueText(value).slice(1, -1).trim());

/** The same, but each named part, or each item that has such parts, takes a line. */
export function valueLines(value: Value | undefined): string {
  if (isFields(value))
    return Object.entries(value)
      .map(([name, inner]) => `${name}: ${valueText(inner)}`)
      .join('\n');
  return Array.isArray(value) && value.some(isFields) ? value.map(valueText).join('\n') : typed(value ?? '');
}
