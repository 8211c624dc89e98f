import { type OwnCode, ownError, type Severity } from '../../base/codes.ts';
import { suggestion } from '../../base/messages.ts';
import type { Report, SourceText } from '../../base/problems.ts';
import {
  describeValue,
  type Fields,
  isFields,
  isScalar,
  type Key,
  numberFrom,
  placeOf,
  spansWithin,
  type Value,
  valueAt,
  withSpans,
} from '../../base/values.ts';
import type { Card } from '../game.ts';
import type { Assertion, DeclaredField, Kind, RulesFile } from './schema.ts';

// The rules model: what rules.yaml says of the game's types of card, their fields and its vocabulary.

/** A field's declaration, in which the kind is always known. */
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
  /** Includes the fields of the type that it extends, and those of every card. */
  readonly fields: FieldSet;
}

export interface Rules {
  /** The file as it was written, whose values know their places. */
  readonly file: RulesFile;
  /** An expansion's own file comes before its base game's. */
  readonly sources: readonly [SourceText, ...SourceText[]];
  /** How messages name the file. */
  readonly fileName: string;
  readonly vocabulary: ReadonlyMap<string, Fields>;
  readonly commonFields: FieldSet;
  readonly types: ReadonlyMap<string, CardType>;
  /** What `rules` means in card text and templates. */
  readonly data: Fields;
}

const BOOLEANS: Readonly<Record<string, boolean>> = { true: true, yes: true, false: false, no: false };

/** The rules that cards are held to. Keywords alone say nothing of what a card may hold. */
export const cardRules = (rules: Rules | undefined): Rules | undefined =>
  rules?.file.keywords && Object.keys(rules.file).every((key) => key === 'keywords' || key === 'format')
    ? undefined
    : rules;

export const fieldsFor = (card: Pick<Card, 'fields'>, rules: Rules): FieldSet =>
  rules.types.get(String(card.fields.type))?.fields ?? rules.commonFields;

/** Converts each field to its declared kind where it can, and gives a card its type's only category. */
export function applyDeclaredKinds(cards: readonly Pick<Card, 'fields'>[], rules: Rules): void {
  for (const card of cards) {
    const [category, another] = rules.types.get(String(card.fields.type))?.categories ?? [];
    if (category !== undefined && another === undefined) card.fields.category ??= category;
    for (const [name, field] of fieldsFor(card, rules)) applyKind(card.fields, name, field);
  }
}

function applyKind(owner: object, key: Key, field: Field): void {
  const typed = valueAt(owner, key);
  if (typed === undefined) return;
  const value = asKind(typed, field) ?? typed;
  if (value !== typed)
    Reflect.set(owner, key, Array.isArray(value) ? withSpans(value, spansWithin(owner, key)) : value);
  if (Array.isArray(value) && field.of) for (const index of value.keys()) applyKind(value, index, field.of);
  if (isFields(value)) for (const [name, inner] of field.fields ?? []) applyKind(value, name, inner);
}

function asKind(typed: unknown, { kind }: Field): unknown {
  if (kind === 'list') return Array.isArray(typed) ? typed : [typed];
  if (!isScalar(typed) || kind === 'group') return undefined;
  if (kind === 'integer' || kind === 'number') return numberFrom(typed);
  return kind === 'boolean' ? valueAt(BOOLEANS, String(typed).toLowerCase()) : String(typed);
}

export const codeOf = ({ code = 'failed-check', severity = 'error' }: Assertion): OwnCode => ({ code, severity });

/** The codes of the designer's own checks. A code can be waived if any check gives it as a warning. */
export function assertionCodes(rules: Rules | undefined): Record<string, Severity> {
  const codes = (rules?.file.checks ?? []).map(codeOf);
  const warningsLast = [...codes, ...codes.filter(({ severity }) => severity === 'warning')];
  return Object.fromEntries(warningsLast.map(({ code, severity }) => [code, severity]));
}

/** `factions` gives `faction`, `categories` gives `category`. */
export const singular = (plural: string) =>
  plural
    .replace(/ies$/, 'y')
    .replace(/(ss|x|ch|sh)es$/, '$1')
    .replace(/([^su])s$/, '$1');

export const termsOf = (rules: Pick<Rules, 'vocabulary'>, name: string): Fields[] =>
  Object.values(rules.vocabulary.get(name) ?? {}).filter(isFields);

/** Says whether the value under a key is a term of the vocabulary, and reports it if not. */
export function checkTerm(
  rules: Pick<Rules, 'vocabulary' | 'fileName'>,
  vocabulary: string,
  owner: object,
  key: Key,
  report: Report,
): boolean {
  const terms = rules.vocabulary.get(vocabulary);
  const typed = valueAt(owner, key);
  if (!terms || (isScalar(typed) && String(typed) in terms)) return true;
  const noun = singular(vocabulary);
  // People often type the printed name where the id belongs.
  const named = termsOf(rules, vocabulary).find(
    ({ name }) => String(name).toLowerCase() === String(typed).toLowerCase(),
  );
  const hint = named
    ? `did you mean "${named.id}"?`
    : suggestion(isScalar(typed) ? String(typed) : '', Object.keys(terms));
  const message = `${rules.fileName} has no ${noun} ${describeValue(typed)}`;
  report(ownError(`unknown-${noun}`), placeOf(owner, key), message, hint);
  return false;
}

export function checkUnique(items: readonly Value[], name: string, report: Report): void {
  const seen = new Set<string>();
  for (const [index, item] of items.entries()) {
    const key = JSON.stringify(item);
    if (seen.has(key))
      report('duplicate-value', placeOf(items, index), `${name} has ${describeValue(item)} twice`, 'take one out');
    seen.add(key);
  }
}
