import { isGameIcon } from './game-icons.ts';
import type { SceneNode } from './nodes.ts';

/** Whether what a node draws must carry the game-icons.net credit. */
export const needsCredit = (node: SceneNode): boolean =>
  node.kind === 'group' ? node.children.some(needsCredit) : node.kind === 'shape' && isGameIcon(node.path);
