// Reads fills and strokes: colours, `currentColor` and gradients.

import { remembering } from '../../base/collections.ts';
import { BLACK, parseColour, SPOT_HINT } from '../../base/colour.ts';
import { type Box, clamp, IDENTITY, invert, type Matrix, multiply, scaleOf } from '../../base/geometry.ts';
import { suggestion } from '../../base/messages.ts';
import {
  faded,
  firstColourOf,
  type GradientStop,
  type Paint,
  type Stroke,
  type WrittenColour,
} from '../../scene/nodes.ts';
import { checkAttributes } from './check-attributes.ts';
import type { StyledElement } from './document.ts';
import { parseReference } from './properties.ts';

const COLOUR_ATTRIBUTE_HINT = 'give a colour, such as red or #b3261e';

const PAINT_HINT = `${COLOUR_ATTRIBUTE_HINT}, none, or url(#id) of a gradient`;
const VISIBILITIES = ['visible', 'hidden', 'collapse'];
const OPACITIES = {
  fill: 'fill-opacity',
  stroke: 'stroke-opacity',
  background: 'background-opacity',
  border: 'border-opacity',
};

export const isHidden = (styled: StyledElement): boolean =>
  (styled.choice('visibility', VISIBILITIES) ?? 'visible') !== 'visible';

/** The paint that a property gives, or undefined for `none`. Only a gradient calls `bounds`. */
export function paintOf(
  styled: StyledElement,
  name: keyof typeof OPACITIES,
  bounds: () => Box | undefined,
  otherwise?: Paint,
): Paint | undefined {
  const paint = styled.declaring(name) ? (writtenPaint(styled, name, bounds) ?? otherwise) : otherwise;
  if (paint === 'none' || !paint || isHidden(styled)) return undefined;
  const shown = faded(paint, styled.opacity(OPACITIES[name]));
  return shown.kind === 'colour' && shown.alpha === 0 ? undefined : shown;
}

function writtenPaint(styled: StyledElement, name: string, bounds: () => Box | undefined): Paint | 'none' | undefined {
  const parse = (text: string, where: StyledElement): Paint | 'none' | undefined => {
    if (text === 'none') return 'none';
    if (text.startsWith('#')) return writtenColour(text, where, name);
    if (/^currentcolor$/i.test(text)) return currentPaint(styled);
    const id = parseReference(text);
    if (id === undefined) return writtenColour(text, where, name);
    const fallback = text.slice(text.indexOf(')') + 1).trim();
    const gradient = gradientOf(id, where, name, bounds(), fallback !== '');
    return gradient ?? (fallback && !fallback.startsWith('url') ? parse(fallback, where) : 'none');
  };
  return styled.read(name, parse, /^spot/i.test(styled.text(name) ?? '') ? SPOT_HINT : PAINT_HINT);
}

export const fillOf = (styled: StyledElement, bounds: () => Box | undefined): Paint | undefined =>
  paintOf(styled, 'fill', bounds, BLACK);

export const strokesFirst = (styled: StyledElement): boolean =>
  /stroke/.test(styled.text('paint-order')?.split('fill')[0] ?? '');

export function strokeOf(
  styled: StyledElement,
  bounds: () => Box | undefined,
  usualJoin: Stroke['join'] = 'miter',
): Stroke | undefined {
  const paint = paintOf(styled, 'stroke', bounds);
  const width = paint && (styled.extent('stroke-width') ?? 1);
  if (!paint || !width) return undefined;
  return {
    paint,
    width,
    cap: styled.choice('stroke-linecap', ['butt', 'round', 'square']) ?? 'butt',
    join: styled.choice('stroke-linejoin', ['miter', 'round', 'bevel']) ?? usualJoin,
    miterLimit: Math.max(1, styled.number('stroke-miterlimit') ?? 4),
    dash: styled.read('stroke-dasharray', parseDashes, 'give lengths, such as 1 0.5') ?? [],
    dashOffset: styled.length('stroke-dashoffset') ?? 0,
    place: styled.placeOf('stroke-width'),
  };
}

export function strokeInside(stroke: Stroke, transform: Matrix): Stroke {
  const scaled = (length: number) => length / transform[0];
  const { paint, width, dash, dashOffset } = stroke;
  return {
    ...stroke,
    paint: paintInside(paint, transform),
    width: scaled(width),
    dash: dash.map(scaled),
    dashOffset: scaled(dashOffset),
  };
}

function parseDashes(text: string, where: StyledElement): number[] | undefined {
  const lengths = text === 'none' ? [] : where.extentsOf(text, where.wholeOf('stroke-width'));
  return lengths?.every((length) => length === 0) ? [] : lengths;
}

const knownColour = remembering(parseColour);

function writtenColour(text: string, where: StyledElement, name: string): WrittenColour | undefined {
  const colour = knownColour(text);
  return colour?.cmyk ? { ...colour, place: where.placeOf(name) } : colour;
}

/** A paint as it is seen from inside a transform. */
export const paintInside = (paint: Paint, transform: Matrix): Paint =>
  paint.kind === 'colour' ? paint : { ...paint, transform: multiply(invert(transform), paint.transform) };

function currentPaint(styled: StyledElement): Paint {
  const own = styled.read('color', (text, where) => writtenColour(text, where, 'color'), COLOUR_ATTRIBUTE_HINT);
  const { currentPaint: given = BLACK } = styled.document;
  if (own || given.kind === 'colour') return own ?? given;
  let transform = IDENTITY;
  for (let each: StyledElement | undefined = styled; each; each = each.parent)
    transform = multiply(each.transform() ?? IDENTITY, transform);
  return paintInside(given, transform);
}

const ANY_GRADIENT = ['gradientUnits', 'gradientTransform', 'href'];
const GRADIENT_ATTRIBUTES = new Map([
  ['linearGradient', [...ANY_GRADIENT, 'x1', 'y1', 'x2', 'y2']],
  ['radialGradient', [...ANY_GRADIENT, 'cx', 'cy', 'r', 'fx', 'fy']],
]);

/** The gradient with an id, laid over these bounds. If the paint names a fallback, a missing gradient is no fault. */
function gradientOf(
  id: string,
  user: StyledElement,
  attribute: string,
  bounds: Box | undefined,
  hasFallback: boolean,
): Paint | undefined {
  const { document } = user;
  if (hasFallback && !document.has(id)) return undefined;
  // A gradient takes what it lacks from the one that it links to.
  const chain: StyledElement[] = [];
  for (let next = document.referenced(id, user, attribute); next && !chain.some(({ element }) => element === next); ) {
    const allowed = GRADIENT_ATTRIBUTES.get(next.name);
    if (!allowed) {
      const message = `painting with a <${next.name}> is not supported`;
      const hint = suggestion(next.name, GRADIENT_ATTRIBUTES.keys(), 'use a colour or a gradient');
      const feature = next.name === 'pattern' ? 'a pattern' : undefined;
      return user.report('unsupported-svg', attribute, message, hint, feature);
    }
    const link = document.definition(next, user);
    checkAttributes(link, allowed);
    chain.push(link);
    next = document.linked(link);
  }
  const [first] = chain;
  if (!first || !bounds) return undefined;
  const having = (name: string) => chain.find((link) => link.declaring(name)) ?? first;
  const stops = stopsOf(chain.find(({ children }) => children.some((child) => child.isShown())) ?? first);
  const last = stops.at(-1)?.colour;
  const inUserSpace =
    having('gradientUnits').choice('gradientUnits', ['userSpaceOnUse', 'objectBoundingBox']) === 'userSpaceOnUse';
  if (stops.length < 2) return last;
  if (!inUserSpace && bounds.width * bounds.height === 0) {
    if (hasFallback || !document.isTemplate || attribute === 'fill') return undefined;
    const message = `the gradient "${id}" spans the box of what it paints, and a level or upright line has none`;
    const hint = 'draw a thin <rect>, or give the gradient gradientUnits="userSpaceOnUse"';
    return user.report('broken-reference', attribute, message, hint);
  }

  const coordinate = (name: string) => (inUserSpace ? having(name).length(name) : having(name).number(name));
  const { width, height } = inUserSpace ? user.viewport : { width: 1, height: 1 };
  const space = inUserSpace ? IDENTITY : ([bounds.width, 0, 0, bounds.height, bounds.x, bounds.y] as const);
  const transform = multiply(space, having('gradientTransform').matrix('gradientTransform') ?? IDENTITY);
  if (scaleOf(transform) === 0) return last;
  if (first.element.name === 'linearGradient') {
    const from = [coordinate('x1') ?? 0, coordinate('y1') ?? 0] as const;
    const to = [coordinate('x2') ?? width, coordinate('y2') ?? 0] as const;
    return from[0] === to[0] && from[1] === to[1] ? last : { kind: 'linear', stops, transform, from, to };
  }
  const centre = [coordinate('cx') ?? width / 2, coordinate('cy') ?? height / 2] as const;
  const radius = coordinate('r') ?? Math.hypot(width, height) / Math.SQRT2 / 2;
  const focus = [coordinate('fx') ?? centre[0], coordinate('fy') ?? centre[1]] as const;
  return radius > 0 ? { kind: 'radial', stops, transform, centre, radius, focus } : last;
}

const isStop = (styled: StyledElement) =>
  styled.element.name === 'stop' ||
  styled.report('unsupported-svg', undefined, `<${styled.element.name}> is not supported in a gradient`, 'use <stop>');

function stopsOf(gradient: StyledElement): GradientStop[] {
  let reached = 0;
  const stops = gradient.children
    .filter((child) => child.isShown() && isStop(child))
    .map((stop) => {
      checkAttributes(stop, ['offset', 'stop-color', 'stop-opacity']);
      const parse = (text: string, where: StyledElement) =>
        /^currentcolor$/i.test(text) ? firstColourOf(currentPaint(stop)) : writtenColour(text, where, 'stop-color');
      const colour = stop.read('stop-color', parse, COLOUR_ATTRIBUTE_HINT) ?? BLACK;
      reached = clamp(stop.number('offset') ?? 0, reached, 1);
      return { offset: reached, colour: { ...colour, alpha: colour.alpha * stop.opacity('stop-opacity') } };
    });
  const [first, last] = [stops[0], stops.at(-1)];
  if (!first || !last || first === last) return stops;
  if (first.offset > 0) stops.unshift({ ...first, offset: 0 });
  if (last.offset < 1) stops.push({ ...last, offset: 1 });
  return stops;
}
