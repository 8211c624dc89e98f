import type { OwnCode, Severity } from '../../base/codes.ts';
import type { SourceText } from '../../base/place.ts';
import {
  type Fields,
  isFields,
  isScalar,
  type Key,
  numberFrom,
  spansWithin,
  valueAt,
  withSpans,
} from '../../base/values.ts';
import type { Card } from '../game.ts';
import type { Assertion, DeclaredField, Kind, RulesFile } from './schema.ts';

/** A field's declaration, with its kind settled. */
export interface Field extends Readonly<Omit<DeclaredField, 'kind' | 'of' | 'fields'>> {
  readonly kind: Kind;
  readonly of?: Field;
  readonly fields?: FieldSet;
}

export type FieldSet = ReadonlyMap<string, Field>;

export interface CardType {
  readonly id: string;
  /** Empty if any category will do. */
  readonly categories: readonly string[];
  /** Its own, those that it extends, and those of every card. */
  readonly fields: FieldSet;
}

export interface Rules {
  /** As it was written, for its places. */
  readonly file: RulesFile;
  readonly source: SourceText;
  /** How messages name the file. */
  readonly fileName: string;
  /** Each vocabulary's terms by their ids. */
  readonly vocabulary: ReadonlyMap<string, Fields>;
  readonly commonFields: FieldSet;
  readonly types: ReadonlyMap<string, CardType>;
  /** What `rules` means in card text and templates. */
  readonly data: Fields;
}

const TRUTHS: Readonly<Record<string, boolean>> = { true: true, yes: true, false: false, no: false };

export const fieldsFor = (card: Card, rules: Rules): FieldSet =>
  rules.types.get(String(card.fields.type))?.fields ?? rules.commonFields;

/** Gives each field the kind that the rules model declares, where what was typed can be read as one. */
export function applyDeclaredKinds(cards: readonly Card[], rules: Rules): void {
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

export const codeOf = ({ code = 'failed-check', severity = 'error' }: Assertion): OwnCode => ({ code, severity });

/** The codes of the designer's own checks. One that any check gives as a warning can be waived. */
export function assertionCodes(rules: Rules | undefined): Record<string, Severity> {
  const codes = (rules?.file.checks ?? []).map(codeOf);
  const warningsLast = [...codes, ...codes.filter(({ severity }) => severity === 'warning')];
  return Object.fromEntries(warningsLast.map(({ code, severity }) => [code, severity]));
}
