import { counted } from '../core/english.ts';
import type { Report } from '../core/problems.ts';
import type { Deck } from './deck.ts';
import { placeOf } from './values.ts';

/** Translations and approvals hang on ids. `risk` says what a new name would cost. */
export function warnOfDerivedIds({ cards }: Deck, risk: string, report: Report): void {
  const derived = cards.filter(({ hasDerivedId }) => hasDerivedId);
  const [first] = derived;
  if (!first) return;
  const message = `${counted(derived.length, 'card has an id', 'cards have ids')} made from the name, so ${risk}`;
  report('derived-id', placeOf(first.fields, 'name'), message, `give each card an id, such as "${first.id}"`);
}
