import type { Size } from '../../base/geometry.ts';
import type { Host, PictureCache } from '../../base/host.ts';
import type { Place } from '../../base/place.ts';
import type { Report } from '../../base/problems.ts';
import type { Header } from './header.ts';
import { loadSharp, type Pixels } from './sharp.ts';
import { inTurn } from './turns.ts';

export interface SourceContext {
  readonly host: Host;
  readonly report: Report;
  readonly cache?: PictureCache;
}

/** A raster picture whose size is known. It is decoded only when an output needs it. */
export abstract class PictureSource {
  /** Whether decoding it has been tried, in this run or an earlier one. */
  private isTried = false;

  /** `name` and `place` are for messages. */
  constructor(
    readonly name: string,
    readonly place: Place,
    readonly context: SourceContext,
    readonly header: Header,
  ) {}

  /** Damage is reported, and gives nothing. */
  abstract decode(size: Size): Promise<Pixels | undefined>;

  /** Of its content. Empty if that is not known, as when its file has gone. */
  abstract digest(): Promise<string>;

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
}
