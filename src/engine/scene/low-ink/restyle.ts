// The look of a low-ink print. A field, which is any broad area, becomes a tint with an outline, and still hides what it
// hid. A detail, which is anything thin or small, stays solid, and turns dark if it was light on a dark field.

import { BLACK, type Colour, lightness, mix, rgb, WHITE } from '../../base/colour.ts';
import { clamp, type Mm, pathBounds } from '../../base/geometry.ts';
import {
  averageOf,
  type Group,
  mapColours,
  opaque,
  type Paint,
  type Shape,
  type Stroke,
  solidStroke,
  stroked,
  type Text,
} from '../nodes.ts';
import { regionOf } from '../polygon.ts';
import { lightPicture } from './light-picture.ts';

/** The colour behind a node, in the original design and in its low-ink form. */
export interface Ground {
  readonly original: Colour;
  readonly lowInk: Colour;
}

export interface DrawingContext {
  /** Millimetres per unit. */
  readonly scale: number;
  readonly role: Group['role'];
  /** Whether the shape is all that its symbol draws. */
  readonly isAlone: boolean;
  /** In a chart or a table, a shade has a meaning, so shades must stay apart. */
  readonly keepsShades: boolean;
}

const OUTLINE: Mm = 0.18;
const ART_OUTLINE: Mm = 0.13;
const WIDEST_LINE: Mm = 0.2;
/** A stroke wider than this is a field, such as a frame. */
const WIDEST_STROKE: Mm = 1.2;
/** A line longer than this is a frame or a rule, so its weight carries no meaning and can be reduced. */
const SMALLEST_FRAME: Mm = 30;
const THICKEST_DETAIL: Mm = 0.65;
/** Above this many square millimetres, a thinner shape is a field too. */
const BROAD_AREA = 20;
/** A symbol up to this size is read like a letter. */
const LARGEST_SOLID_SYMBOL: Mm = 8;
/** The share of their ink that the details of art keep. */
const ART_STRENGTH = 0.55;
/** The greatest lightness that reads well on paper. */
const LIGHTEST = { text: 0.42, detail: 0.55 };
/** A difference in lightness that sets one thing off from another. */
const CONTRAST = 0.15;
export const NEUTRAL = rgb(50, 50, 50);

/** In square millimetres. A field larger than this is a page's background, and no part of a table. */
const LARGEST_SHADE = 5000;

/** The larger a field, the paler. `area` is in square millimetres. */
function fieldColour(colour: Colour, area: number, { role, keepsShades }: DrawingContext): Colour {
  if (keepsShades && !role && area < LARGEST_SHADE) return shade(colour);
  const share = clamp(2.1 / Math.sqrt(area), 0.085, 0.42);
  return tint(colour, role === 'art' ? 0.8 * share : share);
}

export const isStillDark = ({ lowInk }: Ground) => lightness(lowInk) < 0.5;

/** The ink that stands out on paper as `colour` stood out on its original ground. */
function inkFor(colour: Colour, { original }: Ground, lightest: number): Colour {
  const isReversed = lightness(colour) > lightness(original) + CONTRAST && lightness(colour) > lightest;
  if (!isReversed) return opaque(colour);
  return darkened(chromaOf(colour) > chromaOf(original) + 0.25 ? colour : original, lightest);
}

function detailPaint(paint: Paint, ground: Ground, { role, isAlone }: DrawingContext): Paint {
  if (isStillDark(ground)) return paint;
  const colour = averageOf(paint);
  const ink = inkFor(colour, ground, LIGHTEST.detail);
  // White may be a part of a symbol, but a symbol that is all white would be lost.
  if (role === 'symbol' && lightness(ink) > 0.9) return recoloured(paint, isAlone ? NEUTRAL : ink);
  if (role === 'symbol') return recoloured(paint, darkened(ink, LIGHTEST.detail));
  if (role !== 'art') return recoloured(paint, ink);
  // Shading and highlights fade along with what they lie on.
  const isShading = Math.abs(lightness(colour) - lightness(ground.original)) < CONTRAST && lightness(colour) > 0.25;
  return recoloured(paint, isShading ? tint(colour, 0.3) : softened(ink, ART_STRENGTH));
}

export function restyleText(text: Text, ground: Ground): Text {
  const colour = averageOf(text.fill);
  if (isStillDark(ground) || colour.alpha === 0) {
    const { outline } = text;
    if (!outline || colour.alpha > 0) return text;
    const ink = darkened(inkFor(averageOf(outline.paint), ground, LIGHTEST.text), LIGHTEST.text);
    return { ...text, outline: { ...outline, paint: recoloured(outline.paint, ink) } };
  }
  const behind = text.outline ? { ...ground, original: averageOf(text.outline.paint) } : ground;
  const ink = inkFor(colour, behind, LIGHTEST.text);
  // On a tint, letters are darker by as much as it is.
  const lightest = Math.max(0.15, LIGHTEST.text - (1 - lightness(ground.lowInk)));
  const isWhite = lightness(ink) > 0.85 && chromaOf(ink) < 0.2;
  return {
    ...text,
    // Patterned letters would be lost without their outline.
    fill: recoloured(text.fill.kind === 'pattern' ? BLACK : text.fill, isWhite ? NEUTRAL : darkened(ink, lightest)),
    // The outline separated the letters from a busy ground, which a white halo does too.
    outline: text.outline && { ...text.outline, paint: recoloured(text.outline.paint, WHITE) },
  };
}

function longestSide({ path }: Shape): number {
  const { width = 0, height = 0 } = pathBounds(path) ?? {};
  return Math.max(width, height);
}

function isField(shape: Shape, { scale, role, isAlone }: DrawingContext): boolean {
  if (role === 'symbol' && isAlone && longestSide(shape) * scale <= LARGEST_SOLID_SYMBOL) return false;
  const { area, thickness } = regionOf(shape);
  const isBroad = area * scale ** 2 > BROAD_AREA && thickness * scale > (role === 'art' ? 0.45 : 0.7) * THICKEST_DETAIL;
  return isBroad || thickness * scale > THICKEST_DETAIL;
}

/** An outline to replace the contrast that a field had with its ground. */
function outlineOf(colour: Colour, ground: Ground, { scale, role }: DrawingContext): Stroke | undefined {
  const { original } = ground;
  const difference =
    Math.max(...colour.rgb.map((channel, index) => Math.abs(channel - (original.rgb[index] ?? 0)))) / 255;
  if (difference * colour.alpha < 0.08 || colour.alpha < 0.6) return undefined;
  const ink = inkFor(colour, ground, LIGHTEST.detail);
  const isArt = role === 'art';
  const paint = isArt ? softened(ink, Math.min(ART_STRENGTH, 0.1 + 0.7 * difference)) : ink;
  return { ...solidStroke((isArt ? ART_OUTLINE : OUTLINE) / scale, paint), join: 'round' };
}

function restyleStroke(stroke: Stroke, ground: Ground, context: DrawingContext, isEdge: boolean): Stroke {
  const colour = averageOf(stroke.paint);
  const isArt = context.role === 'art';
  const width = isEdge || isArt ? Math.min(stroke.width, WIDEST_LINE / context.scale) : stroke.width;
  const isDark = lightness(colour) < 0.25;
  // Dark lines carry a drawing once its colours have gone.
  const paint =
    isArt && isDark ? recoloured(stroke.paint, softened(colour, 0.8)) : detailPaint(stroke.paint, ground, context);
  return { ...stroke, width, paint };
}

/** Redraws a broad stroke as its two edges, with a tint between them. */
function outlineStroke({ path }: Shape, stroke: Stroke, ground: Ground, context: DrawingContext): Shape[] {
  const colour = averageOf(stroke.paint);
  const edge = outlineOf(colour, ground, context);
  const inside = { ...stroke, paint: recoloured(stroke.paint, tint(colour, 0.15)) };
  const strokes = edge
    ? [
        { ...stroke, paint: edge.paint },
        { ...inside, width: stroke.width - 2 * edge.width },
      ]
    : [inside];
  return strokes.map((each) => stroked(path, each));
}

/** `groundAt` gives what lies behind the shape's fill, or behind its stroke. */
export function restyleShape(
  shape: Shape,
  groundAt: (part: 'insidePoint' | 'edgePoint') => Ground,
  context: DrawingContext,
  isHalo: boolean,
): Shape[] {
  const { fill, stroke } = shape;
  const isBroad = stroke && stroke.width * context.scale > WIDEST_STROKE && !isHalo;
  // A straight line has a fill too, unless its template says otherwise.
  if (!fill || averageOf(fill).alpha === 0 || regionOf(shape).area === 0) {
    if (!stroke) return [shape];
    if (isBroad) return outlineStroke(shape, stroke, groundAt('edgePoint'), context);
    // Half of a halo is hidden by its shape.
    const scale = context.scale / (isHalo ? 2 : 1);
    const line = restyleStroke(stroke, groundAt('edgePoint'), { ...context, scale }, isHalo);
    const isFrame = !isHalo && !context.role && longestSide(shape) * scale > SMALLEST_FRAME;
    return [{ ...shape, stroke: isFrame ? { ...line, width: Math.min(line.width, OUTLINE / scale) } : line }];
  }
  if (isBroad && !context.role) {
    const inside = restyleShape({ ...shape, stroke: undefined }, groundAt, context, false);
    return [...inside, ...outlineStroke(shape, stroke, groundAt('edgePoint'), context)];
  }
  const ground = groundAt('insidePoint');
  const colour = averageOf(fill);
  const line = stroke && averageOf(stroke.paint).alpha > 0 ? restyleStroke(stroke, ground, context, true) : undefined;
  const pale = recoloured(fill, fieldColour(colour, regionOf(shape).area * context.scale ** 2, context));
  if (isField(shape, context)) {
    const isVisible = line && lightness(averageOf(line.paint)) < 0.8;
    return [{ ...shape, fill: pale, stroke: isVisible ? line : (outlineOf(colour, ground, context) ?? line) }];
  }
  const hasDarkOutline = stroke && lightness(averageOf(stroke.paint)) < lightness(colour) - CONTRAST;
  return [{ ...shape, fill: hasDarkOutline ? pale : detailPaint(fill, ground, context), stroke: line }];
}

/** A gradient that fades keeps its fade, a pattern its gaps, and any other becomes flat. */
function recoloured(paint: Paint, colour: Colour): Paint {
  const isFlat = 'stops' in paint && paint.stops.every((stop) => stop.colour.alpha === 1);
  return isFlat ? opaque(colour) : mapColours(paint, ({ alpha }) => rgb(...colour.rgb, alpha), lightPicture);
}

/** How far from grey a colour is, from 0 to 1. */
const chromaOf = ({ rgb: channels }: Colour): number => (Math.max(...channels) - Math.min(...channels)) / 255;

/** Fainter than this, a printer scatters a few dots that look like dirt. */
const FAINTEST = 0.975;

/** A colour printed with about `share` of its ink. Most of its grey goes, since the hue is what tells things apart. */
function tint(colour: Colour, share: number): Colour {
  const lift = 0.6 * (255 - Math.max(...colour.rgb));
  const [red, green, blue] = colour.rgb;
  // A light, strong colour such as gold has little ink to lose, and would vanish at the same share.
  const boost = chromaOf(colour) > 0.3 ? clamp(0.5 / (1 - lightness(colour)), 1, 2) : 1;
  const pale = mix(WHITE, rgb(red + lift, green + lift, blue + lift), Math.min(0.6, share * boost));
  return lightness(pale) > FAINTEST ? WHITE : pale;
}

const PALE = 0.08;

/** A pale colour stays as it is, and of two darker ones the darker stays darker. */
function shade(colour: Colour): Colour {
  const depth = 1 - lightness(colour);
  return softened(colour, depth <= PALE ? 1 : (PALE + 0.2 * (depth - PALE)) / depth);
}

const softened = (colour: Colour, share: number): Colour => mix(WHITE, opaque(colour), share);

const darkened = (colour: Colour, maxLightness: number): Colour =>
  mix(opaque(colour), BLACK, Math.max(0, 1 - maxLightness / lightness(colour)));
