import { createHash } from 'node:crypto';
import { remember } from '../../base/cache.ts';
import type { Size } from '../../base/geometry.ts';
import { CardEdge } from './card-edge.ts';
import type { Pixels } from './sharp.ts';
import { PictureSource } from './source.ts';

/** Must change whenever `CardEdge` does, since prepared pictures are kept between runs. */
const RECIPE = 'card edge 1';
/** The short side of a poker card at 300 dpi. More pixels tell no more about an edge. */
const ENOUGH_PIXELS = 750;

/** A finished card whose edges are fit to be drawn out as bleed. */
export class MendedPicture extends PictureSource {
  private static readonly known = new WeakMap<PictureSource, MendedPicture>();
  private knownDigest: Promise<string> | undefined;

  private constructor(readonly original: PictureSource) {
    super(original.name, original.place, original.context, original.header);
  }

  /** The same for each use of a picture, so that a PDF stores it once. */
  static of(original: PictureSource): MendedPicture {
    return remember(MendedPicture.known, original, () => new MendedPicture(original));
  }

  async decode(size: Size): Promise<Pixels | undefined> {
    const pixels = await this.original.decode(size);
    return pixels && new CardEdge(pixels).mended();
  }

  override prepare(size: Size, recipe: string, encode: (pixels: Pixels) => Promise<Uint8Array>) {
    return this.original.prepare(size, `${RECIPE} ${recipe}`, (pixels) => encode(new CardEdge(pixels).mended()));
  }

  /** That of the original if there is nothing to mend, so that such a card keeps its sign-off. */
  digest(): Promise<string> {
    this.knownDigest ??= Promise.all([this.original.digest(), this.original.decode(sizeToJudge(this))]).then(
      ([digest, pixels]) =>
        digest && pixels && new CardEdge(pixels).needsMending
          ? createHash('sha256').update(`${RECIPE} ${digest}`).digest('hex')
          : digest,
    );
    return this.knownDigest;
  }
}

function sizeToJudge({ header: { width, height } }: PictureSource): Size {
  const scale = Math.min(1, ENOUGH_PIXELS / Math.min(width, height));
  return { width: Math.round(width * scale), height: Math.round(height * scale) };
}

/** What the edge of a finished card's picture has, before it is mended. */
export async function edgeOf(source: PictureSource): Promise<{ hasMargin: boolean; isRounded: boolean }> {
  const answer = await source.prepare(sizeToJudge(source), RECIPE, async (pixels) => {
    const { hasMargin, radius } = new CardEdge(pixels);
    return Uint8Array.of(Number(hasMargin), Number(radius > 0));
  });
  return { hasMargin: answer?.[0] === 1, isRounded: answer?.[1] === 1 };
}
