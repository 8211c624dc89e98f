import { remember } from '../../base/collections.ts';
import { type Colour, parseColour, rgb, WHITE } from '../../base/colour.ts';
import { boxOf } from '../../base/geometry.ts';
import type { Pixels } from '../../base/host.ts';
import { boxPages } from '../../layout/box/pages.ts';
import { planBoxes } from '../../layout/box/plan.ts';
import { sampleCards } from '../../layout/selection.ts';
import { rasterise } from '../rasterise.ts';
import type { ExportJob, Target } from './shared/target.ts';

/** The thickness of a usual playing card. */
const THICKNESS_MM = 0.32;

export const box: Target = {
  takes: ['thickness', 'paper', 'margin'],
  needsBacks: true,
  needs: () => ({ who: 'a tuck box' }),
  async write(job) {
    const { edition, choices, print } = job;
    const boxes = planBoxes(edition, job, choices.thickness ?? THICKNESS_MM, print);
    await job.pdf(`box-${print.paper.name}.pdf`, boxPages(edition, boxes, await deckColour(job)));
  },
};

const SAMPLE = { width: 160, height: 160 };
const CHARCOAL = rgb(50, 52, 56);
/** How far apart a colour's channels must be for it to be more than a grey. */
const LEAST_CHROMA = 24;

/** The colour that the deck names for its rulebook, else the one that stands out on its backs, else on its faces. */
async function deckColour({ host, edition, cards }: ExportJob): Promise<Colour> {
  const { settings } = edition.game;
  let colour = parseColour(settings.rulebook?.colour ?? '');
  // The plain back says nothing of the deck.
  for (const side of edition.project.hasBacks ? (['back', 'face'] as const) : (['face'] as const)) {
    const paint = () =>
      sampleCards(cards, 5).map((card) =>
        rasterise(host, [edition[side](card)], boxOf(card.component.size), SAMPLE, WHITE),
      );
    colour ??= strongestColour(await Promise.all(paint()));
  }
  return colour ?? CHARCOAL;
}

/** Similar colours are counted together, and a vivid pixel counts for more than a pale one. */
function strongestColour(rasters: readonly Pixels[]): Colour | undefined {
  const votes = new Map<number, { colour: Colour; weight: number }>();
  for (const { data } of rasters) {
    for (let at = 0; at < data.length; at += 4) {
      const [red = 0, green = 0, blue = 0] = data.subarray(at, at + 3);
      const chroma = Math.max(red, green, blue) - Math.min(red, green, blue);
      if (chroma < LEAST_CHROMA) continue;
      const bucket = ((red >> 4) << 8) | ((green >> 4) << 4) | (blue >> 4);
      remember(votes, bucket, () => ({ colour: rgb(red, green, blue), weight: 0 })).weight += chroma ** 3;
    }
  }
  return [...votes.values()].sort((one, other) => other.weight - one.weight)[0]?.colour;
}
