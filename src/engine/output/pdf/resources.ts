import { RecentMap, remember } from '../../base/collections.ts';
import type { Colour } from '../../base/colour.ts';
import { type Box, IDENTITY, invert, type Matrix, multiply, transformBox } from '../../base/geometry.ts';
import type { GradientStop } from '../../scene/nodes.ts';
import type { PressProfile, PressSettings } from '../press/profile.ts';
import { decimal, type Gradient } from '../vector.ts';
import { ContentStream, type Resource } from './content.ts';
import type { Dictionary, PdfFile, PdfValue, Ref } from './pdf-file.ts';
import { type ShadingSpace, spaceOfGradient } from './spots.ts';

// What the pages of one PDF share: named objects, forms, gradients and the colour space.

interface ResourceObject {
  readonly dictionary: Dictionary;
  readonly stream?: Uint8Array;
  readonly transparent?: boolean;
}

/** To keep memory flat, a resource is forgotten once this many others have been used since. */
const MOST_REMEMBERED = 20_000;
const LONGEST_PLAIN_KEY = 40;

export class PdfResources {
  private readonly known = new RecentMap<string, Resource>(MOST_REMEMBERED);
  private readonly forms = new WeakMap<object, Map<string, Resource>>();
  private count = 0;

  constructor(
    readonly file: PdfFile,
    public colours: ColourSpace,
  ) {}

  drawingIn(colours: ColourSpace, draw: () => void): void {
    const usual = this.colours;
    this.colours = colours;
    draw();
    this.colours = usual;
  }

  name(kind: Resource['kind'], ref: Ref, transparent = false): Resource {
    return { kind, name: `${kind[0]}${(this.count++).toString(36)}`, ref, transparent };
  }

  /** Writes an object, unless one with the same `description` and `bytes` is in the file already. */
  shared(kind: Resource['kind'], description: string, make: () => ResourceObject, bytes?: Uint8Array): Resource {
    const isLong = bytes !== undefined || description.length > LONGEST_PLAIN_KEY;
    const key = isLong ? this.file.host.hash(bytes ? [description, bytes] : [description]) : description;
    return remember(this.known, kind + key, () => {
      const { dictionary, stream, transparent } = make();
      return this.name(kind, this.file.add(dictionary, stream), transparent);
    });
  }

  colourSpace(key: string, make: () => readonly PdfValue[]): Resource {
    return remember(this.known, `ColorSpace${key}`, () => this.name('ColorSpace', this.file.addArray(make())));
  }

  opacity(alpha: number): Resource {
    const value = Math.round(alpha * 1000) / 1000;
    return this.shared('ExtGState', `${value}`, () => ({ dictionary: { ca: value, CA: value }, transparent: true }));
  }

  /** Draws the form only if `source` has not been drawn in this `variant` before. */
  formOf(source: object, variant: string, plan: FormPlan): Resource {
    const variants = remember(this.forms, source, () => new Map<string, Resource>());
    return remember(variants, `${scaleOfForm(plan)} ${variant}`, () => this.form(plan));
  }

  /** Forms that come out the same are one object. */
  form(plan: FormPlan): Resource {
    const { bounds, group } = plan;
    const scale = scaleOfForm(plan);
    const content = new ContentStream(IDENTITY, scale);
    plan.draw(content);
    // A box that hugs the art would cut off its smoothed edge on a screen.
    const slack = Math.max(1 / scale, 0.02 * Math.max(bounds.width, bounds.height));
    const box = [
      ...[bounds.x, bounds.y].map((start) => Math.floor(start - slack)),
      ...[bounds.x + bounds.width, bounds.y + bounds.height].map((end) => Math.ceil(end + slack)),
    ];
    const stream = content.bytes();
    const make = () => ({
      dictionary: { Subtype: 'Form', BBox: box, Group: group, Resources: content.resources() },
      stream,
      transparent: content.transparent,
    });
    return this.shared('XObject', JSON.stringify([box, group]), make, stream);
  }
}

/** Art that is stored once and drawn by name. */
interface FormPlan {
  /** Around all that is drawn. */
  readonly bounds: Box;
  /** How many millimetres of paper one unit covers where the form is to be used. */
  readonly scale: number;
  /** Makes it a transparency group. */
  readonly group?: Dictionary;
  draw(content: ContentStream): void;
}

/** Every form is precise enough to be drawn this large, so that one form of an icon serves at all usual sizes. */
const USUAL_SIZE_MM = 30;

/** Scales go up in powers of ten, as decimals do. */
function scaleOfForm({ bounds, scale }: FormPlan): number {
  const usual = USUAL_SIZE_MM / Math.max(bounds.width, bounds.height, 1e-6);
  return 10 ** Math.ceil(Math.log10(Math.max(scale, usual)) - 0.01);
}

/** How a file writes its colours. Alpha is set apart, in a graphics state. */
export interface ColourSpace {
  readonly name: 'DeviceRGB' | 'DeviceCMYK' | 'DeviceGray';
  /** Separates pictures into inks. */
  readonly profile?: PressProfile;
  /** Whether spot inks and overprint are kept. */
  readonly hasSpots?: boolean;
  /** Each from 0 to 1. */
  components(colour: Colour): number[];
  /** The operator that sets the fill colour. In capitals, it sets the stroke colour. */
  operator(colour: Colour): string;
}

export const RGB: ColourSpace = {
  name: 'DeviceRGB',
  components: (colour) => colour.rgb.map((channel) => Math.round(channel / 0.255) / 1000),
  // Black is written as grey, which printers keep to their black ink.
  operator: ({ rgb: [red, green, blue] }) =>
    red + green + blue === 0
      ? '0 g'
      : `${decimal(red / 255, 3)} ${decimal(green / 255, 3)} ${decimal(blue / 255, 3)} rg`,
};

/** For a mask, whose colours are all greys. */
export const GREY: ColourSpace = {
  name: 'DeviceGray',
  components: (colour) => RGB.components(colour).slice(0, 1),
  operator: ({ rgb: [level] }) => `${decimal(level / 255, 3)} g`,
};

export function inkSpace({ profile, standard }: PressSettings): ColourSpace {
  const components = (colour: Colour) =>
    (colour.cmyk ?? profile.inksOf(colour)).map((ink) => Math.round(ink * 1e4) / 1e4);
  const operator = (colour: Colour) => [...components(colour).map((ink) => decimal(ink, 4)), 'k'].join(' ');
  return { name: 'DeviceCMYK', profile, hasSpots: standard === 'PDF/X-4', components, operator };
}

/** PDF wants offsets that rise, so stops at one offset are moved this far apart. */
const HARD_EDGE = 1e-5;

/** A gradient's colours are a shading, and its stops' alpha is a second, grey one that masks the first. */
const ALPHA = { name: 'DeviceGray', components: ({ alpha }: Colour) => [alpha] };

/** Fills the current clip, and leaves the coordinates changed. */
export function flood(content: ContentStream, resources: PdfResources, gradient: Gradient, space?: ShadingSpace): void {
  const shading = shadingOf(resources, gradient, space);
  content.transform(gradient.transform);
  content.add(`${content.use(shading)} sh`);
}

/** Makes a gradient the current paint. */
export function setPattern(
  content: ContentStream,
  resources: PdfResources,
  gradient: Gradient,
  target: 'fill' | 'stroke',
) {
  const shading = shadingOf(resources, gradient);
  const matrix = multiply(content.toStream, gradient.transform);
  const pattern = resources.shared('Pattern', `${shading.name} ${matrix}`, () => ({
    dictionary: { PatternType: 2, Shading: shading.ref, Matrix: matrix },
  }));
  usePattern(content, pattern, target);
}

export function usePattern(content: ContentStream, pattern: Resource, target: 'fill' | 'stroke'): void {
  const name = content.use(pattern);
  content.set(target, target === 'fill' ? `/Pattern cs ${name} scn` : `/Pattern CS ${name} SCN`);
}

/** Fades what is painted next within `bounds` as the stops' alpha says. */
export function fade(content: ContentStream, resources: PdfResources, gradient: Gradient, bounds: Box): void {
  const mask = resources.form({
    bounds,
    scale: content.scale,
    group: { S: 'Transparency', CS: ALPHA.name },
    draw: (inside) => flood(inside, resources, gradient, ALPHA),
  });
  setSoftMask(content, resources, mask);
}

export function setSoftMask(content: ContentStream, resources: PdfResources, mask: Resource) {
  const state = resources.shared('ExtGState', mask.name, () => ({
    dictionary: { SMask: { S: 'Luminosity', G: mask.ref } },
    transparent: true,
  }));
  content.add(`${content.use(state)} gs`);
}

function shadingOf(resources: PdfResources, gradient: Gradient, given?: ShadingSpace): Resource {
  const space =
    given ??
    spaceOfGradient(
      resources,
      gradient.stops.map(({ colour }) => colour),
    );
  const isLinear = gradient.kind === 'linear';
  const dictionary = {
    ShadingType: isLinear ? 2 : 3,
    ColorSpace: space.name,
    Coords: isLinear ? [...gradient.from, ...gradient.to] : [...gradient.focus, 0, ...gradient.centre, gradient.radius],
    Extend: [true, true],
    Function: colourFunction(gradient.stops, space.components),
  };
  return resources.shared('Shading', JSON.stringify({ ...dictionary, ColorSpace: space.key ?? space.name }), () => ({
    dictionary,
  }));
}

/**
 * Two stops at one end give a colour that shows only beyond that end. If the box stops there too, as an empty or full
 * bar does, a reader's rounding would draw a hairline of that colour, so it is dropped.
 */
export function withoutHiddenEnds(gradient: Gradient, box: Box | undefined): Gradient {
  const { stops } = gradient;
  const first = stops.findLastIndex(({ offset }) => offset <= 0);
  const last = stops.findIndex(({ offset }) => offset >= 1);
  if (!box || gradient.kind !== 'linear' || first < 0 || last < 0 || last - first === stops.length - 1) return gradient;
  const [[x, y], [toX, toY]] = [gradient.from, gradient.to];
  const axes: Matrix = [toX - x, toY - y, y - toY, toX - x, x, y];
  const along = transformBox(invert(multiply(gradient.transform, axes)), box);
  const [start, end] = [along.x > -HARD_EDGE ? first : 0, along.x + along.width < 1 + HARD_EDGE ? last + 1 : undefined];
  return { ...gradient, stops: stops.slice(start, end) };
}

/** The PDF function that maps an offset to its colour. */
function colourFunction(given: readonly GradientStop[], channels: (colour: Colour) => number[]): Dictionary {
  const stops = [
    ...given.slice(0, 1).flatMap(({ offset, colour }) => (offset > 0 ? [{ offset: 0, colour }] : [])),
    ...given,
    ...given.slice(-1).flatMap(({ offset, colour }) => (offset < 1 ? [{ offset: 1, colour }] : [])),
  ];
  const pieces = stops.slice(1).map(({ colour }, index) => {
    const from = stops[index]?.colour ?? colour;
    return { FunctionType: 2, Domain: [0, 1], C0: channels(from), C1: channels(colour), N: 1 };
  });
  if (pieces.length === 1 && pieces[0]) return pieces[0];
  const bounds = stops.map(({ offset }, index) => offset * (1 - pieces.length * HARD_EDGE) + index * HARD_EDGE);
  return {
    FunctionType: 3,
    Domain: [0, 1],
    Functions: pieces,
    Bounds: bounds.slice(1, -1),
    Encode: pieces.flatMap(() => [0, 1]),
  };
}
