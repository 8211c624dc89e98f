// The lines along which the pieces of a sheet are cut and folded, in the page's millimetres.

import {
  type Box,
  boxOf,
  joinPaths,
  type Path,
  pathBounds,
  polyline,
  rectangle,
  transformPath,
} from '../../base/geometry.ts';
import type { Side } from '../../model/game.ts';
import { outlineOf, seenFrom } from '../../model/outline.ts';
import { isFoldOver } from '../../model/print-settings.ts';
import { cutSizeOf, flapOf, type Sheet, type Slot, toPage } from './slots.ts';

export interface CutLines {
  /** A closed path for each piece, with its holes. */
  readonly cuts: readonly Path[];
  /** Open lines to fold along. */
  readonly scores: readonly Path[];
}

/** The box around the lines, by which a cutter's program places them. */
export const boxAround = ({ cuts, scores = [] }: Pick<CutLines, 'cuts'> & Partial<CutLines>): Box =>
  pathBounds(joinPaths([...cuts, ...scores])) ?? boxOf({ width: 0, height: 0 });

/** The lines of one side of a piece. */
export function linesOfSide({ component, front, back }: Slot, side: Side): CutLines {
  const { size, shape } = component;
  const matrix = toPage(size, side === 'face' ? front : back);
  const scores = shape.kind === 'outline' && shape.scores ? [seenFrom(side, size, shape.scores)] : [];
  return {
    cuts: [transformPath(matrix, outlineOf(component, side))],
    scores: scores.map((path) => transformPath(matrix, path)),
  };
}

/** The lines of the strip that holds both sides of a fold-over or a standee. */
export function linesOfStrip(slot: Slot): CutLines {
  const size = cutSizeOf(slot.component, slot.print);
  const matrix = toPage(size, { trim: slot.cut, turn: slot.front.turn });
  const flap = flapOf(slot);
  const folds = flap > 0 ? [flap, size.height / 2, size.height - flap] : [size.height / 2];
  return {
    cuts: [transformPath(matrix, rectangle(boxOf(size)))],
    scores: folds.map((y) => transformPath(matrix, polyline([0, y, size.width, y]))),
  };
}

/** What a machine cuts. It cannot cut through a fold, so the two sides of a shape are cut apart, to be glued together. */
export function linesOf({ slots, fold }: Sheet): CutLines {
  const lines = slots.flatMap((slot) => {
    const { backs } = slot.print;
    if (backs === 'standee' || (isFoldOver(backs) && slot.component.shape.kind === 'rectangle'))
      return [linesOfStrip(slot)];
    const hasBack = isFoldOver(backs) || (fold && backs !== 'none');
    return [linesOfSide(slot, 'face'), ...(hasBack ? [linesOfSide(slot, 'back')] : [])];
  });
  return { cuts: lines.flatMap(({ cuts }) => cuts), scores: lines.flatMap(({ scores }) => scores) };
}
