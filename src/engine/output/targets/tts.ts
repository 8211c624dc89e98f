import { plainTitle } from '../../layout/deck-words.ts';
import { pilesOf } from '../../layout/piles.ts';
import { asciiSlug, baseAddress, hostedAddress } from './tabletop/addresses.ts';
import { savedObject } from './tabletop/saved-object.ts';
import { SheetPainter } from './tabletop/sheet-painter.ts';
import { planSheets, type Sheet } from './tabletop/sheets.ts';
import type { Target } from './target.ts';

export const tts: Target = {
  takes: ['baseUrl'],
  needsBacks: true,
  vet({ baseUrl }) {
    if (baseUrl !== undefined) hostedAddress(baseUrl);
  },
  needs: () => ({ who: 'Tabletop Simulator' }),
  async write(job) {
    const { edition, credit } = job;
    const painter = new SheetPainter(job, baseAddress(job.choices.baseUrl, job.folder));
    const piles = pilesOf(edition, job.cards);
    const planned = piles.flatMap((pile) => planSheets(pile, edition.game.size));
    const sheets: Sheet[] = [];
    for (const plan of job.tracked(planned, 'Painting sheet')) sheets.push(await painter.paint(plan));

    const name = `${asciiSlug(plainTitle(edition), 'deck')}-${edition.name}`;
    job.file(`${name}.json`, `${JSON.stringify(savedObject(edition, piles, sheets, credit), null, 2)}\n`);
    const first = piles[0]?.cards[0]?.card;
    if (first) job.file(`${name}.png`, await painter.thumbnail(first));
  },
};
