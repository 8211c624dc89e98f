// Cut lines as DXF of release 12, the plainest form, which is what the free Silhouette Studio opens.

import { clamp, cubic, type Mm, type Path, rounded, type Size, transformPath } from '../../base/geometry.ts';
import type { Point } from '../../scene/polygon.ts';
import type { Layer } from './layers.ts';

type Group = readonly [code: number, value: string | number];

/** Each line is one entity, since Studio leaves a kink where a LINE meets an ARC. */
export function toDxf(page: Size, layers: readonly Layer[]): string {
  const entities = layers.flatMap((layer) =>
    // In DXF, y points up.
    layer.lines.flatMap((line) => entityOf(transformPath([1, 0, 0, -1, 0, page.height], line), layer)),
  );
  // biome-ignore format: one record a line
  const groups: Group[] = [
    [0, 'SECTION'], [2, 'HEADER'],
    [9, '$ACADVER'], [1, 'AC1009'],
    // Both say millimetres.
    [9, '$INSUNITS'], [70, 4],
    [9, '$MEASUREMENT'], [70, 1],
    [9, '$LIMMIN'], ...located([0, 0]),
    [9, '$LIMMAX'], ...located([page.width, page.height]),
    [0, 'ENDSEC'],
    [0, 'SECTION'], [2, 'TABLES'],
    [0, 'TABLE'], [2, 'LTYPE'], [70, 1],
    [0, 'LTYPE'], [2, 'CONTINUOUS'], [70, 0], [3, 'Solid line'], [72, 65], [73, 0], [40, 0],
    [0, 'ENDTAB'],
    [0, 'TABLE'], [2, 'LAYER'], [70, layers.length],
    ...layers.flatMap(({ name, index }): Group[] => [[0, 'LAYER'], [2, name], [70, 0], [62, index], [6, 'CONTINUOUS']]),
    [0, 'ENDTAB'],
    [0, 'ENDSEC'],
    [0, 'SECTION'], [2, 'ENTITIES'], ...entities, [0, 'ENDSEC'],
    [0, 'EOF'],
  ];
  return groups.map(([code, value]) => `${String(code).padStart(3)}\r\n${value}\r\n`).join('');
}

const real = (value: number, decimals = 4) => rounded(value, decimals).toFixed(decimals);

const located = ([x, y]: Point): Group[] => [
  [10, real(x)],
  [20, real(y)],
];

function entityOf(line: Path, { name, index }: Layer): Group[] {
  // The colour is repeated on each entity, for the programs that read no layers.
  const start = (kind: string): Group[] => [
    [0, kind],
    [8, name],
    [62, index],
  ];
  const isClosed = line.steps.endsWith('Z');
  const vertices = verticesOf(line, isClosed);
  const circle = isClosed && circleThrough(vertices);
  if (circle) return [...start('CIRCLE'), ...located(circle.centre), [40, real(circle.radius)]];
  return [
    ...start('POLYLINE'),
    [66, 1],
    ...located([0, 0]),
    [70, Number(isClosed)],
    ...vertices.flatMap(({ point, bulge }): Group[] => [
      ...start('VERTEX'),
      ...located(point),
      ...(bulge ? [[42, real(bulge, 6)] as const] : []),
    ]),
    ...start('SEQEND'),
  ];
}

interface Vertex {
  readonly point: Point;
  /** Of the arc to the next vertex: the tangent of a quarter of its angle, anticlockwise. A straight line has 0. */
  bulge: number;
}

/** How far an arc may stray from the curve that it stands for. */
const TOLERANCE: Mm = 0.01;
/** A blade takes its direction from the next point, so it would swivel at two that are as near as this. */
const SAME_POINT: Mm = 0.001;

const distance = (one: Point, other: Point) => Math.hypot(other[0] - one[0], other[1] - one[1]);

function verticesOf({ steps, points }: Path, isClosed: boolean): Vertex[] {
  let at = 0;
  const next = (): Point => [points[at++] ?? 0, points[at++] ?? 0];
  const first: Vertex = { point: next(), bulge: 0 };
  const vertices = [first];
  let last = first;
  const arcTo = (point: Point, bulge: number) => {
    if (distance(last.point, point) < SAME_POINT) return;
    last.bulge = bulge;
    last = { point, bulge: 0 };
    vertices.push(last);
  };
  for (const step of steps) {
    if (step === 'L') arcTo(next(), 0);
    if (step !== 'C') continue;
    const [[x0, y0], [x1, y1], [x2, y2], [x3, y3]] = [last.point, next(), next(), next()];
    fitArcs((t) => [cubic(t, x0, x1, x2, x3), cubic(t, y0, y1, y2, y3)], 0, 1, arcTo);
  }
  return isClosed && last !== first && distance(first.point, last.point) < SAME_POINT
    ? vertices.slice(0, -1)
    : vertices;
}

const SAMPLES = [1, 2, 3, 4, 5, 6, 7].map((eighths) => eighths / 8);
/** A little over a quarter of a circle. */
const MOST_BULGE = 0.42;

/** Halves a stretch of a curve until each part is straight, or an arc of a circle. */
function fitArcs(curve: (t: number) => Point, from: number, to: number, arcTo: (end: Point, bulge: number) => void) {
  const half = (from + to) / 2;
  const [start, middle, end] = [curve(from), curve(half), curve(to)];
  const samples = SAMPLES.map((share) => curve(from + share * (to - from)));
  const chord = distance(start, end);
  // The points whose distances to both ends add up to so little lie in a thin ellipse around the chord.
  const reach = Math.hypot(chord, 2 * TOLERANCE);
  if (samples.every((point) => distance(start, point) + distance(point, end) <= reach)) return arcTo(end, 0);
  const heading = (one: Point, other: Point) => Math.atan2(other[1] - one[1], other[0] - one[0]);
  const bulge = Math.tan((heading(middle, end) - heading(start, middle)) / 2);
  const circle = circleOf(start, end, bulge);
  const fits = Math.abs(bulge) <= MOST_BULGE && samples.every((point) => liesOn(circle, point));
  if (fits) return arcTo(end, bulge);
  fitArcs(curve, from, half, arcTo);
  fitArcs(curve, half, to, arcTo);
}

interface Circle {
  readonly centre: Point;
  readonly radius: Mm;
}

function circleOf(start: Point, end: Point, bulge: number): Circle {
  const [[x0, y0], [x1, y1]] = [start, end];
  const aside = (1 - bulge ** 2) / (4 * bulge);
  const centre: Point = [(x0 + x1) / 2 - aside * (y1 - y0), (y0 + y1) / 2 + aside * (x1 - x0)];
  return { centre, radius: distance(centre, start) };
}

/** The curves that draw a circle stray from it by 0.027% of its radius, which a large one is allowed. */
const liesOn = ({ centre, radius }: Circle, point: Point) =>
  Math.abs(distance(centre, point) - radius) <= clamp(0.0003 * radius, TOLERANCE, 4 * TOLERANCE);

/** The circle that all the arcs of a closed line lie on, if there is one. */
function circleThrough(vertices: readonly Vertex[]): Circle | undefined {
  const arcs = vertices.map(({ point, bulge }, at) =>
    circleOf(point, (vertices[at + 1] ?? vertices[0])?.point ?? point, bulge),
  );
  const [first] = arcs;
  return first && arcs.every(({ centre }) => distance(centre, first.centre) <= TOLERANCE) ? first : undefined;
}
