import { type Box, grow, type Matrix, type Mm, type Size, translation, union } from '../../base/geometry.ts';
import { joinPaths, type Path, polyline, transformPath } from '../../base/path.ts';
import type { BoxPanel } from '../../template/templates.ts';

// The flat shape of a tuck box: its panels and flaps, its outline and its folds.

/** Measured from fold to fold. */
export interface BoxSize extends Size {
  readonly depth: Mm;
}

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
export const ONE_PIECE: readonly (readonly Wall[])[] = [['left', 'front', 'right', 'back']];
export const TWO_PIECES: typeof ONE_PIECE = [
  ['left', 'front'],
  ['right', 'back'],
];

/** What a flap gives up at each side, so that it goes inside the walls. */
const EASE: Mm = 0.6;
/** How far the handles of a Bézier curve reach to draw a quarter of a circle. */
const KAPPA = 0.5523;

type Bleeds = Partial<Record<'left' | 'top' | 'right' | 'bottom', boolean>>;

const ALL_ROUND: Bleeds = { left: true, top: true, right: true, bottom: true };

/** The lid hangs on the back and tucks in behind the front. The bottom is glued, which is stronger and saves paper. */
export function netOf({ width, height, depth }: BoxSize, walls: readonly Wall[]): Net {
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
    const add = (kind: NetPart['kind'], y: Mm, tall: Mm, turn = 0, bleeds: Bleeds = ALL_ROUND) => {
      const box = { x, y, width: span, height: tall };
      parts.push({ kind, box, turn, printed: withBleed(box, bleeds) });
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
      add('side', 0, height, 90, { left: x === 0 });
      edges(flap, flap);
      foldAt(0);
    } else if (wall === 'front') {
      add('front', 0, height, 0, { top: true });
      add('end', height, depth, 0, { left: true, right: true, bottom: true });
      edges(notchedEdge(span, tuck * 0.4), polyline([0, 0, 0, -depth, span, -depth, span, 0]));
    } else {
      add('flap', -depth - tuck, tuck);
      add('end', -depth, depth, 180, { left: true, right: true });
      add('back', 0, height, 0, {});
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

function withBleed({ x, y, width, height }: Box, bleeds: Bleeds): Box {
  const at = (edge: keyof Bleeds) => (bleeds[edge] ? BLEED : 0);
  return {
    x: x - at('left'),
    y: y - at('top'),
    width: width + at('left') + at('right'),
    height: height + at('top') + at('bottom'),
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
