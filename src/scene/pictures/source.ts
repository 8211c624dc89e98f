import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import type { Size } from '../../core/geometry.ts';
import { LIMITS } from '../../core/limits.ts';
import type { Place } from '../../core/place.ts';
import { Fault, type Report } from '../../core/problems.ts';
import { formatFault } from './formats.ts';
import { type Header, loadSharp, readHeader } from './header.ts';
import type { PictureCache } from './picture-cache.ts';
import { inTurn } from './turns.ts';

/** Upright, in 8-bit sRGB, with alpha as a fourth channel where there is any. */
export interface Pixels extends Size {
  readonly channels: 3 | 4;
  readonly data: Uint8Array;
}

export interface SourceContext {
  readonly report: Report;
  readonly cache?: PictureCache;
}

/** The coarsest step in which a file system keeps times. */
const CLOCK_STEP_MS = 2000;

/** A raster picture whose size is known. It is decoded only when an output needs it. */
export class PictureSource {
  readonly header: Header;
  /** Whether decoding it has been tried, in this run or an earlier one. */
  private isTried = false;
  private knownDigest: Promise<string> | undefined;

  /** `input` is a real path that the deck may read, or a file's bytes. `name` and `place` are for messages. */
  constructor(
    readonly name: string,
    private readonly input: string | Uint8Array,
    readonly place: Place,
    readonly context: SourceContext,
    knownHeader?: Header,
  ) {
    const fault = knownHeader ? undefined : formatFault(input);
    if (fault) throw new Fault('broken-picture', place, `${name} ${fault}`, 'save it as PNG, JPEG, WebP, AVIF or TIFF');
    const header = knownHeader ?? readHeader(input);
    if (!header) throw this.damage();
    const { width, height } = header;
    if (width * height > LIMITS.picturePixels) {
      const message = `${name} has ${width} × ${height} pixels, and the limit is ${LIMITS.picturePixels / 1e6} megapixels`;
      throw new Fault('over-limit', place, message, 'scale it down; a poker card needs only 750 × 1050');
    }
    this.header = header;
  }

  /**
   * What `encode` makes of the picture at a size, from the cache if it is there. `recipe` names all that `encode`
   * depends on. A picture that turns out to be damaged is reported, and gives nothing.
   */
  prepare(
    size: Size,
    recipe: string,
    encode: (pixels: Pixels) => Promise<Uint8Array>,
  ): Promise<Uint8Array | undefined> {
    return inTurn(async () => {
      const { cache } = this.context;
      const digest = cache && (await this.digest());
      const key = JSON.stringify([digest, size.width, size.height, recipe, loadSharp().versions]);
      const known = digest && (await cache.get(key));
      this.isTried = true;
      if (known) return known;
      const pixels = await this.decode(size);
      const made = pixels && (await encode(pixels));
      if (made && digest) await cache.set(key, made);
      return made;
    });
  }

  /** Reports damage that the header does not show. */
  async verify(): Promise<void> {
    if (this.isTried) return;
    const shrunk = (side: number) => Math.ceil(side / 8);
    const size = { width: shrunk(this.header.width), height: shrunk(this.header.height) };
    await this.prepare(size, 'verified', async () => Uint8Array.of(1));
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
      const { code, place, message, hint } = this.damage();
      this.context.report(code, place, message, hint);
      return undefined;
    }
  }

  /** Of its content. Empty if the file has gone. */
  digest(): Promise<string> {
    const { input } = this;
    this.knownDigest ??=
      typeof input === 'string'
        ? fileDigest(input, this.context.cache).catch(() => '')
        : Promise.resolve(createHash('sha256').update(input).digest('hex'));
    return this.knownDigest;
  }

  private damage(): Fault {
    const message = `${this.name} is damaged or cut short`;
    return new Fault('broken-picture', this.place, message, 'save it or copy it again');
  }
}

/** A file that has not been touched since its digest was taken is not read again. */
async function fileDigest(path: string, cache: PictureCache | undefined): Promise<string> {
  const { size, ino, mtimeMs, ctimeMs } = await stat(path);
  const stamp = JSON.stringify([path, size, ino, mtimeMs, ctimeMs]);
  const known = await cache?.get(stamp);
  if (known) return Buffer.from(known).toString('hex');
  const isSettled = Date.now() - Math.max(mtimeMs, ctimeMs) > CLOCK_STEP_MS;
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(path, { highWaterMark: 2 ** 18 })) hash.update(chunk);
  const digest = hash.digest();
  if (isSettled) await cache?.set(stamp, digest);
  return digest.toString('hex');
}
