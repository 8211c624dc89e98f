import { MM_PER_INCH } from '../../base/length.ts';
import { PRINT_LIMITS } from '../../checks/preflight/needs.ts';
import { CARD_SIZES, isSameSize } from '../../model/sizes.ts';
import { PRINT_DPI } from '../../scene/pictures/placed.ts';
import { writeImages } from './images.ts';
import { uprightSides } from './sides.ts';
import type { Target } from './target.ts';

/** A printer that takes one RGB image for each side, at 300 dpi. */
interface ImageVendor {
  readonly who: string;
  /** The width and height of the whole file, for each card size that it makes. */
  readonly pixels: Readonly<Record<string, readonly [number, number]>>;
  readonly bleedPixels: number;
  /** From the edge of the file to the safe line. */
  readonly safePixels: number;
}

const inMm = (pixels: number) => (pixels * MM_PER_INCH) / PRINT_DPI;

export const imageVendor = ({ who, pixels, bleedPixels, safePixels }: ImageVendor): Target => ({
  takes: [],
  needsBacks: true,
  needs: () => ({
    ...PRINT_LIMITS,
    who,
    sizes: Object.keys(pixels),
    bleed: inMm(bleedPixels),
    safe: inMm(safePixels - bleedPixels),
  }),
  async write(job) {
    const sides = uprightSides(job.edition);
    const [, file = []] = Object.entries(pixels).find(([name]) => isSameSize(CARD_SIZES[name], sides.size)) ?? [];
    const [width, height] = file.map(inMm);
    if (!width || !height) throw new RangeError('Preflight let through a size that is not made');
    const view = { x: (sides.size.width - width) / 2, y: (sides.size.height - height) / 2, width, height };
    await writeImages(job, { sides, view, dpi: PRINT_DPI, backs: 'paired' });
  },
});
