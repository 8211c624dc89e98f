// Decides how something that differs between languages prints in black ink alone, or why it cannot.
import { type Colour, inkColour, isPaper, lightness, toHex } from '../../base/colour.ts';
import { type Box, clamp, contains, invert, transformPoint } from '../../base/geometry.ts';
import { averageOf, coloursIn, coloursOf, mapColours, mapPaints, type Shape, type Text } from '../../scene/nodes.ts';
import { isShown } from '../../scene/plates.ts';
import { regionOf } from '../../scene/polygon.ts';
import type { Mark } from '../../scene/walk.ts';

/** One text, shape or picture on a page that has its inks. */
export interface Layer {
  readonly mark: Mark;
  readonly box: Box;
  /** The same for layers that print alike. */
  readonly key: string;
  readonly differs: boolean;
}

export type Obstacle = 'coloured' | 'light' | 'halo' | 'panel' | 'picture' | 'shadow' | 'whole' | 'covered' | 'order';

export interface Blackened {
  readonly node?: Shape | Text;
  /** The box of the art that it is a hole in, which must go on the plate with it. */
  readonly box?: Layer;
  /** Art that lies between it and its ground, and would show through it wherever they meet. */
  readonly between?: readonly Layer[];
  readonly obstacle?: Obstacle;
}

export const isHidden = ({ node }: Mark): boolean =>
  node.kind === 'group' && node.plate !== undefined && !isShown(node.plate);

export const repainted = (node: Shape | Text, change: (colour: Colour) => Colour): Shape | Text =>
  mapPaints(node, (paint) => mapColours(paint, change));

/** How much black a colour has, if it has no other ink. */
const blackIn = ({ cmyk, spot }: Colour) =>
  cmyk && !spot && cmyk[0] + cmyk[1] + cmyk[2] < 0.005 ? cmyk[3] : undefined;

/** A tint of black that is lighter than this reads as a hole in its ground. */
const DARK = 0.5;

const fillOf = (layer: Layer | undefined) => {
  const node = layer?.mark.node;
  return node?.kind === 'shape' && node.fill ? averageOf(node.fill) : undefined;
};

const MIDDLE = [[0.5, 0.5]] as const;
const ALL_ROUND = [
  [0.02, 0.5],
  [0.98, 0.5],
  [0.5, 0.02],
  [0.5, 0.98],
] as const;

/** Whether a layer is the ground at these shares of a box's width and height. */
function isUnder(ground: Layer, box: Box, spots: readonly (readonly [number, number])[]): boolean {
  const { node, toSide, opacity } = ground.mark;
  const isAround = spots.every(([across, down]) => {
    const [x, y] = [box.x + across * box.width, box.y + down * box.height];
    if (!contains(ground.box, { x, y, width: 0, height: 0 })) return false;
    return node.kind !== 'shape' || regionOf(node).contains(transformPoint(invert(toSide), x, y));
  });
  // A shadow is no ground.
  const isSolid = () =>
    node.kind === 'picture' ? !node.source.effect?.isShadow : opacity * (fillOf(ground)?.alpha ?? 0) > 0.5;
  return isAround && isSolid();
}

function isBlackBox({ mark: { node } }: Layer): boolean {
  const fill = node.kind === 'shape' ? node.fill : undefined;
  return fill?.kind === 'colour' && fill.alpha === 1 && blackIn(fill) === 1;
}

/** An icon of one colour is set as a letter is. Any other keeps its shades, or its details would be lost. */
function isOfOneColour(mark: Mark): boolean {
  if (mark.parent?.role === 'symbol') return isOfOneColour(mark.parent);
  return new Set(coloursIn(mark.node).map(toHex)).size === 1;
}

export const isColouredArt = ({ mark: { node } }: Layer): boolean =>
  node.kind === 'shape' && coloursOf(node).some((colour) => blackIn(colour) === undefined);

/** `boxes` has the keys of the boxes that are known to go on the plate. */
export function blackened(
  layer: Layer,
  earlier: readonly Layer[],
  mayRecolour: boolean,
  boxes?: ReadonlySet<string>,
): Blackened {
  const { node, role } = layer.mark;
  if (node.kind === 'picture' || node.kind === 'group')
    return { obstacle: node.kind === 'group' ? 'whole' : node.source.effect ? 'shadow' : 'picture' };
  const grounds = earlier.filter((each) => isUnder(each, layer.box, MIDDLE));
  const [ground, art] = [grounds.at(-1), grounds.findLast(({ differs }) => !differs)];
  const artColour = fillOf(art);
  const isOnPaper = !art || (artColour !== undefined && isPaper(artColour));
  const isOnBox = art !== undefined && boxes?.has(art.key) === true;
  const isType = node.kind === 'text' || (role === 'symbol' && isOfOneColour(layer.mark));
  const main = averageOf(node.fill ?? coloursOf(node)[0] ?? inkColour([0, 0, 0, 1]));
  // Nothing is known of a picture, but dark type is put on a light one, and light type on a dark one.
  const behind = fillOf(ground);
  const groundLightness = behind ? lightness(behind) : ground ? 0.6 : 1;
  const isLight = mayRecolour ? lightness(main) > groundLightness + (isType ? 0 : 0.06) : (blackIn(main) ?? 1) < DARK;

  const level = (colour: Colour): number | undefined => {
    const black = blackIn(colour);
    if (!mayRecolour) return black;
    if (isType && (isLight || (isOnBox && ground === art))) return lightness(colour) < lightness(main) - 0.3 ? 1 : 0;
    if (black !== undefined && (black >= DARK || isOnPaper)) return black;
    if (isType) return lightness(colour) > lightness(main) + 0.3 ? 0 : 1;
    // Over the art, this much black is about as dark as the colour was.
    const share = lightness(colour) / Math.max(0.2, artColour && !isOnBox ? lightness(artColour) : 1);
    return clamp((1 - share) / 0.8, 0, 1);
  };
  const levels = coloursOf(node).map(level);
  if (levels.includes(undefined)) return { obstacle: 'coloured' };
  const made = repainted(node, (colour) => inkColour([0, 0, 0, level(colour) ?? 0], colour.alpha));
  const above = isLight && !mayRecolour ? earlier.slice(art ? earlier.indexOf(art) + 1 : 0) : [];
  const between = above.filter(({ differs, mark }) => !differs && !isHidden(mark));
  if (isOnPaper || isOnBox) return { node: made, between };
  if (!isLight)
    return node.kind === 'text' && levels.some((each = 0) => each < DARK) ? { obstacle: 'halo' } : { node: made };
  // The art shows through a light part of an icon, and no harm is done.
  if (!isType && ground?.differs) return { node: made };
  if (!isType) return { obstacle: 'panel' };
  const fits = art.mark.node.kind === 'shape' && art.mark.opacity === 1 && isUnder(art, layer.box, ALL_ROUND);
  return fits && ground === art && (mayRecolour || isBlackBox(art)) ? { node: made, box: art } : { obstacle: 'light' };
}
