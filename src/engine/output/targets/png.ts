import { boxOf, grow, MM_PER_INCH } from '../../base/geometry.ts';
import { LIMITS } from '../../base/limits.ts';
import { UsageError } from '../../base/problems.ts';
import { PRINT_DPI } from '../../scene/pictures/placed.ts';
import { writeImages } from './shared/image-printer.ts';
import { sidesOf, type Target } from './shared/target.ts';

export const png: Target = {
  takes: ['dpi', 'bleed'],
  needsBacks: false,
  validate({ dpi = PRINT_DPI, bleed = 0 }, { component }) {
    const { width, height } = grow(boxOf(component.size), bleed);
    const most = Math.floor(MM_PER_INCH * Math.sqrt(LIMITS.picturePixels / (width * height)));
    if (dpi > most) throw new UsageError(`at ${dpi} dpi, a card would have too many pixels`, `use ${most} at most`);
  },
  needs: ({ bleed }) => ({ who: 'this export', bleed: bleed || undefined }),
  async write(job) {
    const { dpi = PRINT_DPI, bleed = 0 } = job.choices;
    const sides = sidesOf(job);
    const view = grow(boxOf(sides.size), bleed);
    await writeImages(job, { sides, view, dpi, backs: job.edition.project.hasBacks ? 'shared' : 'none' });
  },
};
