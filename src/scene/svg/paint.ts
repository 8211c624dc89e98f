import { RecentMap, remember } from '../../core/cache.ts';
import { BLACK, type Colour, parseColour } from '../../core/colour.ts';
import { type Box, IDENTITY, invert, type Matrix, multiply } from '../../core/geometry.ts';
import type { Paint, Stroke, WrittenColour } from '../nodes.ts';
import { mapColours } from '../paints.ts';
import { gradientOf } from './gradient.ts';
import { parseReference } from './parse-values.ts';
import type { Styled } from './styled.ts';

const COLOUR_HINT = 'give a colour, such as red or #b3261e';
const colours = new RecentMap<string, Colour | undefined>(1000);

const knownColour = (text: string) => remember(colours, text, () => parseColour(text));

function writtenColour(text: string, where: Styled, name: string): WrittenColour | undefined {
  const colour = knownColour(text);
  return colour?.cmyk ? { ...colour, place: where.placeOf(name) } : colour;
}

export function colourOf(styled: Styled, name: string): Colour | undefined {
  const current = () => {
    const paint = currentPaint(styled);
    return paint.kind === 'colour' ? paint : paint.stops[0]?.colour;
  };
  return styled.read(
    name,
    (text, where) => (/^currentcolor$/i.test(text) ? current() : writtenColour(text, where, name)),
    COLOUR_HINT,
  );
}

/** A paint as it is seen from inside a transform. */
export const paintInside = (paint: Paint, transform: Matrix): Paint =>
  paint.kind === 'colour' ? paint : { ...paint, transform: multiply(invert(transform), paint.transform) };

const faded = (paint: Paint, opacity: number): Paint =>
  opacity === 1 ? paint : mapColours(paint, (colour) => ({ ...colour, alpha: colour.alpha * opacity }));

function currentPaint(styled: Styled): Paint {
  const own = styled.read('color', (text, where) => writtenColour(text, where, 'color'), COLOUR_HINT);
  const { currentPaint: given = BLACK } = styled.canvas;
  if (own || given.kind === 'colour') return own ?? given;
  let transform = IDENTITY;
  for (let each: Styled | undefined = styled; each; each = each.parent)
    transform = multiply(each.transform() ?? IDENTITY, transform);
  return paintInside(given, transform);
}

export const isHidden = (styled: Styled): boolean =>
  (styled.choice('visibility', ['visible', 'hidden', 'collapse']) ?? 'visible') !== 'visible';

/** Undefined for `none`. `bounds` is asked for only by a gradient. */
export function paintOf(
  styled: Styled,
  name: string,
  bounds: () => Box | undefined,
  otherwise?: Paint,
): Paint | undefined {
  const parse = (text: string, where: Styled) => {
    if (text === 'none') return 'none';
    if (/^currentcolor$/i.test(text)) return currentPaint(styled);
    const id = parseReference(text);
    return id === undefined ? writtenColour(text, where, name) : (gradientOf(id, where, name, bounds()) ?? 'none');
  };
  const paint = styled.read(name, parse, `${COLOUR_HINT}, none, or url(#id) of a gradient`) ?? otherwise;
  if (paint === 'none' || !paint || isHidden(styled)) return undefined;
  const shown = faded(paint, styled.opacity(`${name}-opacity`));
  return shown.kind === 'colour' && shown.alpha === 0 ? undefined : shown;
}

export const fillOf = (styled: Styled, bounds: () => Box | undefined): Paint | undefined =>
  paintOf(styled, 'fill', bounds, BLACK);

export function strokeOf(
  styled: Styled,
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

function parseDashes(text: string, where: Styled): number[] | undefined {
  const lengths = text === 'none' ? [] : text.split(/[\s,]+/).map((each) => where.lengthOf(each) ?? -1);
  if (lengths.some((length) => length < 0)) return undefined;
  return lengths.some((length) => length > 0) ? lengths : [];
}
