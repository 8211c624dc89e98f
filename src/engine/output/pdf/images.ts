import { createHash } from 'node:crypto';
import { remember } from '../../base/cache.ts';
import { IDENTITY, type Matrix, type Size } from '../../base/geometry.ts';
import { rectangle } from '../../base/path.ts';
import type { Picture, SceneNode } from '../../scene/nodes.ts';
import { PRINT_DPI } from '../../scene/pictures/placed.ts';
import type { PictureSource } from '../../scene/pictures/source.ts';
import { AT_ONCE } from '../../scene/pictures/turns.ts';
import { decimal } from '../precision.ts';
import { boxOfRendition, type Need, noteNeeds, type Rendition, renditionOf, UNIT_SQUARE } from '../renditions.ts';
import { Content } from './content.ts';
import { type ImageData, imageData, type Samples } from './image-data.ts';
import type { Ref, Reserved } from './pdf-file.ts';
import type { Resource, Resources } from './resources.ts';

interface Frame {
  readonly object: Reserved;
  readonly resource: Resource;
}

/** Hands the pictures on one by one, and so can tell how far the work has come. */
export type WatchPictures = <Item>(pictures: readonly Item[]) => Iterable<Item>;

/** How many pictures are prepared ahead of the one that is written. */
const AHEAD = 2 * AT_ONCE;

/**
 * A picture is stored once, for the largest of its uses, which is known only at the end of the file. So pages draw a
 * frame, a form in which the whole picture is the unit square, and the frames are filled last.
 */
export class Images {
  private readonly needs = new Map<PictureSource, Need>();
  private readonly frames = new Map<PictureSource, Frame>();
  /** By content, so that copies of a file are stored once too. */
  private readonly written = new Map<string, Ref>();

  constructor(private readonly resources: Resources) {}

  /** Notes how large a page's pictures print, which a form that several pages share cannot know. */
  survey(nodes: readonly SceneNode[]): void {
    noteNeeds(this.needs, nodes, PRINT_DPI);
  }

  draw(content: Content, { source, box, shown }: Picture): void {
    const { resource } = remember(this.frames, source, () => {
      const object = this.resources.file.reserve();
      return { object, resource: this.resources.name('XObject', object.ref, source.header.hasAlpha) };
    });
    content.isolated(() => {
      content.clip(rectangle(shown));
      content.add(`${exactly([box.width, 0, 0, box.height, box.x, box.y])} ${content.use(resource)} Do`);
    });
  }

  async embed(watch: WatchPictures = (pictures) => pictures): Promise<void> {
    const queue: Promise<() => void>[] = [];
    for (const [source, { object }] of watch([...this.frames])) {
      const rendition = renditionOf(this.needs.get(source) ?? { size: source.header, part: UNIT_SQUARE });
      const ready = imageData(source, rendition, this.resources.colours).then(
        (data) => () => this.fill(object, rendition, data),
      );
      // Its failure is heard in its turn, and must not count as unhandled until then.
      ready.catch(() => undefined);
      if (queue.push(ready) > AHEAD) (await queue.shift())?.();
    }
    for (const ready of queue) (await ready)();
  }

  private fill(frame: Reserved, rendition: Rendition, data: ImageData | undefined): void {
    const { file } = this.resources;
    const { x, y, width, height } = boxOfRendition(rendition, UNIT_SQUARE);
    const content = new Content(IDENTITY, 1);
    if (data) {
      const mask = data.alpha && this.image(rendition.region, data.alpha);
      const image = this.resources.name('XObject', this.image(rendition.region, data.colour, mask));
      content.add(`${exactly([width, 0, 0, -height, x, y + height])} ${content.use(image)} Do`);
    }
    const BBox = [x - 1, y - 1, x + width + 1, y + height + 1];
    frame.fill({ Subtype: 'Form', BBox, Resources: content.resources() }, content.bytes());
    file.drain();
  }

  private image({ width, height }: Size, { colourSpace, filter, bytes }: Samples, mask?: Ref): Ref {
    const key = createHash('sha256')
      .update(`${width} ${height} ${colourSpace} ${mask?.id}`)
      .update(bytes)
      .digest('hex');
    const layout = { Width: width, Height: height, ColorSpace: colourSpace, BitsPerComponent: 8 };
    return remember(this.written, key, () =>
      this.resources.file.add({ Type: 'XObject', Subtype: 'Image', ...layout, Filter: filter, SMask: mask }, bytes),
    );
  }
}

const exactly = (matrix: Matrix) => `${matrix.map((value) => decimal(value, 6)).join(' ')} cm`;
