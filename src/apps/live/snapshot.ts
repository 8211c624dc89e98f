import { resolve } from 'pathe';
import { RecentMap, remember } from '../../engine/base/collections.ts';
import type { DeckFiles } from '../../engine/base/files.ts';
import type { Host } from '../../engine/base/host.ts';
import { errorCode, errorMessage, systemReason } from '../../engine/base/messages.ts';
import { type Diagnostic, Problems, type Report, type SourceText, UsageError } from '../../engine/base/problems.ts';
import { type LanguageOptions, languagesFor } from '../../engine/commands/open/edition.ts';
import { openProject } from '../../engine/commands/open/project.ts';
import type { DeckLocation } from '../../engine/commands/open/source.ts';
import { type PrintOptions, printSettings, type SelectionOptions } from '../../engine/commands/shared/options.ts';
import { rememberingParser } from '../../engine/formats/yaml/reparse.ts';
import { applyWaivers } from '../../engine/model/game.ts';
import type { PrintSettings } from '../../engine/model/print-settings.ts';
import type { ProjectCache } from '../../engine/model/read/project-cache.ts';
import { pathOfDeck } from '../../engine/model/read/read-file.ts';
import type { Project } from '../../engine/template/project.ts';
import type { FontLibrary } from '../../engine/text/fonts/library.ts';
import type { LanguageSettings } from '../../engine/text/scripts.ts';
import { Typesetter } from '../../engine/text/typesetter.ts';
import { ByteCache } from './pictures.ts';
import { FileStamps, WatchedFiles } from './stamps.ts';

export interface DeckOptions
  extends DeckLocation,
    LanguageOptions,
    Pick<PrintOptions, 'paper'>,
    Pick<SelectionOptions, 'component'> {}

/** The deck's files as they were after one save. */
export interface DeckSnapshot {
  readonly project: Project;
  readonly print: PrintSettings;
  /** The names of the only components to show. */
  readonly component?: readonly string[];
  /** The deck's own language comes first. */
  readonly languages: readonly string[];
  /** The problems that all languages share. A picture or an icon can add to them when it is first drawn. */
  readonly problems: Problems;
}

const PICTURE_BYTES = 64 * 2 ** 20;
const pictures = new ByteCache(PICTURE_BYTES);

/** Returns undefined if the deck is too broken to draw. */
export async function readSnapshot(
  options: DeckOptions,
  cache: DeckCache,
  problems: Problems,
): Promise<DeckSnapshot | undefined> {
  cache.begin([resolve(pathOfDeck(cache.host, options.deck))]);
  const project = await openProject(cache.host, options, problems, cache);
  if (!project) return undefined;
  project.icons.pictures.cache = pictures;
  const languages = languagesFor(project, { lang: 'all' }, problems);
  return { project, problems, languages, component: options.component, print: printSettings(project, options) };
}

/** A collector for one language, which knows the waivers and the cards that are already at fault. */
export function problemsForLanguage({ project, problems }: DeckSnapshot): Problems {
  const own = new Problems();
  applyWaivers(project.game, own);
  for (const found of problems.list()) own.merge(found);
  return own;
}

/** An error that would end any other command is shown on the page, since the next save may mend it. */
export function diagnosticOf(error: unknown): Diagnostic {
  const found = { code: 'unreadable-file', severity: 'error', place: { file: '' }, cards: [] } as const;
  if (error instanceof UsageError) return { ...found, message: error.message, hint: error.hint };
  // The system's own refusals, such as ENOENT.
  if (/^E[A-Z]+$/.test(errorCode(error) ?? ''))
    return {
      ...found,
      message: `the game cannot be read: ${systemReason(error)}`,
      hint: 'see that its folder is there',
    };
  const hint = 'this is a fault in Scrollwork; please report it';
  return { ...found, code: 'internal-error', message: errorMessage(error), hint };
}

interface CachedLibrary {
  library?: unknown;
  readonly basis: object | undefined;
  readonly stamps: FileStamps;
  /** Where the latest reading of the deck collects its problems. */
  report: Report;
  hasReported: boolean;
}

const REMEMBERED_FILES = 1000;
const REMEMBERED_TYPESETTERS = 4;

/**
 * What is kept from one save to the next. Whatever has reported a problem is made anew, so that the problem is reported
 * for as long as it lasts, and no longer.
 */
export class DeckCache implements ProjectCache {
  readonly parseYaml = rememberingParser('cards');
  private stamps: FileStamps;
  private hasBegun = false;
  /** Paths that are followed although the deck may not read them. */
  private readonly followed = new Set<string>();
  private readonly texts = new RecentMap<string, { text: string; parse: unknown; result: unknown }>(REMEMBERED_FILES);
  /** By the function that opened each, and the folders that it reads. */
  private readonly libraries = new Map<string, CachedLibrary>();
  private readonly openers = new Map<unknown, number>();
  private readonly typesetters = new WeakMap<FontLibrary, RecentMap<string, Typesetter>>();

  constructor(readonly host: Host) {
    this.stamps = new FileStamps(host.files);
  }

  follow(path: string): void {
    this.followed.add(path);
    this.stamps.note(path);
  }

  /** Starts a reading of the deck, which depends on these paths even if it fails at once. */
  begin(paths: readonly string[]): void {
    this.hasBegun = true;
    this.stamps = new FileStamps(this.host.files);
    for (const path of [...paths, ...this.followed]) this.stamps.note(path);
    for (const [key, { stamps }] of this.libraries) if (stamps.haveChanged()) this.libraries.delete(key);
  }

  paths(): string[] {
    return this.allStamps().flatMap((stamps) => [...stamps.keys()]);
  }

  isOutOfDate(): boolean {
    return !this.hasBegun || this.allStamps().some((stamps) => stamps.haveChanged());
  }

  /** If some of these files are all that has changed, it gives those, and they count as read. */
  takeChangesAmong(paths: readonly string[]): string[] {
    const changed = this.allStamps().flatMap((stamps) => stamps.changed());
    if (changed.some((path) => !paths.includes(path))) return [];
    for (const path of changed) {
      this.stamps.delete(path);
      this.stamps.note(path);
    }
    return changed;
  }

  files(files: DeckFiles): DeckFiles {
    return new WatchedFiles(files, this.stamps);
  }

  parsed<Result>(source: SourceText, parse: (source: SourceText, report: Report) => Result, report: Report): Result {
    const known = this.texts.get(source.file);
    if (known?.text === source.text && known.parse === parse) return known.result as Result;
    let isSound = true;
    const result = parse(source, (...problem) => {
      isSound = false;
      report(...problem);
    });
    if (isSound) this.texts.set(source.file, { text: source.text, parse, result });
    return result;
  }

  async opened<Library>(
    files: DeckFiles,
    open: (files: DeckFiles, report: Report) => Promise<Library>,
    report: Report,
    basis?: object,
  ): Promise<Library> {
    const opener = remember(this.openers, open, () => this.openers.size);
    const key = [opener, ...files.withBases().map(({ folder }) => folder)].join('\n');
    const known = this.libraries.get(key);
    if (known?.library && !known.hasReported && known.basis === basis) {
      known.report = report;
      return known.library as Library;
    }
    const cached: CachedLibrary = { basis, stamps: new FileStamps(this.host.files), report, hasReported: false };
    this.libraries.set(key, cached);
    cached.library = await open(new WatchedFiles(files, cached.stamps), (...problem) => {
      cached.hasReported = true;
      cached.report(...problem);
    });
    return cached.library as Library;
  }

  readonly typesetterFor = (fonts: FontLibrary, settings: LanguageSettings): Typesetter => {
    const known = remember(this.typesetters, fonts, () => new RecentMap(REMEMBERED_TYPESETTERS));
    return remember(known, JSON.stringify(settings), () => new Typesetter(fonts, settings));
  };

  private allStamps(): FileStamps[] {
    return [this.stamps, ...Array.from(this.libraries.values(), ({ stamps }) => stamps)];
  }
}
