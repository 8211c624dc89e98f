import { join } from 'node:path';
import { PSEUDO } from '../core/language.ts';
import { Output, outputBeside } from '../core/output.ts';
import type { PrintSettings } from '../core/print-settings.ts';
import { Problems, reportFault, UsageError } from '../core/problems.ts';
import { cardSheets, gridFor, type Selection } from '../documents/card-sheets.ts';
import { chartPages } from '../documents/charts.ts';
import { booklet, bookletPage } from '../documents/rulebook/booklet.ts';
import { describeShift } from '../documents/sheets/fit.ts';
import type { Edition } from '../project/edition.ts';
import { openProject } from '../project/project.ts';
import { writePdf } from '../render/pdf/write-pdf.ts';
import { inLowInk, pagesInLowInk } from '../scene/low-ink/low-ink.ts';
import type { Group } from '../scene/nodes.ts';
import type { PagedDocument } from '../scene/page.ts';
import { type CheckOptions, type CheckResult, checkDrawings, checkEdition, resultOf, rulebookOf } from './check.ts';
import { editionIn, languagesFor } from './languages.ts';
import { printSettings } from './print-options.ts';
import { tracked } from './progress.ts';
import { type SelectionOptions, selectCards, suffixOf } from './selection.ts';

export interface BuildOptions extends CheckOptions, SelectionOptions {
  /** The default is `output` beside the deck. */
  readonly out?: string;
  /** Also writes the whole deck as one PNG. */
  readonly contactSheet?: boolean;
  /** Also writes the rulebook imposed for folding and stapling. */
  readonly booklet?: boolean;
}

export interface BuiltFile {
  readonly path: string;
  readonly pages?: number;
  /** The copies that it prints. */
  readonly cards?: number;
  /** Of paper. */
  readonly sheets?: number;
  /** What became of the back offset, if there is one. */
  readonly note?: string;
}

export interface BuildResult extends CheckResult {
  /** Those that were written. */
  readonly files: readonly BuiltFile[];
}

/** Checks a deck and writes its files. They replace the earlier ones only if all is well. */
export async function build(options: BuildOptions): Promise<BuildResult> {
  const problems = new Problems();
  const project = await openProject(options, problems);
  if (!project) return { ...resultOf(problems, options), files: [] };
  const languages = languagesFor(project, options, problems);
  const print = printSettings(project, options);
  // A pseudo build is for finding faults, so it goes on in spite of them.
  const mayWrite = () => options.lang === PSEUDO || !problems.fails(options.strict);
  const output = new Output(options.out ?? outputBeside(project.files.folder));
  project.icons.pictures.cacheIn(output.folder);
  let files: BuiltFile[] = [];
  try {
    const staged: BuiltFile[] = [];
    for (const language of languages) {
      const edition = await editionIn(project, language, problems, { lowInk: print.lowInk });
      // Cards are checked as they are drawn for the page, so a sound deck is laid out only once.
      if (edition && mayWrite()) staged.push(...(await writeEdition(edition, print, options, output)));
      else if (edition) await checkEdition(edition, print, options.progress);
    }
    await project.icons.pictures.verify();
    if (mayWrite()) {
      output.commit();
      files = staged;
    }
  } catch (error) {
    reportFault(error, problems.report);
  } finally {
    output.discard();
  }
  return { ...resultOf(problems, options), files };
}

async function writeEdition(
  edition: Edition,
  print: PrintSettings,
  options: BuildOptions,
  output: Output,
): Promise<BuiltFile[]> {
  const { deck, project } = edition;
  const selection = selectCards(project, options);
  const copies = selection.cards.reduce((sum, each) => sum + each.copies, 0);
  if (copies === 0) throw new UsageError('there is no card to print', 'choose cards whose count is 1 or more');
  if (options.booklet && !project.rulebook) {
    throw new UsageError('there is no rulebook to make a booklet of', 'write a rulebook.md beside the deck');
  }
  const files: BuiltFile[] = [];
  const ink = print.lowInk ? '-low-ink' : '';
  const inked = <Document extends PagedDocument>(document: Document) =>
    print.lowInk ? pagesInLowInk(document) : document;
  const pathOf = (name: string) => join(edition.name, name);
  const pdf = async (name: string, document: PagedDocument, facts?: Omit<BuiltFile, 'path'>) => {
    const path = pathOf(`${name}.pdf`);
    const of = facts?.sheets && facts.sheets * (print.backs.startsWith('duplex') ? 2 : 1);
    const watched = {
      ...document,
      pages: tracked(document.pages, { doing: `Writing ${name}.pdf, page`, of }, options.progress),
    };
    const { pages } = await output.stream(path, (write) =>
      writePdf(watched, write, (all) => tracked(all, { doing: 'Preparing picture', of: all.length }, options.progress)),
    );
    files.push({ path: join(output.folder, path), pages, ...facts });
  };

  const pdfs = async () => {
    for (const side of print.backs === 'separate' ? (['fronts', 'backs'] as const) : [undefined]) {
      const sheets = cardSheets(edition, selection, print, side);
      const name = `cards-${print.paper.name}${suffixOf(options)}${ink}${side === 'backs' ? '-backs' : ''}`;
      const note = side === 'fronts' ? undefined : describeShift(deck.size, gridFor(edition, print), print);
      await pdf(name, sheets, { cards: copies, sheets: sheets.sheets, note });
    }
    const printed = new Set(selection.cards.map(({ card }) => card));
    checkDrawings(
      edition,
      deck.cards.filter((card) => !printed.has(card)),
      options.progress,
    );
    const charts = chartPages(edition, print.paper);
    const rulebook = await rulebookOf(edition, print.paper);
    if (options.only) return;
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
  const painter = options.contactSheet ? await import('../render/contact-sheet.ts') : undefined;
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
