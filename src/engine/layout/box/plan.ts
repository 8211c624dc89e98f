import type { Mm, Size } from '../../base/geometry.ts';
import { describeSize } from '../../base/length.ts';
import { Fault } from '../../base/problems.ts';
import { placeOf } from '../../base/values.ts';
import type { PrintSettings } from '../../model/print-settings.ts';
import type { Edition } from '../../template/edition.ts';
import { type Pile, pilesOf } from '../piles.ts';
import { type ComponentSelection, copiesIn } from '../selection.ts';
import { type Layout, layOut } from './layout.ts';
import { type BoxSize, netOf, ONE_PIECE, TWO_PIECES } from './net.ts';
import { shareOut } from './share-out.ts';

export interface PlannedBox {
  readonly piles: readonly Pile[];
  /** One page for each piece. */
  readonly layouts: readonly Layout[];
}

/** Room for the box's own card, its flaps, and a cut that misses. */
const CLEARANCE: Mm = 2;
/** Narrower sides are hard to fold. */
const LEAST_DEPTH: Mm = 8;
/** As a share of the shorter side. The lid of a deeper box gapes. */
const MOST_DEPTH = 0.8;

function sizeFor(card: Size, stack: Mm): BoxSize {
  const depth = Math.max(LEAST_DEPTH, stack + CLEARANCE);
  return { width: card.width + CLEARANCE, height: card.height + CLEARANCE, depth };
}

/** The boxes that hold these cards and fit the paper. */
export function planBoxes(
  edition: Edition,
  { component: { size }, cards }: ComponentSelection,
  thickness: Mm,
  print: PrintSettings,
): PlannedBox[] {
  const { settings } = edition.game;
  const layoutsFor = (copies: number, pieces: typeof ONE_PIECE) =>
    pieces.flatMap((walls) => layOut(netOf(sizeFor(size, copies * thickness), walls), print) ?? []);
  const total = copiesIn(cards);
  const deepest = Math.max(LEAST_DEPTH, MOST_DEPTH * Math.min(size.width, size.height));
  const most = Math.min(total, Math.floor((deepest - CLEARANCE) / thickness));
  const capacityOf = (pieces: typeof ONE_PIECE) => {
    let copies = 0;
    while (copies < most && layoutsFor(copies + 1, pieces).length === pieces.length) copies++;
    return copies;
  };
  const [inOne, inTwo] = [capacityOf(ONE_PIECE), capacityOf(TWO_PIECES)];
  // Two pieces mean a second seam, so they must save paper.
  const [pieces, capacity] = inTwo > 2 * inOne ? [TWO_PIECES, inTwo] : [ONE_PIECE, inOne];
  if (capacity === 0) {
    const message = `no box for cards of ${describeSize(size)} fits on ${print.paper.name} paper with a margin of ${print.margin} mm`;
    const hint = 'choose larger paper with --paper, or a smaller margin';
    throw new Fault('card-too-large', placeOf(settings, 'size'), message, hint);
  }
  return shareOut(pilesOf(edition, cards), capacity).map((piles) => ({
    piles,
    layouts: layoutsFor(copiesIn(piles.flatMap((pile) => pile.cards)), pieces),
  }));
}
