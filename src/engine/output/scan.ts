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

export class Scanner {
  /** For each row of samples, where edges cross it, in order: twice the column, and 1 more for an edge that goes down. */
  private readonly crossings: number[][];
  private readonly counts: Int32Array;
  /** How many more samples each pixel of a row has covered than the one before it. */
  private readonly changes: Int32Array;
  private top = NO_ROW;
  private bottom = 0;

  constructor(width: number, height: number) {
    this.crossings = Array.from({ length: 4 * height }, () => []);
    this.counts = new Int32Array(4 * height);
    this.changes = new Int32Array(width + 2);
  }

  /** The points are in pixels, and must lie inside the picture, which must have three channels. */
  fill(pixels: Pixels, steps: string, points: Float32Array, colour: Colour, evenOdd = false): void {
    let [start, at] = [0, 0];
    for (let index = 0; index <= steps.length; index++) {
      const step = steps[index];
      const from = steps[index - 1] === 'Z' ? start : at - 2;
      const to = step === 'L' ? at : start;
      const x = points[from] ?? 0;
      const y = points[from + 1] ?? 0;
      if (step === 'C') this.curve(x, y, points, at);
      else if (at > 0) {
        const x0 = (x * FINE) | 0;
        const y0 = (y * FINE) | 0;
        const x1 = ((points[to] ?? 0) * FINE) | 0;
        const y1 = ((points[to + 1] ?? 0) * FINE) | 0;
        if (y1 > y0) this.line(x0, y0, x1, y1, 1);
        else if (y1 < y0) this.line(x1, y1, x0, y0, 0);
      }
      if (step === 'M') start = at;
      at += step === 'C' ? 6 : step === 'Z' ? 0 : 2;
    }
    for (let y = this.top >> 2; 4 * y < this.bottom; y++) this.paintRow(pixels, y, colour, evenOdd ? 1 : -1);
    this.top = NO_ROW;
    this.bottom = 0;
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
    const { crossings, counts } = this;
    for (let row = top; row < bottom; row++, x = (x + slope) | 0) {
      const crossing = 2 * ((x + 0x8000) >> 16) + isDown;
      const list = crossings[row] ?? [];
      let at = counts[row] ?? 0;
      counts[row] = at + 1;
      for (; at > 0 && (list[at - 1] ?? 0) > crossing; at--) list[at] = list[at - 1] ?? 0;
      list[at] = crossing;
    }
  }

  /** Cuts a curve where it turns up or down. */
  private curve(x: number, y: number, points: Float32Array, at: number): void {
    let xs: Cubic = [x, points[at] ?? 0, points[at + 2] ?? 0, points[at + 4] ?? 0];
    let ys: Cubic = [y, points[at + 1] ?? 0, points[at + 3] ?? 0, points[at + 5] ?? 0];
    let done = 0;
    for (const turn of turnsOf(ys)) {
      const share = Math.fround(Math.fround(turn - done) / Math.fround(1 - done));
      const [across, down] = [cut(xs, share), cut(ys, share)];
      down[0][2] = down[1][1] = down[0][3];
      this.slope(across[0], down[0]);
      [xs, ys, done] = [across[1], down[1], turn];
    }
    this.slope(xs, ys);
  }

  /** Steps along a curve that only rises or only falls, by forward differences. */
  private slope(xs: Cubic, ys: Cubic): void {
    const isDown = ((ys[0] * FINE) | 0) > ((ys[3] * FINE) | 0) ? 0 : 1;
    fromTop(xs, isDown);
    fromTop(ys, isDown);
    if ((ys[0] + 32) >> 6 === (ys[3] + 32) >> 6) return;
    const wide = bulgeOf(xs);
    const high = bulgeOf(ys);
    const bulge = (Math.max(wide, high) + (Math.min(wide, high) >> 1) + 16) >> 5;
    const halvings = Math.min(MOST_HALVINGS, ((32 - Math.clz32(bulge)) >> 1) + 1);
    stepAlong(xs, halvings, STEPS_ACROSS);
    stepAlong(ys, halvings, STEPS_DOWN);
    for (let step = 0, y = ys[0] | 0; step < 1 << halvings; step++) {
      const next = Math.max(y, STEPS_DOWN[step + 1] ?? 0);
      if ((y + 32) >> 6 !== (next + 32) >> 6)
        this.line(STEPS_ACROSS[step] ?? 0, y, STEPS_ACROSS[step + 1] ?? 0, next, isDown);
      y = next;
    }
  }

  /** A sample is inside where its winding number has any of the bits of `rule`. */
  private paintRow({ data, width }: Pixels, y: number, { rgb, alpha }: Colour, rule: number): void {
    const { crossings, counts, changes } = this;
    const red = rgb[0] | 0;
    const green = rgb[1] | 0;
    const blue = rgb[2] | 0;
    const opacity = (256 * alpha + 0.5) | 0;
    let left = width;
    let right = 0;
    for (let row = 4 * y; row < 4 * y + 4; row++) {
      const list = crossings[row] ?? [];
      for (let at = 0, winding = 0, count = counts[row] ?? 0; at < count; at++) {
        const crossing = list[at] ?? 0;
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
      counts[row] = 0;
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

const [STEPS_ACROSS, STEPS_DOWN] = [new Int32Array(2 ** MOST_HALVINGS + 1), new Int32Array(2 ** MOST_HALVINGS + 1)];

function fromTop(curve: Cubic, isDown: number): void {
  const { 0: a, 1: b, 2: c, 3: d } = curve;
  curve[0] = ((isDown ? a : d) * FINE) | 0;
  curve[1] = ((isDown ? b : c) * FINE) | 0;
  curve[2] = ((isDown ? c : b) * FINE) | 0;
  curve[3] = ((isDown ? d : a) * FINE) | 0;
}

/** About how far a curve strays from the line between its ends. */
function bulgeOf({ 0: a, 1: b, 2: c, 3: d }: Cubic): number {
  return Math.max(
    Math.abs(((8 * a - 15 * b + 6 * c + d) * 19) >> 9),
    Math.abs(((a + 6 * b - 15 * c + 8 * d) * 19) >> 9),
  );
}

function stepAlong({ 0: a, 1: b, 2: c, 3: d }: Cubic, halvings: number, steps: Int32Array): void {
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
function turnsOf({ 0: y0, 1: y1, 2: y2, 3: y3 }: Cubic): readonly number[] {
  if (y0 < y3 ? y0 <= y1 && y1 < y2 && y2 < y3 : y0 >= y1 && y1 > y2 && y2 > y3) return NO_TURNS;
  const a = Math.fround(Math.fround(y3 - y0) + Math.fround(3 * Math.fround(y1 - y2)));
  const b = 2 * Math.fround(Math.fround(Math.fround(y0 - y1) - y1) + y2);
  const c = Math.fround(y1 - y0);
  const root = Math.fround(Math.sqrt(b * b - 4 * a * c));
  const half = -Math.fround(b < 0 ? b - root : b + root) / 2;
  const one = Math.fround(a === 0 ? -c / b : half / a);
  const other = a === 0 ? one : Math.fround(c / half);
  if (!(other > 0 && other < 1) || other === one) return one > 0 && one < 1 ? [one] : [];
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
