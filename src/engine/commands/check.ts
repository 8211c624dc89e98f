import type { Host } from '../base/host.ts';
import { type CheckResult, Problems } from '../base/problems.ts';
import { type Card, printedCards } from '../model/game.ts';
import { editionsFor, type LanguageOptions, languagesLeftOut } from './open/edition.ts';
import { openProject } from './open/project.ts';
import type { DeckLocation } from './open/source.ts';
import { checkEdition, checkStyle, withPictures } from './shared/draw.ts';
import {
  chooseCards,
  ownPaper,
  type PrintOptions,
  type ProgressOptions,
  printSettings,
  type SelectionOptions,
} from './shared/options.ts';

export interface CheckOptions
  extends DeckLocation,
    PrintOptions,
    LanguageOptions,
    ProgressOptions,
    Pick<SelectionOptions, 'component'> {
  /** Makes a warning fail the run. */
  readonly strict?: boolean;
  /** An export to preflight the deck for as well. */
  readonly target?: string;
  /** Makes whatever is not signed off an error. */
  readonly approved?: boolean;
  /** Runs the editorial checks, even if the deck has no `style:`. */
  readonly editorial?: boolean;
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
  const { progress, component } = options;
  const chosen = chooseCards(project.game, { component });
  const others = new Set<string>();
  for await (const edition of editionsFor(project, options, problems, { lowInk })) {
    await withPictures([edition], async () => {
      await checkEdition(edition, print, progress);
      await checkStyle(edition, options);
      if (options.approved)
        await (await import('../checks/sign-off/sign-off.ts')).checkApproved(edition, ownPaper(project), options.deck);
      const own = new Set(chooseCards(edition.game, { component }));
      for (const card of edition.game.cards) if (!own.has(card)) others.add(card.id);
      if (!exports || !target) return;
      const cards = printedCards([...own]).filter(exports.goesTo(options.target ?? '', edition));
      await exports.preflight(edition, { target, choices: {}, cards, paper: print.paper, progress });
    });
  }
  const result = without(others, problems.result(options), options.strict);
  return { ...result, cards: chosen, leftOut: languagesLeftOut(project, options) };
}

/** Leaves the problems of the whole game, and those of the cards that are not among `ids`. */
function without(ids: ReadonlySet<string>, result: CheckResult, strict = false): CheckResult {
  const diagnostics = result.diagnostics.flatMap((found) => {
    const cards = found.cards.filter(({ id }) => !ids.has(id));
    return cards.length > 0 || found.cards.length === 0 ? { ...found, cards } : [];
  });
  return { ...result, diagnostics, ok: !diagnostics.some(({ severity }) => strict || severity === 'error') };
}
