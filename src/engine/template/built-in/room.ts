// Finds where upright boxes fit inside an outline.
import { sum } from '../../base/collections.ts';
import {
  type Box,
  IDENTITY,
  invert,
  type Matrix,
  type Mm,
  type Path,
  pathBounds,
  transformBox,
  transformPath,
} from '../../base/geometry.ts';
import { flattened, spansAt } from '../../scene/polygon.ts';

type Span = readonly [from: Mm, to: Mm];

const ROWS = 160;
const CURVE_PARTS = 12;
/** Keeps a scan line off the level edges at the top and the bottom. */
const HAIR = 1e-6;

const CENTRED_SHARE = 0.75;

const NO_BOX: Box = { x: 0, y: 0, width: 0, height: 0 };

const common = (one: readonly Span[], other: readonly Span[]): Span[] =>
  one.flatMap(([a, b]) =>
    other.flatMap(([c, d]): Span[] => (Math.max(a, c) < Math.min(b, d) ? [[Math.max(a, c), Math.min(b, d)]] : [])),
  );

/** The inside of an outline, as level lines from its top to its bottom. */
export class Room {
  readonly bounds: Box;
  private readonly lines: readonly (readonly Span[])[];
  private readonly widths: readonly Mm[];
  private readonly step: Mm;

  constructor(path: Path) {
    this.bounds = pathBounds(path) ?? NO_BOX;
    const { y, height } = this.bounds;
    const edges = flattened(path, (isCurve) => (isCurve ? CURVE_PARTS : 1));
    this.step = height / ROWS;
    this.lines = Array.from({ length: ROWS + 1 }, (_, row) =>
      spansAt(edges, y + HAIR + ((height - 2 * HAIR) * row) / ROWS),
    );
    this.widths = this.lines.map((spans) => sum(spans.map(([from, to]) => to - from)));
  }

  /** The width that is free all the way from `top` to `bottom`. The outline must be convex. */
  widthBetween(top: Mm, bottom: Mm): Mm {
    const { bounds, step, widths } = this;
    const first = Math.floor((top - bounds.y) / step + HAIR);
    const last = Math.ceil((bottom - bounds.y) / step - HAIR);
    return first >= 0 && last <= ROWS ? Math.min(widths[first] ?? 0, widths[last] ?? 0) : 0;
  }

  areaAbove(y = Infinity): number {
    return this.step * sum(this.widths.slice(0, this.linesAbove(y).length));
  }

  /** The box with the greatest area that ends above `y`, and has its middle at `x` if that is given. */
  largestBox(y = Infinity, x?: Mm): Box {
    const mirrored = (spans: readonly Span[], at: Mm) => spans.map(([from, to]): Span => [2 * at - to, 2 * at - from]);
    const lines = this.linesAbove(y).map((spans) =>
      x === undefined ? spans : common(spans, mirrored(spans, x)).filter(([from, to]) => from < x && x < to),
    );
    let best = NO_BOX;
    for (const [first, spans] of lines.entries()) {
      let free = spans;
      for (let last = first + 1; last < lines.length && free.length > 0; last++) {
        free = common(free, lines[last] ?? []);
        const height = (last - first) * this.step;
        for (const [from, to] of free)
          if ((to - from) * height > best.width * best.height)
            best = { x: from, y: this.bounds.y + first * this.step, width: to - from, height };
      }
    }
    return best;
  }

  /** The largest box, unless one around `x` is nearly as large, as it is beside a clipped corner. */
  boxAround(x: Mm): Box {
    const [largest, centred] = [this.largestBox(), this.largestBox(Infinity, x)];
    return centred.width * centred.height >= CENTRED_SHARE * largest.width * largest.height ? centred : largest;
  }

  private linesAbove(y: Mm) {
    return this.lines.filter((_, row) => this.bounds.y + row * this.step < y);
  }
}

/** What stands out from the body of a divider. Its words are turned by `turn` degrees. */
export interface Tab extends Box {
  readonly turn: number;
  /** The box around all of the outline below the tab's shoulder. */
  readonly rest: Box;
}

/** Each brings one side to the top. */
const TO_TOP: readonly (readonly [Matrix, turn: number])[] = [
  [IDENTITY, 0],
  [[1, 0, 0, -1, 0, 0], 0],
  [[0, 1, 1, 0, 0, 0], -90],
  [[0, -1, 1, 0, 0, 0], 90],
];

/** A tab is long and nearly a box, and so is the body that it stands on. Shares are of areas. */
const TAB = { height: 4, length: 12, slenderness: 1.5, share: 0.7, bodyShare: 0.72 };

/** `safe` is an outline that has been inset by `inset`, and `body` the largest box in it. */
export function tabOf(safe: Path, body: Box, inset: Mm): Tab | undefined {
  for (const [toTop, turn] of TO_TOP) {
    const room = new Room(transformPath(toTop, safe));
    const { y: shoulder, width, height } = transformBox(toTop, body);
    if (width * height < TAB.bodyShare * room.areaAbove()) return undefined;
    const box = room.largestBox(shoulder - 1);
    const isLong = box.width >= Math.max(TAB.length, TAB.slenderness * box.height);
    if (!isLong || box.height < TAB.height || box.width * box.height < TAB.share * room.areaAbove(shoulder - 1))
      continue;
    // Only what shows above the other pieces in the box is of use, unless that is too little for words.
    const shown = Math.max(TAB.height, shoulder - inset - box.y);
    const { bounds } = room;
    const rest = transformBox(invert(toTop), { ...bounds, y: shoulder, height: bounds.y + bounds.height - shoulder });
    return { ...transformBox(invert(toTop), { ...box, height: Math.min(box.height, shown) }), turn, rest };
  }
  return undefined;
}
