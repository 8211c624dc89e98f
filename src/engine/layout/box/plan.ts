import { sum } from '../../base/collections.ts';
import { type Matrix, type Mm, multiply, rotation, type Size, translation, turned } from '../../base/geometry.ts';
import { describeSize } from '../../base/length.ts';
import { Fault } from '../../base/problems.ts';
import { placeOf } from '../../base/values.ts';
import type { PrintSettings } from '../../model/print-settings.ts';
import type { Edition } from '../../template/edition.ts';
import { type ComponentSelection, copiesIn, type Pile, pilesOf } from '../selection.ts';
import { RULER } from '../sheets/small-print.ts';
import { type BoxSize, type Net, netOf, ONE_PIECE, TWO_PIECES } from './net.ts';

// Decides how many tuck boxes the cards need, which piles go in each, and where each net lies on its page.

export interface PlannedBox {
  readonly piles: readonly Pile[];
  /** One page for each piece of the box. */
  readonly pages: readonly NetPage[];
}

/** Where a net and its legend go on a page. */
interface NetPage {
  readonly page: Size;
  readonly net: Net;
  readonly netPlace: Matrix;
  readonly legendPlace: Matrix;
  readonly legendLength: Mm;
}

/** Room for the box's own card, its flaps, and a cut that misses. */
const CLEARANCE: Mm = 2;
/** Narrower sides are hard to fold. */
const LEAST_DEPTH: Mm = 8;
/** The greatest depth, as a share of the card's shorter side. The lid of a deeper box gapes. */
const MOST_DEPTH = 0.8;

/** The strip beside a net that holds three rows of small print, one of which is the ruler. */
export const LEGEND_ROW: Mm = 3.2;
const LEGEND = { height: 3 * LEGEND_ROW + 1, leastLength: RULER.width };

/** The boxes that hold these cards and fit the paper. */
export function planBoxes(
  edition: Edition,
  { component: { size }, cards }: ComponentSelection,
  thickness: Mm,
  print: PrintSettings,
): PlannedBox[] {
  const pagesFor = (copies: number, pieces: typeof ONE_PIECE) =>
    pieces.flatMap((walls) => placeOnPage(netOf(sizeFor(size, copies * thickness), walls), print) ?? []);
  const total = copiesIn(cards);
  const deepest = Math.max(LEAST_DEPTH, MOST_DEPTH * Math.min(size.width, size.height));
  const most = Math.min(total, Math.floor((deepest - CLEARANCE) / thickness));
  const capacityOf = (pieces: typeof ONE_PIECE) => {
    let copies = 0;
    while (copies < most && pagesFor(copies + 1, pieces).length === pieces.length) copies++;
    return copies;
  };
  const [inOne, inTwo] = [capacityOf(ONE_PIECE), capacityOf(TWO_PIECES)];
  // Two pieces mean a second seam, so they must save paper.
  const [pieces, capacity] = inTwo > 2 * inOne ? [TWO_PIECES, inTwo] : [ONE_PIECE, inOne];
  if (capacity === 0) {
    const message = `no box for cards of ${describeSize(size)} fits on ${print.paper.name} paper with a margin of ${print.margin} mm`;
    const hint = 'choose larger paper with --paper, or a smaller margin';
    throw new Fault('card-too-large', placeOf(edition.game.settings, 'size'), message, hint);
  }
  return packPiles(pilesOf(edition, cards), capacity).map((piles) => ({
    piles,
    pages: pagesFor(copiesIn(piles.flatMap((pile) => pile.cards)), pieces),
  }));
}

function sizeFor(card: Size, stack: Mm): BoxSize {
  const depth = Math.max(LEAST_DEPTH, stack + CLEARANCE);
  return { width: card.width + CLEARANCE, height: card.height + CLEARANCE, depth };
}

/** Tries the paper both ways up, with the legend below the net and beside it. */
function placeOnPage(net: Net, { paper, margin }: PrintSettings): NetPage | undefined {
  const { bounds } = net;
  for (const isBeside of [false, true]) {
    for (const page of [{ width: paper.width, height: paper.height }, turned(paper)]) {
      const [width, height] = [page.width - 2 * margin, page.height - 2 * margin];
      const spareX = width - bounds.width - (isBeside ? LEGEND.height : 0);
      const spareY = height - bounds.height - (isBeside ? 0 : LEGEND.height);
      const legendLength = isBeside ? height : width;
      if (spareX < 0 || spareY < 0 || legendLength < LEGEND.leastLength) continue;
      const legendPlace = isBeside
        ? multiply(translation(margin + width - LEGEND.height, margin + height), rotation(-90))
        : translation(margin, margin + height - LEGEND.height);
      const netPlace = translation(margin + spareX / 2 - bounds.x, margin + spareY / 2 - bounds.y);
      return { page, net, netPlace, legendPlace, legendLength };
    }
  }
  return undefined;
}

/** Puts piles into boxes of about one size. A pile is split only if no box holds it. */
export function packPiles(piles: readonly Pile[], capacity: number): Pile[][] {
  const parts = piles
    .flatMap((pile) => splitPile(pile, capacity))
    .map((pile) => ({ pile, size: copiesIn(pile.cards) }));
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

function splitPile(pile: Pile, capacity: number): Pile[] {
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
