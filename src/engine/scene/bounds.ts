import { remember } from '../base/cache.ts';
import { type Box, grow, intersection, transformBox, union } from '../base/geometry.ts';
import { pathBounds } from '../base/path.ts';
import { type GlyphRun, glyphsOf } from '../text/model.ts';
import type { Group, SceneNode, Stroke } from './nodes.ts';

const groupBounds = new WeakMap<Group, Box | undefined>();

/** The box around what a node draws, in its parent's coordinates. Sharp mitres may reach a little further. */
export function boundsOf(node: SceneNode): Box | undefined {
  if (node.kind === 'shape') return withStroke(pathBounds(node.path), node.stroke);
  if (node.kind === 'text') return withStroke(node.runs.map(inkOf).reduce(union, undefined), node.outline);
  if (node.kind === 'picture') return node.shown;
  return remember(groupBounds, node, () => {
    const drawn = boundsOfAll(node.children);
    const clip = node.clip && pathBounds(node.clip.path);
    const shown = node.clip ? drawn && clip && intersection(drawn, clip) : drawn;
    return shown && node.transform ? transformBox(node.transform, shown) : shown;
  });
}

export const boundsOfAll = (nodes: readonly SceneNode[]): Box | undefined =>
  nodes.map(boundsOf).reduce(union, undefined);

const withStroke = (box: Box | undefined, stroke: Stroke | undefined) =>
  box && stroke ? grow(box, stroke.width / 2) : box;

function inkOf(run: GlyphRun): Box | undefined {
  const { font, size, x, y } = run;
  let ink: Box | undefined;
  let pen = 0;
  for (const glyph of glyphsOf(run)) {
    const box = font.bounds(glyph.id);
    if (box) ink = union(ink, { ...box, x: box.x + pen + glyph.dx, y: box.y + glyph.dy });
    pen += glyph.advance;
  }
  return ink && transformBox([size, 0, 0, size, x, y], ink);
}
