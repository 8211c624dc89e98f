import type { Problems } from '../base/problems.ts';
import { isFields, isScalar, valueAt } from '../base/values.ts';
import type { Card, Game } from './game.ts';

export function* waiversOf({ settings, cards }: Game): Generator<[owner: object, card?: Card]> {
  if (settings.allow) yield [settings];
  for (const card of cards) if (card.fields.allow !== undefined) yield [card.fields, card];
}

export const isReason = (reason: unknown) => isScalar(reason) && String(reason).trim() !== '';

/** Applies each `allow:` of the deck and its cards. */
export function applyWaivers(game: Game, problems: Problems): void {
  for (const [owner, card] of waiversOf(game)) {
    const allow = valueAt(owner, 'allow');
    for (const [code, reason] of Object.entries(isFields(allow) ? allow : {}))
      if (isReason(reason)) problems.waive(code, card?.id);
  }
}
