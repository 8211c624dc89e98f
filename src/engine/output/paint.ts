// What paints and strokes really show, decided in one place so that PDF and SVG agree.
import { remember } from '../base/collections.ts';
import { BLACK } from '../base/colour.ts';
import { type Box, grow } from '../base/geometry.ts';
import {
  type LinearGradient,
  type Paint,
  type RadialGradient,
  type SceneNode,
  type Stroke,
  strokeOn,
} from '../scene/nodes.ts';
import { boundsOfAll } from '../scene/walk.ts';
import { isFlat, stretchOf } from './precision.ts';

export type Gradient = LinearGradient | RadialGradient;

/** Gives nothing for a wholly clear paint, and the last colour for a gradient of no length, as SVG does. */
export function visiblePaint(paint: Paint | undefined): Paint | undefined {
  if (!paint) return undefined;
  if (paint.kind === 'colour') return paint.alpha > 0 ? paint : undefined;
  const hasLength =
    paint.kind === 'radial' ? paint.radius > 0 : paint.from[0] !== paint.to[0] || paint.from[1] !== paint.to[1];
  return hasLength && !isFlat(paint.transform) ? paint : visiblePaint(paint.stops.at(-1)?.colour ?? BLACK);
}

/** A stroke of no width is nothing in SVG, but the thinnest possible line in PDF. */
export function visibleStroke(stroke: Stroke | undefined): Stroke | undefined {
  const paint = visiblePaint(stroke?.paint);
  if (!stroke || !paint || !(stroke.width > 0) || isAllGaps(stroke)) return undefined;
  return paint === stroke.paint ? stroke : { ...stroke, paint };
}

export const isDashed = ({ dash }: Stroke): boolean =>
  dash.some((length) => length > 0) && dash.every((length) => length >= 0);

/** PDF readers would still draw the joins of a line whose dashes have no length. */
const isAllGaps = (stroke: Stroke) =>
  stroke.cap === 'butt' &&
  isDashed(stroke) &&
  stroke.dash.length % 2 === 0 &&
  stroke.dash.every((length, index) => index % 2 === 1 || length === 0);

export const hasTranslucentStop = (gradient: Gradient): boolean =>
  gradient.stops.some(({ colour }) => colour.alpha < 1);

const extents = new WeakMap<readonly SceneNode[], Box | undefined>();

/**
 * The bounds of some nodes with their mitres and square caps, since a PDF form cuts off whatever is outside its box.
 */
export function extentOf(nodes: readonly SceneNode[]): Box | undefined {
  return remember(extents, nodes, () => {
    const bounds = boundsOfAll(nodes);
    return bounds && grow(bounds, overshootOf(nodes));
  });
}

function overshootOf(nodes: readonly SceneNode[]): number {
  let most = 0;
  for (const node of nodes) {
    if (node.kind === 'picture') continue;
    if (node.kind !== 'group') most = Math.max(most, overshoot(strokeOn(node)));
    else most = Math.max(most, overshootOf(node.children) * (node.transform ? stretchOf(node.transform) : 1));
  }
  return most;
}

const overshoot = (stroke: Stroke | undefined): number =>
  stroke ? (stroke.width / 2) * (stroke.join === 'miter' ? Math.max(1, stroke.miterLimit) : 1) : 0;
