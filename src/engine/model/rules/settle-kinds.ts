import { isFields, isScalar, type Key, numberFrom, spansWithin, valueAt, withSpans } from '../../base/values.ts';
import type { Card } from '../game.ts';
import type { Field, FieldSet, Rules } from './model.ts';

const TRUTHS: Readonly<Record<string, boolean>> = { true: true, yes: true, false: false, no: false };

export const fieldsFor = (card: Card, rules: Rules): FieldSet =>
  rules.types.get(String(card.fields.type))?.fields ?? rules.commonFields;

/** Gives each field the kind that the rules model declares, where what was typed can be read as one. */
export function settleKinds(cards: readonly Card[], rules: Rules): void {
  for (const card of cards) {
    const [category, another] = rules.types.get(String(card.fields.type))?.categories ?? [];
    if (category !== undefined && another === undefined) card.fields.category ??= category;
    for (const [name, field] of fieldsFor(card, rules)) settle(card.fields, name, field);
  }
}

function settle(owner: object, key: Key, field: Field): void {
  const typed = valueAt(owner, key);
  if (typed === undefined) return;
  const value = settled(typed, field) ?? typed;
  if (value !== typed)
    Reflect.set(owner, key, Array.isArray(value) ? withSpans(value, spansWithin(owner, key)) : value);
  if (Array.isArray(value) && field.of) for (const index of value.keys()) settle(value, index, field.of);
  if (isFields(value)) for (const [name, inner] of field.fields ?? []) settle(value, name, inner);
}

function settled(typed: unknown, { kind }: Field): unknown {
  if (kind === 'list') return Array.isArray(typed) ? typed : [typed];
  if (!isScalar(typed) || kind === 'group') return undefined;
  if (kind === 'integer' || kind === 'number') return numberFrom(typed);
  return kind === 'boolean' ? valueAt(TRUTHS, String(typed).toLowerCase()) : String(typed);
}
