import type { Game } from '../../model/game.ts';
import { type PrintSettings, sheetSettings } from '../../model/print-settings.ts';
import type { Selection } from '../selection.ts';
import { planSheet } from './plan.ts';
import { type Run, runsOf, sharers } from './runs.ts';

/** The runs of the pieces that fit on one sheet. A machine cannot cut the others. */
export function wholeRuns(game: Game, selection: Selection, print: PrintSettings): Run[] {
  const fitting = sharers(game).flatMap((components) =>
    components.filter((component) => {
      const { bleed, backs, turn } = sheetSettings(component, print);
      return planSheet(component, { ...sheetSettings(components[0], print), bleed, backs, turn });
    }),
  );
  const cards = selection.cards.filter(({ card }) => fitting.includes(card.component));
  return cards.length > 0 ? runsOf(game, { ...selection, cards }, print) : [];
}
