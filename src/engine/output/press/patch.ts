import { deflateSync } from 'node:zlib';
import type { Box, Size } from '../../base/geometry.ts';
import { MM_PER_INCH } from '../../base/length.ts';
import { ignoreProblems } from '../../base/problems.ts';
import type { Picture } from '../../scene/nodes.ts';
import { PRINT_DPI } from '../../scene/pictures/placed.ts';
import { PictureSource } from '../../scene/pictures/source.ts';

const PIXEL_MM = MM_PER_INCH / PRINT_DPI;
const NOWHERE = { file: '' };

/** An opaque picture that is in inks already. Only a PDF can show it. */
export class Patch extends PictureSource {
  /** Compressed at once, since a file's pictures are all held until its end. */
  readonly deflated: Uint8Array;

  constructor(size: Size, inks: Uint8Array) {
    super('a patch', NOWHERE, { report: ignoreProblems }, { ...size, hasAlpha: false, format: 'raw', space: 'cmyk' });
    this.deflated = deflateSync(inks);
  }

  decode(): never {
    throw new TypeError('A patch has inks, and no pixels in RGB');
  }

  async digest(): Promise<string> {
    return '';
  }

  in(box: Box): Picture {
    return { kind: 'picture', source: this, box, shown: box, place: () => NOWHERE };
  }
}

/** The whole pixels that cover a box, with one to spare for smoothed edges. */
export function pixelsOver(box: Box): { view: Box; size: Size } {
  const [left, top] = [Math.floor(box.x / PIXEL_MM) - 1, Math.floor(box.y / PIXEL_MM) - 1];
  const width = Math.ceil((box.x + box.width) / PIXEL_MM) + 1 - left;
  const height = Math.ceil((box.y + box.height) / PIXEL_MM) + 1 - top;
  return {
    view: { x: left * PIXEL_MM, y: top * PIXEL_MM, width: width * PIXEL_MM, height: height * PIXEL_MM },
    size: { width, height },
  };
}
