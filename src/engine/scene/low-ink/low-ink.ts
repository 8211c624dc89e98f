import { RecentMap, remember } from '../../base/collections.ts';
import { type Colour, mix, rgb, WHITE } from '../../base/colour.ts';
import {
  type Box,
  IDENTITY,
  intersection,
  invert,
  type Matrix,
  multiply,
  pathBounds,
  rectangle,
  scaleOf,
  transformBox,
  transformPoint,
} from '../../base/geometry.ts';
import {
  averageOf,
  filled,
  type Group,
  group,
  opaque,
  type Page,
  type PagedDocument,
  type Picture,
  type SceneNode,
  type Shape,
  type Text,
} from '../nodes.ts';
import { type Point, type Region, regionOf } from '../polygon.ts';
import { boundsOf, boundsOfAll, isBlended, marksIn, wholeSide } from '../walk.ts';
import { lightPicture } from './light-picture.ts';
import { type DrawingContext, type Ground, isStillDark, NEUTRAL, restyleShape, restyleText } from './restyle.ts';

interface Context extends DrawingContext {
  readonly toScene: Matrix;
  /** The box around the clips, in the scene's coordinates. */
  readonly clipBox?: Box;
  readonly areas: PaintedArea[];
}

const sides = new WeakMap<Group, Group>();

/** A scene in millimetres, redrawn in outline and pale tints. Nothing in it moves. */
export const inLowInk = (scene: Group): Group => remember(sides, scene, () => redrawGroup(scene, onBlankPaper()));

export function pagesInLowInk<Document extends PagedDocument>(
  document: Document,
): Omit<Document, 'pages'> & { readonly pages: readonly Page[] } {
  const pages = Array.from(document.pages, (page) => ({
    ...page,
    nodes: redrawAll(page.nodes, { ...onBlankPaper(), keepsShades: true }),
  }));
  return { ...document, pages };
}

const onBlankPaper = (): Context => ({
  toScene: IDENTITY,
  scale: 1,
  role: undefined,
  isAlone: false,
  keepsShades: false,
  areas: [],
});

// A PDF stores a shared drawing once, and knows it by identity. How a node comes out depends on what is behind it, so
// each is redrawn wherever it stands, and those that come out alike are then made one object again.
const CACHED_FORMS = 24;
const leaves = new WeakMap<SceneNode, RecentMap<string, readonly SceneNode[]>>();
const lists = new WeakMap<readonly SceneNode[], (readonly SceneNode[])[]>();
const groups = new WeakMap<Group, WeakMap<readonly SceneNode[], Group>>();

const intern = (node: SceneNode, style: unknown, redrawn: readonly SceneNode[]) =>
  remember(
    remember(leaves, node, () => new RecentMap(CACHED_FORMS)),
    JSON.stringify(style),
    () => redrawn,
  );

function redrawAll(nodes: readonly SceneNode[], context: Context): readonly SceneNode[] {
  const redrawn = nodes.flatMap((node, index) => {
    if (node.kind === 'group') return redrawGroup(node, context);
    if (node.kind === 'shape') return redrawShape(node, context, nodes[index + 1]);
    return node.kind === 'text' ? redrawText(node, context) : redrawPicture(node, context);
  });
  const earlier = remember(lists, nodes, () => []);
  const same = earlier.find((list) => list.length === redrawn.length && list.every((node, at) => node === redrawn[at]));
  if (!same) earlier.splice(0, earlier.push(redrawn) - CACHED_FORMS);
  return same ?? redrawn;
}

function isLettering({ clip, mask }: Group): boolean {
  const marks = mask ? marksIn(wholeSide(group(mask)), () => true) : [];
  return clip?.isLettering || (marks.length > 0 && marks.every(({ node }) => node.kind === 'text'));
}

function redrawGroup(node: Group, outer: Context): Group {
  // A hidden plate is no ground for what follows.
  if (node.opacity === 0) return node;
  // Words that are cut out of a picture would fade with it, so they are cut out of plain ink.
  const inked = isLettering(node) && boundsOfAll(node.children);
  if (inked)
    return remember(sides, node, () => ({ ...node, children: [filled(rectangle(inked), NEUTRAL)], blend: undefined }));
  const toScene = node.transform ? multiply(outer.toScene, node.transform) : outer.toScene;
  const clip = node.clip && pathBounds(node.clip.path);
  const children = redrawAll(node.children, {
    ...outer,
    toScene,
    // The scale is rounded to steps, so that drawings of nearly the same size share their outlines.
    scale: 2 ** (Math.round(4 * Math.log2(scaleOf(toScene) || 1)) / 4),
    role: outer.role === 'art' ? 'art' : (node.role ?? outer.role),
    isAlone: (node.role === 'symbol' || outer.isAlone) && node.children.length === 1,
    clipBox: clip ? (visibleBox(clip, { ...outer, toScene }) ?? outer.clipBox) : outer.clipBox,
  });
  return remember(
    remember(groups, node, () => new WeakMap()),
    children,
    // Pale tints that multiply hide nothing, where another mode could turn them dark.
    () => ({ ...node, children, blend: isBlended(node) ? 'multiply' : node.blend }),
  );
}

function visibleBox(box: Box, { toScene, clipBox }: Context): Box | undefined {
  const placed = transformBox(toScene, box);
  return clipBox ? intersection(placed, clipBox) : placed;
}

function redrawShape(shape: Shape, context: Context, next: SceneNode | undefined): readonly SceneNode[] {
  const { areas, toScene } = context;
  const region = regionOf(shape);
  const isHalo = !shape.fill && next?.kind === 'shape' && next.path === shape.path && next.fill !== undefined;
  const redrawn = restyleShape(
    shape,
    (part) => groundAt(areas, transformPoint(toScene, ...region[part])),
    context,
    isHalo,
  );
  const bounds = pathBounds(shape.path);
  const [box, fill] = [bounds && visibleBox(bounds, context), redrawn[0]?.fill];
  if (box && shape.fill && fill)
    areas.push({ box, region, toScene, original: averageOf(shape.fill), lowInk: averageOf(fill) });
  return intern(
    shape,
    redrawn.map(({ fill, stroke }) => [fill, stroke]),
    redrawn,
  );
}

/** Where the ground behind a text is sampled, as shares of its width and height. The middle comes first. */
const TEXT_SPOTS = [
  [0.5, 0.5],
  [0.15, 0.15],
  [0.85, 0.85],
] as const;

function redrawText(text: Text, context: Context): readonly SceneNode[] {
  const { x = 0, y = 0, width = 0, height = 0 } = boundsOf(text) ?? {};
  const behind = TEXT_SPOTS.map(([across, down]) =>
    groundAt(context.areas, transformPoint(context.toScene, x + across * width, y + down * height)),
  );
  // Light letters may stay light only if all that is behind them stays dark.
  const redrawn = restyleText(text, behind.find((ground) => !isStillDark(ground)) ?? behind[0] ?? PAPER);
  return intern(text, [redrawn.fill, redrawn.outline], [redrawn]);
}

/** A picture is not decoded until it is written, so it counts as dark: what is light on it then turns dark. */
const UNDER_A_PICTURE = { original: rgb(60, 60, 60), lowInk: WHITE };

function redrawPicture(picture: Picture, context: Context): readonly SceneNode[] {
  const box = visibleBox(picture.shown, context);
  if (box) context.areas.push({ ...UNDER_A_PICTURE, box, toScene: context.toScene });
  // A shadow still counts as a dark ground, so that what stood out only by it gets an outline.
  if (picture.source.effect?.isShadow) return [];
  const source = lightPicture(picture.source);
  return intern(picture, 'light', [{ ...picture, source }]);
}

/** Something painted earlier, which a node is restyled to suit if it lies on it. */
interface PaintedArea extends Ground {
  /** In the scene's coordinates, and within any clip. */
  readonly box: Box;
  /** Without a region, the area fills its box. */
  readonly region?: Region;
  readonly toScene: Matrix;
}

const PAPER: Ground = { original: WHITE, lowInk: WHITE };

/** Keeps a drawing of countless shapes from taking quadratic time. */
const MAX_AREAS_SEARCHED = 2000;

function groundAt(areas: readonly PaintedArea[], [x, y]: Point): Ground {
  const layers: Ground[] = [];
  for (let back = 0; back <= MAX_AREAS_SEARCHED; back++) {
    const area = areas.at(-1 - back);
    if (!area) break;
    const { box, region } = area;
    if (x < box.x || y < box.y || x > box.x + box.width || y > box.y + box.height) continue;
    if (region && !region.contains(transformPoint(invert(area.toScene), x, y))) continue;
    layers.push(area);
    if (area.original.alpha === 1) break;
  }
  const over = (below: Colour, above: Colour) => mix(below, opaque(above), above.alpha);
  return layers.reduceRight(
    (below, { original, lowInk }) => ({
      original: over(below.original, original),
      lowInk: over(below.lowInk, lowInk),
    }),
    PAPER,
  );
}
