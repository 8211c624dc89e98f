// Adds an expansion's rules.yaml to its base game's.

import type { Report, SourceText } from '../../base/problems.ts';
import { isFields, newFields, placeOf, spansOf, type Value, valueAt, withSpans } from '../../base/values.ts';
import { joined, type Merge, mergeSets, only, overlaid } from '../inherit.ts';
import { readRulesFile, rulesOfFile } from './read-rules.ts';
import type { Rules } from './rules.ts';
import type { Assertion, RulesFile } from './schema.ts';

/** `source` is the expansion's own file, if it has one. Returns undefined if the two together have an error. */
export function extendRules(base: Rules, source: SourceText | undefined, baseCopies: number, report: Report) {
  const own = source ? readRulesFile(source, report) : {};
  const sources: Rules['sources'] = source ? [source, ...base.sources] : base.sources;
  return own && rulesOfFile(extendedFile(base.file, own, baseCopies), sources, report);
}

/**
 * What the base says of any card holds for the expansion's too. What it says of its deck as a whole does not: the
 * totals, the cards that setup thins, and the checks that have no `each`.
 */
function extendedFile(base: RulesFile, own: RulesFile, baseCopies: number): RulesFile {
  const shared = only(base, (key) => key !== 'totals');
  if (base.setup)
    shared.setup = Object.assign(
      only(base.setup, (key) => key === 'brackets'),
      { base: { cards: baseCopies } },
    );
  const isReplaced = ({ code }: Assertion) => code !== undefined && own.checks?.some((check) => check.code === code);
  shared.checks = base.checks?.filter((check) => check.each && !isReplaced(check));
  return overlaid(shared, own, (theirs, mine, key) => (SECTIONS[key] ?? mergeSets)(theirs, mine, key));
}

const eachBy =
  (merge: Merge): Merge =>
  (base, own) =>
    overlaid(base as object, own as object, merge);

const bothLists: Merge = (base, own) => joined(base as Value[], own as Value[]);

/** `[red, blue]` is short for a set of terms that have no values. */
function asTerms(written: unknown): object {
  if (!Array.isArray(written)) return written as object;
  const terms = Object.assign(newFields(), Object.fromEntries(written.map((id) => [id, undefined])));
  const place = (id?: unknown) => placeOf(written, written.indexOf(id));
  return withSpans(terms, { value: place, key: place });
}

/** A term may be written as its name alone, a keyword as its reminder, and a field as its kind alone. */
const inFull = (written: unknown, key: string, other: unknown): object =>
  isFields(written) ? written : withSpans({ [key]: written }, isFields(other) ? spansOf(other) : undefined);

const mergeTerm =
  (shortFor: string): Merge =>
  (base, own) =>
    isFields(base) || isFields(own)
      ? overlaid(inFull(base, shortFor, own), inFull(own, shortFor, base), mergeSets)
      : own;

const mergeTerms =
  (shortFor: string): Merge =>
  (base, own, key) =>
    Array.isArray(base) && Array.isArray(own)
      ? bothLists(base, own, key)
      : overlaid(asTerms(base), asTerms(own), mergeTerm(shortFor));

/** A field of another kind shares nothing with the base's. */
const mergeField: Merge = (base, own) => {
  const theirs = inFull(base, 'kind', own);
  const [kind, before] = [valueAt(own, 'kind'), valueAt(theirs, 'kind')];
  if (!isFields(own) || (kind !== undefined && before !== undefined && kind !== before)) return own;
  return overlaid(theirs, own, mergeDeclaration);
};

/** For the settings of a type or of a field. */
const mergeDeclaration: Merge = (base, own, key) => {
  if (key === 'options' || key === 'category') return bothLists(base, own, key);
  if (key === 'fields') return eachBy(mergeField)(base, own, key);
  return key === 'of' ? mergeField(base, own, key) : own;
};

const SECTIONS: Readonly<Record<string, Merge>> = {
  vocabulary: eachBy(mergeTerms('name')),
  keywords: mergeTerms('reminder'),
  fields: eachBy(mergeField),
  types: eachBy(eachBy(mergeDeclaration)),
  checks: bothLists,
  assumed: bothLists,
};
