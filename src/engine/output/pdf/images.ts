import { joinBytes, viewOf } from '../../base/bytes.ts';
import { remember } from '../../base/collections.ts';
import { IDENTITY, type Matrix, rectangle, type Size } from '../../base/geometry.ts';
import type { Pixels } from '../../base/host.ts';
import { GreyPicture } from '../../scene/effects.ts';
import type { Picture, SceneNode } from '../../scene/nodes.ts';
import { PRINT_DPI } from '../../scene/pictures/placed.ts';
import type { PictureSource } from '../../scene/pictures/source.ts';
import { inksOfPicture } from '../press/black-ink.ts';
import { InkPatch, Stencil } from '../press/patch.ts';
import {
  addDemands,
  boxOfRendition,
  encodeRendition,
  isPhotograph,
  type PictureDemand,
  type Rendition,
  renditionOf,
  UNIT_SQUARE,
} from '../renditions.ts';
import { decimal } from '../vector.ts';
import { ContentStream, type Resource } from './content.ts';
import type { Ref, ReservedObject } from './pdf-file.ts';
import { type ColourSpace, GREY, type PdfResources } from './resources.ts';
import { drawStencil } from './spots.ts';

/** Wraps the list of pictures, so that the caller can show progress as each is taken. */
export type WatchPictures = <Item>(pictures: readonly Item[]) => Iterable<Item>;

/**
 * A picture is stored once, at the size of its largest use, which is known only at the end of the file. So pages draw
 * an empty form in which the whole picture is the unit square, and those forms are filled last.
 */
export class PdfImages {
  private readonly demands = new Map<PictureSource, PictureDemand>();
  private readonly forms = new Map<PictureSource, { object: ReservedObject; resource: Resource }>();
  /** The keys are checksums, so that copies of a file are stored once too. */
  private readonly written = new Map<string, Ref>();

  constructor(private readonly resources: PdfResources) {}

  /** Notes how large the pictures of a page that is drawn print, which a form that several pages share cannot know. */
  survey(nodes: readonly SceneNode[]): void {
    if (this.forms.size > 0) addDemands(this.demands, nodes, PRINT_DPI);
  }

  draw(content: ContentStream, { source, box, shown }: Picture): void {
    if (source instanceof Stencil) {
      drawStencil(content, this.resources, source, box);
      return;
    }
    const { resource } = remember(this.forms, source, () => {
      const object = this.resources.file.reserve();
      return { object, resource: this.resources.name('XObject', object.ref, source.header.hasAlpha) };
    });
    content.isolated(() => {
      content.clip(rectangle(shown));
      content.add(`${exactTransform([box.width, 0, 0, box.height, box.x, box.y])} ${content.use(resource)} Do`);
    });
  }

  async embed(watch: WatchPictures = (pictures) => pictures): Promise<void> {
    const { file, colours } = this.resources;
    const mostAhead = 2 * file.host.pictures.atOnce;
    const queue: Promise<() => void>[] = [];
    for (const [source, { object }] of watch([...this.forms])) {
      const rendition = renditionOf(this.demands.get(source) ?? { size: source.header, part: UNIT_SQUARE });
      const ready = imageData(source, rendition, source instanceof GreyPicture ? GREY : colours).then(
        (data) => () => this.fill(object, rendition, data),
      );
      // A failure is thrown when its turn comes, and must not count as unhandled until then.
      ready.catch(() => undefined);
      if (queue.push(ready) > mostAhead) (await queue.shift())?.();
    }
    for (const ready of queue) (await ready)();
  }

  private fill(form: ReservedObject, rendition: Rendition, data: ImageData | undefined): void {
    const { file } = this.resources;
    const { x, y, width, height } = boxOfRendition(rendition, UNIT_SQUARE);
    const content = new ContentStream(IDENTITY, 1);
    if (data) {
      const mask = data.alpha && this.image(rendition.region, data.alpha);
      const image = this.resources.name('XObject', this.image(rendition.region, data.colour, mask));
      content.add(`${exactTransform([width, 0, 0, -height, x, y + height])} ${content.use(image)} Do`);
    }
    const BBox = [x - 1, y - 1, x + width + 1, y + height + 1];
    form.fill({ Subtype: 'Form', BBox, Resources: content.resources() }, content.bytes());
    file.drain();
  }

  private image({ width, height }: Size, { colourSpace, filter, bytes }: Samples, mask?: Ref): Ref {
    const key = this.resources.file.host.hash([`${width} ${height} ${colourSpace} ${mask?.id}`, bytes]);
    const layout = { Width: width, Height: height, ColorSpace: colourSpace, BitsPerComponent: 8 };
    return remember(this.written, key, () =>
      this.resources.file.add({ Type: 'XObject', Subtype: 'Image', ...layout, Filter: filter, SMask: mask }, bytes),
    );
  }
}

const exactTransform = (matrix: Matrix) => `${matrix.map((value) => decimal(value, 6)).join(' ')} cm`;

interface Samples {
  readonly colourSpace: string;
  readonly filter: 'DCTDecode' | 'FlateDecode';
  readonly bytes: Uint8Array;
}

interface ImageData {
  readonly colour: Samples;
  readonly alpha?: Samples;
}

/** The cache holds a byte that says whether the colours are a JPEG, four for their length, the colours and the alpha. */
const HEAD_BYTES = 5;
const FRINGE_PIXELS = 2;

/** Turns a picture into the samples of a PDF image. Gives nothing if it is damaged. */
async function imageData(
  source: PictureSource,
  rendition: Rendition,
  space: ColourSpace,
): Promise<ImageData | undefined> {
  if (source instanceof InkPatch)
    return { colour: { colourSpace: space.name, filter: 'FlateDecode', bytes: source.deflated } };
  const recipe = `pdf 1 ${space.profile?.digest ?? space.name}`;
  const packed = await encodeRendition(source, rendition, recipe, (pixels) => pack(source, pixels, space));
  if (!packed) return undefined;
  const end = HEAD_BYTES + viewOf(packed).getUint32(1);
  const filter = packed[0] ? 'DCTDecode' : 'FlateDecode';
  const alpha = packed.subarray(end);
  return {
    colour: { colourSpace: space.name, filter, bytes: packed.subarray(HEAD_BYTES, end) },
    alpha: alpha.length > 0 ? { colourSpace: 'DeviceGray', filter: 'FlateDecode', bytes: alpha } : undefined,
  };
}

async function pack(source: PictureSource, pixels: Pixels, space: ColourSpace): Promise<Uint8Array> {
  const { profile } = space;
  const { host } = source.context;
  // The ringing of a JPEG could go over an ink limit.
  const isLossy = !profile && space !== GREY && isPhotograph(source, pixels);
  const { colours, alpha } = pixels.channels === 4 ? splitAlpha(pixels) : { colours: pixels, alpha: undefined };
  const samples = space === GREY ? colours.data.filter((_, at) => at % 3 === 0) : colours.data;
  const colour = isLossy
    ? await host.pictures.toJpeg(colours)
    : await host.deflateInBackground(profile ? await inksOfPicture(source, colours, profile) : samples);
  const head = new Uint8Array(HEAD_BYTES).fill(Number(isLossy));
  viewOf(head).setUint32(1, colour.length);
  return joinBytes([head, colour, ...(alpha ? [await host.deflateInBackground(alpha)] : [])]);
}

/** Gives no alpha if every pixel is opaque. */
function splitAlpha({ data, width, height }: Pixels): { colours: Pixels; alpha?: Uint8Array } {
  const alpha = new Uint8Array(width * height);
  const colours = new Uint8Array(3 * alpha.length);
  for (let pixel = 0; pixel < alpha.length; pixel++) {
    const opacity = data[4 * pixel + 3] ?? 0;
    alpha[pixel] = opacity;
    for (let channel = 0; channel < 3; channel++)
      colours[3 * pixel + channel] = opacity === 0 ? 255 : (data[4 * pixel + channel] ?? 0);
  }
  if (alpha.includes(0)) spreadColours(colours, alpha, width);
  return {
    colours: { width, height, channels: 3, data: colours },
    alpha: alpha.some((opacity) => opacity < 255) ? alpha : undefined,
  };
}

/** A viewer scales colour and alpha apart, so the colour of a clear pixel beside the art would show as a fringe. */
function spreadColours(colours: Uint8Array, alpha: Uint8Array, width: number): void {
  let coloured = alpha;
  for (let round = 0; round < FRINGE_PIXELS; round++) {
    const next = coloured.slice();
    for (let pixel = 0; pixel < alpha.length; pixel++) {
      if (coloured[pixel]) continue;
      const column = pixel % width;
      let step = 0;
      if (column > 0 && coloured[pixel - 1]) step = -1;
      else if (column < width - 1 && coloured[pixel + 1]) step = 1;
      else if (coloured[pixel - width]) step = -width;
      else if (coloured[pixel + width]) step = width;
      else continue;
      colours.copyWithin(3 * pixel, 3 * (pixel + step), 3 * (pixel + step + 1));
      next[pixel] = 1;
    }
    coloured = next;
  }
}
