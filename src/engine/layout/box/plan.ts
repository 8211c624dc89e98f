import { sum } from '../../base/collections.ts';
import {
  type Box,
  describeSize,
  grow,
  joinPaths,
  type Matrix,
  type Mm,
  multiply,
  type Path,
  polyline,
  rotation,
  type Size,
  transformPath,
  translation,
  turned,
  union,
} from '../../base/geometry.ts';
import { Fault } from '../../base/problems.ts';
import { placeOf } from '../../base/values.ts';
import type { PrintSettings } from '../../model/print-settings.ts';
import type { Edition } from '../../template/edition.ts';
import type { BoxPanel } from '../../template/templates.ts';
import { type ComponentSelection, copiesIn, type Pile, pilesOf } from '../selection.ts';
import { type Edge, growSides } from '../sheets/slots.ts';
import { RULER } from '../sheets/small-print.ts';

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

export function planBoxes(edition: Edition, selection: ComponentSelection, thickness: Mm, print: PrintSettings) {
  const { cards, component } = selection;
  const { size } = component;
  const pagesFor = (copies: number, pieces: typeof ONE_PIECE) =>
    pieces.flatMap((walls) => placeOnPage(netOf(size, copies * thickness, walls), print) ?? []);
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
    throw new Fault(
      'card-too-large',
      placeOf(component.settings.size ? component.settings : edition.game.settings, 'size'),
      message,
      hint,
    );
  }
  return packPiles(pilesOf(edition, cards), capacity).map((piles) => ({
    piles,
    pages: pagesFor(copiesIn(piles.flatMap((pile) => pile.cards)), pieces),
  }));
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

// A net is the flat shape of a box: its panels and flaps, its outline and its folds.

export interface NetPart {
  readonly kind: BoxPanel | 'glue';
  readonly box: Box;
  /** The box, and the bleed past those edges that are cut. */
  readonly printed: Box;
  /** Clockwise degrees that make its art upright on the closed box. */
  readonly turn: number;
}

/** One piece of card, seen from its printed side. */
export interface Net {
  readonly parts: readonly NetPart[];
  readonly cut: Path;
  readonly folds: Path;
  /** The box around the whole net, with its bleed. */
  readonly bounds: Box;
}

const BLEED: Mm = 2;

type Wall = 'left' | 'front' | 'right' | 'back';

/** The walls of each piece, in the order in which they go round. A glue flap follows the last. */
const ONE_PIECE: readonly (readonly Wall[])[] = [['left', 'front', 'right', 'back']];
const TWO_PIECES: typeof ONE_PIECE = [
  ['left', 'front'],
  ['right', 'back'],
];

/** What a flap gives up at each side, so that it goes inside the walls. */
const EASE: Mm = 0.6;
/** How far the handles of a Bézier curve reach to draw a quarter of a circle. */
const KAPPA = 0.5523;

const ALL_ROUND: readonly Edge[] = ['left', 'top', 'right', 'bottom'];

/** The lid hangs on the back and tucks in behind the front. The bottom is glued, which is stronger and saves paper. */
function netOf(card: Size, stack: Mm, walls: readonly Wall[]): Net {
  // These are measured from fold to fold.
  const [width, height] = [card.width + CLEARANCE, card.height + CLEARANCE];
  const depth = Math.max(LEAST_DEPTH, stack + CLEARANCE);
  const tuck = Math.min(14, height / 5);
  const dust = Math.min(16, depth, width / 2 - EASE);
  const glue = Math.min(12, depth - EASE);
  const parts: NetPart[] = [];
  const folds: Path[] = [];
  const [tops, bottoms]: [Path[], Path[]] = [[], []];
  let x = 0;
  for (const wall of walls) {
    const isSide = wall === 'left' || wall === 'right';
    const span = isSide ? depth : width;
    const add = (kind: NetPart['kind'], y: Mm, tall: Mm, turn = 0, bleeds = ALL_ROUND) => {
      const box = { x, y, width: span, height: tall };
      parts.push({ kind, box, turn, printed: growSides(box, (edge) => (bleeds.includes(edge) ? BLEED : 0)) });
    };
    const foldAt = (y: Mm) => folds.push(polyline([x, y, x + span, y]));
    const edges = (top: Path, bottom: Path) => {
      const underneath: Matrix = [-1, 0, 0, -1, x + span, height];
      tops.push(transformPath(translation(x, 0), top));
      bottoms.unshift(transformPath(underneath, bottom));
    };
    if (isSide) {
      const flap = tapered(span, dust, Math.min(2.5, span / 5));
      add('flap', -dust, dust);
      add('flap', height, dust);
      add('side', 0, height, 90, x === 0 ? ['left'] : []);
      edges(flap, flap);
      foldAt(0);
    } else if (wall === 'front') {
      add('front', 0, height, 0, ['top']);
      add('end', height, depth, 0, ['left', 'right', 'bottom']);
      edges(notchedEdge(span, tuck * 0.4), polyline([0, 0, 0, -depth, span, -depth, span, 0]));
    } else {
      add('flap', -depth - tuck, tuck);
      add('end', -depth, depth, 180, ['left', 'right']);
      add('back', 0, height, 0, []);
      add('glue', height, depth - EASE);
      edges(lidEdge(span, depth, tuck), tapered(span, depth - EASE, 1));
      foldAt(0);
      foldAt(-depth);
    }
    foldAt(height);
    x += span;
    folds.push(polyline([x, 0, x, height]));
  }
  const seam = { x, y: 0, width: glue, height };
  parts.push({ kind: 'glue', box: seam, printed: grow(seam, BLEED), turn: 90 });
  const seamEdge = transformPath([0, 1, -1, 0, x, 0], tapered(height, glue, Math.min(glue / 2, height / 8)));
  const { steps, points } = joinPaths([...tops, seamEdge, ...bottoms]);
  return {
    parts,
    cut: { steps: `M${steps.slice(1).replaceAll('M', 'L')}Z`, points },
    folds: joinPaths(folds),
    bounds: parts.reduce((all, { printed }) => union(all, printed) ?? all, seam),
  };
}

// An edge runs from 0, 0 to its length along x, and what hangs on it lies above.

const tapered = (length: Mm, reach: Mm, taper: Mm): Path =>
  polyline([0, 0, EASE, 0, EASE + taper, -reach, length - EASE - taper, -reach, length - EASE, 0, length, 0]);

function lidEdge(length: Mm, depth: Mm, tuck: Mm): Path {
  const [left, right, tip, radius] = [EASE, length - EASE, -depth - tuck, Math.min(tuck * 0.7, length / 3)];
  const pull = radius * (1 - KAPPA);
  const points = [
    [0, 0, 0, -depth, left, -depth, left, tip + radius],
    [left, tip + pull, left + pull, tip, left + radius, tip, right - radius, tip],
    [right - pull, tip, right, tip + pull, right, tip + radius],
    [right, -depth, length, -depth, length, 0],
  ];
  return { steps: 'MLLLCLCLLL', points: points.flat() };
}

function notchedEdge(length: Mm, deep: Mm): Path {
  const [middle, half] = [length / 2, Math.min(deep * 1.5, length / 4)];
  const points = [
    [0, 0, middle - half, 0],
    [middle - half, deep * KAPPA, middle - half * KAPPA, deep, middle, deep],
    [middle + half * KAPPA, deep, middle + half, deep * KAPPA, middle + half, 0, length, 0],
  ];
  return { steps: 'MLCCL', points: points.flat() };
}
