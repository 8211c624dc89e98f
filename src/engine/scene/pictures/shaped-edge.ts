// The edge of a finished picture of a shaped piece that has no bleed.

import { remember } from '../../base/collections.ts';
import { type Mm, type Path, pathBounds, type Size, scaling, transformPath } from '../../base/geometry.ts';
import type { Pixels } from '../../base/host.ts';
import { flattened, spansAt } from '../polygon.ts';
import { isPaper, shadeAt, sizeToJudge } from './card-edge.ts';
import { FilteredPicture, type PictureSource } from './source.ts';

/** Must change whenever the mending does, since prepared pictures are kept between runs. */
const RECIPE = 'shaped edge 1';

/** How deep a blurred or ragged edge may reach. The colour is taken from the first of these that is clear of it. */
const FRINGES: readonly Mm[] = [0.2, 0.5, 1];
/** This far in, a picture shows the piece itself. */
const DEEP: Mm = 2.2;
const OUTSIDE: Mm = -0.5;

/** The line so far inside the piece's edge, on a picture that is 1 wide and 1 tall. */
export type Inset = (depth: Mm) => Path;

/** A piece whose colours are drawn out over the clear or white ground around it, so that they reach into the bleed. */
export class ShapedPicture extends FilteredPicture {
  private static readonly known = new WeakMap<PictureSource, Map<string, ShapedPicture>>();

  private constructor(
    original: PictureSource,
    private readonly key: string,
    private readonly inset: Inset,
  ) {
    super(original, key, async (pixels) => mended(pixels, inset));
  }

  /** The same for each use of a picture on one shape, so that a PDF stores it once. */
  static of(original: PictureSource, inset: Inset): ShapedPicture {
    const key = `${RECIPE} ${original.context.host.hash([JSON.stringify([inset(0), inset(DEEP)])])}`;
    const byShape = remember(ShapedPicture.known, original, () => new Map<string, ShapedPicture>());
    return remember(byShape, key, () => new ShapedPicture(original, key, inset));
  }

  /** Whether it has a white edge that is too wide to be mended, and too thin for a border. */
  async hasMargin(): Promise<boolean> {
    const answer = await this.original.prepare(sizeToJudge(this), `${this.key} margin`, async (pixels) =>
      Uint8Array.of(Number(fringeOf(pixels, this.inset) === 'margin')),
    );
    return answer?.[0] === 1;
  }
}

const inPixels = (path: Path, { width, height }: Size) =>
  flattened(transformPath(scaling(width, height), path), (_isCurve, length) => Math.ceil(length / 4));

/** How deep the paper around the piece reaches into it. Undefined if the art goes on outside, or the piece is white. */
function fringeOf(pixels: Pixels, inset: Inset): Mm | 'margin' | undefined {
  const paperAt = (depth: Mm, otherwise: number) => {
    const shades = inPixels(inset(depth), pixels)
      .filter(([x, y]) => x >= 0 && y >= 0 && x <= pixels.width - 1 && y <= pixels.height - 1)
      .map(([x, y]) => shadeAt(pixels, x, y));
    return shades.length > 0 ? shades.filter(isPaper).length / shades.length : otherwise;
  };
  const own = paperAt(DEEP, 0);
  // A line round a white piece would make all its bleed dark.
  if (paperAt(OUTSIDE, 0) < 0.8 || (own > 0.8 && paperAt(1, 0) > 0.8)) return undefined;
  return FRINGES.find((depth) => paperAt(depth, 0) <= own + 0.1) ?? 'margin';
}

function mended(pixels: Pixels, inset: Inset): Pixels {
  const fringe = fringeOf(pixels, inset);
  if (typeof fringe !== 'number') return pixels;
  const { width, height, channels } = pixels;
  const across = (depth: Mm) => width * (pathBounds(inset(depth))?.width ?? 0);
  const pixel: Mm = 2 / (across(-1) - across(0));
  // The pixels next to that line may still be half clear.
  const edges = inPixels(inset(fringe + 2 * pixel), pixels);
  const isDone = new Uint8Array(width * height);
  for (let y = 0; y < height; y++) {
    for (const [from, to] of spansAt(edges, y + 0.5))
      isDone.fill(
        1,
        y * width + Math.max(0, Math.ceil(from)),
        y * width + Math.min(width, Math.max(0, Math.floor(to))),
      );
  }
  // Each pixel takes the colour of the neighbour from which it is first reached.
  const data = Uint8Array.from(pixels.data);
  const queue = new Uint32Array(isDone.length);
  let count = 0;
  for (const [at, done] of isDone.entries()) if (done) queue[count++] = at;
  const spread = (from: number, to: number) => {
    if (isDone[to] !== 0) return;
    isDone[to] = 1;
    queue[count++] = to;
    data.copyWithin(to * channels, from * channels, (from + 1) * channels);
  };
  for (let next = 0; next < count; next++) {
    const at = queue[next] ?? 0;
    if (at % width > 0) spread(at, at - 1);
    if (at % width < width - 1) spread(at, at + 1);
    spread(at, at - width);
    spread(at, at + width);
  }
  return { ...pixels, data };
}
