import { folded, hasName } from './inflection.ts';
import { Names } from './mentions.ts';
import type { ReadPair } from './pair.ts';

/** Warns where the source mentions a card or a term, and the translation does not call it by its translated name. */
export function checkTerms(pairs: readonly ReadPair[]): void {
  const names = new Names<ReadPair>();
  for (const pair of pairs) if (pair.source.isName) names.add(pair.original.words, pair);
  // One name may hold another and still be translated as a whole, so names are not checked against each other.
  for (const { original, translation, place, report } of pairs.filter(({ source }) => !source.isName)) {
    for (const namesakes of names.mentionedIn(original.words)) {
      const [term] = namesakes;
      if (!term || namesakes.some((each) => hasName(folded(translation.words), folded(each.translation.words))))
        continue;
      report(
        'inconsistent-term',
        place(),
        `"${term.source.text}" is translated as "${term.text}" in ${term.source.key}, but not here`,
        'use the same words in both; if it is meant, add the comment "allow: inconsistent-term" and the reason',
      );
    }
  }
}
