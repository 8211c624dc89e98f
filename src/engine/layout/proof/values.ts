import { unique } from '../../base/collections.ts';
import { asList, type Fields, isFields, isScalar, type Value, valueAt } from '../../base/values.ts';
import { assumedNames, type Card } from '../../model/game.ts';
import { type Rules, termsOf } from '../../model/rules/rules.ts';

// A deck's values as text for people to check, and the values that the deck marks as assumed.
/** A value on one line, as it could be typed. */
export function valueText(value: Value | null | undefined): string {
  if (value === null || value === undefined) return 'nothing';
  if (Array.isArray(value)) return `[${value.map(valueText).join(', ')}]`;
  if (!isFields(value)) return String(value);
  return `{ ${namedParts(value).join(', ')} }`;
}

const namedParts = (fields: Fields) => Object.entries(fields).map(([name, inner]) => `${name}: ${valueText(inner)}`);

/** A value as it was typed, without the brackets around the whole. */
export const bareValueText = (value: Value): string =>
  isScalar(value) ? String(value) : valueText(value).slice(1, -1).trim();

/** Like `bareValueText`, but each named part, or each item that has such parts, takes a line. */
export function valueLines(value: Value | undefined): string {
  if (isFields(value)) return namedParts(value).join('\n');
  return Array.isArray(value) && value.some(isFields) ? value.map(valueText).join('\n') : bareValueText(value ?? '');
}

export interface Assumption {
  readonly name: string;
  readonly value?: Value;
}

const valueAtPath = (owner: unknown, path: string) => path.split('.').reduce(valueAt, owner) as Value | undefined;

export const assumedOn = (card: Card): Assumption[] =>
  unique(assumedNames(card)).map((name) => ({ name, value: card.fields[name] ?? valueAtPath(card.fields, name) }));

export function assumedIn(rules: Rules | undefined): Assumption[] {
  if (!rules) return [];
  const ofTerms = [...rules.vocabulary.keys()].flatMap((vocabulary) =>
    termsOf(rules, vocabulary).flatMap((term) =>
      asList(term.assumed).map((key) => ({
        name: `${vocabulary}.${term.id}.${key}`,
        value: valueAtPath(term, String(key)),
      })),
    ),
  );
  return [...(rules.file.assumed ?? []).map((name) => ({ name, value: valueAtPath(rules.data, name) })), ...ofTerms];
}
