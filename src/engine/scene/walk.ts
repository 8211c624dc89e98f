// Walks a scene: where each node ends up on its side, and the box that it covers.
import { remember } from '../base/collections.ts';
import {
  type Box,
  grow,
  IDENTITY,
  intersection,
  type Matrix,
  multiply,
  pathBounds,
  transformBox,
  transformPath,
  union,
} from '../base/geometry.ts';
import type { Place } from '../base/problems.ts';
import { type GlyphRun, glyphsOf } from '../text/model.ts';
import { textPath } from './glyphs.ts';
import { type Clip, type Group, group, type SceneNode, type Stroke } from './nodes.ts';

/** A node as it is painted on a side, with the transforms, clips and opacity of the groups around it. */
export interface Mark {
  readonly node: SceneNode;
  /** The group that it is in. A group that stands in a scene twice has two marks. */
  readonly parent: Mark | undefined;
  /** From the coordinates of the node's parent to those of the side. */
  readonly toSide: Matrix;
  /** In the side's coordinates. */
  readonly clips: readonly Clip[];
  /** Just under 1 within a mask or a blend, since what is below may show there. */
  readonly opacity: number;
  /** The role of the outermost group that has one, which may be the node itself. `art` at any depth wins. */
  readonly role: Group['role'];
  /** Where the icon or picture that this node belongs to was written. */
  readonly owner: (() => Place) | undefined;
}

export const isBlended = ({ blend = 'normal' }: Group): boolean => blend !== 'normal';

export const wholeSide = (node: SceneNode): Mark =>
  markOf(node, { parent: undefined, toSide: IDENTITY, clips: [], opacity: 1, role: undefined, owner: undefined });

function markOf(node: SceneNode, { parent, toSide, clips, opacity, role, owner }: Omit<Mark, 'node'>): Mark {
  if (node.kind === 'group') {
    role = node.role === 'art' ? 'art' : (role ?? node.role);
    owner ??= node.place;
  }
  return { node, parent, toSide, clips, opacity, role, owner };
}

/**
 * Lists the `wanted` marks in painting order. An unwanted group is skipped with all its children, and a group that
 * `isWhole` is listed in place of them.
 */
export function marksIn(start: Mark, wanted: (mark: Mark) => boolean, isWhole?: (mark: Mark) => boolean): Mark[] {
  const found: Mark[] = [];
  const visit = (mark: Mark) => {
    if (!wanted(mark)) return;
    const { node } = mark;
    if (node.kind !== 'group' || isWhole?.(mark)) found.push(mark);
    else {
      const toSide = node.transform ? multiply(mark.toSide, node.transform) : mark.toSide;
      const clips = node.clip
        ? [...mark.clips, { ...node.clip, path: transformPath(toSide, node.clip.path) }]
        : mark.clips;
      const opacity = mark.opacity * (node.opacity ?? 1) * (node.mask || isBlended(node) ? 0.999 : 1);
      const within = { parent: mark, toSide, clips, opacity, role: mark.role, owner: mark.owner };
      for (const child of node.children) visit(markOf(child, within));
    }
  };
  visit(start);
  return found;
}

export const placeOfMark = ({ owner, node }: Mark): (() => Place) | undefined =>
  owner ?? (node.kind === 'picture' ? node.place : node.kind === 'group' ? undefined : node.origin?.place);

/** The box around a mark, or undefined if nothing shows. It is loose if the mark is rotated or has a shaped clip. */
export function boxOfMark({ node, toSide, clips }: Mark): Box | undefined {
  const bounds = boundsOf(node);
  return bounds && withinClips(transformBox(toSide, bounds), clips);
}

export function withinClips(whole: Box, clips: readonly Clip[]): Box | undefined {
  let box: Box | undefined = whole;
  for (const { path } of clips) {
    const clip = pathBounds(path);
    box = box && clip && intersection(box, clip);
  }
  return box;
}

/** A scene with only this mark, painted as it is on its side. */
export function alone({ node, parent, toSide, clips, opacity }: Mark): SceneNode {
  let scene = clips.reduce((inner, clip) => group([inner], { clip }), group([node], { transform: toSide, opacity }));
  for (let outer = parent; outer?.node.kind === 'group'; outer = outer.parent) {
    const { mask, transform = IDENTITY } = outer.node;
    if (mask) scene = group([scene], { mask: [group(mask, { transform: multiply(outer.toSide, transform) })] });
  }
  return scene;
}

/** Puts marks back into the groups that they came from. */
export function regrouped(marks: readonly Mark[]): SceneNode[] {
  const top: SceneNode[] = [];
  const lists = new Map<Mark, SceneNode[]>();
  const listOf = (mark: Mark | undefined): SceneNode[] => {
    const node = mark?.node;
    if (!mark || node?.kind !== 'group') return top;
    return remember(lists, mark, () => {
      const children: SceneNode[] = [];
      listOf(mark.parent).push({ ...node, children });
      return children;
    });
  };
  for (const { parent, node } of marks) listOf(parent).push(node);
  return top;
}

const groupBounds = new WeakMap<Group, Box | undefined>();

/** The box around what a node draws, in its parent's coordinates. Sharp mitres may reach a little further. */
export function boundsOf(node: SceneNode): Box | undefined {
  if (node.kind === 'shape') return withStroke(pathBounds(node.path), node.stroke);
  if (node.kind === 'text') return withStroke(node.runs.map(inkOf).reduce(union, undefined), node.outline);
  if (node.kind === 'picture') return node.shown;
  return remember(groupBounds, node, () => {
    const [all, mask] = [boundsOfAll(node.children), node.mask && boundsOfAll(node.mask)];
    const drawn = node.mask ? all && mask && intersection(all, mask) : all;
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
  if (run.bends) return pathBounds(textPath([run]));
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

const MANY_CHILDREN = 12;

/**
 * Wraps a function of a group's children in a cache. Only groups that are likely to be shared, such as icons, are
 * cached: an entry in a weak map costs more than a look at a few nodes, and keeps them alive for longer.
 */
export function factOfGroups<Result>(compute: (children: readonly SceneNode[]) => Result): (group: Group) => Result {
  const cache = new WeakMap<readonly SceneNode[], Result>();
  const cached = (children: readonly SceneNode[]) => remember(cache, children, () => compute(children));
  return ({ children, role, repeated }) =>
    role || repeated || children.length >= MANY_CHILDREN ? cached(children) : compute(children);
}
