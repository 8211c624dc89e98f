// Shows in the proof where the plates lie that other prints leave out. The art can still be read through hatching.

import { type Colour, rgb } from '../../base/colour.ts';
import { type Box, joinPaths, type Mm, polyline, rectangle } from '../../base/geometry.ts';
import { AS_MASK } from '../../scene/effects.ts';
import { filled, group, type Plate, type SceneNode, solidStroke, stroked } from '../../scene/nodes.ts';
import { holdsPlates, inksIn, partsOf } from '../../scene/plates.ts';

interface Look {
  readonly words: string;
  readonly colour: Colour;
  /** Which way its hatching leans. Without this, it is solid. */
  readonly lean?: 1 | -1;
}

const LOOKS: Partial<Record<Plate['kind'], Look>> = {
  varnish: { words: 'hatched pink', colour: rgb(255, 60, 170), lean: 1 },
  white: { words: 'hatched blue', colour: rgb(0, 190, 255), lean: -1 },
  die: { words: 'pink', colour: rgb(255, 60, 170) },
};

const PITCH: Mm = 1.2;

function painted({ colour, lean }: Look, area: Box): SceneNode {
  if (!lean) return filled(rectangle(area), colour);
  const { x, y, width, height } = area;
  const lines = Array.from({ length: Math.ceil((width + height) / PITCH) }, (_, at) => {
    const middle = x - height / 2 + at * PITCH;
    return polyline([middle + (lean * height) / 2, y, middle - (lean * height) / 2, y + height]);
  });
  return stroked(joinPaths(lines), solidStroke(0.25, colour));
}

/** What to draw over a side, within `area`. */
export function finishesOver(side: SceneNode, area: Box): SceneNode[] {
  if (!holdsPlates(side)) return [];
  const shown = (node: SceneNode): SceneNode =>
    node.kind === 'group'
      ? group(node.children.map(shown), { transform: node.transform, clip: node.clip, mask: node.mask })
      : node;
  return inksIn([side]).plates.flatMap(({ name, kind }) => {
    const look = LOOKS[kind];
    const own = partsOf(side, (node) => node.kind === 'group' && node.plate?.name === name);
    return look ? group([painted(look, area)], { mask: AS_MASK.alpha(own.map(shown)) }) : [];
  });
}

/** The names of a side's spot inks and plates, with how the proof shows each. */
export function platesInWords(side: SceneNode): string[] {
  if (!holdsPlates(side)) return [];
  const { spots, plates } = inksIn([side]);
  return [
    ...spots.map(({ name }) => name),
    ...plates.map(({ name, kind }) => (LOOKS[kind] ? `${name} (${LOOKS[kind].words})` : name)),
  ];
}
