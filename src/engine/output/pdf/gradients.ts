import type { Colour } from '../../base/colour.ts';
import { type Box, invert, type Matrix, multiply, transformBox } from '../../base/geometry.ts';
import type { GradientStop } from '../../scene/nodes.ts';
import type { Gradient } from '../paint.ts';
import type { ContentStream, Resource } from './content.ts';
import type { Dictionary } from './pdf-file.ts';
import type { Forms, PdfResources } from './resources.ts';

/** PDF wants offsets that rise, so stops at one offset are moved this far apart. */
const HARD_EDGE = 1e-5;

/** A gradient's colours are a shading, and its stops' alpha is a second, grey one that masks the first. */
export class Gradients {
  constructor(
    private readonly resources: PdfResources,
    private readonly forms: Forms,
  ) {}

  /** Fills the current clip, and leaves the coordinates changed. */
  flood(content: ContentStream, gradient: Gradient): void {
    floodWith(content, gradient, this.colours(gradient));
  }

  /** The operator that makes a gradient the current paint. */
  operator(content: ContentStream, gradient: Gradient, target: 'fill' | 'stroke'): string {
    const shading = this.colours(gradient);
    const matrix = multiply(content.toStream, gradient.transform);
    const pattern = this.resources.shared('Pattern', `${shading.name} ${matrix}`, () => ({
      dictionary: { PatternType: 2, Shading: shading.ref, Matrix: matrix },
    }));
    return target === 'fill' ? `/Pattern cs ${content.use(pattern)} scn` : `/Pattern CS ${content.use(pattern)} SCN`;
  }

  /** Fades what is painted next within `bounds` as the stops' alpha says. */
  fade(content: ContentStream, gradient: Gradient, bounds: Box): void {
    const mask = this.forms.make({
      bounds,
      scale: content.scale,
      group: { S: 'Transparency', CS: 'DeviceGray' },
      draw: (inside) =>
        floodWith(
          inside,
          gradient,
          this.shading(gradient, 'DeviceGray', ({ alpha }) => [alpha]),
        ),
    });
    const state = this.resources.shared('ExtGState', mask.name, () => ({
      dictionary: { SMask: { S: 'Luminosity', G: mask.ref } },
      transparent: true,
    }));
    content.add(`${content.use(state)} gs`);
  }

  private colours(gradient: Gradient): Resource {
    const { name, components } = this.resources.colours;
    return this.shading(gradient, name, components);
  }

  private shading(gradient: Gradient, space: string, channels: (colour: Colour) => number[]): Resource {
    const dictionary = {
      ShadingType: gradient.kind === 'linear' ? 2 : 3,
      ColorSpace: space,
      Coords:
        gradient.kind === 'linear'
          ? [...gradient.from, ...gradient.to]
          : [...gradient.focus, 0, ...gradient.centre, gradient.radius],
      Extend: [true, true],
      Function: colourFunction(gradient.stops, channels),
    };
    return this.resources.shared('Shading', JSON.stringify(dictionary), () => ({ dictionary }));
  }
}

/**
 * Two stops at one end give a colour that shows only beyond that end. If the box stops there too, as an empty or full
 * bar does, a reader's rounding would draw a hairline of that colour, so it is dropped.
 */
export function withoutHiddenEnds(gradient: Gradient, box: Box | undefined): Gradient {
  const { stops } = gradient;
  const [first, last] = [
    stops.findLastIndex(({ offset }) => offset <= 0),
    stops.findIndex(({ offset }) => offset >= 1),
  ];
  if (!box || gradient.kind !== 'linear' || first < 0 || last < 0 || last - first === stops.length - 1) return gradient;
  const [[x, y], [toX, toY]] = [gradient.from, gradient.to];
  const axes: Matrix = [toX - x, toY - y, y - toY, toX - x, x, y];
  const along = transformBox(invert(multiply(gradient.transform, axes)), box);
  const [start, end] = [along.x > -HARD_EDGE ? first : 0, along.x + along.width < 1 + HARD_EDGE ? last + 1 : undefined];
  return { ...gradient, stops: stops.slice(start, end) };
}

function floodWith(content: ContentStream, gradient: Gradient, shading: Resource): void {
  content.transform(gradient.transform);
  content.add(`${content.use(shading)} sh`);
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
