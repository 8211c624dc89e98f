import { remember } from '../../base/collections.ts';
import { clamp, type Size } from '../../base/geometry.ts';
import type { Pixels } from '../../base/host.ts';
import { FilteredPicture, type PictureSource } from './source.ts';

/** Must change whenever `CardEdge` does, since prepared pictures are kept between runs. */
const RECIPE = 'card edge 1';
/** The short side of a poker card at 300 dpi. More pixels tell no more about an edge. */
const ENOUGH_PIXELS = 750;

/** A finished card whose edges are fit to be drawn out as bleed. */
export class MendedPicture extends FilteredPicture {
  private static readonly known = new WeakMap<PictureSource, MendedPicture>();
  private knownDigest: Promise<string> | undefined;

  private constructor(original: PictureSource) {
    super(original, RECIPE, async (pixels) => new CardEdge(pixels).mended());
  }

  /** The same for each use of a picture, so that a PDF stores it once. */
  static of(original: PictureSource): MendedPicture {
    return remember(MendedPicture.known, original, () => new MendedPicture(original));
  }

  override prepare(size: Size, recipe: string, encode: (pixels: Pixels) => Promise<Uint8Array>) {
    return this.original.prepare(size, `${RECIPE} ${recipe}`, (pixels) => encode(new CardEdge(pixels).mended()));
  }

  /** That of the original if there is nothing to mend, so that such a card keeps its sign-off. */
  override digest(): Promise<string> {
    this.knownDigest ??= this.original
      .decode(sizeToJudge(this))
      .then((pixels) => (pixels && new CardEdge(pixels).needsMending ? super.digest() : this.original.digest()));
    return this.knownDigest;
  }
}

export function sizeToJudge({ header: { width, height } }: PictureSource): Size {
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

// The edge of a finished card that has no bleed. Lengths are in millimetres on a card as wide as a poker card.

const CARD_WIDTH = 63.5;
/** A white edge up to this was left by a scanner or a crop. A wider one may be meant. */
const WIDEST_FRINGE = 1;
/** A white edge of more than this is a border, which a cut can miss by a little. */
const WIDEST_MARGIN = 2;
const WIDEST_OUTLINE = 1.2;
/** How far an edge's blur reaches. */
const BLUR = 0.3;
/** With fewer pixels to the millimetre, an edge cannot be told from the card. */
const LEAST_DETAIL = 1;
const RADII = { least: 0.8, most: 8 };
/** Where each side is probed, as shares of its length. */
const PROBES = Array.from({ length: 21 }, (_, index) => 0.15 + index * 0.035);
const ARC = [15, 25, 35, 45, 55, 65, 75].map((degrees) => (degrees * Math.PI) / 180);

/** A pixel's colour as it looks on white paper. */
type Shade = readonly number[];
/** A picture seen from one corner or side: the shade so far along the edge, and so far in. */
type View = (along: number, inward: number) => Shade;

export const isPaper = (shade: Shade) => Math.min(...shade) >= 228 && Math.max(...shade) - Math.min(...shade) < 16;
const isLike = (one: Shade, other: Shade) => one.every((value, index) => Math.abs(value - (other[index] ?? 0)) < 32);
const shareOf = <Item>(items: readonly Item[], holds: (item: Item) => boolean) =>
  items.filter(holds).length / items.length;

/** In pixels, how far something goes on from 0. */
function runOf(holds: (distance: number) => boolean, most: number): number {
  let distance = 0;
  while (distance <= most && holds(distance)) distance++;
  return distance;
}

/** Along one line from the edge inwards: how much paper comes first, and then how much ink. */
interface Probe {
  readonly paper: number;
  readonly ink: number;
}

/** What a picture shows around its card. Lengths here are in pixels. */
class CardEdge {
  /** Whether it has a white edge that is too wide to be mended, and too thin for a border. */
  readonly hasMargin: boolean;
  /** It is 0 unless all four corners are round alike. */
  readonly radius: number;
  /** Top, right, bottom and left: how much of each side is a thin strip of paper, with its blur. */
  private readonly fringes: readonly number[];
  /** How far in a line around a white card ends, if it touches the edge. Drawn out, it would make the bleed dark. */
  private readonly outline: number;
  private readonly mm: number;
  private readonly blur: number;

  constructor(private readonly pixels: Pixels) {
    const mm = Math.min(pixels.width, pixels.height) / CARD_WIDTH;
    this.mm = mm;
    this.blur = Math.ceil(BLUR * mm);
    const sides = this.probes();
    const isFringe = ({ paper }: Probe) => paper <= Math.max(1, WIDEST_FRINGE * mm);
    const isLine = (probe: Probe) => isFringe(probe) && probe.ink <= WIDEST_OUTLINE * mm;
    const isMargin = ({ paper, ink }: Probe) => paper <= WIDEST_MARGIN * mm && ink > WIDEST_OUTLINE * mm;
    const papers = sides.map((side) =>
      shareOf(side, isFringe) >= 0.9 && shareOf(side, ({ paper }) => paper > 0) >= 0.3
        ? Math.max(...side.filter(isFringe).map(({ paper }) => paper))
        : 0,
    );
    const all = sides.flat();
    const lines = shareOf(all, isLine) >= 0.8 ? all.filter(isLine) : [];
    this.hasMargin = shareOf(all, (probe) => !isFringe(probe) && isMargin(probe)) >= 0.7;
    this.outline = lines.some(({ paper }) => paper === 0) ? Math.max(...lines.map(({ paper, ink }) => paper + ink)) : 0;
    const isWhiteOutside = lines.length > 0 || this.hasMargin;
    this.fringes = papers.map((paper) => (paper === 0 || isWhiteOutside ? 0 : paper + this.blur));
    this.radius = isWhiteOutside ? 0 : this.radiusInside(papers);
  }

  get needsMending(): boolean {
    return this.mm >= LEAST_DETAIL && (this.outline > 0 || this.radius > 0 || this.fringes.some(Boolean));
  }

  /** With the colour of the card itself in all its outermost pixels. */
  mended(): Pixels {
    if (!this.needsMending) return this.pixels;
    return { ...this.pixels, data: this.outline > 0 ? this.withOutlineMovedIn() : this.withColoursDrawnOut() };
  }

  /** The outline moves in by one pixel, and stays as a guide for scissors. */
  private withOutlineMovedIn(): Uint8Array {
    const { width, height, channels, data } = this.pixels;
    const outward = (at: number, length: number) =>
      at <= this.outline ? at - 1 : at >= length - 1 - this.outline ? at + 1 : at;
    const moved = new Uint8Array(data.length).fill(255);
    for (let y = 1; y < height - 1; y++) {
      for (let x = 1; x < width - 1; x++) {
        const [from, to] = [(outward(y, height) * width + outward(x, width)) * channels, (y * width + x) * channels];
        for (let channel = 0; channel < channels; channel++) moved[to + channel] = data[from + channel] ?? 255;
      }
    }
    return moved;
  }

  /** The colours cover the fringes and fill the round corners. */
  private withColoursDrawnOut(): Uint8Array {
    const { width, height, channels, data } = this.pixels;
    const [top = 0, right = 0, bottom = 0, left = 0] = this.fringes;
    const radius = Math.max(0, this.radius - this.blur);
    // The centres of the corners' arcs lie on this rectangle.
    const inset = (fringe: number) => (radius > 0 ? radius + Math.max(fringe, this.blur) : fringe);
    const [x1, y1, x2, y2] = [inset(left), inset(top), width - 1 - inset(right), height - 1 - inset(bottom)];
    const mended = Uint8Array.from(data);
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        if (y >= y1 && y <= y2 && x >= x1 && x < x2) x = Math.floor(x2);
        const [dx, dy] = [x - clamp(x, x1, x2), y - clamp(y, y1, y2)];
        const past = dx !== 0 && dy !== 0 ? Math.max(0, 1 - radius / Math.hypot(dx, dy)) : 0;
        const fromX = clamp(Math.round(x - dx * past), left, width - 1 - right);
        const fromY = clamp(Math.round(y - dy * past), top, height - 1 - bottom);
        const [from, to] = [(fromY * width + fromX) * channels, (y * width + x) * channels];
        if (from !== to) mended.set(data.subarray(from, from + channels), to);
      }
    }
    return mended;
  }

  private probes(): Probe[][] {
    const { width, height } = this.pixels;
    const sides: View[] = [
      (along, inward) => shadeAt(this.pixels, along * width, inward),
      (along, inward) => shadeAt(this.pixels, width - 1 - inward, along * height),
      (along, inward) => shadeAt(this.pixels, along * width, height - 1 - inward),
      (along, inward) => shadeAt(this.pixels, inward, along * height),
    ];
    return sides.map((view) =>
      PROBES.map((along) => {
        const paper = runOf((inward) => isPaper(view(along, inward)), WIDEST_MARGIN * this.mm);
        return { paper, ink: runOf((inward) => !isPaper(view(along, paper + inward)), WIDEST_OUTLINE * this.mm) };
      }),
    );
  }

  private radiusInside([top = 0, right = 0, bottom = 0, left = 0]: readonly number[]): number {
    const [lastX, lastY] = [this.pixels.width - 1 - right, this.pixels.height - 1 - bottom];
    const corners: View[] = [
      (x, y) => shadeAt(this.pixels, left + x, top + y),
      (x, y) => shadeAt(this.pixels, lastX - x, top + y),
      (x, y) => shadeAt(this.pixels, left + x, lastY - y),
      (x, y) => shadeAt(this.pixels, lastX - x, lastY - y),
    ];
    const radii = corners.map((view) => this.radiusOf(view));
    const largest = Math.max(...radii);
    return Math.min(...radii) >= largest * 0.5 ? largest : 0;
  }

  /** What is around a card may be paper, nothing, or the black or grey that a program put in place of nothing. */
  private radiusOf(view: View): number {
    const around = view(0, 0);
    if (Math.max(...around) - Math.min(...around) >= 24) return 0;
    const diagonal = runOf((distance) => isLike(view(distance, distance), around), RADII.most * this.mm);
    const radius = diagonal / (1 - Math.SQRT1_2);
    if (radius < RADII.least * this.mm || radius > RADII.most * this.mm) return 0;
    // A pixel on the diagonal is worth three of the radius, so the arc is known only roughly.
    const slack = this.blur + 2;
    const onArc = (reach: number) =>
      ARC.map((angle) => [radius - reach * Math.cos(angle), radius - reach * Math.sin(angle)] as const);
    const isAround = ([x, y]: readonly [number, number]) => isLike(view(x, y), around);
    const outside = onArc(radius + slack).filter(([x, y]) => x >= 0 && y >= 0);
    // A frame of that colour goes on along the sides, where what is around a card does not.
    const beyond = radius * 1.3 + slack;
    const goesOn = isAround([beyond, slack]) && isAround([slack, beyond]);
    return outside.every(isAround) && shareOf(onArc(radius - slack), isAround) < 0.3 && !goesOn ? radius : 0;
  }
}

export function shadeAt({ width, channels, data }: Pixels, x: number, y: number): Shade {
  const at = (Math.round(y) * width + Math.round(x)) * channels;
  const [red = 255, green = 255, blue = 255, alpha = 255] = data.subarray(Math.max(0, at), at + channels);
  return [red, green, blue].map((value) => 255 - ((255 - value) * alpha) / 255);
}
