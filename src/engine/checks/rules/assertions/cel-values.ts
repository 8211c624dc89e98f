import { plainNumber } from '../../../base/language.ts';
import { isFields } from '../../../base/values.ts';
import { identifier } from './shapes.ts';

/** A whole number is CEL's `int`, and any other its `double`, without the noise that arithmetic leaves. */
export function celNumber(value: number): bigint | number {
  const rounded = Number(plainNumber(value));
  // A third keeps all its digits, or three of them would not make one.
  const tidy = rounded === Number(value.toPrecision(10)) ? rounded : value;
  return Number.isSafeInteger(tidy) ? BigInt(tidy) : tidy;
}

export function celValue(value: unknown): unknown {
  if (typeof value === 'number') return celNumber(value);
  if (Array.isArray(value)) return value.map(celValue);
  if (!isFields(value)) return value;
  const entries = Object.entries(value).flatMap(([name, inner]) =>
    inner === undefined ? [] : [[name, celValue(inner)] as const],
  );
  // `hit_points` finds `hit-points`, but is no key of its own, or a loop would meet the value twice.
  const found = new Map([...entries.map(([name, inner]) => [identifier(name), inner] as const), ...entries]);
  return Object.assign(new Map(entries), { get: (name: string) => found.get(name) });
}
