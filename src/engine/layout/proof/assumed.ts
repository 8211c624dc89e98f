import { asList, type Value, valueAt } from '../../base/values.ts';
import { assumedNames, type Card } from '../../model/game.ts';
import type { Rules } from '../../model/rules/model.ts';
import { termsOf } from '../../model/rules/vocabulary.ts';

export interface Assumption {
  readonly name: string;
  readonly value?: Value;
}

const at = (owner: unknown, path: string) => path.split('.').reduce(valueAt, owner) as Value | undefined;

export const assumedOn = (card: Card): Assumption[] =>
  [...new Set(assumedNames(card))].map((name) => ({ name, value: card.fields[name] ?? at(card.fields, name) }));

export function assumedIn(rules: Rules | undefined): Assumption[] {
  if (!rules) return [];
  const ofTerms = [...rules.vocabulary.keys()].flatMap((vocabulary) =>
    termsOf(rules, vocabulary).flatMap((term) =>
      asList(term.assumed).map((key) => ({ name: `${vocabulary}.${term.id}.${key}`, value: at(term, String(key)) })),
    ),
  );
  return [...(rules.file.assumed ?? []).map((name) => ({ name, value: at(rules.data, name) })), ...ofTerms];
}
