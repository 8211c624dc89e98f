// Reads fills and strokes: colours, `currentColor`, gradients and patterns.

import { remembering } from '../../base/collections.ts';
import { BLACK, parseColour, SPOT_HINT } from '../../base/colour.ts';
import { type Box, clamp, grow, IDENTITY, invert, type Matrix, multiply, scaleOf } from '../../base/geometry.ts';
import {
  faded,
  firstColourOf,
  type GradientStop,
  type LinearGradient,
  type Paint,
  type RadialGradient,
  type Stroke,
  type WrittenColour,
} from '../../scene/nodes.ts';
import { checkAttributes } from './check-attributes.ts';
import { chainOf, spaceOf } from './definitions.ts';
import type { StyledElement } from './document.ts';
import { patternOf } from './pattern.ts';
import { parseNumbers, parseReference } from './properties.ts';
import { SHAPES } from './shapes.ts';
import { MOST_REPEATS, spread } from './spread.ts';

const COLOUR_ATTRIBUTE_HINT = 'give a colour, such as red or #b3261e';

const PAINT_HINT = `${COLOUR_ATTRIBUTE_HINT}, none, or url(#id) of a gradient or a pattern`;
const VISIBILITIES = ['visible', 'hidden', 'collapse'];
const OPACITIES = {
  fill: 'fill-opacity',
  stroke: 'stroke-opacity',
  background: 'background-opacity',
  border: 'border-opacity',
};

export const isHidden = (styled: StyledElement): boolean =>
  (styled.choice('visibility', VISIBILITIES) ?? 'visible') !== 'visible';

/** In a clip, only the shape of a text counts. */
const isInClip = ({ document: { openDefinitions: open } }: StyledElement) =>
  open.size > 0 && [...open].at(-1)?.name === 'clipPath';

/** The paint that a property gives, or undefined for `none`. Only a gradient calls `bounds`. */
export function paintOf(
  styled: StyledElement,
  name: keyof typeof OPACITIES,
  bounds: () => Box | undefined,
  otherwise?: Paint,
): Paint | undefined {
  if (isInClip(styled)) return name === 'fill' && !isHidden(styled) ? BLACK : undefined;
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
    if (/^context-(fill|stroke)$/.test(text) && styled.document.isTemplate)
      return contextPaint(styled, text === 'context-fill' ? 'fill' : 'stroke') ?? 'none';
    const id = parseReference(text);
    if (id === undefined) return writtenColour(text, where, name);
    const fallback = text.slice(text.indexOf(')') + 1).trim();
    const defined = definedPaint(id, where, name, bounds(), fallback !== '', styled);
    return defined ?? (fallback && !fallback.startsWith('url') ? parse(fallback, where) : 'none');
  };
  return styled.read(name, parse, /^spot/i.test(styled.text(name) ?? '') ? SPOT_HINT : PAINT_HINT);
}

/** Makes an element's paints those that `context-fill` and `context-stroke` stand for. */
export const contextOf =
  (styled: StyledElement, bounds: () => Box | undefined): StyledElement['context'] =>
  (name) => {
    const paint = styled.declaring(name) ? writtenPaint(styled, name, bounds) : name === 'fill' ? BLACK : undefined;
    return paint === 'none' ? undefined : paint;
  };

function contextPaint(styled: StyledElement, name: 'fill' | 'stroke'): Paint | undefined {
  let transform = IDENTITY;
  for (let each = styled; each.parent; each = each.parent) {
    const { toOuter = IDENTITY, context } = each.parent;
    transform = multiply(toOuter, multiply(each.transform() ?? IDENTITY, transform));
    if (!context) continue;
    const paint = context(name);
    return paint && paintInside(paint, transform);
  }
  return undefined;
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
    cap: capOf(styled) ?? 'butt',
    join: styled.choice('stroke-linejoin', ['miter', 'round', 'bevel']) ?? usualJoin,
    miterLimit: Math.max(1, styled.number('stroke-miterlimit') ?? 4),
    dash: styled.read('stroke-dasharray', parseDashes, 'give lengths, such as 1 0.5') ?? [],
    dashOffset: styled.length('stroke-dashoffset') ?? 0,
    place: styled.placeOf('stroke-width'),
  };
}

/** Icon sets often give a line's ends the name of a corner, which browsers pass over. */
function capOf(styled: StyledElement): Stroke['cap'] | undefined {
  const name = 'stroke-linecap';
  const text = styled.text(name);
  if (text !== 'miter' && text !== 'bevel') return styled.choice(name, ['butt', 'round', 'square']);
  const fault = `${text} is for corners, and not for a line's ends`;
  return styled.declaring(name)?.passOver('bad-attribute', name, fault, 'write butt, round or square');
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
  if (parseNumbers(text)?.some((length) => length < 0))
    return (
      where.passOver(
        'bad-attribute',
        'stroke-dasharray',
        'this list of dashes has a negative length',
        'give lengths of 0 or more',
      ) ?? []
    );
  const lengths = text === 'none' ? [] : where.extentsOf(text, where.wholeOf('stroke-width'));
  return lengths?.every((length) => length === 0) ? [] : lengths;
}

const knownColour = remembering(parseColour);

function mixesChannels(text: string): boolean {
  const channels = /^rgba?\(([^,]*),([^,]*),([^,]*)/i.exec(text)?.slice(1) ?? [];
  return new Set(channels.map((channel) => channel.includes('%'))).size > 1;
}

function writtenColour(text: string, where: StyledElement, name: string): WrittenColour | undefined {
  const colour = knownColour(text);
  if (colour && text.includes('%') && mixesChannels(text))
    where.noteDifference(
      `${text} prints as it is written, but a browser cannot mix numbers and percentages between commas.`,
    );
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

const ANY_GRADIENT = ['gradientUnits', 'gradientTransform', 'spreadMethod', 'href'];
const GRADIENT_ATTRIBUTES = new Map([
  ['linearGradient', [...ANY_GRADIENT, 'x1', 'y1', 'x2', 'y2']],
  ['radialGradient', [...ANY_GRADIENT, 'cx', 'cy', 'r', 'fx', 'fy', 'fr']],
]);

/** The gradient or pattern with an id, laid over these bounds. If the paint names a fallback, a missing one is no fault. */
function definedPaint(
  id: string,
  user: StyledElement,
  attribute: string,
  bounds: Box | undefined,
  hasFallback: boolean,
  painted: StyledElement,
): Paint | undefined {
  const { document } = user;
  const element = hasFallback && !document.has(id) ? undefined : document.referenced(id, user, attribute);
  if (!element) return undefined;
  if (element.name === 'pattern' && document.isTemplate) return bounds && patternOf(element, user, attribute, bounds);
  if (SHAPES.has(element.name) && document.isTemplate) {
    const fault = `"${id}" is a <${element.name}>, and no paint`;
    return user.passOver('unsupported-svg', attribute, fault, 'use a colour, a gradient or a pattern');
  }
  const chain = chainOf(element, user, attribute, GRADIENT_ATTRIBUTES);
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

  const alike = chain.filter(({ element }) => element.name === first.element.name || !document.isTemplate);
  const coordinate = (name: string) =>
    alike.find((link) => link.declaring(name))?.[inUserSpace ? 'length' : 'number'](name);
  const { width, height } = inUserSpace ? user.viewport : { width: 1, height: 1 };
  const space = spaceOf(inUserSpace ? undefined : bounds);
  const transform = multiply(space, having('gradientTransform').matrix('gradientTransform') ?? IDENTITY);
  if (scaleOf(transform) === 0) return last;
  const spreadOut = (plain: LinearGradient | RadialGradient, focalRadius = 0) => {
    if (!document.isTemplate) return plain;
    const method = having('spreadMethod').choice('spreadMethod', ['pad', 'repeat', 'reflect']) ?? 'pad';
    if (method === 'pad' && focalRadius <= 0) return plain;
    // Mitres reach past a shape's box, and the tails of letters past a text's.
    const past =
      2 * (painted.extent('stroke-width') ?? 1) + (SHAPES.has(painted.element.name) ? 0 : painted.fontSize());
    const message = `the gradient "${id}" repeats more than ${MOST_REPEATS} times`;
    return (
      spread(plain, method, focalRadius, grow(bounds, past)) ??
      user.report('over-limit', attribute, message, 'make it longer, or use a <pattern>')
    );
  };
  if (first.element.name === 'linearGradient') {
    const from = [coordinate('x1') ?? 0, coordinate('y1') ?? 0] as const;
    const to = [coordinate('x2') ?? width, coordinate('y2') ?? 0] as const;
    return from[0] === to[0] && from[1] === to[1] ? last : spreadOut({ kind: 'linear', stops, transform, from, to });
  }
  const centre = [coordinate('cx') ?? width / 2, coordinate('cy') ?? height / 2] as const;
  const radius = coordinate('r') ?? Math.hypot(width, height) / Math.SQRT2 / 2;
  const focus = [coordinate('fx') ?? centre[0], coordinate('fy') ?? centre[1]] as const;
  return radius > 0 ? spreadOut({ kind: 'radial', stops, transform, centre, radius, focus }, coordinate('fr')) : last;
}

function isStop(styled: StyledElement): boolean | undefined {
  const { name } = styled.element;
  if (name === 'stop') return true;
  // Any other name may be a misspelt stop.
  const says = SHAPES.has(name) ? 'passOver' : 'report';
  return styled[says]('unsupported-svg', undefined, `<${name}> is not supported in a gradient`, 'use <stop>');
}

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
