// Finds the lines from the parts of a card to their numbers beside it, round every value and round one another.
import { unique } from '../../base/collections.ts';
import { type Box, clamp, grow, intersection, type Mm } from '../../base/geometry.ts';

export const DISC_RADIUS = 2.3;
const DISC_PITCH = 2.2 * DISC_RADIUS;
/** From a part to the middle of the dot that points at it. */
const TIP_GAP = 0.8;
/** From the middle of a line to a value: with its white edge clear, or at worst just the line itself. */
const CLEARANCES = [0.6, 0.17];
/** As lengths of line: a bend, a dot above or below its part, and a dot that touches another value. */
const COSTS = { bend: 14, above: 6, crowded: 25 };
const MOST_BENDS = 6;

interface Point {
  readonly x: Mm;
  readonly y: Mm;
}

/** From the middle of the disc to the dot. */
export type Leader = readonly Point[];

export interface Board {
  readonly card: Box;
  readonly parts: readonly Box[];
  /** The words, numbers and symbols on the card. */
  readonly values: readonly Box[];
}

const middleOf = ({ x, y, width, height }: Box): Point => ({ x: x + width / 2, y: y + height / 2 });
const around = (point: Point, radius: Mm): Box => grow({ ...point, width: 0, height: 0 }, radius);
const holds = (box: Box, { x, y }: Point) => x > box.x && x < box.x + box.width && y > box.y && y < box.y + box.height;
const distance = (one: Point, other: Point) => Math.hypot(one.x - other.x, one.y - other.y);
const discColumns = (card: Box) => [card.x - 2 * DISC_RADIUS, card.x + card.width + 2 * DISC_RADIUS] as const;

/** A leader for each part, and whether each found a way. One that did not goes straight. */
export function leadersOf(board: Board): { leaders: Leader[]; isClear: boolean } {
  const straight = straightLeaders(board);
  if (areClear(straight, board)) return { leaders: straight, isClear: true };
  let order = [...board.parts.keys()];
  for (let tries = 2 * order.length; ; tries--) {
    const found: (Leader | undefined)[] = [];
    for (const at of order)
      for (const clearance of CLEARANCES)
        found[at] ??= route(
          board,
          at,
          found.flatMap((each) => (each ? [each] : [])),
          clearance,
        );
    // A part that the others have shut in goes first the next time.
    const shut = order.filter((at) => !found[at]);
    if (shut.every((at, place) => order[place] === at) || tries === 0)
      return { leaders: straight.map((leader, at) => found[at] ?? leader), isClear: shut.length === 0 };
    order = unique([...shut, ...order]);
  }
}

function straightLeaders({ card, parts }: Board): Leader[] {
  const taken = { left: -DISC_RADIUS, right: -DISC_RADIUS };
  const leaders: Leader[] = [];
  for (const [at, box] of [...parts.entries()].sort(([, one], [, other]) => middleOf(one).y - middleOf(other).y)) {
    const { x, y } = middleOf(box);
    const lean = x - middleOf(card).x;
    // A part in the middle takes whichever side is freer.
    const side = (Math.abs(lean) > 0.05 * card.width ? lean < 0 : taken.left <= taken.right) ? 'left' : 'right';
    const tip = clamp(side === 'left' ? box.x - TIP_GAP : box.x + box.width + TIP_GAP, card.x, card.x + card.width);
    taken[side] = Math.max(y, taken[side] + DISC_PITCH);
    leaders[at] = [
      { x: discColumns(card)[side === 'left' ? 0 : 1], y: taken[side] },
      { x: tip, y },
    ];
  }
  return leaders;
}

/** The values, the part itself, and the other parts that it is not among. */
function obstaclesOf({ parts, values }: Board, part: Box): Box[] {
  return [...values, part, ...parts.filter((other) => !intersection(grow(other, TIP_GAP), part))];
}

function areClear(leaders: readonly Leader[], board: Board): boolean {
  const traces = leaders.map(([from = { x: 0, y: 0 }, to = from]) => {
    const steps = Math.ceil(distance(from, to) / 0.2);
    const along = (start: Mm, end: Mm, step: number) => start + ((end - start) * step) / steps;
    return Array.from({ length: steps + 1 }, (_, step) => ({
      x: along(from.x, to.x, step),
      y: along(from.y, to.y, step),
    }));
  });
  return board.parts.every((part, at) => {
    const others = traces.flatMap((trace, other) =>
      other === at ? [] : trace.map((point, step) => around(point, step === 0 ? DISC_RADIUS : 0.3)),
    );
    const boxes = [...obstaclesOf(board, part), ...others].map((box) => grow(box, 0.35));
    return !traces[at]?.some((point) => boxes.some((box) => holds(box, point)));
  });
}

/** The cheapest way to a point, and the bend before it. */
interface Way extends Point {
  readonly cost: number;
  readonly from?: Way;
}

const boxBetween = (one: Point, other: Point): Box => ({
  x: Math.min(one.x, other.x),
  y: Math.min(one.y, other.y),
  width: Math.abs(one.x - other.x),
  height: Math.abs(one.y - other.y),
});

/** The best way of level and upright lines. It runs on a grid whose lines pass along the edges of all that is in the way. */
function route(board: Board, at: number, others: readonly Leader[], clearance: Mm): Leader | undefined {
  const { card, parts, values } = board;
  const part = parts[at] ?? card;
  const discs = others.flatMap(([disc]) => disc ?? []);
  const drawn = [
    ...others.flatMap((leader) =>
      leader.map((point, step) => grow(boxBetween(point, leader[step + 1] ?? point), leader[step + 1] ? 0.35 : 0.7)),
    ),
    ...discs.map((disc) => around(disc, DISC_RADIUS)),
  ];
  // A value is never crossed, but another part may be where there is no other way.
  const fixed = clearance === CLEARANCES[0] ? obstaclesOf(board, part) : [...values, part];
  const obstacles = [...fixed, ...drawn].map((box) => grow(box, clearance));
  const [ring, middle, columns] = [grow(part, TIP_GAP), middleOf(part), discColumns(card)];
  const lines = (own: readonly Mm[], least: Mm, most: Mm) =>
    unique(own.filter((line) => line >= least && line <= most)).sort((one, other) => one - other);
  const edges = [ring, ...obstacles];
  const xs = lines([...columns, middle.x, ...edges.flatMap(({ x, width }) => [x, x + width])], ...columns);
  const slots = [DISC_RADIUS, ...discs.flatMap(({ y }) => [y - DISC_PITCH, y + DISC_PITCH])];
  const ys = lines([middle.y, ...slots, ...edges.flatMap(({ y, height }) => [y, y + height])], -1, Infinity);

  const costOfTip = (tip: Point) => {
    const isBeside =
      (tip.x === ring.x || tip.x === ring.x + ring.width) && Math.abs(tip.y - middle.y) <= part.height / 2;
    const isAbove =
      (tip.y === ring.y || tip.y === ring.y + ring.height) && Math.abs(tip.x - middle.x) <= part.width / 2;
    if (!isBeside && !isAbove) return Infinity;
    const isCrowded = [...values, ...drawn].some((box) => holds(grow(box, 0.9 * TIP_GAP), tip));
    const offCentre = isBeside ? Math.abs(tip.y - middle.y) : COSTS.above + Math.abs(tip.x - middle.x);
    return 2 * offCentre + (isCrowded ? COSTS.crowded : 0);
  };
  const grid = ys.map((y) => xs.map((x): { way: Way } => ({ way: { x, y, cost: costOfTip({ x, y }) } })));
  const runs = [...grid, ...xs.map((_, column) => grid.flatMap((row) => row[column] ?? []))].flatMap((line) =>
    freeRuns(line, obstacles),
  );
  for (let round = 0; round <= MOST_BENDS / 2; round++) for (const run of runs) spreadAlong(run);

  let best: Way | undefined;
  for (const { way } of grid.flatMap((row) => [...row.slice(0, 1), ...row.slice(-1)])) {
    const isFree = way.y >= DISC_RADIUS && !drawn.some((box) => holds(grow(box, 1.19 * DISC_RADIUS), way));
    if (isFree && way.cost < (best?.cost ?? Infinity)) best = way;
  }
  const pointsOf = (way?: Way): Point[] => (way ? [{ x: way.x, y: way.y }, ...pointsOf(way.from)] : []);
  return best && pointsOf(best);
}

/** Cuts a line of the grid where it meets an obstacle. */
function freeRuns<Node extends { way: Point }>(line: readonly Node[], obstacles: readonly Box[]): Node[][] {
  const runs: Node[][] = [];
  for (const [at, node] of line.entries()) {
    const before = line[at - 1];
    const between = before && middleOf(boxBetween(before.way, node.way));
    if (!between || obstacles.some((box) => holds(box, between))) runs.push([]);
    runs.at(-1)?.push(node);
  }
  return runs.filter(({ length }) => length > 1);
}

/** Gives each point of a run the cheapest way that comes straight along it. */
function spreadAlong(run: readonly { way: Way }[]): void {
  for (const nodes of [run, run.toReversed()]) {
    let from: Way | undefined;
    for (const node of nodes) {
      const { way } = node;
      const cost = from ? from.cost + distance(from, way) : Infinity;
      if (cost + COSTS.bend < way.cost) node.way = { x: way.x, y: way.y, cost: cost + COSTS.bend, from };
      else if (way.cost < cost) from = way;
    }
  }
}
