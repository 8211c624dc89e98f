// The letters of a drawn text where they stand on their side, and points of their ink at which to look.
import { remember, sum } from '../../../base/collections.ts';
import {
  type Box,
  type Matrix,
  multiply,
  type Path,
  pathBounds,
  scaleOf,
  transformBox,
  transformPath,
  transformPoint,
} from '../../../base/geometry.ts';
import { placedGlyphs } from '../../../scene/glyphs.ts';
import type { Text } from '../../../scene/nodes.ts';
import { flattened, type Point, type Segment, spansAt } from '../../../scene/polygon.ts';
import type { Mark } from '../../../scene/walk.ts';

export interface Letter {
  /** In ems. */
  readonly path: Path;
  readonly toSide: Matrix;
  readonly box: Box;
  /** The index of its run in the text. */
  readonly run: number;
}

export interface TextMark extends Mark {
  readonly node: Text;
}

export interface Lettering {
  readonly mark: TextMark;
  readonly box: Box;
  readonly letters: readonly Letter[];
}

/** Commas, dots and accents are smaller than this, in ems, and a text can be read without them. */
const SMALLEST_LETTER = 0.3;

export function lettersOf({ node, toSide: outer }: TextMark): Letter[] {
  return node.runs.flatMap((each, run) =>
    placedGlyphs(each).flatMap(({ path, transform }) => {
      const bounds = pathBounds(path);
      if (!bounds || Math.max(bounds.width, bounds.height) < SMALLEST_LETTER) return [];
      const toSide = multiply(outer, transform);
      return { path, toSide, box: transformBox(toSide, bounds), run };
    }),
  );
}

const edgesOf = (path: Path): Segment[] => flattened(path, (isCurve) => (isCurve ? 4 : 1));

/** The heights at which a box is crossed by some evenly spaced lines. */
const levelsIn = ({ y, height }: Box, count: number) =>
  Array.from({ length: count }, (_, line) => y + (height * (line + 0.5)) / count);

const POINTS_A_LETTER = 12;
const SCAN_LINES = 16;

const inks = new WeakMap<Path, { points: Point[]; area: number }>();

/** A glyph's area, and points that each stand for an equal share of it. */
const inkOf = (path: Path) =>
  remember(inks, path, () => {
    const [edges, box = { x: 0, y: 0, width: 0, height: 0 }] = [edgesOf(path), pathBounds(path)];
    const spans = levelsIn(box, SCAN_LINES).flatMap((y) => spansAt(edges, y).map(([from, to]) => ({ from, to, y })));
    const length = sum(spans.map(({ from, to }) => to - from));
    const points: Point[] = [];
    let passed = 0;
    for (const { from, to, y } of spans) {
      const next = () => ((points.length + 0.5) * length) / POINTS_A_LETTER - passed;
      while (points.length < POINTS_A_LETTER && next() < to - from) points.push([from + next(), y]);
      passed += to - from;
    }
    return { points, area: (length * box.height) / SCAN_LINES };
  });

export const pointsOf = ({ path, toSide }: Letter): Point[] =>
  inkOf(path).points.map(([x, y]) => transformPoint(toSide, x, y));

/** A vowel mark counts as a thin letter, in square ems. */
const LEAST_INK = 0.06;

/** The ink that two letters share within a box, as a share of the smaller letter's. */
export function sharedInk(one: Letter, other: Letter, within: Box): number {
  const [first = [], second = []] = [one, other].map(({ path, toSide }) => edgesOf(transformPath(toSide, path)));
  let length = 0;
  for (const y of levelsIn(within, SCAN_LINES)) {
    const spans = spansAt(second, y);
    for (const [from, to] of spansAt(first, y))
      for (const [start, end] of spans) length += Math.max(0, Math.min(to, end) - Math.max(from, start));
  }
  const areas = [one, other].map(({ path, toSide }) => Math.max(LEAST_INK, inkOf(path).area) * scaleOf(toSide) ** 2);
  return (length * within.height) / SCAN_LINES / Math.min(...areas) || 0;
}
