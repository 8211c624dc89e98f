// Gives every colour of a scene its inks. A profile would mix black from all four, which blurs type and fine lines
// when the plates are slightly out of register, so those get black ink alone.
import { remember } from '../../base/collections.ts';
import { type Colour, type Inks, lightness, mix } from '../../base/colour.ts';
import { type Box, contains, type Mm, pathBounds, scaleOf } from '../../base/geometry.ts';
import {
  averageOf,
  type GradientStop,
  mapColours,
  mapPaints,
  type Paint,
  type Pattern,
  type Picture,
  type SceneNode,
  type Shape,
  type Text,
  withTileNodes,
} from '../../scene/nodes.ts';
import { blackInkFor, inBlackInkIfGrey } from './black-ink.ts';
import { holdsTransparency, leavesOf, type SceneLeaf } from './leaves.ts';
import type { PressProfile } from './profile.ts';

const RICH_BLACK: Inks = [0.6, 0.4, 0.4, 1];
/** A shape that is narrower than this is fine work, like type. */
const FINE: Mm = 3;
/** Type that is this dark and this near to grey reads as black. */
const NEAR_BLACK = { lightest: 56, spread: 36 };
/** Inks blend along another line than light does, so a gradient is given this many stops for each of its own. */
const GRADIENT_STEPS = 8;

/** Gives a function that separates a scene. Inks that a template named stay as they are. */
export function separator(profile: PressProfile, shadows?: ReadonlySet<object>) {
  const inked = (colour: Colour, inks?: Inks): Colour => ({
    ...colour,
    cmyk: colour.cmyk ?? inks ?? profile.inksOf(colour),
  });
  const paint = (given: PlainPaint, use: PaintUse): Paint =>
    given.kind === 'colour'
      ? inked(given, shadows?.has(shadowKey(use.node)) ? undefined : blackFor(given, use))
      : mapColours({ ...given, stops: withStepsBetween(given.stops) }, inked);
  const picture = (node: Picture): Picture =>
    node.source.effect && !shadows?.has(node.source) ? { ...node, source: inBlackInkIfGrey(node.source) } : node;
  return recolourer({ paint, picture });
}

function blackFor({ rgb }: Colour, use: PaintUse): Inks | undefined {
  const [darkest, lightest] = [Math.min(...rgb), Math.max(...rgb)];
  const isType = use.node.kind === 'text' || use.isSymbol;
  if (isType && lightest <= NEAR_BLACK.lightest && lightest - darkest <= NEAR_BLACK.spread) return [0, 0, 0, 1];
  if (darkest < lightest) return undefined;
  if (isType || isFine(use)) return [0, 0, 0, blackInkFor(lightest)];
  return lightest === 0 ? RICH_BLACK : undefined;
}

function isFine({ node, isStroke, scale }: PaintUse): boolean {
  if (node.kind !== 'shape') return true;
  const { width = 0, height = 0 } = pathBounds(node.path) ?? {};
  return scale * (isStroke ? (node.stroke?.width ?? 0) : Math.min(width, height)) < FINE;
}

function withStepsBetween(stops: readonly GradientStop[]): GradientStop[] {
  return stops.flatMap((to, index) => {
    const from = stops[index - 1];
    if (!from || from.offset === to.offset || (from.colour.cmyk && to.colour.cmyk)) return to;
    if (from.colour.spot || to.colour.spot) return to;
    const between = Array.from({ length: GRADIENT_STEPS - 1 }, (_, step) => {
      const share = (step + 1) / GRADIENT_STEPS;
      return { offset: from.offset + share * (to.offset - from.offset), colour: mix(from.colour, to.colour, share) };
    });
    return [...between, to];
  });
}

/** A ground that is lighter than this has too little ink to lose any. */
const PALE = 0.75;

/** Identifies a shape or a text even after its node has been copied. */
const shadowKey = (node: Shape | Text): object => (node.kind === 'text' ? node.runs : node.path);

function isOnColour({ bounds }: SceneLeaf, earlier: readonly SceneLeaf[]): boolean {
  const middle = { x: bounds.x + bounds.width / 2, y: bounds.y + bounds.height / 2, width: 0, height: 0 };
  const isGround = ({ node }: SceneLeaf) =>
    (node.kind === 'picture' && !node.source.effect?.isShadow) ||
    (node.kind === 'shape' && node.fill && averageOf(node.fill).alpha > 0.5);
  const ground = earlier.findLast((leaf) => isGround(leaf) && contains(leaf.bounds, middle))?.node;
  return ground?.kind === 'shape' && ground.fill ? lightness(averageOf(ground.fill)) < PALE : ground !== undefined;
}

/**
 * Finds what is translucent over a colour or a picture. In black ink alone, such a shadow would remove as much of the
 * ground's ink as it added, and would come out grey instead of dark.
 */
export function shadowsIn(nodes: readonly SceneNode[], page: Box): Set<object> {
  const leaves = nodes.some(holdsTransparency) ? leavesOf(nodes, page) : [];
  return new Set(
    leaves.flatMap((leaf, index) => {
      const { node } = leaf;
      if (node.kind === 'picture')
        return node.source.effect && isOnColour(leaf, leaves.slice(0, index)) ? [node.source] : [];
      const isDrawn = node.kind === 'shape' || node.kind === 'text';
      return isDrawn && leaf.isTranslucent && isOnColour(leaf, leaves.slice(0, index)) ? [shadowKey(node)] : [];
    }),
  );
}

type PlainPaint = Exclude<Paint, Pattern>;

interface PaintUse {
  readonly node: Shape | Text;
  readonly isStroke: boolean;
  /** How many millimetres one unit covers there. */
  readonly scale: number;
  readonly isSymbol: boolean;
}

interface Recolouring {
  paint(paint: PlainPaint, use: PaintUse): Paint;
  picture?(picture: Picture): Picture;
}

/** Gives a function that changes every paint of a scene. Nodes that were shared stay shared. */
export function recolourer({ paint, picture }: Recolouring) {
  const known = new WeakMap<readonly SceneNode[], Map<string, readonly SceneNode[]>>();

  function all(nodes: readonly SceneNode[], scale: number, isSymbol: boolean): readonly SceneNode[] {
    const variants = remember(known, nodes, () => new Map<string, readonly SceneNode[]>());
    return remember(variants, `${scale.toPrecision(2)} ${isSymbol}`, () =>
      nodes.map((node) => one(node, scale, isSymbol)),
    );
  }

  function one(node: SceneNode, scale: number, isSymbol: boolean): SceneNode {
    if (node.kind === 'picture') return picture?.(node) ?? node;
    if (node.kind === 'group') {
      const inner = node.transform ? scale * scaleOf(node.transform) : scale;
      return { ...node, children: all(node.children, inner, isSymbol || node.role === 'symbol') };
    }
    return mapPaints(node, (given, isStroke) =>
      given.kind === 'pattern'
        ? withTileNodes(given, all(given.tile.nodes, scale * scaleOf(given.transform), isSymbol))
        : paint(given, { node, isStroke, scale, isSymbol }),
    );
  }

  return (nodes: readonly SceneNode[]) => all(nodes, 1, false);
}
