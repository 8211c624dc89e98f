// What the pages of one PDF share: named objects, forms and the colour space.

import { RecentMap, remember } from '../../base/collections.ts';
import type { Colour } from '../../base/colour.ts';
import { type Box, IDENTITY } from '../../base/geometry.ts';
import { decimal } from '../precision.ts';
import type { PressProfile } from '../press/profile.ts';
import { ContentStream, type Resource } from './content.ts';
import type { Dictionary, PdfFile, Ref } from './pdf-file.ts';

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
  private count = 0;

  constructor(
    readonly file: PdfFile,
    readonly colours: ColourSpace,
  ) {}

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

  opacity(alpha: number): Resource {
    const value = Math.round(alpha * 1000) / 1000;
    return this.shared('ExtGState', `${value}`, () => ({ dictionary: { ca: value, CA: value }, transparent: true }));
  }
}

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

/** Art that is stored once and drawn by name. */
export class Forms {
  private readonly drawn = new WeakMap<object, Map<string, Resource>>();

  constructor(private readonly resources: PdfResources) {}

  /** Draws the form only if `source` has not been drawn in this `variant` before. */
  of(source: object, variant: string, plan: FormPlan): Resource {
    const variants = remember(this.drawn, source, () => new Map<string, Resource>());
    return remember(variants, `${scaleOfForm(plan)} ${variant}`, () => this.make(plan));
  }

  /** Forms that come out the same are one object. */
  make(plan: FormPlan): Resource {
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
    return this.resources.shared('XObject', JSON.stringify([box, group]), make, stream);
  }
}

/** How a file writes its colours. Alpha is set apart, in a graphics state. */
export interface ColourSpace {
  readonly name: 'DeviceRGB' | 'DeviceCMYK';
  /** Separates pictures into inks. */
  readonly profile?: PressProfile;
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

export function inkSpace(profile: PressProfile): ColourSpace {
  const components = (colour: Colour) =>
    (colour.cmyk ?? profile.inksOf(colour)).map((ink) => Math.round(ink * 1e4) / 1e4);
  return {
    name: 'DeviceCMYK',
    profile,
    components,
    operator: (colour) =>
      `${components(colour)
        .map((ink) => decimal(ink, 4))
        .join(' ')} k`,
  };
}
