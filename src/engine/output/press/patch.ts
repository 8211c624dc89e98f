import type { Colour } from '../../base/colour.ts';
import type { Box, Size } from '../../base/geometry.ts';
import type { Host, Pixels } from '../../base/host.ts';
import { ignoreProblems } from '../../base/problems.ts';
import type { Picture } from '../../scene/nodes.ts';
import { PictureSource } from '../../scene/pictures/source.ts';

const NOWHERE = { file: '' };

/** A picture that is made of inks. Only a PDF can show it. */
abstract class InkPicture extends PictureSource {
  constructor(host: Host, { width, height }: Size) {
    const header = { width, height, hasAlpha: false, format: 'raw', space: 'cmyk' } as const;
    super('a patch', NOWHERE, { host, report: ignoreProblems }, header);
  }

  decode(): never {
    throw new TypeError('A patch has inks, and no pixels in RGB');
  }

  async digest(): Promise<string> {
    return '';
  }

  placedIn(box: Box): Picture {
    return { kind: 'picture', source: this, box, shown: box, place: () => NOWHERE };
  }
}

/** An opaque picture in CMYK that stands in for flattened art. */
export class InkPatch extends InkPicture {
  /** Compressed at once, since a file's pictures are all held until its end. */
  readonly deflated: Uint8Array;

  constructor(host: Host, size: Size, inks: Uint8Array) {
    super(host, size);
    this.deflated = host.deflate(inks);
  }
}

const HALF = 128;

/** The shape of what some pixels show, filled with one colour. In a picture of black on white, that is the black. */
export class Stencil extends InkPicture {
  /** One bit a pixel, in rows of whole bytes. */
  readonly bits: Uint8Array;

  constructor(
    host: Host,
    pixels: Pixels,
    readonly colour: Colour,
    isPicture: boolean,
  ) {
    super(host, pixels);
    const { width, height, data } = pixels;
    const [row, keepsWhite] = [Math.ceil(width / 8), !(isPicture && isBlackOnWhite(data))];
    this.bits = new Uint8Array(row * height);
    for (let pixel = 0; pixel < width * height; pixel++) {
      if ((data[4 * pixel + 3] ?? 0) < HALF || (!keepsWhite && (data[4 * pixel] ?? 0) >= HALF)) continue;
      const x = pixel % width;
      const at = row * Math.floor(pixel / width) + (x >> 3);
      this.bits[at] = (this.bits[at] ?? 0) | (0x80 >> (x & 7));
    }
  }
}

/** Whether a picture is opaque, and black or white in all but its smoothed edges. */
function isBlackOnWhite(data: Uint8Array): boolean {
  let [others, clear] = [0, 0];
  for (let at = 0; at < data.length; at += 4) {
    const level = (data[at] ?? 0) + (data[at + 1] ?? 0) + (data[at + 2] ?? 0);
    if ((data[at + 3] ?? 0) < HALF) clear++;
    else if (level > 3 * 48 && level < 3 * 232) others++;
  }
  return clear < 0.01 * (data.length / 4) && others < 0.15 * (data.length / 4);
}
