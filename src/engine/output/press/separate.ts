import { type Colour, mix } from '../../base/colour.ts';
import type { Mm } from '../../base/geometry.ts';
import type { Inks } from '../../base/inks.ts';
import { pathBounds } from '../../base/path.ts';
import type { GradientStop, Paint, SceneNode } from '../../scene/nodes.ts';
import { mapColours } from '../../scene/paints.ts';
import type { Profile } from './profile.ts';
import { recolourer, type Use } from './recolour.ts';
import { identityOf } from './shadows.ts';

// A profile makes black of four inks, which blur fine work when the plates are a hair out of register.

const RICH_BLACK: Inks = [0.6, 0.4, 0.4, 1];
/** A shape that is narrower than this is fine work, like type. */
const FINE: Mm = 3;
/** How light solid black ink looks, of 255. */
const BLACK_INK_LEVEL = 49;
/** Type that is this dark and this near to grey reads as black. */
const NEAR_BLACK = { lightest: 56, spread: 36 };
/** Inks blend along another line than light does, so a gradient is given this many stops for each of its own. */
const GRADIENT_STEPS = 8;

/** Gives a function that gives every colour of a scene its inks. Those that a template gave stay as they are. */
export function separator(
  profile: Profile,
  shadows?: ReadonlySet<object>,
): (nodes: readonly SceneNode[]) => readonly SceneNode[] {
  const inked = (colour: Colour, inks?: Inks): Colour => ({
    ...colour,
    cmyk: colour.cmyk ?? inks ?? profile.inksOf(colour),
  });
  const paint = (given: Paint, use: Use): Paint =>
    given.kind === 'colour'
      ? inked(given, shadows?.has(identityOf(use.node)) ? undefined : blackFor(given, use))
      : mapColours({ ...given, stops: withStepsBetween(given.stops) }, inked);
  return recolourer({ paint });
}

function blackFor({ rgb }: Colour, use: Use): Inks | undefined {
  const [darkest, lightest] = [Math.min(...rgb), Math.max(...rgb)];
  const isType = use.node.kind === 'text' || use.isSymbol;
  if (isType && lightest <= NEAR_BLACK.lightest && lightest - darkest <= NEAR_BLACK.spread) return [0, 0, 0, 1];
  if (darkest < lightest) return undefined;
  if (isType || isFine(use)) return [0, 0, 0, Math.min(1, (255 - lightest) / (255 - BLACK_INK_LEVEL))];
  return lightest === 0 ? RICH_BLACK : undefined;
}

function isFine({ node, isStroke, scale }: Use): boolean {
  if (node.kind !== 'shape') return true;
  const { width = 0, height = 0 } = pathBounds(node.path) ?? {};
  return scale * (isStroke ? (node.stroke?.width ?? 0) : Math.min(width, height)) < FINE;
}

function withStepsBetween(stops: readonly GradientStop[]): GradientStop[] {
  return stops.flatMap((to, index) => {
    const from = stops[index - 1];
    if (!from || from.offset === to.offset || (from.colour.cmyk && to.colour.cmyk)) return to;
    const between = Array.from({ length: GRADIENT_STEPS - 1 }, (_, step) => (step + 1) / GRADIENT_STEPS).map(
      (share) => ({
        offset: from.offset + share * (to.offset - from.offset),
        colour: mix(from.colour, to.colour, share),
      }),
    );
    return [...between, to];
  });
}
