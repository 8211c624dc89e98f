import { basename, join } from 'pathe';
import { outputBeside } from '../../base/files.ts';
import type { Host, Output } from '../../base/host.ts';
import { PSEUDO } from '../../base/language.ts';
import { type CheckResult, type Diagnostic, type Found, Problems, reportFault } from '../../base/problems.ts';
import { type PdfDocument, writePdf } from '../../output/pdf/write-pdf.ts';
import type { Page } from '../../scene/nodes.ts';
import type { Edition, EditionSettings } from '../../template/edition.ts';
import type { Project } from '../../template/project.ts';
import type { CheckOptions } from '../check.ts';
import { editionIn, languagesFor } from '../open/edition.ts';
import { openProject } from '../open/project.ts';
import { checkStyle, withPictures } from './draw.ts';
import type { EarlierVersion } from './earlier-version.ts';
import { type Progress, refuseIdleWhere, type SelectionOptions, withProgressOf } from './options.ts';

export interface ProduceOptions extends CheckOptions, SelectionOptions {
  /** A git revision or another deck, to limit the files to what has changed since. */
  readonly since?: string;
  /** The default is `output` beside the deck. */
  readonly out?: string;
}

export interface BuiltFile {
  readonly path: string;
  readonly pages?: number;
  /** The copies that it prints. */
  readonly cards?: number;
  /** What those are called, if they are no cards. */
  readonly noun?: 'piece';
  /** Sheets of paper. */
  readonly sheets?: number;
  /** Anything else that the user should know of it. */
  readonly note?: string;
}

export interface Produced extends CheckResult {
  /** The files that were written. */
  readonly files: readonly BuiltFile[];
  /** Whether every error is on a card and some cards have none, so that a draft would be of use. */
  readonly isPartlySound?: boolean;
}

/** A language that a worker built with no failure. Its files are in the output already. */
export interface BuiltLanguage {
  readonly files: readonly BuiltFile[];
  readonly found: Found;
}

export interface Producer {
  readonly settings?: EditionSettings;
  /** Whether its files are for finding faults, and so are written in spite of them. */
  readonly showsFaults?: boolean;
  /** Whether errors on cards are let through. */
  readonly isDraft?: boolean;
  /** Whether a worker's `buildLanguage` makes the same files. */
  readonly suitsWorkers?: boolean;
  /** Writes one language's files aside. Once `mayWrite` is false, it need only report problems. */
  make(edition: Edition, output: Output, mayWrite: () => boolean): Promise<BuiltFile[]>;
  /** For what can be decided only once everything is written. A fault that it throws leaves all as it was. */
  beforeCommit?(): void;
}

/** Opens a deck and makes files of it in each language. They replace the earlier ones only if all is well. */
export async function produce(
  host: Host,
  options: ProduceOptions,
  producerFor: (project: Project, earlier?: EarlierVersion) => Producer,
  problems = new Problems(),
): Promise<Produced> {
  if (options.since !== undefined) {
    const { withEarlierVersion } = await import('./earlier-version.ts');
    return withEarlierVersion(host, options.since, options, (earlier) =>
      produce(host, { ...options, since: undefined }, (project) => producerFor(project, earlier)),
    );
  }
  const project = await openProject(host, options, problems);
  if (!project) return { ...problems.result(options), files: [] };
  refuseIdleWhere(project.game);
  const languages = languagesFor(project, options, problems);
  const producer = producerFor(project);
  const { settings, showsFaults = options.lang === PSEUDO, isDraft, make, beforeCommit } = producer;
  const mayWrite = () =>
    showsFaults ||
    !problems.fails(options.strict) ||
    (isDraft === true && faultyCardsOnly(problems.list(), options) !== undefined);
  const output = host.output(options.out ?? outputBeside(host, project.files.folder));
  project.icons.pictures.cacheIn(output.folder);
  const workers = producer.suitsWorkers && languages.length > 2 ? await host.workers?.() : undefined;
  const shared =
    workers &&
    new (await import('./share-languages.ts')).SharedLanguages<BuiltLanguage>(workers, languages, options, output);
  let files: BuiltFile[] = [];
  try {
    const staged: (readonly BuiltFile[])[] = [];
    for (const language of languages) {
      const built = await shared?.take(language);
      // After a failure, a language is checked otherwise than the worker did.
      if (built && !problems.fails(options.strict)) {
        problems.adopt(built.found);
        staged.push(built.files);
        continue;
      }
      const edition = await editionIn(project, language, problems, settings);
      if (!edition) continue;
      // A proof looks for every problem by itself.
      if (!showsFaults) await withPictures([edition], () => checkStyle(edition, options));
      staged.push(await withPictures([edition], () => make(edition, output, mayWrite)));
    }
    await project.icons.pictures.verify();
    if (mayWrite()) {
      beforeCommit?.();
      output.commit();
      files = staged.flat();
    }
  } catch (error) {
    reportFault(error, problems.report);
  } finally {
    await shared?.stop();
    output.discard();
  }
  const result = problems.result(options);
  const faulty = faultyCardsOnly(result.diagnostics, options)?.size ?? 0;
  const isPartlySound = faulty > 0 && faulty < project.game.cards.length;
  return { ...result, ok: result.ok || (isDraft === true && files.length > 0), files, isPartlySound };
}

/** The ids of the cards that fail a run, or undefined if something else fails it too. */
function faultyCardsOnly(diagnostics: readonly Diagnostic[], { strict }: CheckOptions): Set<string> | undefined {
  const failing = diagnostics.filter(({ severity }) => strict || severity === 'error');
  if (failing.some(({ cards }) => cards.length === 0)) return undefined;
  return new Set(failing.flatMap(({ cards }) => cards.map(({ id }) => id)));
}

/** An output for showing what a command would print. It takes a document's pages, and no PDF is made of them. */
export interface PageOutput extends Output {
  /** Gives their number. */
  takePages(path: string, pages: Iterable<Page>): Promise<number>;
}

/** `pageCount` is 0 if it is not known. */
export async function streamPdf(
  host: Host,
  output: Output | PageOutput,
  path: string,
  document: PdfDocument,
  progress?: Progress,
  pageCount = 0,
): Promise<BuiltFile> {
  const watched = withProgressOf(document.pages, `Writing ${basename(path)}, page`, progress, pageCount);
  if ('takePages' in output) return { path: join(output.folder, path), pages: await output.takePages(path, watched) };
  const { pages } = await output.stream(path, (write) =>
    writePdf(host, { ...document, pages: watched }, write, (all) => withProgressOf(all, 'Preparing picture', progress)),
  );
  return { path: join(output.folder, path), pages };
}
