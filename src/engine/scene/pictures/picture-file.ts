import { createHash } from 'node:crypto';
import type { Size } from '../../base/geometry.ts';
import { LIMITS } from '../../base/limits.ts';
import type { Place } from '../../base/place.ts';
import { Fault } from '../../base/problems.ts';
import { formatFault } from './formats.ts';
import { type Header, readHeader } from './header.ts';
import { loadSharp, type Pixels } from './sharp.ts';
import { PictureSource, type SourceContext } from './source.ts';

const damage = (name: string, place: Place) =>
  new Fault('broken-picture', place, `${name} is damaged or cut short`, 'save it or copy it again');

function usableHeader(name: string, input: string | Uint8Array, place: Place): Header {
  const fault = formatFault(input);
  if (fault) throw new Fault('broken-picture', place, `${name} ${fault}`, 'save it as PNG, JPEG, WebP, AVIF or TIFF');
  const header = readHeader(input);
  if (!header) throw damage(name, place);
  const { width, height } = header;
  if (width * height <= LIMITS.picturePixels) return header;
  const message = `${name} has ${width} × ${height} pixels, and the limit is ${LIMITS.picturePixels / 1e6} megapixels`;
  throw new Fault('over-limit', place, message, 'scale it down; a poker card needs only 750 × 1050');
}

/** A picture that the deck holds. */
export class PictureFile extends PictureSource {
  private knownDigest: Promise<string> | undefined;

  /** `input` is a real path that the deck may read, or a file's bytes. Throws a Fault if it is of no use. */
  constructor(
    name: string,
    private readonly input: string | Uint8Array,
    place: Place,
    context: SourceContext,
  ) {
    super(name, place, context, usableHeader(name, input, place));
  }

  async decode({ width, height }: Size): Promise<Pixels | undefined> {
    // A JPEG's decoder only warns of damaged data; a TIFF's warns of every tag that it does not know.
    const failOn = this.header.format === 'jpeg' ? 'warning' : 'error';
    const image = loadSharp()(this.input, { autoOrient: true, failOn, limitInputPixels: LIMITS.picturePixels });
    // Left in 16 bits, a picture with a colour profile would come out in Display P3.
    if (this.header.space === 'rgb16') image.pipelineColourspace('srgb');
    image.resize(width, height, { fit: 'fill' }).toColourspace('srgb').raw({ depth: 'uchar' });
    try {
      const { data, info } = await image.toBuffer({ resolveWithObject: true });
      return { width, height, channels: info.channels === 4 ? 4 : 3, data };
    } catch {
      const { code, place, message, hint } = damage(this.name, this.place);
      this.context.report(code, place, message, hint);
      return undefined;
    }
  }

  digest(): Promise<string> {
    const { input } = this;
    this.knownDigest ??=
      typeof input === 'string'
        ? this.context.host.pictures.checksum(input, this.context.cache).catch(() => '')
        : Promise.resolve(createHash('sha256').update(input).digest('hex'));
    return this.knownDigest;
  }
}
