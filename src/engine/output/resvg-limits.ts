import { remember } from '../base/cache.ts';
import { type Box, IDENTITY, type Matrix, multiply, transformBox, union } from '../base/geometry.ts';
import { boundsOf } from '../scene/bounds.ts';
import type { Group, Picture, SceneNode } from '../scene/nodes.ts';

/** In widths and heights of the picture. resvg's limit is 2, but its boxes may be a little larger than ours. */
const FURTHEST = 1.8;

/**
 * resvg 2.6 paints a clipped or translucent group on a layer, and cuts that off at a distance from the corner of the
 * layer below. If nothing is left it aborts the whole process, so it must not be given such a scene.
 */
export function suitsResvg(nodes: readonly SceneNode[], view: Box): boolean {
  const isNear = (box: Box, below: Box) =>
    Math.max(below.x - box.x, box.x + box.width - below.x) < FURTHEST * view.width &&
    Math.max(below.y - box.y, box.y + box.height - below.y) < FURTHEST * view.height;
  const suits = (node: SceneNode, toView: Matrix, below: Box): boolean => {
    if (node.kind === 'picture') return isNear(transformBox(toView, reachOf(node)), below);
    if (node.kind !== 'group') return true;
    const inner = node.transform ? multiply(toView, node.transform) : toView;
    const content = node.clip || (node.opacity ?? 1) < 1 ? contentOf(node) : undefined;
    const layer = content && transformBox(inner, content);
    return (!layer || isNear(layer, below)) && node.children.every((child) => suits(child, inner, layer ?? below));
  };
  return nodes.every((node) => suits(node, IDENTITY, view));
}

/** A picture is clipped, and up to all of it lies under the clip. */
const reachOf = ({ box, shown }: Picture): Box => union(box, shown) ?? box;

const contents = new WeakMap<Group, Box | undefined>();

/** The box around a group's children, with no regard for clips. */
function contentOf(group: Group): Box | undefined {
  const boxOf = (node: SceneNode) => {
    if (node.kind === 'picture') return reachOf(node);
    if (node.kind !== 'group') return boundsOf(node);
    const content = contentOf(node);
    return content && transformBox(node.transform ?? IDENTITY, content);
  };
  return remember(contents, group, () => group.children.map(boxOf).reduce(union, undefined));
}
