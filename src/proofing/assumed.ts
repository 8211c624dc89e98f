import type { Card } from '../deck/deck.ts';
import { asList, type Value, valueAt } from '../deck/values.ts';
import type { Rules } from '../rules/model.ts';
import { termsOf } from '../rules/vocabulary.ts';

export interface Assumption {
  readonly name: string;
  readonly value?: Value;
}

/** What `assumed: all` does not mean, since no published rule could give it. */
const BOOKKEEPING = ['id', 'template', 'back', 'assumed', 'allow'];

const at = (owner: unknown, path: string) => path.split('.').reduce(valueAt, owner) as Value | undefined;

export function assumedOn({ fields }: Card): Assumption[] {
  const listed = asList(fields.assumed).map(String);
  const names = listed.includes('all')
    ? Object.keys(fields).filter((name) => fields[name] !== undefined && !BOOKKEEPING.includes(name))
    : listed;
  return [...new Set(names)].map((name) => ({ name, value: fields[name] ?? at(fields, name) }));
}

export function assumedIn(rules: Rules | undefined): Assumption[] {
  if (!rules) return [];
  const ofTerms = [...rules.vocabulary.keys()].flatMap((vocabulary) =>
    termsOf(rules, vocabulary).flatMap((term) =>
      asList(term.assumed).map((key) => ({ name: `${vocabulary}.${term.id}.${key}`, value: at(term, String(key)) })),
    ),
  );
  return [...(rules.file.assumed ?? []).map((name) => ({ name, value: at(rules.data, name) })), ...ofTerms];
}
