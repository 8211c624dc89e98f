// Bends set text along a path. Each cluster turns as one, so accents stay on their letters and joined letters meet.
import { splitIntoRuns, sum } from '../base/collections.ts';
import {
  type Box,
  cubic,
  type Matrix,
  type Mm,
  multiply,
  type Path,
  polyline,
  subpathsOf,
  transformPoint,
  translation,
} from '../base/geometry.ts';
import { type GlyphRun, glyphsOf, type LineItem, type TextLayout } from './model.ts';

const PIECES_PER_CURVE = 48;
/** An underline is bent in pieces of this length. */
const RULE_PIECE: Mm = 0.4;
const MOST_RULE_PIECES = 2000;

interface Piece {
  /** How far along the track it starts. */
  readonly start: Mm;
  readonly x: Mm;
  readonly y: Mm;
  readonly cos: number;
  readonly sin: number;
}

/** A path that is measured along its length. */
export class Track {
  readonly length: Mm;
  /** Text goes on past the start of a path that is one loop. */
  readonly isLoop: boolean;
  private readonly pieces: Piece[] = [];

  constructor(
    path: Path,
    private readonly isReversed = false,
  ) {
    const lines = subpathsOf(path).map(pointsOf);
    let start = 0;
    for (const points of lines) {
      for (const [index, [toX, toY]] of points.entries()) {
        const [x, y] = points[index - 1] ?? [toX, toY];
        const length = Math.hypot(toX - x, toY - y);
        if (length > 1e-9) this.pieces.push({ start, x, y, cos: (toX - x) / length, sin: (toY - y) / length });
        start += length;
      }
    }
    this.length = start;
    const [[x1, y1] = [0, 0], [x2, y2] = [0, 0]] = [lines[0]?.[0], lines[0]?.at(-1)];
    // A circle is often drawn as one arc that ends just short of its start.
    this.isLoop = lines.length === 1 && Math.hypot(x2 - x1, y2 - y1) < start / 500;
  }

  /** Takes the origin to a point of the track, and the x axis along it. An open track runs on straight past its ends. */
  at(distance: Mm): Matrix {
    const { pieces, length } = this;
    const forwards = this.isReversed ? length - distance : distance;
    const along = this.isLoop ? ((forwards % length) + length) % length : forwards;
    let [low, high] = [0, pieces.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((pieces[middle]?.start ?? 0) <= along) low = middle;
      else high = middle - 1;
    }
    const { start = 0, x = 0, y = 0, cos = 1, sin = 0 } = pieces[low] ?? {};
    const way = this.isReversed ? -1 : 1;
    return [way * cos, way * sin, -way * sin, way * cos, x + (along - start) * cos, y + (along - start) * sin];
  }
}

function pointsOf({ steps, points }: Path): [x: Mm, y: Mm][] {
  const found: [Mm, Mm][] = [];
  let at = 0;
  const next = () => points[at++] ?? 0;
  for (const step of steps) {
    if (step === 'Z') found.push(found[0] ?? [0, 0]);
    else if (step !== 'C') found.push([next(), next()]);
    else {
      const [x0, y0] = found.at(-1) ?? [0, 0];
      const [x1, y1, x2, y2, x3, y3] = [next(), next(), next(), next(), next(), next()];
      for (let part = 1; part <= PIECES_PER_CURVE; part++)
        found.push([cubic(part / PIECES_PER_CURVE, x0, x1, x2, x3), cubic(part / PIECES_PER_CURVE, y0, y1, y2, y3)]);
    }
  }
  return found;
}

/** Lays a layout on a track, with its left edge at the distance `left` along it and its top `top` below it. */
export function bend<Tag>(layout: TextLayout<Tag>, track: Track, left: Mm, top: Mm): TextLayout<Tag> {
  /** Moves what stands upright around `x` in the layout onto the track. */
  const around = (x: Mm) => multiply(track.at(left + x), translation(-x, top));
  const bent = (item: LineItem<Tag>): LineItem<Tag> => {
    if (item.kind === 'run') return { ...item, run: { ...item.run, bends: bendsOf(item.run, around) } };
    if (item.kind === 'icon') return { ...item, bend: around(item.box.x + item.box.width / 2) };
    return { ...item, path: bentRule(item.box, around) };
  };
  return { ...layout, lines: layout.lines.map((line) => ({ ...line, items: line.items.map(bent) })) };
}

function bendsOf(run: GlyphRun, around: (x: Mm) => Matrix): Matrix[] {
  let pen = run.x;
  return splitIntoRuns(glyphsOf(run), ({ text }) => text === '').flatMap((cluster) => {
    // A letter turns about its own middle, whatever spacing follows it.
    const own = sum(cluster.map(({ id, advance }) => (advance === 0 ? 0 : run.font.advance(id))));
    const matrix = around(pen + (own * run.size) / 2);
    pen += sum(cluster.map(({ advance }) => advance)) * run.size;
    return cluster.map(() => matrix);
  });
}

function bentRule({ x, y, width, height }: Box, around: (x: Mm) => Matrix): Path {
  const count = Math.min(MOST_RULE_PIECES, Math.ceil(width / RULE_PIECE)) || 1;
  const stops = Array.from({ length: count + 1 }, (_, index) => x + (width * index) / count);
  const edge = (along: readonly Mm[], level: Mm) => along.flatMap((at) => transformPoint(around(at), at, level));
  return polyline([...edge(stops, y), ...edge(stops.toReversed(), y + height)], true);
}
