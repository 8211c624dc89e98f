import { counted } from '../base/english.ts';
import type { Report } from '../base/problems.ts';
import { placeOf } from '../base/values.ts';
import type { Game } from './game.ts';

/** Translations and approvals hang on ids. `risk` says what a new name would cost. */
export function warnOfDerivedIds({ cards }: Game, risk: string, report: Report): void {
  const derived = cards.filter(({ hasDerivedId }) => hasDerivedId);
  const [first] = derived;
  if (!first) return;
  const message = `${counted(derived.length, 'card has an id', 'cards have ids')} made from the name, so ${risk}`;
  report('derived-id', placeOf(first.fields, 'name'), message, `give each card an id, such as "${first.id}"`);
}
