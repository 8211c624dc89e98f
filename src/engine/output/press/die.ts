import { fromPoints } from '../../base/geometry.ts';
import type { Component, Game, Side } from '../../model/game.ts';
import { outlineOf, seenFrom } from '../../model/outline.ts';
import { type Group, type Plate, type SceneNode, solidStroke, stroked } from '../../scene/nodes.ts';
import { onPlate } from '../../scene/plates.ts';
import { statedPlates } from '../../template/svg/plate.ts';

export const DIE_STROKE = solidStroke(fromPoints(0.5));

/** Factories do not agree on its name, so a deck may give one under `plates:`. */
export const diePlateOf = (game: Game): Plate => ({
  name: statedPlates(game).find(([, kind]) => kind === 'die')?.[0] ?? 'Dieline',
  kind: 'die',
});

/** A piece's edge, and its scores in dashes, from the top left corner of its trim. */
export function cutAndScoreLines(component: Component, side: Side, stroke = DIE_STROKE): SceneNode[] {
  const { size, shape } = component;
  const scores = shape.kind === 'outline' && shape.scores ? [seenFrom(side, size, shape.scores)] : [];
  return [
    stroked(outlineOf(component, side), stroke),
    ...scores.map((path) => stroked(path, { ...stroke, dash: [2, 1] })),
  ];
}

/** Those lines on the die's plate. Only a press file shows them. */
export const dieLineOf = (game: Game, component: Component, side: Side = 'face'): Group =>
  onPlate(diePlateOf(game), cutAndScoreLines(component, side));
