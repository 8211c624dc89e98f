// Gives what an element drew its `tint` and its `filter`. Only what cannot be vector becomes a picture.

import { sum, unique } from '../../../base/collections.ts';
import { type Colour, TRANSPARENT } from '../../../base/colour.ts';
import {
  type Box,
  contains,
  grow,
  IDENTITY,
  intersection,
  type Matrix,
  rectangle,
  scaleOf,
  transformBox,
  union,
} from '../../../base/geometry.ts';
import { Fault, type Report } from '../../../base/problems.ts';
import { isolated } from '../../../scene/effects.ts';
import { clippedTo, coloursOf, group, type SceneNode, solidStroke, strokeOn } from '../../../scene/nodes.ts';
import { pictureOfEffect } from '../../../scene/pictures/effect.ts';
import { checkResolution, picturesIn } from '../../../scene/pictures/placed.ts';
import { holdsPlates, inksIn } from '../../../scene/plates.ts';
import { tinted } from '../../../scene/recolour.ts';
import { boundsOf, marksIn, wholeSide } from '../../../scene/walk.ts';
import type { StyledElement } from '../document.ts';
import { parseFraction } from '../properties.ts';
import { boxOfShapes } from '../shapes.ts';
import { functionsOf } from './functions.ts';
import { aroundSource, isRoutine, markupOf, NOTHING, reachOf, SOURCE, softnessOf } from './graph.ts';
import type { FilterUser } from './inputs.ts';
import { colourIn, type Filter, readFilter } from './read-filter.ts';

/** A colour, and perhaps how strong it is. */
function parseTint(text: string, styled: StyledElement): Colour | undefined {
  if (text === 'none') return TRANSPARENT;
  const [, written = text, percent = '100%'] = /^(.*\s|)([\d.]+%)$/s.exec(text) ?? [];
  // An empty cell leaves only the strength.
  const [colour, strength] = [written ? colourIn(written.trim(), styled) : TRANSPARENT, parseFraction(percent)];
  return colour && strength !== undefined && strength <= 1 ? { ...colour, alpha: colour.alpha * strength } : undefined;
}

export function withEffects(
  styled: StyledElement,
  drawn: SceneNode | undefined,
  draw: FilterUser['draw'],
): SceneNode | undefined {
  const tint = styled.read(
    'tint',
    parseTint,
    'give a colour, such as red, or a colour and a strength, such as red 50%',
  );
  let node = drawn && tint?.alpha ? tinted(drawn, tint) : drawn;
  if (drawn && tint?.alpha) {
    // A full tint is meant to replace the inks that it is on.
    const wanted = [...(tint.alpha < 1 ? spotsIn(drawn) : []), ...(tint.spot ? [tint.spot.name] : [])];
    reportLostSpots(styled, 'tint', wanted, node);
  }
  const functions = functionsOf(styled);
  // What is inside a filter blends neither with its own shadow nor with what lies below.
  if (node && functions.length > 0) node = isolated(node);
  // Blurs and shadows that follow one another are painted together.
  let pending = SOURCE;
  const paintPending = () => {
    if (pending !== SOURCE) node = filtered(styled, node, { result: pending });
    pending = SOURCE;
  };
  for (const each of functions) {
    if ('after' in each) {
      pending = each.after(pending);
      continue;
    }
    paintPending();
    if ('change' in each) {
      const wanted = spotsIn(node);
      node &&= each.change(node);
      reportLostSpots(styled, 'filter', wanted, node);
    } else {
      const filter = readFilter(each.id, { styled, draw, bounds: union(drawn && boxOf(drawn), boxOfShapes(styled)) });
      if (filter) node = filtered(styled, node, filter);
    }
  }
  paintPending();
  return node;
}

const spotsIn = (node: SceneNode | undefined) =>
  node && holdsPlates(node) ? inksIn([node]).spots.map(({ name }) => name) : [];

function reportLostSpots(
  styled: StyledElement,
  effect: 'tint' | 'filter',
  wanted: readonly string[],
  left?: SceneNode,
) {
  const hint = effect === 'tint' ? 'give each shape its own fill instead' : 'take it off what has that ink';
  for (const name of wanted)
    if (!spotsIn(left).includes(name))
      styled.report('lost-plate', effect, `this ${effect} turns "${name}" into process inks`, hint);
}

/** How far a line of type reaches above and below its baseline, in ems. */
const [ASCENT, DESCENT] = [1, 0.3];

/** SVG's bounding box, which has no strokes, clips or effects, and has the whole height of a line of type. */
function boxOf(node: SceneNode): Box | undefined {
  if (node.kind === 'shape') return boundsOf({ ...node, stroke: undefined });
  if (node.kind === 'picture') return node.source.effect ? undefined : node.shown;
  if (node.kind === 'text' && node.runs[0]?.bends)
    return boundsOf({ ...node, outline: solidStroke(2 * DESCENT * node.runs[0].size) });
  if (node.kind === 'text')
    return node.runs
      .map(({ x, y, width, size }) => ({ x, y: y - ASCENT * size, width, height: (ASCENT + DESCENT) * size }))
      .reduce<Box | undefined>(union, undefined);
  const inner = node.children.map(boxOf).reduce(union, undefined);
  return union(inner && transformBox(node.transform ?? IDENTITY, inner), node.frame);
}

const isOpaque = (node: SceneNode): boolean =>
  node.kind === 'group'
    ? (node.opacity ?? 1) === 1 && !node.mask && node.children.every(isOpaque)
    : node.kind === 'picture'
      ? !node.source.header.hasAlpha || node.source.effect?.isShadow === true
      : coloursOf(node).every(({ alpha }) => alpha === 1);

/** Room for the soft edges of pixels, as a share of an element's size. */
const SPARE = 0.02;
/** A shadow is painted from all that is inside it, so shadows within shadows double the work at each level. */
const MOST_PAINTINGS = 300;

/** The box around all that a node draws, with the sharp corners of its strokes. */
function roomFor(node: SceneNode): Box | undefined {
  const bounds = boundsOf(node);
  const mitres = marksIn(wholeSide(node), () => true).map(({ node, toSide }) => {
    const stroke = node.kind === 'shape' || node.kind === 'text' ? strokeOn(node) : undefined;
    return stroke?.join === 'miter' ? (scaleOf(toSide) * stroke.width * (Math.min(10, stroke.miterLimit) - 1)) / 2 : 0;
  });
  return (
    bounds &&
    grow(
      bounds,
      mitres.reduce((most, each) => Math.max(most, each), SPARE * Math.max(bounds.width, bounds.height)),
    )
  );
}

function pictureOf(styled: StyledElement, node: SceneNode | undefined, { result, region }: Filter, isShadow: boolean) {
  const [reach, room] = [reachOf(result), node && roomFor(node)];
  const near = Number.isFinite(reach) ? room && grow(room, reach) : region;
  const view = near && region ? intersection(near, region) : near;
  if (result === NOTHING || !view || view.width * view.height === 0) return [];
  const [nodes, markup] = [node ? [node] : [], markupOf(result)];
  const inside = picturesIn([...nodes, ...markup.flatMap((part) => (typeof part === 'string' ? [] : part.nodes))]);
  const paintings =
    1 + sum(unique(Array.from(inside, ([{ source }]) => source)).map(({ effect }) => effect?.paintings ?? 0));
  const place = styled.placeOf('filter');
  if (paintings > MOST_PAINTINGS)
    throw new Fault('over-limit', place(), 'this filter has too many others inside it', 'take some of them off');
  const checkInside = (transform: Matrix, report: Report) => checkResolution(group(nodes, { transform }), report);
  const facts = { isShadow, paintings, softness: softnessOf(result), isRoutine: isRoutine(result) };
  const effect = { ...facts, nodes, view, markup, checkInside: isShadow ? undefined : checkInside };
  return [pictureOfEffect(effect, place, styled.document.resources.icons.pictures)];
}

function filtered(styled: StyledElement, node: SceneNode | undefined, filter: Filter) {
  const { result, region } = filter;
  const bounds = node && boundsOf(node);
  const shadow = (layer = NOTHING) => pictureOf(styled, node, { result: layer, region }, true);
  const around = aroundSource(result, !node || isOpaque(node));
  if (!around) reportLostSpots(styled, 'filter', spotsIn(node));
  const own = node && (around ? node : unpainted(node));
  const kept = own && region && bounds && !contains(region, bounds) ? clippedTo(region, [own]) : own;
  const layers = around
    ? [shadow(around.under), kept ?? [], shadow(around.over)].flat()
    : [pictureOf(styled, node, filter, false), kept ?? []].flat();
  return layers.length > 0 && result !== NOTHING ? group(layers) : undefined;
}

/** What has been turned into pixels stays in the scene with no paint, to be searched for, checked and pointed at. */
function unpainted(node: SceneNode): SceneNode {
  const { origin } = node;
  if (node.kind === 'text') return { ...node, fill: TRANSPARENT, outline: solidStroke(0) };
  if (node.kind === 'shape') return { kind: 'shape', path: node.path, origin };
  if (node.kind === 'picture')
    return node.source.effect ? group([]) : { kind: 'shape', path: rectangle(node.shown), origin };
  // A plate has no colours to filter.
  if (node.plate) return node;
  const { transform, clip, role, name, part, place, frame } = node;
  return group(node.children.map(unpainted), { transform, clip, role, name, part, place, frame, origin });
}
