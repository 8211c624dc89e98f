import { resolve } from 'node:path';
import { errorMessage } from '../../engine/base/messages.ts';
import { type Diagnostic, Problems, UsageError } from '../../engine/base/problems.ts';
import { type LanguageOptions, languagesFor } from '../../engine/commands/open/edition.ts';
import { openProject } from '../../engine/commands/open/project.ts';
import type { DeckLocation } from '../../engine/commands/open/source.ts';
import { type PrintOptions, printSettings } from '../../engine/commands/shared/options.ts';
import type { PrintSettings } from '../../engine/model/print-settings.ts';
import { pathOfDeck } from '../../engine/model/read/read-file.ts';
import { applyWaivers } from '../../engine/model/waivers.ts';
import type { Project } from '../../engine/template/project.ts';
import { nodeHost } from '../../hosts/node/index.ts';
import type { PreviewCache } from './cache.ts';
import { ByteCache } from './pictures.ts';

export interface DeckOptions extends DeckLocation, LanguageOptions, Pick<PrintOptions, 'paper'> {}

/** The deck's files as they were after one save. */
export interface DeckSnapshot {
  readonly project: Project;
  readonly print: PrintSettings;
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
  cache: PreviewCache,
  problems: Problems,
): Promise<DeckSnapshot | undefined> {
  cache.begin([resolve(pathOfDeck(nodeHost, options.deck))]);
  const project = await openProject(nodeHost, options, problems, cache);
  if (!project) return undefined;
  project.icons.pictures.cache = pictures;
  const languages = languagesFor(project, { lang: 'all' }, problems);
  return { project, problems, languages, print: printSettings(project, options) };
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
  const [code, hint] =
    error instanceof UsageError
      ? ['unreadable-file', error.hint]
      : ['internal-error', 'this is a fault in Scrollwork; please report it'];
  return { code, severity: 'error', message: errorMessage(error), hint, place: { file: '' }, cards: [] };
}
