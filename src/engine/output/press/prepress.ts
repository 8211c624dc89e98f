import { remember } from '../../base/collections.ts';
import { type Colour, inkColour, rgb, TRANSPARENT, WHITE } from '../../base/colour.ts';
import {
  type Box,
  boxOf,
  grow,
  intersection,
  invert,
  joinOverlapping,
  MM_PER_INCH,
  rectangle,
  type Size,
  transformPath,
} from '../../base/geometry.ts';
import type { Pixels } from '../../base/host.ts';
import { textPath } from '../../scene/glyphs.ts';
import { filled, group, mapColours, type Page, type SceneNode, solidStroke, type Text } from '../../scene/nodes.ts';
import { PRINT_DPI } from '../../scene/pictures/placed.ts';
import { FilteredPicture, type PictureSource } from '../../scene/pictures/source.ts';
import { holdsPlates } from '../../scene/plates.ts';
import { rasterise } from '../rasterise.ts';
import { inksOfPicture } from './black-ink.ts';
import { withBlendsOfInk } from './blends.ts';
import { holdsTransparency, leavesOf, regroup, type SceneLeaf } from './leaves.ts';
import { InkPatch } from './patch.ts';
import { plateMaker, withoutHiddenPlates } from './plates.ts';
import { limitInk, type PressProfile, type PressSettings } from './profile.ts';
import { recolourer, separator, shadowsIn } from './separate.ts';

/** Gives a function that makes a page ready for a press: in inks, without links, and flat if the standard asks. */
export function prepress({ standard, profile, inkLimit }: PressSettings): (page: Page) => Promise<Page> {
  const separate = separator(profile);
  const paint = platePainter(profile, inkLimit);
  const withPlates = standard === 'PDF/X-4' ? plateMaker(profile.host) : withoutHiddenPlates;
  // Every copy of a card, and every card with one back, is the same node.
  const known = new WeakMap<object, Promise<readonly SceneNode[]>>();
  return async ({ width, height, bleed = 0, nodes }) => {
    const prepare = async () => {
      const page = grow(boxOf({ width, height }), bleed);
      const blended = withBlendsOfInk(profile.host, nodes, page);
      const art = blended.some(holdsPlates) ? await withPlates(blended) : blended;
      const shadows = shadowsIn(art, page);
      const inked = (shadows.size > 0 ? separator(profile, shadows) : separate)(art);
      return standard === 'PDF/X-4' ? inked : flatten(inked, page, paint);
    };
    return { width, height, bleed, nodes: await remember(known, (nodes.length === 1 && nodes[0]) || nodes, prepare) };
  };
}

/** Inks that differ by no more than this, of 255, are one colour. */
const SAME_INK = 2;

const overlap = (one: Box, other: Box) => intersection(one, other) !== undefined;

const isText = ({ node }: SceneLeaf) => node.kind === 'text';

/**
 * Removes transparency, which PDF/X-1a forbids, from a scene that has its inks. Art becomes a picture in CMYK only where
 * something lets the art below show through, and whatever lies on top stays as it is. Letters keep their outlines.
 */
async function flatten(nodes: readonly SceneNode[], page: Box, paint: PaintPlates) {
  if (!nodes.some(holdsTransparency)) return nodes;
  const [below, above]: [SceneLeaf[], SceneLeaf[]] = [[], []];
  for (const leaf of leavesOf(nodes, page).reverse()) {
    const isCovered = leaf.isTranslucent || below.some(({ bounds }) => overlap(bounds, leaf.bounds));
    (isCovered ? below : above).push(leaf);
  }
  for (const leaves of [below, above]) leaves.reverse();
  const art = below.filter((leaf) => !isText(leaf));
  const flat = regroup(art.filter(({ isTranslucent }) => !isTranslucent));
  for (const area of joinOverlapping(art.flatMap(({ isTranslucent, bounds }) => (isTranslucent ? bounds : [])))) {
    flat.push((await paint(art, area)).patch());
  }
  for (const leaf of below)
    if (leaf.node.kind === 'text') flat.push(...(await flatText(leaf.node, leaf, below, paint)));
  return [group([...flat, ...regroup(above)], { repeated: true })];
}

/** Text that is translucent, or lies under something that is, becomes its letters filled with what shows in them. */
async function flatText(text: Text, leaf: SceneLeaf, all: readonly SceneLeaf[], paint: PaintPlates) {
  const { view } = pixelsOver(leaf.bounds);
  const fromPage = invert(leaf.toPage);
  const solid = { ...leaf, node: filled(transformPath(fromPage, rectangle(grow(view, 1))), text.fill) };
  const at = all.indexOf(leaf);
  // Later text is drawn over this in its own turn.
  const seen = [...all.slice(0, at), solid, ...all.slice(at + 1).filter((later) => !isText(later))];
  const { inks, patch } = await paint(seen, leaf.bounds);
  const groups = leaf.groups.map((effects) => ({ ...effects, opacity: undefined, mask: undefined, blend: undefined }));
  const inPlace = (...drawn: SceneNode[]) => regroup(drawn.map((node) => ({ ...leaf, groups, node })));
  const level = (ink: number) => (inks[ink] ?? 0) / 255;
  if (inks.every((ink, index) => Math.abs(ink - (inks[index % 4] ?? 0)) <= SAME_INK))
    return inPlace({ ...text, fill: inkColour([level(0), level(1), level(2), level(3)]) });
  const filling = group([patch()], { transform: fromPage });
  // Clear letters with an outline of no width can still be searched for.
  const searchable = { ...text, fill: TRANSPARENT, outline: solidStroke(0) };
  return inPlace(group([filling], { clip: { path: textPath(text.runs) } }), searchable);
}

const PIXEL_MM = MM_PER_INCH / PRINT_DPI;

/** The whole pixels that cover a box, with one to spare for smoothed edges. */
function pixelsOver(box: Box): { view: Box; size: Size } {
  const [left, top] = [Math.floor(box.x / PIXEL_MM) - 1, Math.floor(box.y / PIXEL_MM) - 1];
  const width = Math.ceil((box.x + box.width) / PIXEL_MM) + 1 - left;
  const height = Math.ceil((box.y + box.height) / PIXEL_MM) + 1 - top;
  return {
    view: { x: left * PIXEL_MM, y: top * PIXEL_MM, width: width * PIXEL_MM, height: height * PIXEL_MM },
    size: { width, height },
  };
}

// A rasteriser knows three channels, so four inks are painted in two passes. Blending inks, and not light, keeps a
// given CMYK value exact, and the blend of two colours within an ink limit is within it too.

/** The inks that a pass carries in its red, green and blue. */
type Pass = readonly [number, number, number];

const PASSES: readonly Pass[] = [
  [0, 1, 2],
  [3, 3, 3],
];

async function inksOfPass(source: PictureSource, pixels: Pixels, pass: Pass, profile: PressProfile): Promise<Pixels> {
  const { data, channels } = pixels;
  const inks = await inksOfPicture(source, pixels, profile);
  for (let pixel = 0; 4 * pixel < inks.length; pixel++)
    for (let channel = 0; channel < 3; channel++)
      data[channels * pixel + channel] = 255 - (inks[4 * pixel + (pass[channel] ?? 0)] ?? 0);
  return pixels;
}

function passOf(pass: Pass, profile: PressProfile) {
  const level = ({ cmyk }: Colour, channel: 0 | 1 | 2) => 255 * (1 - (cmyk?.[pass[channel]] ?? 0));
  const shown = (colour: Colour) => rgb(level(colour, 0), level(colour, 1), level(colour, 2), colour.alpha);
  const sources = new WeakMap<PictureSource, PictureSource>();
  const filtered = (source: PictureSource) =>
    new FilteredPicture(source, `${profile.digest} ${pass}`, (pixels) => inksOfPass(source, pixels, pass, profile));
  return recolourer({
    paint: (paint) => mapColours(paint, shown),
    picture: (picture) => ({ ...picture, source: remember(sources, picture.source, () => filtered(picture.source)) }),
  });
}

type PaintPlates = ReturnType<typeof platePainter>;

/** Gives a function that paints an area of a separated scene on white paper, as four bytes of ink a pixel. */
function platePainter(profile: PressProfile, inkLimit: number) {
  const passes = PASSES.map((pass) => passOf(pass, profile));
  return async (leaves: readonly SceneLeaf[], area: Box) => {
    const { view, size } = pixelsOver(area);
    const nodes = regroup(leaves.filter(({ bounds }) => overlap(bounds, view)));
    const [coloured, black] = await Promise.all(
      passes.map((pass) => rasterise(profile.host, pass(nodes), view, size, WHITE)),
    );
    const inks = new Uint8Array(4 * size.width * size.height);
    for (let at = 0; at < inks.length; at++)
      inks[at] = 255 - ((at % 4 === 3 ? black?.data[at - 1] : coloured?.data[at]) ?? 0);
    // A picture is resampled as it is painted, which overshoots at its sharp edges.
    limitInk(inks, inkLimit);
    return { inks, patch: () => new InkPatch(profile.host, size, inks).placedIn(view) };
  };
}
