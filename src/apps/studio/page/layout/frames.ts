// The geometry of moving, resizing, turning and snapping. Lengths are millimetres on the card.

import {
  type Box,
  invert,
  type Matrix,
  multiply,
  rotation,
  rounded,
  scaling,
  transformBox,
  transformPoint,
  translation,
  union,
} from '../../../../engine/base/geometry.ts';
import type { Frame } from '../../../../engine/edit/layout/model.ts';

export interface Point {
  readonly x: number;
  readonly y: number;
}

export const AXES = ['x', 'y'] as const;
export type Axis = (typeof AXES)[number];
export const SIZE = { x: 'width', y: 'height' } as const;

const LEAST_SIZE = 0.5;
/** A level or upright line has no thickness, and must still be moved and turned. */
const HAIR = 1e-4;

export const centreOf = (box: Box): Point => ({ x: box.x + box.width / 2, y: box.y + box.height / 2 });

export const turnOf = (frame: Frame): Matrix => rotation(frame.angle, centreOf(frame).x, centreOf(frame).y);

export const boxAround = (frame: Frame): Box => transformBox(turnOf(frame), frame);

export const around = (boxes: readonly (Box | undefined)[]): Box | undefined => boxes.reduce(union, undefined);

export function moved(point: Point, by: Matrix): Point {
  const [x, y] = transformPoint(by, point.x, point.y);
  return { x, y };
}

const fromSquare = (frame: Frame): Matrix =>
  [turnOf(frame), translation(frame.x, frame.y), scaling(frame.width || HAIR, frame.height || HAIR)].reduce(multiply);

/** The transform that takes one frame to another. */
export const between = (from: Frame, to: Frame): Matrix => multiply(fromSquare(to), invert(fromSquare(from)));

export function warped(frame: Frame, by: Matrix): Frame {
  const [a, b, c, d] = multiply(by, rotation(frame.angle));
  const [width, height] = [frame.width * Math.hypot(a, b), frame.height * Math.hypot(c, d)];
  const { x, y } = moved(centreOf(frame), by);
  return { x: x - width / 2, y: y - height / 2, width, height, angle: rounded((Math.atan2(b, a) * 180) / Math.PI, 3) };
}

/** Which edges a handle moves: -1 is the left or the top one, and 1 the right or the bottom one. */
export type Grip = Point;

/** The opposite edge stays where it is. `by` is how far the handle has been pulled. */
export function resized(frame: Frame, grip: Grip, by: Point, keepsShape: boolean): Frame {
  const pull = moved(by, rotation(-frame.angle));
  const sizeAlong = (axis: Axis) =>
    grip[axis] ? Math.max(LEAST_SIZE, frame[SIZE[axis]] + grip[axis] * pull[axis]) : frame[SIZE[axis]];
  let [width, height] = [sizeAlong('x'), sizeAlong('y')];
  if (keepsShape && frame.width > 0 && frame.height > 0) {
    const scale = Math.max(grip.x ? width / frame.width : 0, grip.y ? height / frame.height : 0);
    [width, height] = [frame.width * scale, frame.height * scale];
  }
  const growth = { x: (grip.x * (width - frame.width)) / 2, y: (grip.y * (height - frame.height)) / 2 };
  const [centre, shift] = [centreOf(frame), moved(growth, rotation(frame.angle))];
  return { x: centre.x + shift.x - width / 2, y: centre.y + shift.y - height / 2, width, height, angle: frame.angle };
}

/** For each axis, the places that an edge or a centre is drawn to. */
export type Magnets = Readonly<Record<Axis, readonly number[]>>;

export const stopsOf = (box: Box, axis: Axis): number[] =>
  [0, 0.5, 1].map((share) => box[axis] + share * box[SIZE[axis]]);

export const magnetsOf = (boxes: readonly Box[]): Magnets => ({
  x: boxes.flatMap((box) => stopsOf(box, 'x')),
  y: boxes.flatMap((box) => stopsOf(box, 'y')),
});

/**
 * How far `stops` go when pulled `by`: to the nearest magnet within `reach`, which is then the `line`, or else until the
 * first of them is on a multiple of `step`.
 */
export function snapped(stops: readonly number[], by: number, magnets: readonly number[], reach: number, step: number) {
  let best: { by: number; line?: number } | undefined;
  for (const line of magnets)
    for (const stop of stops)
      if (Math.abs(line - stop - by) < (best ? Math.abs(best.by - by) - 1e-6 : reach)) best = { by: line - stop, line };
  const [first = 0] = stops;
  return best ?? { by: Math.round((first + by) / step) * step - first };
}

/** How far each box goes to line up in `within`, at its start (0), its middle (0.5) or its end (1). */
export const aligned = (boxes: readonly Box[], within: Box, axis: Axis, share: number): number[] =>
  boxes.map((box) => within[axis] + share * (within[SIZE[axis]] - box[SIZE[axis]]) - box[axis]);

/** How far each box goes for the gaps between them to be equal. */
export function spread(boxes: readonly Box[], axis: Axis): number[] {
  const whole = around(boxes);
  if (!whole) return [];
  const inOrder = boxes.toSorted((one, other) => centreOf(one)[axis] - centreOf(other)[axis]);
  const gap = boxes.reduce((room, box) => room - box[SIZE[axis]], whole[SIZE[axis]]) / (boxes.length - 1);
  const startOf = (box: Box) =>
    inOrder.slice(0, inOrder.indexOf(box)).reduce((at, each) => at + each[SIZE[axis]] + gap, whole[axis]);
  return boxes.map((box) => startOf(box) - box[axis]);
}
