import { boxOf, grow, MM_PER_INCH } from '../../base/geometry.ts';
import { LIMITS } from '../../base/limits.ts';
import { UsageError } from '../../base/problems.ts';
import { isShaped } from '../../model/outline.ts';
import { cutOut } from '../../scene/card-picture.ts';
import { PRINT_DPI } from '../../scene/pictures/placed.ts';
import { toPng } from '../rasterise.ts';
import { writeImages } from './shared/image-printer.ts';
import { mapSides, sidesOf, type Target } from './shared/target.ts';

export const png: Target = {
  takes: ['dpi', 'bleed'],
  needsBacks: false,
  validate({ dpi = PRINT_DPI, bleed = 0 }, { component }) {
    const { width, height } = grow(boxOf(component.size), bleed);
    const most = Math.floor(MM_PER_INCH * Math.sqrt(LIMITS.picturePixels / (width * height)));
    const piece = component.isNamed ? `a piece of "${component.name}"` : 'a card';
    if (dpi > most) throw new UsageError(`at ${dpi} dpi, ${piece} would have too many pixels`, `use ${most} at most`);
  },
  needs: ({ bleed }) => ({ who: 'this export', bleed: bleed || undefined }),
  async write(job) {
    const { dpi = PRINT_DPI, bleed = 0 } = job.choices;
    const { component, edition, host } = job;
    const view = grow(boxOf(component.size), bleed);
    const backs = edition.project.backed.has(component.name) ? 'shared' : 'none';
    if (!isShaped(component)) return writeImages(job, { sides: sidesOf(job), view, dpi, backs });
    const sides = mapSides(sidesOf(job), (drawn, side) => cutOut(drawn, component, side, bleed));
    await writeImages(job, { sides, view, dpi, backs, paint: (side) => toPng(host, [side], view, { dpi }) });
  },
};
