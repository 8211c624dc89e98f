import { remember } from '../base/cache.ts';
import { type Box, grow } from '../base/geometry.ts';
import { boundsOfAll } from '../scene/bounds.ts';
import type { SceneNode, Stroke } from '../scene/nodes.ts';
import { strokeOn } from '../scene/paints.ts';
import { stretchOf } from './precision.ts';

const extents = new WeakMap<readonly SceneNode[], Box | undefined>();

/** The box around some nodes with their mitres and square caps, since a form cuts off whatever is outside its own. */
export function extentOf(nodes: readonly SceneNode[]): Box | undefined {
  return remember(extents, nodes, () => {
    const bounds = boundsOfAll(nodes);
    return bounds && grow(bounds, overshootOf(nodes));
  });
}

function overshootOf(nodes: readonly SceneNode[]): number {
  let most = 0;
  for (const node of nodes) {
    if (node.kind === 'picture') continue;
    if (node.kind !== 'group') most = Math.max(most, overshoot(strokeOn(node)));
    else most = Math.max(most, overshootOf(node.children) * (node.transform ? stretchOf(node.transform) : 1));
  }
  return most;
}

const overshoot = (stroke: Stroke | undefined): number =>
  stroke ? (stroke.width / 2) * (stroke.join === 'miter' ? Math.max(1, stroke.miterLimit) : 1) : 0;
