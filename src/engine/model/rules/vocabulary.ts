import { ownError } from '../../base/codes.ts';
import { COLOUR_HINT, parseColour } from '../../base/colour.ts';
import { suggestion } from '../../base/messages.ts';
import type { Report } from '../../base/problems.ts';
import {
  describeValue,
  type Fields,
  isFields,
  isScalar,
  type Key,
  newFields,
  placeOf,
  spansWithin,
  type Value,
  valueAt,
  withSpans,
} from '../../base/values.ts';
import type { Rules } from './rules.ts';

/** `factions` gives `faction`, `categories` gives `category`. */
export const singular = (plural: string): string =>
  plural
    .replace(/ies$/, 'y')
    .replace(/(ss|x|ch|sh)es$/, '$1')
    .replace(/([^su])s$/, '$1');

/** Terms by id, each with its `id` and a `name`, from any of the forms that rules.yaml allows. */
export function readTerms(written: Fields | Value[]): Fields {
  const terms = newFields();
  for (const [key, value] of Object.entries(written)) {
    const id = Array.isArray(written) ? String(value) : key;
    const term = isFields(value) ? value : withSpans(newFields(), spansWithin(written, key));
    term.name ??= isScalar(value) ? String(value) : id;
    term.id = id;
    terms[id] = term;
  }
  return terms;
}

export const termsOf = (rules: Pick<Rules, 'vocabulary'>, name: string): Fields[] =>
  Object.values(rules.vocabulary.get(name) ?? {}).filter(isFields);

/** Reports the value under a key unless it is a term of the vocabulary. */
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
  report(
    ownError(`unknown-${noun}`),
    placeOf(owner, key),
    `${rules.fileName} has no ${noun} ${describeValue(typed)}`,
    hint,
  );
  return false;
}

/** A term's value that is named after a vocabulary, such as a weapon's `elements`, refers to it. */
export function checkVocabulary(rules: Pick<Rules, 'vocabulary' | 'fileName'>, report: Report): void {
  const names = [...rules.vocabulary.keys()];
  for (const term of names.flatMap((name) => termsOf(rules, name))) {
    for (const [key, value] of Object.entries(term)) {
      const target = names.find((name) => name === key || singular(name) === key);
      if (target && Array.isArray(value))
        for (const index of value.keys()) checkTerm(rules, target, value, index, report);
      else if (target && value !== undefined) checkTerm(rules, target, term, key, report);
      else if (/^colou?r$/.test(key) && !(isScalar(value) && parseColour(String(value)))) {
        report('wrong-kind', placeOf(term, key), `${describeValue(value)} is not a colour`, COLOUR_HINT);
      }
    }
  }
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
