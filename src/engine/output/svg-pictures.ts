import type { SceneNode } from '../scene/nodes.ts';
import { openPixels } from '../scene/pictures/sharp.ts';
import type { PictureSource } from '../scene/pictures/source.ts';
import {
  encodeRendition,
  isPhotograph,
  type Need,
  noteNeeds,
  type Rendition,
  renditionOf,
  toJpeg,
} from './renditions.ts';
import { type Definition, definition } from './svg-markup.ts';

export interface EmbeddedPicture {
  /** An `<image>` whose units are its pixels. */
  readonly image: Definition;
  readonly rendition: Rendition;
}

/** Every picture in a scene as a data URI. A damaged one is left out. `isExact` forbids JPEG. */
export async function embedPictures(
  nodes: readonly SceneNode[],
  dpi: number,
  isExact: boolean,
): Promise<Map<PictureSource, EmbeddedPicture>> {
  const embedded = new Map<PictureSource, EmbeddedPicture>();
  const embed = async ([source, need]: [PictureSource, Need]) => {
    const rendition = renditionOf(need);
    const bytes = await encodeRendition(source, rendition, `svg 1 ${isExact}`, (pixels) =>
      !isExact && pixels.channels === 3 && isPhotograph(source, pixels)
        ? toJpeg(pixels)
        : openPixels(pixels).png({ compressionLevel: 3 }).toBuffer(),
    );
    if (!bytes) return;
    const { width, height } = rendition.region;
    const uri = `data:image/${bytes[0] === 0xff ? 'jpeg' : 'png'};base64,${Buffer.from(bytes).toString('base64')}`;
    embedded.set(source, {
      rendition,
      image: definition('image', ` width="${width}" height="${height}" href="${uri}"`),
    });
  };
  await Promise.all(Array.from(noteNeeds(new Map(), nodes, dpi), embed));
  return embedded;
}
