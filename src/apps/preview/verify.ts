import { whenLoaded } from '../../engine/base/loader.ts';
import { drawReferences } from '../../engine/commands/shared/draw.ts';
import { checkSheetsFit } from '../../engine/layout/sheets/plan.ts';
import { picturesIn } from '../../engine/scene/pictures/placed.ts';
import type { View } from './view.ts';

/** The quiet that a step waits for. A step cannot be interrupted, and the next save should not have to wait for one. */
const QUIET_MS = { card: 120, chart: 300, rulebook: 700 };

/** What `check` does after reading, in small steps. Before each, it gives how long the page should have been quiet. */
export async function* verify(view: View): AsyncGenerator<number> {
  const { drawer, reading } = view;
  const { edition } = drawer;
  const { game, project } = edition;
  checkSheetsFit(edition.game, reading.print, view.problems.report);
  const sides = view.facts.hasBacks ? (['face', 'back'] as const) : (['face'] as const);
  for (const card of game.cards) {
    for (const side of sides) {
      if (card.count === 0 || drawer.hasDrawn(card.id, side)) continue;
      yield QUIET_MS.card;
      const { scene } = await whenLoaded(() => drawer.draw(card, side));
      for (const [{ source }] of picturesIn([scene])) await source.verify();
    }
  }
  for (const name of game.settings.charts ?? project.templates.charts.keys()) {
    const template = project.templates.charts.get(name);
    yield QUIET_MS.chart;
    if (template) await whenLoaded(() => edition.chart(template));
  }
  if (project.rulebook) yield QUIET_MS.rulebook;
  await whenLoaded(() => drawReferences(edition, reading.print.paper));
  await project.icons.pictures.verify();
}
