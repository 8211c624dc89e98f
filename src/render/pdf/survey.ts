import { remember } from '../../core/cache.ts';
import { type Box, grow } from '../../core/geometry.ts';
import type { Path } from '../../core/path.ts';
import { boundsOfAll } from '../../scene/bounds.ts';
import type { Group, SceneNode, Stroke } from '../../scene/nodes.ts';
import { stretchOf } from '../precision.ts';

// What is worth a form of its own. Weights count the numbers that would be written.
const LARGE_PATH = 64;
const LARGE_GROUP = 160;
const NODE_WEIGHT = 8;

interface Survey {
  readonly weight: number;
  readonly hasText: boolean;
}

const surveys = new WeakMap<Group, Survey>();

export const isLarge = (path: Path): boolean => path.points.length >= LARGE_PATH;

/** Text is what sets cards apart, so a group with any is shared only if it says that it is repeated. */
export function deservesForm(group: Group): boolean {
  if (group.repeated) return true;
  const { weight, hasText } = survey(group);
  return !hasText && weight >= LARGE_GROUP;
}

function survey(group: Group): Survey {
  return remember(surveys, group, () => {
    let weight = 0;
    for (const child of group.children) {
      if (child.kind === 'text' || (child.kind === 'group' && survey(child).hasText)) return { weight, hasText: true };
      weight += NODE_WEIGHT;
      if (child.kind === 'shape') weight += isLarge(child.path) ? 0 : child.path.points.length;
      else if (child.kind === 'group')
        weight += (child.clip?.path.points.length ?? 0) + (deservesForm(child) ? 0 : survey(child).weight);
    }
    return { weight, hasText: false };
  });
}

const structured = new WeakMap<Group, boolean>();

/** Whether a node is part of the logical structure, or has such a part in it. */
export const holdsStructure = (node: SceneNode): boolean =>
  node.kind === 'group' &&
  remember(structured, node, () => node.structure !== undefined || node.children.some(holdsStructure));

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
    if (node.kind !== 'group') most = Math.max(most, overshoot(node.kind === 'shape' ? node.stroke : node.outline));
    else most = Math.max(most, overshootOf(node.children) * (node.transform ? stretchOf(node.transform) : 1));
  }
  return most;
}

const overshoot = (stroke: Stroke | undefined): number =>
  stroke ? (stroke.width / 2) * (stroke.join === 'miter' ? Math.max(1, stroke.miterLimit) : 1) : 0;
