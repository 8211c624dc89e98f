import { type Box, IDENTITY, intersection, type Matrix, multiply, transformBox } from '../../core/geometry.ts';
import { pathBounds } from '../../core/path.ts';
import {
  type Group,
  group,
  type Paint,
  type Picture,
  type SceneNode,
  type Shape,
  type Text,
} from '../../scene/nodes.ts';
import { textPath } from '../glyph-outlines.ts';
import { fades, visiblePaint } from '../paint.ts';
import { extentOf } from '../pdf/survey.ts';

/** One use of a group: the same group may stand in a scene twice. */
type Frame = Pick<Group, 'transform' | 'clip' | 'opacity'>;

/** Something that is painted, with all that its groups do to it. */
export interface Leaf {
  readonly node: SceneNode;
  /** From the outside in. */
  readonly frames: readonly Frame[];
  readonly toPage: Matrix;
  /** On the page. */
  readonly bounds: Box;
  readonly isTranslucent: boolean;
}

function letsThrough(given: Paint | undefined): boolean {
  const paint = visiblePaint(given);
  return paint !== undefined && (paint.kind === 'colour' ? paint.alpha < 1 : fades(paint));
}

function isTranslucent(node: Shape | Text | Picture): boolean {
  if (node.kind === 'picture') return node.source.header.hasAlpha;
  return letsThrough(node.fill) || letsThrough(node.kind === 'shape' ? node.stroke?.paint : node.outline?.paint);
}

export const holdsTransparency = (node: SceneNode): boolean =>
  node.kind === 'group' ? (node.opacity ?? 1) < 1 || node.children.some(holdsTransparency) : isTranslucent(node);

/** What shows within a box, in the order of painting. A text's outline is a leaf of its own. */
export function* leavesOf(
  nodes: readonly SceneNode[],
  within: Box,
  frames: readonly Frame[] = [],
  toPage = IDENTITY,
): Generator<Leaf> {
  for (const node of nodes) {
    if (node.kind === 'group') {
      const { transform, clip, opacity } = node;
      const inner = multiply(toPage, transform ?? IDENTITY);
      const window = clip && pathBounds(clip.path);
      const shown = clip ? window && intersection(within, transformBox(inner, window)) : within;
      if (shown) yield* leavesOf(node.children, shown, [...frames, { transform, clip, opacity }], inner);
    } else if (node.kind === 'text' && node.outline) {
      const outline: Shape = { kind: 'shape', path: textPath(node.runs), stroke: node.outline };
      yield* leavesOf([outline, { ...node, outline: undefined }], within, frames, toPage);
    } else {
      const extent = extentOf([node]);
      const bounds = extent && intersection(within, transformBox(toPage, extent));
      const isFaded = frames.some(({ opacity = 1 }) => opacity < 1);
      if (bounds) yield { node, frames, toPage, bounds, isTranslucent: isFaded || isTranslucent(node) };
    }
  }
}

/** Puts some leaves back in their groups. */
export function assemble(leaves: readonly Leaf[], depth = 0): SceneNode[] {
  const runs: [Leaf, ...Leaf[]][] = [];
  for (const leaf of leaves) {
    const run = runs.at(-1);
    if (leaf.frames[depth] && run && run[0].frames[depth] === leaf.frames[depth]) run.push(leaf);
    else runs.push([leaf]);
  }
  return runs.map((run) => {
    const frame = run[0].frames[depth];
    return frame ? group(assemble(run, depth + 1), frame) : run[0].node;
  });
}
