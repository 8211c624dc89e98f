import { unique } from '../../base/collections.ts';
import type { Size } from '../../base/geometry.ts';
import { listed, suggestion } from '../../base/messages.ts';
import { UsageError } from '../../base/problems.ts';
import { placeOf, valueAt } from '../../base/values.ts';
import type { PreflightSide } from '../../checks/preflight/check.ts';
import { shapedEdgeOf } from '../../checks/preflight/edge.ts';
import { preflightSide, preflightSize } from '../../checks/preflight/index.ts';
import { checkOwnInk, inkRegister } from '../../checks/preflight/plates.ts';
import { rulebookOf } from '../../layout/books.ts';
import { chartPages } from '../../layout/charts.ts';
import type { Card } from '../../model/game.ts';
import { TARGETS } from '../../output/targets/index.ts';
import { type ExportChoices, sidesTaken, type Target } from '../../output/targets/shared/target.ts';
import { needsCredit } from '../../scene/game-icons.ts';
import { group, type SceneNode } from '../../scene/nodes.ts';
import type { Edition } from '../../template/edition.ts';
import { type Progress, withProgressOf } from './options.ts';

export function targetNamed(name: string): Promise<Target> {
  const names = Object.keys(TARGETS);
  const load = names.includes(name) && TARGETS[name];
  if (!load) throw new UsageError(`there is no target "${name}"`, suggestion(name, names, `use ${listed(names)}`));
  return load();
}

/** Tells whether a card goes to a target. One whose component has `none` as its product there is made elsewhere. */
export function goesTo(target: string, { game, problems }: Edition): (card: Card) => boolean {
  const others = game.components.filter(({ settings }) => valueAt(settings.product, target) === 'none');
  for (const { name } of others) problems.note(`"${name}" is left out, as its product for ${target} is none.`);
  return ({ component }) => !others.includes(component);
}

interface PreflightJob {
  readonly target: Target;
  readonly choices: ExportChoices;
  readonly cards: readonly Card[];
  readonly paper: Size;
  readonly progress?: Progress;
  /** Some of a game's components go without its books. */
  readonly isPart?: boolean;
}

/**
 * Checks everything that a target will be given against its needs. To spare an export from laying it all out again, it
 * gives the books, and whether any side shows an icon that must be credited.
 */
export async function preflight(edition: Edition, { target, choices, cards, paper, progress, isPart }: PreflightJob) {
  const { game, problems } = edition;
  const needs = target.needs(choices);
  for (const code of target.fatalWarnings ?? []) problems.refuse(code);
  const components = unique(cards.map(({ component }) => component));
  for (const component of components) preflightSize(component, game, needs, problems.report);
  for (const component of components) await target.check?.(component, edition, choices);
  const oneSided = components.filter((component) => target.leavesOutBack?.(component, edition));
  const rasterise: PreflightSide['rasterise'] = async (...scene) =>
    (await import('../../output/rasterise.ts')).rasterise(edition.host, ...scene);
  const register = needs.hasPlates ? inkRegister() : undefined;
  let isCredited = false;
  for (const card of withProgressOf(cards, 'Preflighting card', progress)) {
    const { component } = card;
    await edition.host.pause();
    const sides = oneSided.includes(component) ? (['face'] as const) : sidesTaken(target, edition, component);
    const scenes: SceneNode[] = [];
    for (const side of sides) {
      const scene = edition[side](card);
      scenes.push(scene);
      register?.(scene, problems.about(card), () => placeOf(card.fields));
      isCredited ||= needsCredit(scene);
      const [size, edge] = [component.size, shapedEdgeOf(component, side)];
      await preflightSide({ scene, size, edge, needs, rasterise }, problems.about(card), () => placeOf(card.fields));
    }
    if (needs.hasPlates) checkOwnInk(card, scenes, problems.about(card));
  }
  if (!target.takesBooks || isPart) return { books: [], isCredited };
  const documents = { rulebook: await rulebookOf(edition, paper), charts: chartPages(edition, paper) };
  const books = Object.entries(documents).flatMap(([name, book]) =>
    book ? { ...book, name, pages: [...book.pages] } : [],
  );
  for (const page of books.flatMap(({ pages }) => pages)) {
    const side = { scene: group(page.nodes), size: page, needs, rasterise };
    register?.(side.scene, edition.report, () => placeOf(game.settings));
    await preflightSide(side, edition.report, () => placeOf(game.settings));
  }
  return { books, isCredited };
}
