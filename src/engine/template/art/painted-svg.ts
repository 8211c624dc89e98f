import { dataUriOf } from '../../base/bytes.ts';
import type { Box, Size } from '../../base/geometry.ts';
import type { Pixels } from '../../base/host.ts';
import { LIMITS } from '../../base/limits.ts';
import type { Place } from '../../base/place.ts';
import { PictureSource, type SourceContext } from '../../scene/pictures/source.ts';
import { opening, type Standalone } from './standalone.ts';

/** The most pixels that a drawing is given along its longer side: 300 dpi for half a metre. */
const LONGEST_SIDE = 6000;

function scaledTo(longest: number, { width, height }: Size): Size {
  const scale = longest / Math.max(width, height);
  return { width: Math.ceil(width * scale - 1e-6), height: Math.ceil(height * scale - 1e-6) };
}

async function dataUri(picture: PictureSource): Promise<string> {
  const { header } = picture;
  const pixels = await picture.decode(
    Math.max(header.width, header.height) > LONGEST_SIDE ? scaledTo(LONGEST_SIDE, header) : header,
  );
  return pixels ? dataUriOf(await picture.context.host.pictures.toPng(pixels, { compression: 1 })) : '';
}

/** A drawing as a raster picture. It is painted only at the sizes that outputs ask for. */
export class PaintedSvg extends PictureSource {
  constructor(
    name: string,
    private readonly markup: Standalone,
    private readonly view: Box,
    place: Place,
    context: SourceContext,
  ) {
    super(name, place, context, { ...scaledTo(LONGEST_SIDE, view), hasAlpha: true, format: 'svg', space: 'srgb' });
  }

  async decode(size: Size): Promise<Pixels | undefined> {
    let svg = opening(this.view, size);
    for (const part of this.markup) svg += typeof part === 'string' ? part : await dataUri(part);
    const data = await this.context.host.pictures.paintArt(svg);
    if (typeof data !== 'string') return { width: size.width, height: size.height, channels: 4, data };
    const hint = 'simplify its effects, or export it as a PNG';
    if (data === 'failed') this.context.report('unsupported-svg', this.place, `${this.name} cannot be drawn`, hint);
    else {
      const message = `${this.name} takes more than ${LIMITS.artSeconds} seconds to draw`;
      this.context.report('over-limit', this.place, message, hint);
    }
    return undefined;
  }

  async digest(): Promise<string> {
    const parts = [JSON.stringify(this.view)];
    for (const part of this.markup) parts.push(typeof part === 'string' ? part : await part.digest());
    return this.context.host.hash(parts);
  }
}
