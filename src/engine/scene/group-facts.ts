import { remember } from '../base/cache.ts';
import type { Group, SceneNode } from './nodes.ts';

const MANY_CHILDREN = 12;

/**
 * Gives a function that works something out from a group's children. It remembers that only for what is likely to be
 * shared, such as an icon: an entry in a weak map costs more than a look at a few nodes, and keeps them alive for longer.
 */
export function factOfGroups<Fact>(workOut: (children: readonly SceneNode[]) => Fact): (group: Group) => Fact {
  const known = new WeakMap<readonly SceneNode[], Fact>();
  const remembered = (children: readonly SceneNode[]) => remember(known, children, () => workOut(children));
  return ({ children, role, repeated }) =>
    role || repeated || children.length >= MANY_CHILDREN ? remembered(children) : workOut(children);
}
