import { sum } from '../../base/sum.ts';
import type { Pile } from '../piles.ts';
import { copiesIn } from '../selection.ts';

/** Puts piles into boxes of about one size. A pile is parted only if no box holds it. */
export function shareOut(piles: readonly Pile[], capacity: number): Pile[][] {
  const parts = piles.flatMap((pile) => parted(pile, capacity)).map((pile) => ({ pile, size: copiesIn(pile.cards) }));
  const largestFirst = parts.toSorted((one, other) => other.size - one.size);
  const pack = (limit: number) => {
    const boxes: { piles: Set<Pile>; size: number }[] = [];
    for (const { pile, size } of largestFirst) {
      const box = boxes.find((each) => each.size + size <= limit) ?? { piles: new Set(), size: 0 };
      if (box.size === 0) boxes.push(box);
      box.piles.add(pile);
      box.size += size;
    }
    return boxes;
  };
  const fewest = pack(capacity).length;
  let limit = Math.ceil(sum(parts.map(({ size }) => size)) / fewest);
  while (pack(limit).length > fewest) limit++;
  const inOrder = parts.map(({ pile }) => pile);
  const start = ([first]: Pile[]) => (first ? inOrder.indexOf(first) : 0);
  return pack(limit)
    .map((box) => inOrder.filter((pile) => box.piles.has(pile)))
    .sort((one, other) => start(one) - start(other));
}

function parted(pile: Pile, capacity: number): Pile[] {
  const total = copiesIn(pile.cards);
  const count = Math.ceil(total / capacity);
  const start = (part: number) => Math.ceil((part * total) / count);
  return Array.from({ length: count }, (_, part) => {
    let passed = 0;
    const cards = pile.cards.flatMap(({ card, copies }) => {
      const inside = Math.min(passed + copies, start(part + 1)) - Math.max(passed, start(part));
      passed += copies;
      return inside > 0 ? { card, copies: inside } : [];
    });
    return { ...pile, cards };
  });
}
