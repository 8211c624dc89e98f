import { RecentMap, remember } from '../../base/cache.ts';
import { BLACK, type Colour, parseColour } from '../../base/colour.ts';
import { IDENTITY, invert, type Matrix, multiply } from '../../base/geometry.ts';
import type { Paint, WrittenColour } from '../../scene/nodes.ts';
import type { Styled } from './styled.ts';

export const COLOUR_HINT = 'give a colour, such as red or #b3261e';
const colours = new RecentMap<string, Colour | undefined>(1000);

const knownColour = (text: string) => remember(colours, text, () => parseColour(text));

export function writtenColour(text: string, where: Styled, name: string): WrittenColour | undefined {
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

/** What `currentColor` means for an element. */
export function currentPaint(styled: Styled): Paint {
  const own = styled.read('color', (text, where) => writtenColour(text, where, 'color'), COLOUR_HINT);
  const { currentPaint: given = BLACK } = styled.canvas;
  if (own || given.kind === 'colour') return own ?? given;
  let transform = IDENTITY;
  for (let each: Styled | undefined = styled; each; each = each.parent)
    transform = multiply(each.transform() ?? IDENTITY, transform);
  return paintInside(given, transform);
}
