// Gives what an element drew its `tint` and its `filter`. Only what cannot be vector becomes a picture.

import { type Colour, TRANSPARENT } from '../../base/colour.ts';
import {
  type Box,
  contains,
  grow,
  IDENTITY,
  intersection,
  type Matrix,
  rectangle,
  transformBox,
  union,
} from '../../base/geometry.ts';
import type { Report } from '../../base/problems.ts';
import { clippedTo, coloursOf, group, type SceneNode, solidStroke } from '../../scene/nodes.ts';
import { pictureOfEffect } from '../../scene/pictures/effect.ts';
import { checkResolution } from '../../scene/pictures/placed.ts';
import { inksIn } from '../../scene/plates.ts';
import { tinted } from '../../scene/recolour.ts';
import { boundsOf } from '../../scene/walk.ts';
import type { StyledElement } from '../svg/document.ts';
import { parseFraction } from '../svg/properties.ts';
import { boxOfShapes } from '../svg/shapes.ts';
import { functionsOf } from './functions.ts';
import { aroundSource, isRoutine, markupOf, NOTHING, reachOf, SOURCE, type Step, softnessOf } from './graph.ts';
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
  // Blurs and shadows that follow one another are painted together.
  let pending = SOURCE;
  const paintPending = () => {
    if (pending !== SOURCE) node = filtered(styled, node, { result: pending });
    pending = SOURCE;
  };
  for (const each of functionsOf(styled)) {
    if ('after' in each) {
      pending = each.after(pending);
      continue;
    }
    paintPending();
    if ('change' in each) node &&= each.change(node);
    else {
      const filter = readFilter(each.id, { styled, draw, bounds: union(drawn && boxOf(drawn), boxOfShapes(styled)) });
      if (filter) node = filtered(styled, node, filter);
    }
  }
  paintPending();
  return node;
}

/** How far a line of type reaches above and below its baseline, in ems. */
const [ASCENT, DESCENT] = [1, 0.3];

/** SVG's bounding box, which has no strokes, clips or effects, and has the whole height of a line of type. */
function boxOf(node: SceneNode): Box | undefined {
  if (node.kind === 'shape') return boundsOf({ ...node, stroke: undefined });
  if (node.kind === 'picture') return node.source.effect ? undefined : node.shown;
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

/** Room for a sharp corner of a stroke, and for the soft edges of pixels, as a share of an element's size. */
const SPARE = 0.02;

const checkOf = (nodes: readonly SceneNode[]) => (transform: Matrix, report: Report) =>
  checkResolution(group(nodes, { transform }), report);

function filtered(styled: StyledElement, node: SceneNode | undefined, { result, region }: Filter) {
  const bounds = node && boundsOf(node);
  const nodes = node ? [node] : [];
  const pictureOf = (part: Step | undefined, isShadow: boolean): SceneNode[] => {
    if (!part || part === NOTHING) return [];
    const reach = reachOf(part);
    const near = Number.isFinite(reach)
      ? bounds && grow(bounds, reach + SPARE * Math.max(bounds.width, bounds.height))
      : region;
    const view = near && region ? intersection(near, region) : near;
    if (!view || view.width * view.height === 0) return [];
    const facts = { isShadow, softness: softnessOf(part), isRoutine: isRoutine(part) };
    const effect = {
      ...facts,
      nodes,
      view,
      markup: markupOf(part),
      checkInside: isShadow ? undefined : checkOf(nodes),
    };
    return [pictureOfEffect(effect, styled.placeOf('filter'), styled.document.resources.icons.pictures)];
  };
  const around = aroundSource(result, !node || isOpaque(node));
  for (const { name } of around ? [] : inksIn(nodes).spots)
    styled.report(
      'lost-plate',
      'filter',
      `this filter turns "${name}" into process inks`,
      'take it off what has that ink',
    );
  const own = node && (around ? node : unpainted(node));
  const kept = own && region && bounds && !contains(region, bounds) ? clippedTo(region, [own]) : own;
  const layers = around
    ? [pictureOf(around.under, true), kept ?? [], pictureOf(around.over, true)].flat()
    : [pictureOf(result, false), kept ?? []].flat();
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
