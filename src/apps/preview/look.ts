import { createHash, randomUUID } from 'node:crypto';
import { remember } from '../../engine/base/collections.ts';
import type { Box } from '../../engine/base/geometry.ts';
import type { Path } from '../../engine/base/path.ts';
import type { SceneNode } from '../../engine/scene/nodes.ts';
import { picturesIn } from '../../engine/scene/pictures/placed.ts';

export interface Drawing {
  readonly nodes: readonly SceneNode[];
  /** A card's trim, or a page. */
  readonly box: Box;
}

export const digest = (text: string): string => createHash('sha1').update(text).digest('hex').slice(0, 20);

/** A browser may keep a picture from another version of Scrollwork, which drew it differently. */
const THIS_RUN = randomUUID();

// Icons, outlines and fonts stand on card after card, so each is gone through once.
const known = new WeakMap<object, string>();

const pathDigest = (path: Path) =>
  remember(known, path, () =>
    createHash('sha1').update(path.steps).update(Float64Array.from(path.points)).digest('base64'),
  );

const nodesDigest = (nodes: readonly SceneNode[]): string =>
  remember(known, nodes, () => digest(nodes.map(describe).join('\n')));

function describe(node: SceneNode): string {
  switch (node.kind) {
    case 'group': {
      const { children, transform, opacity, clip } = node;
      return `${nodesDigest(children)} ${transform} ${opacity} ${clip && pathDigest(clip.path)} ${clip?.evenOdd}`;
    }
    case 'shape':
      return pathDigest(node.path) + JSON.stringify([node.evenOdd, node.fill, node.stroke]);
    case 'picture':
      return JSON.stringify([node.box, node.shown]);
    case 'text': {
      const runs = node.runs.map(({ font, size, x, y, words }) => {
        const letters = words
          .flat()
          .map(({ id, advance, dx, dy }) => `${pathDigest(font.outline(id))}${advance},${dx},${dy}`);
        return `${size},${x},${y} ${letters}`;
      });
      return runs + JSON.stringify([node.fill, node.outline]);
    }
  }
}

/**
 * Names a drawing by what it shows, so that a picture is made and sent only if it is new. Unlike the fingerprint that is
 * signed off, it follows the scene's groups, which lets it skip those that it has seen, and need not last.
 */
export async function lookOf({ nodes, box }: Drawing): Promise<string> {
  const pictures = await Promise.all(Array.from(picturesIn(nodes), ([{ source }]) => source.digest()));
  return digest([THIS_RUN, box.width, box.height, nodesDigest(nodes), ...pictures].join());
}
