// Packs pieces into the area that a Cricut can print and then cut.

import { MM_PER_INCH, type Mm, portrait, type Size } from '../../base/geometry.ts';
import type { Component, Game } from '../../model/game.ts';
import { type BackMode, isFoldOver, type PrintSettings, sheetSettings } from '../../model/print-settings.ts';
import { copiesIn, type Selection } from '../selection.ts';
import { type Run, wholeRuns } from './runs.ts';
import { orientationOf } from './slots.ts';

/** What Design Space keeps along each edge. It leaves a little under its 7.44 × 9.94 in of Letter and 7.2 × 10.62 of A4. */
const BORDER: Mm = 13.65;
/** How far the marks in the corners reach into that area, as measured on Letter. */
const MARK_DEPTH: Mm = 0.335 * MM_PER_INCH;
/** How far they reach along its edges. Cricut does not say, so this is a guess. */
const MARK_LENGTH: Mm = MM_PER_INCH;

/** Pieces that are nearer than this may be traced as one. */
export const LEAST_GAP: Mm = 1;
/** Leaves room for the bleed that Design Space adds. */
const USUAL_GAP: Mm = 3;

/** Design Space measures a picture's whole rectangle. These pass inside the marks, or between them one way or the other. */
export function cricutAreas({ paper, margin }: PrintSettings): Size[] {
  const { width, height } = portrait(paper);
  const less = (across: Mm, down: Mm) => ({
    width: Math.max(0, width - 2 * Math.max(margin, BORDER + across)),
    height: Math.max(0, height - 2 * Math.max(margin, BORDER + down)),
  });
  return [less(MARK_DEPTH, MARK_DEPTH), less(0, MARK_LENGTH), less(MARK_LENGTH, 0)];
}

/** Design Space prints one side at a time. It cannot cut through a fold, so only a straight strip is folded. */
function backsFor({ shape }: Component, backs: BackMode): BackMode {
  const isStrip = isFoldOver(backs) && (backs === 'standee' || shape.kind === 'rectangle');
  return isStrip || backs === 'none' ? backs : 'separate';
}

/** Makes a sheet of one of the areas. The cut follows the edge of the art, so there is no bleed. */
function settingsFor(component: Component, settings: PrintSettings, choice: number): PrintSettings {
  const print = sheetSettings(component, settings);
  const paper = { ...print.paper, ...cricutAreas(print)[choice] };
  const gap = print.gap < LEAST_GAP ? USUAL_GAP : print.gap;
  const plain = { margin: 0, bleed: 0, marks: 'none', backOffset: [0, 0] } as const;
  return { ...print, ...plain, paper, orientation: orientationOf(paper), gap, backs: backsFor(component, print.backs) };
}

/** Each run is in the first area that holds the most of its pieces on the fewest sheets. Some may fit none. */
export function cricutRuns(game: Game, selection: Selection, print: PrintSettings): Run[] {
  const ways = cricutAreas(print).flatMap((_, choice) => {
    const components = new Map(game.components.map((each) => [each.name, settingsFor(each, print, choice)]));
    return wholeRuns(game, selection, { ...print, components });
  });
  ways.sort((one, other) => copiesIn(other.cards) - copiesIn(one.cards) || one.sheets.length - other.sheets.length);
  return game.components.flatMap((component) => ways.find((run) => run.component === component) ?? []);
}
