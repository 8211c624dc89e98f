// Rewrites a gradient that repeats, or starts from a circle, as a plain one, which every output can draw.
import { mix } from '../../base/colour.ts';
import { type Box, invert, transformBox } from '../../base/geometry.ts';
import type { GradientStop, LinearGradient, RadialGradient } from '../../scene/nodes.ts';

type Gradient = LinearGradient | RadialGradient;
type Point = readonly [number, number];

export const MOST_REPEATS = 500;

const between = (from: Point, to: Point, share: number): Point => [
  from[0] + share * (to[0] - from[0]),
  from[1] + share * (to[1] - from[1]),
];

/**
 * `focalRadius` is that of the circle at which a radial gradient starts, and `area` holds all that is painted. Gives
 * nothing if the gradient would repeat too often.
 */
export function spread(
  gradient: Gradient,
  method: 'pad' | 'repeat' | 'reflect',
  focalRadius: number,
  area: Box,
): Gradient | undefined {
  const { x, y, width, height } = transformBox(invert(gradient.transform), area);
  const corners = [x, x + width].flatMap((across) => [y, y + height].map((down): Point => [across, down]));
  if (gradient.kind === 'linear') {
    const { from, to } = gradient;
    const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
    const offsets = corners.map(
      ([across, down]) => ((across - from[0]) * dx + (down - from[1]) * dy) / (dx * dx + dy * dy),
    );
    const [first, last] =
      method === 'pad' ? [0, 1] : [Math.floor(Math.min(...offsets)), Math.floor(Math.max(...offsets)) + 1];
    const stops = stopsBetween(gradient.stops, method, first, last);
    return stops && { ...gradient, stops, from: between(from, to, first), to: between(from, to, last) };
  }
  // The gradient's circles form a cone, and the plain one starts at its tip.
  const { focus, centre, radius } = gradient;
  const growth = radius - focalRadius || radius / 1000;
  const tip = -focalRadius / growth;
  const apex = between(focus, centre, tip);
  const furthest = Math.max(...corners.map(([across, down]) => Math.hypot(across - apex[0], down - apex[1])));
  const gain = Math.abs(growth) - Math.hypot(centre[0] - focus[0], centre[1] - focus[1]);
  const reach = Math.sign(growth) * (gain > 0 ? furthest / gain : MOST_REPEATS / 5);
  const end = method === 'pad' ? Number(growth > 0) : tip + reach;
  const stops = stopsBetween(gradient.stops, method, tip, end);
  const outer = { centre: between(focus, centre, end), radius: focalRadius + end * growth };
  return stops && { ...gradient, ...outer, stops, focus: apex };
}

/** The stops from one offset to another, in either direction, with offsets from 0 to 1 again. */
function stopsBetween(stops: readonly GradientStop[], method: string, from: number, to: number) {
  const [low, high] = [Math.min(from, to), Math.max(from, to)];
  const [first, last] = method === 'pad' ? [0, 1] : [Math.floor(low), Math.ceil(high)];
  if (last - first > MOST_REPEATS) return undefined;
  const mirrored = stops.map((stop) => ({ ...stop, offset: 1 - stop.offset })).reverse();
  const all = Array.from({ length: last - first }, (_, index) => first + index).flatMap((turn) =>
    (method === 'reflect' && turn % 2 ? mirrored : stops).map((stop) => ({ ...stop, offset: turn + stop.offset })),
  );
  const inside = all.filter(({ offset }) => offset > low && offset < high);
  const ends = [stopAt(all, low, (offset) => offset > low), stopAt(all, high, (offset) => offset >= high)];
  const kept = [...ends.slice(0, 1), ...inside, ...ends.slice(1)].filter((stop) => stop !== undefined);
  return (from < to ? kept : kept.reverse()).map((stop) => ({ ...stop, offset: (stop.offset - from) / (to - from) }));
}

function stopAt(stops: readonly GradientStop[], offset: number, isPast: (offset: number) => boolean) {
  const index = stops.findIndex((stop) => isPast(stop.offset));
  const [before, after] = [stops.at(index === 0 ? 0 : Math.max(-1, index - 1)), stops.at(index)];
  if (!before || !after) return undefined;
  const share = before === after ? 0 : (offset - before.offset) / (after.offset - before.offset);
  const colour = share === 0 ? before.colour : share === 1 ? after.colour : mix(before.colour, after.colour, share);
  return { offset, colour };
}
