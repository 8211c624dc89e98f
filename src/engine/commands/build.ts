import { join } from 'pathe';
import { kindOfPath } from '../base/files.ts';
import type { Host, Output } from '../base/host.ts';
import { listed } from '../base/messages.ts';
import { Problems, UsageError } from '../base/problems.ts';
import { booklet, bookletPage, drawBooks, rulebookOf } from '../layout/books.ts';
import { byComponent, type ComponentSelection, copiesIn } from '../layout/selection.ts';
import { describeShift } from '../layout/sheets/back-offset.ts';
import { cardSheets } from '../layout/sheets/card-sheets.ts';
import { describeTiles } from '../layout/sheets/fit.ts';
import { describeRegistration } from '../layout/sheets/registration.ts';
import { type Run, runsOf } from '../layout/sheets/runs.ts';
import { describeUntranslated } from '../layout/untranslated.ts';
import { hasComponents } from '../model/cut.ts';
import { BOOKS, type Component, fileTagOf } from '../model/game.ts';
import { nounFor } from '../model/piece-kind.ts';
import type { PrintSettings } from '../model/print-settings.ts';
import { CUTTER_WORDS } from '../model/translation/words.ts';
import { inLowInk } from '../scene/low-ink/low-ink.ts';
import type { Group, Page, PagedDocument } from '../scene/nodes.ts';
import type { Edition } from '../template/edition.ts';
import type { Project } from '../template/project.ts';
import type { Bundler } from './shared/bundler.ts';
import {
  bookOf,
  checkCardEdges,
  checkEdition,
  checkUnchosen,
  documentName,
  inChosenInk,
  sheetsName,
} from './shared/draw.ts';
import type { EarlierVersion, ErrataPack } from './shared/earlier-version.ts';
import { isFewCards, printSettings, selectCards, suffixOf, suffixOfPart } from './shared/options.ts';
import {
  type BuiltFile,
  type BuiltLanguage,
  type Produced,
  type ProduceOptions,
  type Producer,
  produce,
  streamPdf,
} from './shared/produce.ts';

export interface BuildOptions extends ProduceOptions {
  /** Also writes the whole deck as one PNG. */
  readonly contactSheet?: boolean;
  /** Also writes the rulebook imposed for folding and stapling. */
  readonly booklet?: boolean;
  /** Also writes the whole game as one PDF, to publish. */
  readonly bundle?: boolean;
  /** Prints in spite of errors on cards, and marks those cards. */
  readonly draft?: boolean;
}

/** Checks a deck and writes its PDFs or, with `since`, an errata pack for the owners of that version. */
export async function build(host: Host, options: BuildOptions, problems?: Problems): Promise<Produced> {
  if (options.booklet && (isFewCards(options) || options.since !== undefined))
    throw new UsageError('a few cards are printed without the rulebook', 'make the booklet in a build of its own');
  if (options.bundle && (isFewCards(options) || options.component || options.since !== undefined))
    throw new UsageError(
      'a bundle holds the whole game, and not a part of it',
      'make the bundle in a build of its own',
    );
  const producerFor = (project: Project, earlier?: EarlierVersion): Producer => {
    const print = printSettings(project, options);
    return {
      settings: { lowInk: print.lowInk, marksFaults: options.draft },
      isDraft: options.draft,
      suitsWorkers: !earlier && !options.draft,
      async make(edition, output, mayWrite) {
        // A card can be marked only once all its errors are known.
        if (options.draft) await checkEdition(edition, print, options.progress);
        // Cards are checked as they are drawn for the page, so a sound deck is laid out only once.
        const errata = mayWrite() ? await earlier?.errataPack(edition, print, options) : undefined;
        if (mayWrite() && (errata || !earlier)) return writeEdition({ edition, print, options, output, errata });
        await checkEdition(edition, print, options.progress);
        return [];
      },
    };
  };
  return produce(host, options, producerFor, problems);
}

/** What a worker does. A language that fails is left to the main run, which reports it in its turn. */
export async function buildLanguage(host: Host, options: BuildOptions): Promise<BuiltLanguage | undefined> {
  const problems = new Problems();
  const { ok, files } = await build(host, options, problems);
  return ok ? { files, found: problems.found() } : undefined;
}

/** One language of one build. */
interface Job {
  readonly edition: Edition;
  readonly print: PrintSettings;
  readonly options: BuildOptions;
  readonly output: Output;
  readonly errata?: ErrataPack;
  readonly bundler?: Bundler;
}

async function writeEdition(given: Job): Promise<BuiltFile[]> {
  const { edition, options, errata } = given;
  const chosen = errata?.selection ?? selectCards(edition, options);
  const selection = options.draft ? { ...chosen, errors: errorsByCard(edition) } : chosen;
  if (selection.cards.length === 0 && !errata)
    throw new UsageError('there is no card to print', 'choose cards whose count is 1 or more');
  if (options.booklet && !edition.project.rulebook)
    throw new UsageError('there is no rulebook to make a booklet of', 'write a rulebook.md beside the deck');
  const bundler = options.bundle
    ? new (await import('./shared/bundler.ts')).Bundler(edition, selection, given.print)
    : undefined;
  const job = { ...given, bundler };
  const parts = byComponent(edition.game, selection);
  const painter =
    options.contactSheet && selection.cards.length > 0 ? await import('../output/contact-sheet.ts') : undefined;
  const pdfs = async () => {
    const sheets: BuiltFile[] = [];
    const runs = runsOf(edition.game, selection, job.print);
    for (const run of runs)
      sheets.push(...(await writeSheets(job, run, run === runs.at(-1) ? errata?.swaps.pages : [])));
    checkUnchosen(edition, selection.cards, options.progress);
    await checkCardEdges(edition, job.print);
    if (!isFewCards(options) && !options.component && !errata)
      return [...sheets, ...(await writeBooks(job)), ...(await writeBundle(job, runs))];
    await drawBooks(edition, job.print.paper);
    return sheets;
  };
  // The thumbnails are painted on other cores while the PDFs are written.
  const painting = parts.map(async (part) => painter?.contactSheet(edition.host, sidesOf(job, part), part.component));
  const work = [Promise.all(painting), pdfs()] as const;
  // If one fails, the other must not go on writing while the build is cleared away or tried again.
  await Promise.allSettled(work);
  const [pictures, files] = await Promise.all(work);
  return [...files, ...parts.flatMap(({ component }, index) => writeContactSheet(job, component, pictures[index]))];
}

function errorsByCard({ problems }: Edition): Map<string, string[]> {
  const errors = new Map<string, string[]>();
  for (const { code, cards } of problems.errors())
    for (const card of cards)
      if (problems.hasErrorOn(card)) errors.set(card.id, [...new Set(errors.get(card.id)).add(code)]);
  return errors;
}

const draftSuffix = ({ draft }: BuildOptions) => (draft ? '-draft' : '');

function writeDocument({ edition, output, options }: Job, name: string, document: PagedDocument, pages?: number) {
  const path = join(edition.name, `${name}${draftSuffix(options)}.pdf`);
  return streamPdf(edition.host, output, path, document, options.progress, pages);
}

/** `appendix` follows the sheets in the same file. */
async function writeSheets(job: Job, run: Run, appendix: readonly Page[] = []): Promise<BuiltFile[]> {
  const { print, sheets } = run;
  const noun = nounFor(run.cards.map(({ card }) => card)) === 'piece' && ({ noun: 'piece' } as const);
  const files: BuiltFile[] = [];
  for (const side of print.backs === 'separate' ? (['fronts', 'backs'] as const) : [undefined]) {
    const document = cardSheets(job.edition, run, side);
    // A file of backs gets blank pages for the appendix, so that the two stacks stay in step.
    const after = appendix.map((page) => (side === 'backs' ? { ...page, nodes: [] } : page));
    const pages = sheets.length * (print.backs.startsWith('duplex') ? 2 : 1) + after.length;
    const name = nameOf(job, run, side === 'backs');
    const own = job.bundler?.addSheets(run, side, document) ?? document.pages;
    const file = await writeDocument(job, name, { ...document, pages: chained(own, after) }, pages);
    const hasSwaps = appendix.length > 0 && hasComponents(job.edition.game);
    const marks = describeRegistration(sheets);
    const ofFronts = [...describeTiles(sheets), marks, marks && describeUntranslated(job.edition, CUTTER_WORDS)];
    const notes = [
      ...(side === 'backs' ? [] : ofFronts),
      side !== 'fronts' && sheets[0] && describeShift(sheets[0]),
      side !== 'backs' && hasSwaps && 'it ends with the list of swaps',
      !side && describeOldBacks(job, run),
      run.component.isNamed && document.leftOut.size > 0 && `a sheet has no room for ${listed([...document.leftOut])}`,
    ];
    const note = notes.filter(Boolean).join('; ') || undefined;
    files.push({ ...file, cards: copiesIn(run.cards), ...noun, sheets: sheets.length, note });
  }
  return files;
}

function nameOf({ options }: Job, { component, components, print }: Run, isBacks: boolean): string {
  // Shared sheets that lack one of their components must not pass for the whole.
  const chosen = components.filter(({ name }) => options.component?.includes(name) ?? true);
  const part = chosen.length < components.length ? suffixOfPart(chosen) : '';
  return sheetsName(component, print, part + suffixOf(options), isBacks);
}

/** A file of backs from an earlier build looks like the partner of the new sheets, and may not match them. */
function describeOldBacks(job: Job, run: Run): string | undefined {
  const { edition, options, output } = job;
  const name = `${nameOf(job, run, true)}${draftSuffix(options)}.pdf`;
  return kindOfPath(edition.host, join(output.folder, edition.name, name)) && `${name} is left from an earlier build`;
}

async function writeBooks(job: Job): Promise<BuiltFile[]> {
  const { edition, print, options } = job;
  const files: BuiltFile[] = [];
  for (const name of BOOKS) {
    const book = await bookOf(edition, name, print);
    if (!book) continue;
    files.push(await writeDocument(job, documentName(name, print), book));
    job.bundler?.addBook(name, book);
  }
  const pages = options.booklet && (await rulebookOf(edition, bookletPage(print.paper)));
  if (!pages) return files;
  const folded = booklet(inChosenInk(pages, print), print.paper, edition.resources.typesetter.rightToLeft);
  return [...files, await writeDocument(job, documentName('rulebook', print, '-booklet'), folded)];
}

async function writeBundle(job: Job, runs: readonly Run[]): Promise<BuiltFile[]> {
  if (!job.bundler) return [];
  const { document, note } = job.bundler.finish(runs);
  const name = documentName('print-and-play', job.print, suffixOf(job.options));
  return [{ ...(await writeDocument(job, name, document, document.count)), note }];
}

function writeContactSheet({ edition, print, options, output }: Job, component: Component, picture?: Uint8Array) {
  if (!picture) return [];
  const stem = [fileTagOf(component), 'contact-sheet'].filter(Boolean).join('-');
  const name = `${stem}${suffixOf(options)}${print.lowInk ? '-low-ink' : ''}${draftSuffix(options)}.png`;
  output.write(join(edition.name, name), picture);
  return [{ path: join(output.folder, edition.name, name) }];
}

function sidesOf({ edition, print }: Job, { cards, component }: ComponentSelection) {
  const faces = cards.map((each) => () => edition.face(each.card));
  const backs = edition.project.backed.has(component.name) ? new Set(cards.map(({ card }) => edition.back(card))) : [];
  const inked = (sides: (() => Group)[]) => (print.lowInk ? sides.map((side) => () => inLowInk(side())) : sides);
  return { face: inked(faces), back: inked(Array.from(backs, (back) => () => back)) };
}

function* chained<Item>(...lists: Iterable<Item>[]): Generator<Item> {
  for (const list of lists) yield* list;
}
