import type { Mm } from '../../../base/geometry.ts';
import { UsageError } from '../../../base/problems.ts';
import { PRINT_LIMITS } from '../../../checks/preflight/check.ts';
import { plainTitle } from '../../../layout/plain-text.ts';
import type { Side } from '../../../model/game.ts';
import { grownOutlineOf, isShaped } from '../../../model/outline.ts';
import { type Group, group, solidStroke } from '../../../scene/nodes.ts';
import { cutAndScoreLines, dieLineOf } from '../../press/die.ts';
import { type PdfStandard, PressProfile, type PressSettings, readProfile } from '../../press/profile.ts';
import {
  type CardPage,
  type ExportChoices,
  type ExportJob,
  type GameJob,
  mapSides,
  sidesOf,
  sidesTaken,
  type Target,
  uprightSides,
} from './target.ts';

/** A printer that takes PDF/X in CMYK, with one side of a card on each page. */
interface PdfPrinter extends Omit<Target, 'validate' | 'needs' | 'write' | 'writeGame'> {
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

export function pdfPrinter(printer: PdfPrinter) {
  const { who, standard, sizes, safe, inkLimit } = printer;
  return {
    ...printer,
    validate({ icc, backs = 'separate' }, { host }) {
      if (backs !== 'separate')
        throw new UsageError(
          `${who} cannot take --backs ${backs}`,
          'leave it out, or use --backs separate for two files',
        );
      if (icc !== undefined) readProfile(host, icc);
    },
    needs: ({ bleed = printer.bleed }) => ({
      ...PRINT_LIMITS,
      who,
      sizes,
      bleed,
      safe,
      inkLimit,
      hasPlates: standard === 'PDF/X-4',
    }),
    async writeGame(job: GameJob, writeMore?: (press: PressSettings) => Promise<void>) {
      const { edition, choices, books, parts } = job;
      const { bleed = printer.bleed } = choices;
      const press = { standard, inkLimit, profile: await PressProfile.open(job.host, choices.icc) };
      for (const part of parts) {
        const { component } = part;
        const title = plainTitle(edition) + (component.isNamed ? ` · ${edition.titleOf(component)}` : '');
        const about = { title, language: edition.game.language, press };
        const shown = printer.order.filter((side) => sidesTaken(printer, edition, component).includes(side));
        for (const [name, sides] of filesOf(component.name, shown, choices))
          await job.pdf(name, { ...about, pages: cardPages(part, printer, sides, bleed) });
        // It lies exactly over a face.
        const nodes = choices.die ? [dieLineOf(edition.game, component)] : cutAndScoreLines(component, 'face', LINE);
        const { width, height } = component.size;
        if (choices.die || (isShaped(component) && !sizes))
          await job.pdf(`outlines/${component.name}.pdf`, { ...about, pages: [{ width, height, bleed, nodes }] });
      }
      for (const { name, title, language, pages, note } of books)
        await job.pdf(
          `${name}.pdf`,
          { title, language, pages: pages.map((page) => ({ ...page, bleed })), press },
          note,
        );
      await writeMore?.(press);
    },
  } satisfies Target;
}

/** The name of each file, with the sides that it holds. */
export const filesOf = (stem: string, sides: readonly Side[], { backs }: ExportChoices): [string, readonly Side[]][] =>
  backs === 'separate'
    ? sides.map((side) => [`${stem}-${side === 'face' ? 'fronts' : 'backs'}.pdf`, [side]])
    : [[`${stem}.pdf`, sides]];

function* cardPages(job: ExportJob, printer: PdfPrinter, shown: readonly Side[], bleed: Mm): Generator<CardPage> {
  const { component } = job;
  const whole = (printer.sizes ? uprightSides : sidesOf)(job);
  const inBleed = (drawn: Group, side: Side) =>
    group([drawn], { clip: { path: grownOutlineOf(component, bleed, side) }, repeated: drawn.repeated });
  const cut = component.shape.kind === 'rectangle' ? whole : mapSides(whole, inBleed);
  const withDie = (drawn: Group, side: Side) =>
    group([drawn, dieLineOf(job.edition.game, component, side)], { repeated: drawn.repeated });
  const sides = job.choices.die ? mapSides(cut, withDie) : cut;
  const { width, height } = sides.size;
  for (const { card, copies } of job.cards) {
    const pages = shown.map((side) => ({ width, height, bleed, card, nodes: [sides[side](card)] }));
    for (let copy = 0; copy < copies; copy++) yield* pages;
  }
}

const LINE = solidStroke(0.1);
