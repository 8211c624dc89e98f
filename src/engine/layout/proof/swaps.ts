import type { Changes } from '../../model/changes.ts';
import type { Card } from '../../model/game.ts';
import type { Selection } from '../selection.ts';

/** What an owner of the old version does about one card. */
export interface Swap {
  readonly old?: Card;
  readonly card?: Card;
  readonly takeOut: number;
  readonly putIn: number;
}

/** A card that looks as it did needs only the difference in its copies. */
export function swapsFor({ changed }: Changes, owned: Selection['cards'], wanted: Selection['cards']): Swap[] {
  const redrawn = new Set(changed.flatMap(({ card, sides }) => (sides.length > 0 ? card.id : [])));
  const left = new Map(owned.map((each) => [each.card.id, each]));
  const swaps: Swap[] = wanted.map(({ card, copies }) => {
    const { card: old, copies: had = 0 } = left.get(card.id) ?? {};
    left.delete(card.id);
    const kept = redrawn.has(card.id) ? 0 : Math.min(had, copies);
    return { old, card, takeOut: had - kept, putIn: copies - kept };
  });
  for (const { card, copies } of left.values()) swaps.push({ old: card, takeOut: copies, putIn: 0 });
  return swaps.filter(({ takeOut, putIn }) => takeOut + putIn > 0);
}
