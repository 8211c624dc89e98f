import { lightness } from '../../base/colour.ts';
import { type Box, contains } from '../../base/geometry.ts';
import type { SceneNode, Shape, Text } from '../../scene/nodes.ts';
import { averageOf } from '../../scene/paints.ts';
import { holdsTransparency, type Leaf, leavesOf } from './leaves.ts';

/** A ground that is lighter than this has too little ink to lose any. */
const PALE = 0.75;

/** What a shape or a text is known by, wherever it stands. */
export const identityOf = (node: Shape | Text): object => (node.kind === 'text' ? node.runs : node.path);

function isOnColour({ bounds }: Leaf, earlier: readonly Leaf[]): boolean {
  const middle = { x: bounds.x + bounds.width / 2, y: bounds.y + bounds.height / 2, width: 0, height: 0 };
  const isGround = ({ node }: Leaf) =>
    node.kind === 'picture' || (node.kind === 'shape' && node.fill && averageOf(node.fill).alpha > 0.5);
  const ground = earlier.findLast((leaf) => isGround(leaf) && contains(leaf.bounds, middle))?.node;
  return ground?.kind === 'shape' && ground.fill ? lightness(averageOf(ground.fill)) < PALE : ground !== undefined;
}

/**
 * Whatever is translucent over a colour or a picture. In black ink alone, it would take as much of the
 * ground's inks away as it added, and so would come out grey and not dark.
 */
export function shadowsIn(nodes: readonly SceneNode[], page: Box): Set<object> {
  const leaves = nodes.some(holdsTransparency) ? leavesOf(nodes, page) : [];
  return new Set(
    leaves.flatMap((leaf, index) => {
      const { node } = leaf;
      const isDrawn = node.kind === 'shape' || node.kind === 'text';
      return isDrawn && leaf.isTranslucent && isOnColour(leaf, leaves.slice(0, index)) ? [identityOf(node)] : [];
    }),
  );
}
