import { boxPages } from '../../layout/box/box-pages.ts';
import { planBoxes } from '../../layout/box/plan.ts';
import { deckColour } from './deck-colour.ts';
import type { Target } from './target.ts';

/** Of a usual playing card. */
const THICKNESS_MM = 0.32;

export const box: Target = {
  takes: ['thickness', 'paper', 'margin'],
  needsBacks: true,
  needs: () => ({ who: 'a tuck box' }),
  async write(job) {
    const { edition, cards, choices, print } = job;
    const boxes = planBoxes(edition, cards, choices.thickness ?? THICKNESS_MM, print);
    await job.pdf(`box-${print.paper.name}.pdf`, boxPages(edition, boxes, await deckColour(edition, cards)));
  },
};
