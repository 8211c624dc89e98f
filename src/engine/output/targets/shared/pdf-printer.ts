import type { Mm } from '../../../base/geometry.ts';
import { PRINT_LIMITS } from '../../../checks/preflight/check.ts';
import { plainTitle } from '../../../layout/plain-text.ts';
import type { Side } from '../../../model/game.ts';
import type { Page } from '../../../scene/nodes.ts';
import { type PdfStandard, PressProfile, readProfile } from '../../press/profile.ts';
import { type ExportJob, sidesOf, sidesTaken, type Target, uprightSides } from './target.ts';

/** A printer that takes PDF/X in CMYK, with one side of a card on each page. */
interface PdfPrinter extends Omit<Target, 'validate' | 'needs' | 'write'> {
  readonly who: string;
  readonly standard: PdfStandard;
  /** The card sizes that it makes, which it takes upright. Without them, it makes any. */
  readonly sizes?: readonly string[];
  readonly bleed: Mm;
  readonly safe: Mm;
  /** In percent. */
  readonly inkLimit: number;
  /** The pages of each copy. */
  readonly order: readonly Side[];
}

export function pdfPrinter(printer: PdfPrinter): Target {
  const { who, standard, sizes, safe, inkLimit } = printer;
  return {
    ...printer,
    validate({ icc }, { host }) {
      if (icc !== undefined) readProfile(host, icc);
    },
    needs: ({ bleed = printer.bleed }) => ({ ...PRINT_LIMITS, who, sizes, bleed, safe, inkLimit }),
    async write(job) {
      const { edition, choices, books } = job;
      const { bleed = printer.bleed } = choices;
      const press = { standard, inkLimit, profile: await PressProfile.open(job.host, choices.icc) };
      const cards = { title: plainTitle(edition), language: edition.game.language, press };
      await job.pdf('cards.pdf', { ...cards, pages: cardPages(job, printer, bleed) });
      for (const { name, title, language, pages } of books)
        await job.pdf(`${name}.pdf`, { title, language, pages: pages.map((page) => ({ ...page, bleed })), press });
    },
  };
}

function* cardPages(job: ExportJob, printer: PdfPrinter, bleed: Mm): Generator<Page> {
  const sides = (printer.sizes ? uprightSides : sidesOf)(job);
  const { width, height } = sides.size;
  const shown = printer.order.filter((side) => sidesTaken(printer, job.edition).includes(side));
  for (const { card, copies } of job.cards) {
    const pages = shown.map((side) => ({ width, height, bleed, nodes: [sides[side](card)] }));
    for (let copy = 0; copy < copies; copy++) yield* pages;
  }
}
