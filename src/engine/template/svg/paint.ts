import { BLACK } from '../../base/colour.ts';
import type { Box, Matrix } from '../../base/geometry.ts';
import type { Paint, Stroke } from '../../scene/nodes.ts';
import { mapColours } from '../../scene/paints.ts';
import { COLOUR_HINT, currentPaint, paintInside, writtenColour } from './colour.ts';
import { gradientOf } from './gradient.ts';
import { parseReference } from './parse-values.ts';
import type { Styled } from './styled.ts';

const PAINT_HINT = `${COLOUR_HINT}, none, or url(#id) of a gradient`;
const VISIBILITIES = ['visible', 'hidden', 'collapse'];
const OPACITIES = {
  fill: 'fill-opacity',
  stroke: 'stroke-opacity',
  background: 'background-opacity',
  border: 'border-opacity',
};

const faded = (paint: Paint, opacity: number): Paint =>
  opacity === 1 ? paint : mapColours(paint, (colour) => ({ ...colour, alpha: colour.alpha * opacity }));

export const isHidden = (styled: Styled): boolean =>
  (styled.choice('visibility', VISIBILITIES) ?? 'visible') !== 'visible';

/** Undefined for `none`. `bounds` is asked for only by a gradient. */
export function paintOf(
  styled: Styled,
  name: keyof typeof OPACITIES,
  bounds: () => Box | undefined,
  otherwise?: Paint,
): Paint | undefined {
  const paint = styled.declaring(name) ? (writtenPaint(styled, name, bounds) ?? otherwise) : otherwise;
  if (paint === 'none' || !paint || isHidden(styled)) return undefined;
  const shown = faded(paint, styled.opacity(OPACITIES[name]));
  return shown.kind === 'colour' && shown.alpha === 0 ? undefined : shown;
}

function writtenPaint(styled: Styled, name: string, bounds: () => Box | undefined): Paint | 'none' | undefined {
  const parse = (text: string, where: Styled): Paint | 'none' | undefined => {
    if (text === 'none') return 'none';
    if (text.startsWith('#')) return writtenColour(text, where, name);
    if (/^currentcolor$/i.test(text)) return currentPaint(styled);
    const id = parseReference(text);
    if (id === undefined) return writtenColour(text, where, name);
    const fallback = text.slice(text.indexOf(')') + 1).trim();
    const gradient = gradientOf(id, where, name, bounds(), fallback !== '');
    return gradient ?? (fallback && !fallback.startsWith('url') ? parse(fallback, where) : 'none');
  };
  return styled.read(name, parse, PAINT_HINT);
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
  const lengths =
    text === 'none'
      ? []
      : text.split(/[\s,]+/).map((each) => where.lengthOf(each, where.wholeOf('stroke-width')) ?? -1);
  if (lengths.some((length) => length < 0)) return undefined;
  return lengths.some((length) => length > 0) ? lengths : [];
}
