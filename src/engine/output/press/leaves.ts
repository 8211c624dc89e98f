// Takes a scene apart into its shapes, texts and pictures, and puts a choice of them together again.
import { remember, splitIntoRuns } from '../../base/collections.ts';
import { type Box, intersection, type Matrix, transformBox } from '../../base/geometry.ts';
import { textPath } from '../../scene/glyphs.ts';
import {
  type Group,
  group,
  type Paint,
  type Picture,
  type SceneNode,
  type Shape,
  stroked,
  strokeOn,
  type Text,
} from '../../scene/nodes.ts';
import { isBlended, type Mark, marksIn, wholeSide, withinClips } from '../../scene/walk.ts';
import { extentOf, hasTranslucentStop, visiblePaint } from '../vector.ts';

/** Each use of a group has its own, since the same group may stand in a scene twice. */
type GroupEffects = Pick<Group, 'transform' | 'clip' | 'opacity' | 'mask' | 'blend'>;

/** Something that is painted, with all that its groups do to it. */
export interface SceneLeaf {
  readonly node: SceneNode;
  /** From the outside in. */
  readonly groups: readonly GroupEffects[];
  readonly toPage: Matrix;
  /** On the page. */
  readonly bounds: Box;
  readonly isTranslucent: boolean;
}

function letsThrough(given: Paint | undefined): boolean {
  const paint = visiblePaint(given);
  if (paint?.kind === 'pattern') return paint.tile.nodes.some(holdsTransparency);
  return paint !== undefined && (paint.kind === 'colour' ? paint.alpha < 1 : hasTranslucentStop(paint));
}

function isTranslucent(node: Shape | Text | Picture): boolean {
  if (node.kind === 'picture') return node.source.header.hasAlpha;
  return letsThrough(node.fill) || letsThrough(strokeOn(node)?.paint);
}

export const holdsTransparency = (node: SceneNode): boolean =>
  node.kind === 'group'
    ? (node.opacity ?? 1) < 1 || node.mask !== undefined || isBlended(node) || node.children.some(holdsTransparency)
    : isTranslucent(node);

/** What shows within a box, in the order of painting. A text's outline is a leaf of its own. */
export function leavesOf(nodes: readonly SceneNode[], within: Box): SceneLeaf[] {
  const known = new Map<Mark, readonly GroupEffects[]>();
  const groupsOf = (mark: Mark | undefined): readonly GroupEffects[] => {
    if (mark?.node.kind !== 'group') return [];
    const { transform, clip, mask, blend, opacity } = mark.node;
    return remember(known, mark, () => [...groupsOf(mark.parent), { transform, clip, mask, blend, opacity }]);
  };
  const marks = nodes.flatMap((node) => marksIn(wholeSide(node), () => true));
  return marks.flatMap(({ node: whole, parent, toSide, clips, opacity }) =>
    withOutlineApart(whole).flatMap((node) => {
      const extent = extentOf([node]);
      const shown = extent && withinClips(transformBox(toSide, extent), clips);
      const bounds = shown && intersection(within, shown);
      const isTranslucent = opacity < 1 || holdsTransparency(node);
      return bounds ? { node, groups: groupsOf(parent), toPage: toSide, bounds, isTranslucent } : [];
    }),
  );
}

const withOutlineApart = (node: SceneNode): SceneNode[] =>
  node.kind === 'text' && node.outline
    ? [stroked(textPath(node.runs), node.outline), { ...node, outline: undefined }]
    : [node];

/** Puts leaves back into the groups that they came from. */
export function regroup(leaves: readonly SceneLeaf[], depth = 0): SceneNode[] {
  const runs = splitIntoRuns(
    leaves,
    ({ groups }, first) => depth < groups.length && groups[depth] === first.groups[depth],
  );
  return runs.map((run) => {
    const effects = run[0].groups[depth];
    return effects ? group(regroup(run, depth + 1), effects) : run[0].node;
  });
}
