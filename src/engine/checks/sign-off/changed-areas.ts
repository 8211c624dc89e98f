import { type Box, boxOf, grow, intersection, joinOverlapping, type Size } from '../../base/geometry.ts';
import type { SceneNode } from '../../scene/nodes.ts';
import { type Piece, piecesOf } from './pieces.ts';

/** Changes that are this near to each other are shown as one. */
const REACH_MM = 0.8;

const lacking = (pieces: readonly Piece[], others: readonly Piece[]) => {
  const keys = new Set(others.map(({ key }) => key));
  return pieces.filter(({ key }) => !keys.has(key));
};

/** Boxes around all that differs between two drawings of a side. Where only the order differs, that is all of it. */
export async function changedAreas(before: SceneNode, after: SceneNode, size: Size): Promise<Box[]> {
  const [old, fresh] = [await piecesOf(before), await piecesOf(after)];
  const boxes = [...lacking(old, fresh), ...lacking(fresh, old)].flatMap(({ box }) => box() ?? []);
  const areas = joinOverlapping(boxes.flatMap((box) => intersection(grow(box, REACH_MM), boxOf(size)) ?? []));
  return areas.length > 0 ? areas : [boxOf(size)];
}
