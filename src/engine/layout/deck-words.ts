import { attempt, ignoreProblems } from '../base/problems.ts';
import { asList, type Fields, isScalar, placeOf } from '../base/values.ts';
import { Phrase, phraseAt, resolvePhrase } from '../model/card-text/resolve.ts';
import type { MarkupRun } from '../model/card-text/runs.ts';
import type { Edition } from '../template/edition.ts';

// The deck's own words, for pages and files that no template draws.

/** A field as card text, or `words` that stand in for it. */
export function fieldPhrase({ resources: { text } }: Edition, owner: Fields, key: string, words = owner[key]): Phrase {
  const typed = asList(words).filter(isScalar).join(text.numbers.comma);
  return phraseAt(typed, owner, key, text, new Phrase('', owner, () => placeOf(owner, key)));
}

/** With its values filled in. What is wrong with it is reported where it is drawn. */
export const piecesOf = ({ resources }: Edition, phrase: Phrase): MarkupRun[] =>
  attempt(ignoreProblems, () => resolvePhrase(phrase, resources.text, ignoreProblems)) ?? [];

export const piecesAt = (edition: Edition, owner: Fields, key: string): MarkupRun[] =>
  piecesOf(edition, fieldPhrase(edition, owner, key));

export const plainTitle = (edition: Edition): string => edition.say('{title}', { title: edition.game.title });
