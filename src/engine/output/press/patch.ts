import type { Box, Size } from '../../base/geometry.ts';
import type { Host } from '../../base/host.ts';
import { ignoreProblems } from '../../base/problems.ts';
import type { Picture } from '../../scene/nodes.ts';
import { PictureSource } from '../../scene/pictures/source.ts';

const NOWHERE = { file: '' };

/** An opaque picture in CMYK that stands in for flattened art. Only a PDF can show it. */
export class InkPatch extends PictureSource {
  /** Compressed at once, since a file's pictures are all held until its end. */
  readonly deflated: Uint8Array;

  constructor(host: Host, size: Size, inks: Uint8Array) {
    const header = { ...size, hasAlpha: false, format: 'raw', space: 'cmyk' } as const;
    super('a patch', NOWHERE, { host, report: ignoreProblems }, header);
    this.deflated = host.deflate(inks);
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
