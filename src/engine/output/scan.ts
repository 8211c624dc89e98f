// Fills a path with a colour, on 4 × 4 samples to a pixel. It rounds as Skia's scan converter does, which resvg has too,
// so that a letter has the same edge whichever of the two paints it.
import type { Colour } from '../base/colour.ts';
import type { Pixels } from '../base/host.ts';

/** Edges are found in 64ths of a sample. */
const FINE = 4 * 64;
/** A curve is drawn as 2 to the power of this many lines, at most. */
const MOST_HALVINGS = 6;
/** In 256ths of a level. resvg tends to round up. */
const ROUNDING = 192;
const NO_ROW = 2 ** 29;
const NO_TURNS: readonly number[] = [];
const [MOVE, LINE, CURVE] = [0x4d, 0x4c, 0x43];

// The busiest methods pass only whole numbers to each other, since V8 puts any other on the heap. With rows in one
// list, that saves a quarter of the time.
export class Scanner {
  /**
   * For each row of samples, where edges cross it, in order: twice the column, and 1 more for an edge that goes down.
   * A row has `stride` places, and the first holds their count.
   */
  private crossings: Int32Array;
  private stride = 16;
  /** How many more samples each pixel of a row has covered than the one before it. */
  private readonly changes: Int32Array;
  private top = NO_ROW;
  private bottom = 0;

  constructor(width: number, height: number) {
    this.crossings = new Int32Array(4 * height * this.stride);
    this.changes = new Int32Array(width + 2);
  }

  /** The points are in pixels, and must lie inside the picture, which must have three channels. */
  fill(pixels: Pixels, steps: string, points: Float32Array, colour: Colour, evenOdd = false): void {
    let start = 0;
    let from = 0;
    for (let index = 0, at = 0; index < steps.length; index++) {
      const step = steps.charCodeAt(index);
      if (step === CURVE) {
        this.curve(points, from, at);
        at += 4;
      } else if (step === LINE) this.edge(points, from, at);
      else {
        this.edge(points, from, start);
        from = start;
        if (step !== MOVE) continue;
        start = at;
      }
      from = at;
      at += 2;
    }
    this.edge(points, from, start);
    for (let y = this.top >> 2; 4 * y < this.bottom; y++) this.paintRow(pixels, y, colour, evenOdd ? 1 : -1);
    this.top = NO_ROW;
    this.bottom = 0;
  }

  private edge(points: Float32Array, from: number, to: number): void {
    const x0 = ((points[from] ?? 0) * FINE) | 0;
    const y0 = ((points[from + 1] ?? 0) * FINE) | 0;
    const x1 = ((points[to] ?? 0) * FINE) | 0;
    const y1 = ((points[to + 1] ?? 0) * FINE) | 0;
    if (y1 > y0) this.line(x0, y0, x1, y1, 1);
    else if (y1 < y0) this.line(x1, y1, x0, y0, 0);
  }

  /** From its upper end to its lower. */
  private line(x0: number, y0: number, x1: number, y1: number, isDown: number): void {
    const top = (y0 + 32) >> 6;
    const bottom = (y1 + 32) >> 6;
    if (top === bottom) return;
    if (top < this.top) this.top = top;
    if (bottom > this.bottom) this.bottom = bottom;
    const slope = (((x1 - x0) * 0x10000) / (y1 - y0)) | 0;
    let x = (x0 + Math.floor((slope * (64 * top + 32 - y0)) / 0x10000)) << 10;
    for (let row = top; row < bottom; row++, x = (x + slope) | 0) {
      if (this.crossings[row * this.stride] === this.stride - 1) this.widenRows();
      const { crossings, stride } = this;
      const crossing = 2 * ((x + 0x8000) >> 16) + isDown;
      const first = row * stride;
      const count = (crossings[first] ?? 0) + 1;
      crossings[first] = count;
      let at = first + count;
      for (; at > first + 1 && (crossings[at - 1] ?? 0) > crossing; at--) crossings[at] = crossings[at - 1] ?? 0;
      crossings[at] = crossing;
    }
  }

  private widenRows(): void {
    const { crossings, stride } = this;
    this.crossings = new Int32Array(2 * crossings.length);
    this.stride *= 2;
    for (let at = 0; at < crossings.length; at += stride)
      this.crossings.set(crossings.subarray(at, at + stride), 2 * at);
  }

  /** Cuts a curve where it turns up or down. */
  private curve(points: Float32Array, from: number, at: number): void {
    const turns = turnsOf(points, from, at);
    if (turns.length === 0) {
      this.monotone(points, from, at);
      return;
    }
    const along = (axis: number): Cubic => [
      points[from + axis] ?? 0,
      points[at + axis] ?? 0,
      points[at + 2 + axis] ?? 0,
      points[at + 4 + axis] ?? 0,
    ];
    let [xs, ys, done] = [along(0), along(1), 0];
    for (const turn of turns) {
      const share = Math.fround(Math.fround(turn - done) / Math.fround(1 - done));
      const [across, down] = [cut(xs, share), cut(ys, share)];
      down[0][2] = down[1][1] = down[0][3];
      this.monotone(asPoints(across[0], down[0]), 0, 2);
      [xs, ys, done] = [across[1], down[1], turn];
    }
    this.monotone(asPoints(xs, ys), 0, 2);
  }

  /** Steps along a curve that only rises or only falls, by forward differences. */
  private monotone(points: Float32Array, from: number, at: number): void {
    const start = ((points[from + 1] ?? 0) * FINE) | 0;
    const end = ((points[at + 5] ?? 0) * FINE) | 0;
    if ((start + 32) >> 6 === (end + 32) >> 6) return;
    const isDown = start > end ? 0 : 1;
    for (let point = 0; point < 4; point++) {
      const own = point === 0 ? from : at + 2 * point - 2;
      ACROSS[isDown ? point : 3 - point] = (points[own] ?? 0) * FINE;
      DOWN[isDown ? point : 3 - point] = (points[own + 1] ?? 0) * FINE;
    }
    const wide = bulgeOf(ACROSS);
    const high = bulgeOf(DOWN);
    const bulge = (Math.max(wide, high) + (Math.min(wide, high) >> 1) + 16) >> 5;
    const halvings = Math.min(MOST_HALVINGS, ((32 - Math.clz32(bulge)) >> 1) + 1);
    stepAlong(ACROSS, halvings);
    stepAlong(DOWN, halvings);
    for (let step = 0, y = DOWN[0] ?? 0; step < 1 << halvings; step++) {
      const next = Math.max(y, DOWN[step + 1] ?? 0);
      if ((y + 32) >> 6 !== (next + 32) >> 6) this.line(ACROSS[step] ?? 0, y, ACROSS[step + 1] ?? 0, next, isDown);
      y = next;
    }
  }

  /** A sample is inside where its winding number has any of the bits of `rule`. */
  private paintRow({ data, width }: Pixels, y: number, { rgb, alpha }: Colour, rule: number): void {
    const { crossings, stride, changes } = this;
    const red = rgb[0] | 0;
    const green = rgb[1] | 0;
    const blue = rgb[2] | 0;
    const opacity = (256 * alpha + 0.5) | 0;
    let left = width;
    let right = 0;
    for (let first = 4 * y * stride; first < (4 * y + 4) * stride; first += stride) {
      for (let at = first + 1, winding = 0, last = first + (crossings[first] ?? 0); at <= last; at++) {
        const crossing = crossings[at] ?? 0;
        const before = winding & rule ? 1 : 0;
        winding += 2 * (crossing & 1) - 1;
        const change = (winding & rule ? 1 : 0) - before;
        const x = crossing >> 3;
        const past = (crossing >> 1) & 3;
        changes[x] = (changes[x] ?? 0) + change * (4 - past);
        changes[x + 1] = (changes[x + 1] ?? 0) + change * past;
        if (x < left) left = x;
        if (x >= right) right = x + 1;
      }
      crossings[first] = 0;
    }
    for (let x = left, covered = 0; x <= right; x++) {
      covered += changes[x] ?? 0;
      changes[x] = 0;
      if (covered === 0) continue;
      const share = (opacity * covered) >> 4;
      const at = 3 * (y * width + x);
      data[at] = (red * share + (data[at] ?? 0) * (256 - share) + ROUNDING) >> 8;
      data[at + 1] = (green * share + (data[at + 1] ?? 0) * (256 - share) + ROUNDING) >> 8;
      data[at + 2] = (blue * share + (data[at + 2] ?? 0) * (256 - share) + ROUNDING) >> 8;
    }
  }
}

/** The four values of a curve along one axis. */
type Cubic = [number, number, number, number];

/** The four values of the curve in hand from its top down, and then the ends of the lines that stand for it. */
const [ACROSS, DOWN] = [new Int32Array(2 ** MOST_HALVINGS + 1), new Int32Array(2 ** MOST_HALVINGS + 1)];

const PIECE = new Float32Array(8);

function asPoints(xs: Cubic, ys: Cubic): Float32Array {
  for (let point = 0; point < 4; point++) {
    PIECE[2 * point] = xs[point] ?? 0;
    PIECE[2 * point + 1] = ys[point] ?? 0;
  }
  return PIECE;
}

/** About how far a curve strays from the line between its ends. */
function bulgeOf({ 0: a = 0, 1: b = 0, 2: c = 0, 3: d = 0 }: Int32Array): number {
  return Math.max(
    Math.abs(((8 * a - 15 * b + 6 * c + d) * 19) >> 9),
    Math.abs(((a + 6 * b - 15 * c + 8 * d) * 19) >> 9),
  );
}

function stepAlong(steps: Int32Array, halvings: number): void {
  const { 0: a = 0, 1: b = 0, 2: c = 0, 3: d = 0 } = steps;
  const down = Math.max(0, halvings - 4);
  const up = 10 - halvings + down;
  const square = (3 * (a - 2 * b + c)) << up;
  const cube = (d + 3 * (b - c) - a) << up;
  const third = (3 * cube) >> (halvings - 1);
  let first = ((3 * (b - a)) << up) + (square >> halvings) + (cube >> (2 * halvings));
  let second = 2 * square + third;
  for (let step = 0, value = a << 10; step < 1 << halvings; step++) {
    steps[step] = value >> 10;
    value += first >> down;
    first += second >> halvings;
    second += third;
  }
  steps[1 << halvings] = d;
}

/** Where a curve turns back, between 0 and 1 and in order. */
function turnsOf(points: Float32Array, from: number, at: number): readonly number[] {
  const y0 = points[from + 1] ?? 0;
  const y1 = points[at + 1] ?? 0;
  const y2 = points[at + 3] ?? 0;
  const y3 = points[at + 5] ?? 0;
  if (y0 < y3 ? y0 <= y1 && y1 < y2 && y2 < y3 : y0 >= y1 && y1 > y2 && y2 > y3) return NO_TURNS;
  const a = Math.fround(Math.fround(y3 - y0) + Math.fround(3 * Math.fround(y1 - y2)));
  const b = 2 * Math.fround(Math.fround(Math.fround(y0 - y1) - y1) + y2);
  const c = Math.fround(y1 - y0);
  const root = Math.fround(Math.sqrt(b * b - 4 * a * c));
  const half = -Math.fround(b < 0 ? b - root : b + root) / 2;
  const one = Math.fround(a === 0 ? -c / b : half / a);
  const other = a === 0 ? one : Math.fround(c / half);
  if (!(other > 0 && other < 1) || other === one) return one > 0 && one < 1 ? [one] : NO_TURNS;
  return one > 0 && one < 1 ? [Math.min(one, other), Math.max(one, other)] : [other];
}

function cut({ 0: a, 1: b, 2: c, 3: d }: Cubic, share: number): [Cubic, Cubic] {
  const between = (from: number, to: number) => Math.fround(from + Math.fround(Math.fround(to - from) * share));
  const [ab, bc, cd] = [between(a, b), between(b, c), between(c, d)];
  const [abc, bcd] = [between(ab, bc), between(bc, cd)];
  const middle = between(abc, bcd);
  return [
    [a, ab, abc, middle],
    [middle, bcd, cd, d],
  ];
}
