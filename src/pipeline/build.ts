import { join } from 'node:path';
import type { Output } from '../core/output.ts';
import type { PrintSettings } from '../core/print-settings.ts';
import { UsageError } from '../core/problems.ts';
import { rulebookOf } from '../documents/books.ts';
import { cardSheets, gridFor, type Selection } from '../documents/card-sheets.ts';
import { chartPages } from '../documents/charts.ts';
import { copiesIn } from '../documents/piles.ts';
import { booklet, bookletPage } from '../documents/rulebook/booklet.ts';
import { describeShift } from '../documents/sheets/fit.ts';
import type { Edition } from '../project/edition.ts';
import { inLowInk, pagesInLowInk } from '../scene/low-ink/low-ink.ts';
import type { Group } from '../scene/nodes.ts';
import type { PagedDocument } from '../scene/page.ts';
import { checkDrawings, checkEdition } from './check.ts';
import type { Earlier } from './earlier.ts';
import type { ErrataPack } from './errata.ts';
import { printSettings } from './print-options.ts';
import { type BuiltFile, type Produced, type ProduceOptions, produce, streamPdf } from './produce.ts';
import { type SelectionOptions, selectCards, suffixOf } from './selection.ts';

export interface BuildOptions extends ProduceOptions, SelectionOptions {
  /** Also writes the whole deck as one PNG. */
  readonly contactSheet?: boolean;
  /** Also writes the rulebook imposed for folding and stapling. */
  readonly booklet?: boolean;
  /** A git revision or another deck. Makes an errata pack for its owners. */
  readonly since?: string;
}

/** Checks a deck and writes its files. They replace the earlier ones only if all is well. */
export async function build(options: BuildOptions): Promise<Produced> {
  if (options.since === undefined) return buildFor(undefined, options);
  return (await import('./earlier.ts')).withEarlier(options.since, options, (earlier) => buildFor(earlier, options));
}

const buildFor = (earlier: Earlier | undefined, options: BuildOptions): Promise<Produced> =>
  produce(options, (project) => {
    const print = printSettings(project, options);
    return {
      settings: { lowInk: print.lowInk },
      async make(edition, output, mayWrite) {
        // Cards are checked as they are drawn for the page, so a sound deck is laid out only once.
        const errata =
          earlier && mayWrite()
            ? await (await import('./errata.ts')).errataPack(earlier, edition, print, options)
            : undefined;
        if (mayWrite() && (errata || !earlier)) return writeEdition(edition, print, options, output, errata);
        await checkEdition(edition, print, options.progress);
        return [];
      },
    };
  });

async function writeEdition(
  edition: Edition,
  print: PrintSettings,
  options: BuildOptions,
  output: Output,
  errata?: ErrataPack,
): Promise<BuiltFile[]> {
  const { deck, project } = edition;
  const selection = errata?.selection ?? selectCards(project, options);
  const copies = copiesIn(selection.cards);
  if (copies === 0 && !errata)
    throw new UsageError('there is no card to print', 'choose cards whose count is 1 or more');
  if (options.booklet && !project.rulebook) {
    throw new UsageError('there is no rulebook to make a booklet of', 'write a rulebook.md beside the deck');
  }
  const files: BuiltFile[] = [];
  const ink = print.lowInk ? '-low-ink' : '';
  const inked = <Document extends PagedDocument>(document: Document) =>
    print.lowInk ? pagesInLowInk(document) : document;
  const pathOf = (name: string) => join(edition.name, name);
  const pdf = async (name: string, document: PagedDocument, facts?: Omit<BuiltFile, 'path'>) => {
    const of = facts?.sheets && facts.sheets * (print.backs.startsWith('duplex') ? 2 : 1);
    files.push({ ...(await streamPdf(output, pathOf(`${name}.pdf`), document, options.progress, of)), ...facts });
  };

  const pdfs = async () => {
    for (const side of print.backs === 'separate' ? (['fronts', 'backs'] as const) : [undefined]) {
      const sheets = cardSheets(edition, selection, print, side);
      const name = `cards-${print.paper.name}${suffixOf(options)}${ink}${side === 'backs' ? '-backs' : ''}`;
      const note = side === 'fronts' ? undefined : describeShift(deck.size, gridFor(edition, print), print);
      // A file of backs gets blank pages for the errata's, so that the two stacks stay in step.
      const after = (errata?.pages ?? []).map((page) => (side === 'backs' ? { ...page, nodes: [] } : page));
      await pdf(
        name,
        { ...sheets, pages: chained(sheets.pages, after) },
        { cards: copies, sheets: sheets.sheets, note },
      );
    }
    const printed = new Set(selection.cards.map(({ card }) => card));
    checkDrawings(
      edition,
      deck.cards.filter((card) => !printed.has(card)),
      options.progress,
    );
    const charts = chartPages(edition, print.paper);
    const rulebook = await rulebookOf(edition, print.paper);
    if (options.only || errata) return;
    if (charts) await pdf(`charts-${print.paper.name}${ink}`, inked(charts));
    if (rulebook) await pdf(`rulebook-${print.paper.name}${ink}`, inked(rulebook));
    if (rulebook && options.booklet) {
      const page = bookletPage(print.paper);
      const pages = (page !== print.paper && (await rulebookOf(edition, page))) || rulebook;
      await pdf(
        `rulebook-${print.paper.name}-booklet${ink}`,
        booklet(inked(pages), print.paper, edition.resources.typesetter.rightToLeft),
      );
    }
  };

  // The thumbnails are painted on other cores while the PDFs are written.
  const painter = options.contactSheet && copies > 0 ? await import('../render/contact-sheet.ts') : undefined;
  const [picture] = await Promise.all([painter?.contactSheet(sidesOf(edition, selection, print), deck.size), pdfs()]);
  if (picture) {
    const path = pathOf(`contact-sheet${suffixOf(options)}${ink}.png`);
    output.write(path, picture);
    files.push({ path: join(output.folder, path) });
  }
  return files;
}

function sidesOf(edition: Edition, { cards }: Selection, { lowInk }: PrintSettings): (() => Group)[] {
  const backs = edition.project.hasBacks ? new Set(cards.map(({ card }) => edition.back(card))) : [];
  const sides = [
    ...cards.map(
      ({ card }) =>
        () =>
          edition.face(card),
    ),
    ...Array.from(backs, (back) => () => back),
  ];
  return lowInk ? sides.map((side) => () => inLowInk(side())) : sides;
}

function* chained<Item>(...lists: Iterable<Item>[]): Generator<Item> {
  for (const list of lists) yield* list;
}
