import type { Host } from '../base/host.ts';
import { type CheckResult, Problems } from '../base/problems.ts';
import { type Card, printedCards } from '../model/game.ts';
import { editionsFor, type LanguageOptions, languagesLeftOut } from './open/edition.ts';
import { openProject } from './open/project.ts';
import type { DeckLocation } from './open/source.ts';
import { checkEdition, withPictures } from './shared/draw.ts';
import { ownPaper, type PrintOptions, type ProgressOptions, printSettings } from './shared/options.ts';

export interface CheckOptions extends DeckLocation, PrintOptions, LanguageOptions, ProgressOptions {
  /** Makes a warning fail the run. */
  readonly strict?: boolean;
  /** An export to preflight the deck for as well. */
  readonly target?: string;
  /** Makes whatever is not signed off an error. */
  readonly approved?: boolean;
}

/** Runs every check, text fit included, and writes nothing. */
export async function check(
  host: Host,
  options: CheckOptions,
): Promise<CheckResult & { readonly cards: readonly Card[]; readonly leftOut: readonly string[] }> {
  const exports = options.target === undefined ? undefined : await import('./shared/preflight.ts');
  const target = await exports?.targetNamed(options.target ?? '');
  const problems = new Problems();
  const project = await openProject(host, options, problems);
  if (!project) return { ...problems.result(options), cards: [], leftOut: [] };
  const print = printSettings(project, options);
  const lowInk = print.lowInk && !target && !options.approved;
  const { progress } = options;
  for await (const edition of editionsFor(project, options, problems, { lowInk })) {
    await withPictures([edition], async () => {
      await checkEdition(edition, print, progress);
      if (options.approved)
        await (await import('../checks/sign-off/sign-off.ts')).checkApproved(edition, ownPaper(project), options.deck);
      const cards = printedCards(edition.game.cards);
      if (target) await exports?.preflight(edition, { target, choices: {}, cards, paper: print.paper, progress });
    });
  }
  return { ...problems.result(options), cards: project.game.cards, leftOut: languagesLeftOut(project, options) };
}
