import type { SceneNode } from '../../scene/nodes.ts';
import { edgeOf, MendedPicture } from '../../scene/pictures/card-edge.ts';
import { holdsPicture } from '../../scene/pictures/placed.ts';
import { ShapedPicture } from '../../scene/pictures/shaped-edge.ts';
import type { PictureSource } from '../../scene/pictures/source.ts';
import { marksIn, wholeSide } from '../../scene/walk.ts';
import type { Finding, PreflightCheck } from './check.ts';

export const cardEdge: PreflightCheck = ({ scene, needs }) => (needs.bleed ? whiteEdgesIn(scene) : []);

const hasMargin = async (source: PictureSource) =>
  source instanceof ShapedPicture
    ? source.hasMargin()
    : source instanceof MendedPicture && (await edgeOf(source.original)).hasMargin;

/** Finds pictures of finished cards with a white edge that is too wide to be mended. */
export async function* whiteEdgesIn(scene: SceneNode): AsyncGenerator<Finding> {
  for (const { node } of marksIn(wholeSide(scene), ({ node }) => holdsPicture(node))) {
    if (node.kind !== 'picture' || !(await hasMargin(node.source))) continue;
    yield {
      code: 'card-edge',
      place: node.place,
      message: `${node.source.name} has a thin white edge, so its bleed is white, and a cut that drifts will show`,
      hint: 'crop the white off, or save it with ⅛ inch of bleed; to accept it, write allow: { card-edge: why }',
    };
  }
}
