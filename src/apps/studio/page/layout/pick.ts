// Which layer the user means by a click or a marquee.

import { type Box, boxOf, contains, grow, intersection, invert, type Size } from '../../../../engine/base/geometry.ts';
import type { Layer } from '../../../../engine/edit/layout/model.ts';
import { centreOf, moved, type Point, turnOf } from './frames.ts';

/** A layer, after all that it is inside. */
export type Trail = readonly Layer[];

export const trailsOf = (layers: readonly Layer[], above: Trail = []): Trail[] =>
  layers.flatMap((layer) => [[...above, layer], ...trailsOf(layer.children, [...above, layer])]);

/** Anything that takes up more of the card than this is its furniture, and not one thing on it. */
const LARGEST_GROUP = 0.6;
const LARGEST_FLOW = 0.15;

const areaOf = (box: Box | undefined) => (box ? box.width * box.height : 0);

const shareOf = ({ box }: Layer, card: Size) => areaOf(box && intersection(box, boxOf(card))) / areaOf(boxOf(card));

export const isFlow = ({ kind }: Layer): boolean => kind === 'row' || kind === 'column';

export const isFurniture = (layer: Layer, card: Size): boolean => shareOf(layer, card) > LARGEST_GROUP;

export const isBackdrop = (layer: Layer, card: Size): boolean =>
  shareOf(layer, card) > (layer.kind === 'shape' || isHollow(layer) ? LARGEST_GROUP : 0.9);

const isHollow = ({ kind, attributes }: Layer) =>
  (kind === 'rectangle' || kind === 'circle') && /^(none|transparent)$/.test(attributes.fill?.value ?? '');

export function isAt(layer: Layer, point: Point, reach: number): boolean {
  const { frame, repeats = [], absent, kind } = layer;
  if (!frame || absent) return false;
  const spot = (at: Point) => ({ ...at, width: 0, height: 0 });
  const own = moved(point, invert(turnOf(frame)));
  const centre = centreOf(frame);
  const isWithin = (box: Box) =>
    kind === 'circle'
      ? Math.hypot((own.x - centre.x) / box.width, (own.y - centre.y) / box.height) <= 0.5
      : contains(box, spot(own));
  const margin = isHollow(layer) || Math.min(frame.width, frame.height) < 2 * reach ? reach : 0;
  if (isWithin(grow(frame, margin))) return !(isHollow(layer) && isWithin(grow(frame, -margin)));
  return repeats.some((box) => contains(box, spot(point)));
}

const paints = (layer: Layer) =>
  layer.children.length === 0 || (isFlow(layer) && !/^(none|)$/.test(layer.attributes.background?.value ?? ''));

type Ink = { readonly path: Path2D; readonly isFilled: boolean; readonly reach: number };

export type Silhouettes = ReadonlyMap<string, readonly Ink[]>;

const pen = new OffscreenCanvas(1, 1).getContext('2d');

function isOnInk({ path, isFilled, reach }: Ink, { x, y }: Point, slack: number) {
  if (pen) pen.lineWidth = 2 * reach + slack;
  return (isFilled && pen?.isPointInPath(path, x, y)) || pen?.isPointInStroke(path, x, y);
}

/**
 * What is painted on top at a point. Decoration, and a path whose silhouette is not known yet, seldom fill their boxes,
 * so they give way to words and to anything smaller beneath them.
 */
export function trailAt(layers: readonly Layer[], point: Point, reach: number, silhouettes?: Silhouettes): Trail {
  let best: Trail = [];
  for (const trail of trailsOf(layers)) {
    const [layer, below] = [trail.at(-1), best.at(-1)];
    if (!layer || !paints(layer)) continue;
    const inks = silhouettes?.get(layer.key);
    if (!(inks ? inks.some((ink) => isOnInk(ink, point, reach)) : isAt(layer, point, reach))) continue;
    const isOpen = !inks && (layer.kind === 'shape' || layer.kind === 'line' || layer.isDecoration);
    const givesWay = below && isOpen && (below.kind === 'text' || areaOf(below.box) < areaOf(layer.box) / 2);
    if (!givesWay) best = trail;
  }
  return best;
}

/** Whether a layer with others in it is taken as one thing. `entered` are the keys of those around the selection. */
function isWhole(layer: Layer, card: Size, entered: ReadonlySet<string>): boolean {
  if (layer.children.length === 0) return true;
  if (entered.has(layer.key) || layer.kind === 'choice' || layer.kind === 'loop') return false;
  if (layer.placedBy || (layer.locked.x && layer.locked.y)) return false;
  return shareOf(layer, card) <= (isFlow(layer) ? LARGEST_FLOW : LARGEST_GROUP);
}

export const meantIn = (trail: Trail, card: Size, entered: ReadonlySet<string>): Layer | undefined =>
  trail.find((layer) => isWhole(layer, card, entered)) ?? trail.at(-1);

/** All that a click could select. */
export const thingsIn = (layers: readonly Layer[], card: Size, entered: ReadonlySet<string>): Layer[] =>
  layers
    .filter(({ absent, box }) => box && !absent)
    .flatMap((layer) => (isWhole(layer, card, entered) ? layer : thingsIn(layer.children, card, entered)));

/** A marquee takes what lies mostly inside it. */
export const isCaught = ({ box }: Layer, marquee: Box): boolean =>
  box !== undefined && (contains(marquee, box) || areaOf(intersection(box, marquee)) > areaOf(box) * 0.6);
