import type { Size } from '../core/geometry.ts';
import type { PrintSettings } from '../core/print-settings.ts';
import { attempt, type Diagnostic, Problems } from '../core/problems.ts';
import type { Card } from '../deck/deck.ts';
import { rulebookOf } from '../documents/books.ts';
import { gridFor } from '../documents/card-sheets.ts';
import { chartPages } from '../documents/charts.ts';
import type { Edition } from '../project/edition.ts';
import { openProject } from '../project/project.ts';
import type { DeckLocation } from '../project/source.ts';
import { editionIn, type LanguageOptions, languagesFor } from './languages.ts';
import { type PrintOptions, printSettings } from './print-options.ts';
import { type Progress, type ProgressOptions, tracked } from './progress.ts';

export interface CheckOptions extends DeckLocation, PrintOptions, LanguageOptions, ProgressOptions {
  /** Makes a warning fail the run. */
  readonly strict?: boolean;
  /** An export to preflight the deck for as well. */
  readonly target?: string;
  /** Makes whatever is not signed off an error. */
  readonly approved?: boolean;
}

export interface CheckResult {
  readonly ok: boolean;
  readonly diagnostics: readonly Diagnostic[];
}

export const resultOf = (problems: Problems, { strict }: CheckOptions): CheckResult => ({
  ok: !problems.fails(strict),
  diagnostics: problems.list(),
});

/** Draws cards for the sake of what that reports. A card with a count of 0 never prints, so its look is no matter. */
export function checkDrawings(edition: Edition, cards: readonly Card[], progress?: Progress): void {
  const printed = cards.filter(({ count }) => count > 0);
  for (const card of tracked(printed, { doing: 'Checking card', of: printed.length }, progress)) {
    edition.face(card);
    if (edition.project.hasBacks) edition.back(card);
  }
}

export async function drawReferences(edition: Edition, paper: Size): Promise<void> {
  chartPages(edition, paper);
  await rulebookOf(edition, paper);
}

export async function drawEverything(edition: Edition, paper: Size, progress?: Progress): Promise<void> {
  checkDrawings(edition, edition.deck.cards, progress);
  await drawReferences(edition, paper);
}

export async function checkEdition(edition: Edition, print: PrintSettings, progress?: Progress): Promise<void> {
  attempt(edition.problems.report, () => gridFor(edition, print));
  await drawEverything(edition, print.paper, progress);
  await edition.project.icons.pictures.verify();
}

/** Books are signed off on the deck's own paper, whatever paper this run is for. */
async function checkApproved(edition: Edition): Promise<void> {
  const [{ readApprovals }, { reportOpen }] = await Promise.all([
    import('../proofing/approvals.ts'),
    import('../proofing/sign-off.ts'),
  ]);
  const approvals = readApprovals(edition.project.files, edition.problems.report);
  if (approvals) await reportOpen(edition, printSettings(edition.project, {}).paper, approvals[edition.name]);
}

/** Runs every check, text fit included, and writes nothing. */
export async function check(options: CheckOptions): Promise<CheckResult & { readonly cards: readonly Card[] }> {
  const exports = options.target === undefined ? undefined : await import('./preflight.ts');
  const target = await exports?.targetNamed(options.target ?? '');
  const problems = new Problems();
  const project = await openProject(options, problems);
  if (!project) return { ...resultOf(problems, options), cards: [] };
  const print = printSettings(project, options);
  for (const language of languagesFor(project, options, problems)) {
    const edition = await editionIn(project, language, problems, {
      lowInk: print.lowInk && !target && !options.approved,
    });
    if (!edition) continue;
    const { progress } = options;
    await checkEdition(edition, print, progress);
    if (options.approved) await checkApproved(edition);
    const cards = edition.deck.cards.filter(({ count }) => count > 0);
    if (target) await exports?.preflight(edition, { target, choices: {}, cards, paper: print.paper, progress });
  }
  return { ...resultOf(problems, options), cards: project.deck.cards };
}
