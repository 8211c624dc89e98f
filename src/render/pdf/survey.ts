import { remember } from '../../core/cache.ts';
import { type Box, grow } from '../../core/geometry.ts';
import type { Path } from '../../core/path.ts';
import { boundsOfAll } from '../../scene/bounds.ts';
import { factOfGroups } from '../../scene/group-facts.ts';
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

export const isLarge = (path: Path): boolean => path.points.length >= LARGE_PATH;

/** Text is what sets cards apart, so a group with any is shared only if it says that it is repeated. */
export const deservesForm = (group: Group): boolean => group.repeated || isWorthSharing(survey(group));

const isWorthSharing = ({ weight, hasText }: Survey) => !hasText && weight >= LARGE_GROUP;

const WITH_TEXT: Survey = { weight: 0, hasText: true };

const survey: (group: Group) => Survey = factOfGroups((children) => {
  let weight = 0;
  for (const child of children) {
    const inner = child.kind === 'group' ? survey(child) : undefined;
    if (child.kind === 'text' || inner?.hasText) return WITH_TEXT;
    weight += NODE_WEIGHT;
    if (child.kind === 'shape') weight += isLarge(child.path) ? 0 : child.path.points.length;
    else if (child.kind === 'group' && inner)
      weight += (child.clip?.path.points.length ?? 0) + (child.repeated || isWorthSharing(inner) ? 0 : inner.weight);
  }
  return { weight, hasText: false };
});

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
