// A key changes a small part of a card, and a browser takes longer to read the whole picture than the engine to draw it.
// On the expansion, sending only that part takes a key from 59 ms to 45.

import { WHITE } from '../../engine/base/colour.ts';
import { type Box, grow, intersection, invert, rectangle, transformBox, union } from '../../engine/base/geometry.ts';
import type { Host } from '../../engine/base/host.ts';
import { clippedTo, filled, group, type SceneNode } from '../../engine/scene/nodes.ts';
import { boundsOf, boundsOfAll } from '../../engine/scene/walk.ts';
import { describeNode, pictureDigests } from './pictures.ts';

type Nodes = readonly SceneNode[];

/** For the soft edges of pixels, and for sharp corners of strokes. */
const SPARE_MM = 1;

/** What to lay over one drawing to get another. Undefined if they are alike, or have other pictures. */
export async function patchOf(host: Host, before: Nodes, after: Nodes): Promise<SceneNode | undefined> {
  const changed = changedBox(host, before, after);
  if (!changed || String(await pictureDigests(before)) !== String(await pictureDigests(after))) return undefined;
  const box = grow(changed, SPARE_MM);
  const around = grow(box, SPARE_MM);
  // As one layer, the white ground does not show in the soft edge of the clip.
  return clippedTo(box, [group([filled(rectangle(around), WHITE), ...touching(after, around)], { opacity: 0.999 })]);
}

function changedBox(host: Host, before: Nodes, after: Nodes): Box | undefined {
  const isAlike = (one?: SceneNode, other?: SceneNode) =>
    one && other && describeNode(host, one) === describeNode(host, other);
  const [gone, come] = [[...before], [...after]];
  while (isAlike(gone.at(-1), come.at(-1))) for (const nodes of [gone, come]) nodes.pop();
  while (isAlike(gone[0], come[0])) for (const nodes of [gone, come]) nodes.shift();
  const [[old, ...moreGone], [now, ...moreCome]] = [gone, come];
  const isOneGroup = old?.kind === 'group' && now?.kind === 'group' && moreGone.length + moreCome.length === 0;
  if (!isOneGroup || !isAlike({ ...old, children: now.children }, now))
    return union(boundsOfAll(gone), boundsOfAll(come));
  const inner = changedBox(host, old.children, now.children);
  return inner && now.transform ? transformBox(now.transform, inner) : inner;
}

const touching = (nodes: Nodes, box: Box): SceneNode[] =>
  nodes.flatMap((node) => {
    const bounds = boundsOf(node);
    if (!bounds || !intersection(bounds, box)) return [];
    if (node.kind !== 'group' || node.role === 'symbol') return node;
    const inner = node.transform ? transformBox(invert(node.transform), box) : box;
    return { ...node, children: touching(node.children, inner) };
  });
