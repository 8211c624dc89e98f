import type { Matrix, Size } from '../../base/geometry.ts';
import type { Host, PictureCache, PictureHeader, Pixels } from '../../base/host.ts';
import type { Place, Report } from '../../base/problems.ts';

export interface SourceContext {
  readonly host: Host;
  readonly report: Report;
  readonly cache?: PictureCache;
}

export interface EffectFacts {
  /** Whether what the filter is on is drawn too, so that the picture only adds a shadow or a glow to it. */
  readonly isShadow: boolean;
  /** The deviation of the blur that its finest detail has been through, or 0. */
  readonly softness: number;
  /** How many pictures are painted to make it, with those of the filters inside it. */
  readonly paintings: number;
  /** Warns of blurred pictures among what has been turned into pixels. */
  checkInside?(toScene: Matrix, report: Report): void;
}

/** A raster picture whose size is known. It is decoded only when an output needs it. */
export abstract class PictureSource {
  /** Whether decoding it has been tried, in this run or an earlier one. */
  private isTried = false;
  /** Only the picture that a template's filter makes has this. */
  readonly effect?: EffectFacts;

  /** `name` and `place` are for messages. */
  constructor(
    readonly name: string,
    readonly place: Place,
    readonly context: SourceContext,
    readonly header: PictureHeader,
  ) {}

  /** Reports a damaged picture, and then gives nothing. */
  abstract decode(size: Size): Promise<Pixels | undefined>;

  /** A hash of the picture's content. Empty if that is not known, as when its file has gone. */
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
    const { host, cache } = this.context;
    return whenCoreIsFree(host, async () => {
      const digest = cache && (await this.digest());
      const key = JSON.stringify([digest, size.width, size.height, recipe, host.pictures.version()]);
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
  async verify(trial?: Size): Promise<void> {
    if (this.isTried) return;
    const shrunk = (side: number) => Math.ceil(side / 8);
    const size = trial ?? { width: shrunk(this.header.width), height: shrunk(this.header.height) };
    await this.prepare(size, 'verified', async () => Uint8Array.of(1));
  }
}

/** Another picture with its pixels changed. */
export class FilteredPicture extends PictureSource {
  override readonly effect?: EffectFacts;

  /** `recipe` names all that `filter` depends on, since prepared pictures are kept between runs. */
  constructor(
    readonly original: PictureSource,
    private readonly recipe: string,
    private readonly filter: (pixels: Pixels) => Promise<Pixels>,
  ) {
    super(original.name, original.place, original.context, original.header);
    this.effect = original.effect;
  }

  async decode(size: Size): Promise<Pixels | undefined> {
    const pixels = await this.original.decode(size);
    return pixels && this.filter(pixels);
  }

  async digest(): Promise<string> {
    const digest = await this.original.digest();
    return digest && this.context.host.hash([`${this.recipe} ${digest}`]);
  }
}

const waiting: (() => void)[] = [];
let running = 0;

/** For a picture that is made from others, which would otherwise wait for ever for the core that it holds. */
export async function lendingCore<Result>(work: () => Promise<Result>): Promise<Result> {
  running--;
  try {
    return await work();
  } finally {
    running++;
  }
}

/** A decoded picture takes much memory, so no more are in hand than can be worked on. */
async function whenCoreIsFree<Result>({ pictures }: Host, work: () => Promise<Result>): Promise<Result> {
  if (running < pictures.atOnce) running++;
  else await new Promise<void>((start) => waiting.push(start));
  try {
    return await work();
  } finally {
    const next = waiting.shift();
    if (next) next();
    else running--;
  }
}
