import { attempt, type Report } from '../../base/problems.ts';
import { type Phrase, resolvePhrase, type TextContext } from '../../model/card-text/resolve.ts';
import type { Inline } from './blocks.ts';

/** Card text as words of the rulebook. */
export function wordsOf(phrase: () => Phrase, text: TextContext, report: Report): Inline[] {
  const pieces = attempt(report, () => resolvePhrase(phrase(), text, report)) ?? [];
  return pieces.map(({ phrase, ...piece }) => ({ ...piece, place: phrase.place }));
}
