// Gives what is on a plate that plate's ink. Foil stays in its place, so that what covers it on a screen covers it in
// print. The other plates go on top, where no art can knock them out.

import { remember } from '../../base/collections.ts';
import { type Colour, type Inks, spotColour } from '../../base/colour.ts';
import { MM_PER_INCH, scaleOf } from '../../base/geometry.ts';
import type { Host } from '../../base/host.ts';
import { holdsBlend, innerScenesOf } from '../../scene/effects.ts';
import { type Group, group, mapColours, mapPaints, type Paint, type Plate, type SceneNode } from '../../scene/nodes.ts';
import { holdsPlates, isShown } from '../../scene/plates.ts';
import { boundsOf } from '../../scene/walk.ts';
import { rasterise } from '../rasterise.ts';
import { Stencil } from './patch.ts';

/** How each kind looks on a screen. */
const STAND_INS: Readonly<Record<Plate['kind'], Inks>> = {
  foil: [0.1, 0.3, 0.8, 0.1],
  varnish: [0, 0, 0.25, 0],
  white: [0.2, 0, 0, 0],
  die: [0, 1, 0, 0],
};

/** White ink can be screened. Foil, varnish and a die are there or not. */
const inkOf = ({ name, kind }: Plate, alpha: number): Colour =>
  spotColour({ name, standIn: STAND_INS[kind], tint: kind === 'white' ? alpha : 1 });

const STENCIL_DPI = 600;
const MOST_STENCIL_PIXELS = 25e6;

/** A plate is there or not, so a picture, a mask or a pattern on one is cut at half strength. */
const needsPixels = (node: SceneNode) => node.kind === 'picture' || innerScenesOf(node).length > 0;

const isPlateAlone = (node: SceneNode): boolean =>
  node.kind === 'group' && (node.plate !== undefined || node.children.every(isPlateAlone));

type Nodes = readonly SceneNode[];

/** Keeps the nodes of the hidden plates, or all others. */
function sifted(nodes: Nodes, keepsHidden: boolean, isHidden = false): SceneNode[] {
  return nodes.flatMap((node) => {
    if (node.kind !== 'group' || !holdsPlates(node)) return isHidden === keepsHidden ? node : [];
    const children = sifted(node.children, keepsHidden, node.plate ? !isShown(node.plate) : isHidden);
    return children.length > 0 ? { ...node, children, ...(node.plate && { opacity: undefined }) } : [];
  });
}

export const withoutHiddenPlates = (nodes: Nodes): Nodes => sifted(nodes, false);

/** Gives a function that turns a scene's plates into spot inks that overprint. */
export function plateMaker(host: Host): (nodes: Nodes) => Promise<Nodes> {
  const stencils = new WeakMap<object, Map<string, Promise<SceneNode[]>>>();

  function stencilOf(node: SceneNode, ink: Colour, scale: number) {
    const box = boundsOf(node);
    if (!box || box.width * box.height === 0) return [];
    const variants = remember(stencils, node.kind === 'picture' ? node.source : node, () => new Map());
    return remember(variants, JSON.stringify([ink, scale, box, node.kind === 'picture' && node.box]), async () => {
      const fine = Math.min(
        (scale * STENCIL_DPI) / MM_PER_INCH,
        Math.sqrt(MOST_STENCIL_PIXELS / box.width / box.height),
      );
      const size = { width: Math.ceil(box.width * fine), height: Math.ceil(box.height * fine) };
      return [new Stencil(host, await rasterise(host, [node], box, size), ink, node.kind === 'picture').placedIn(box)];
    });
  }

  async function all(nodes: Nodes, plate: Plate | undefined, alpha: number, scale: number): Promise<Nodes> {
    const made: SceneNode[] = [];
    for (const node of nodes) made.push(...(await one(node, plate, alpha, scale)));
    return made;
  }

  async function one(node: SceneNode, plate: Plate | undefined, alpha: number, scale: number): Promise<Nodes> {
    if (plate && needsPixels(node)) return stencilOf(node, inkOf(plate, alpha), scale);
    if (node.kind === 'group') return !plate && !holdsPlates(node) ? [node] : within(node, plate, alpha, scale);
    if (!plate || node.kind === 'picture') return [node];
    const inked = (paint: Paint) => {
      if (paint.kind === 'colour' && paint.alpha === 0) return paint;
      return plate.kind === 'white' ? mapColours(paint, (each) => inkOf(plate, alpha * each.alpha)) : inkOf(plate, 1);
    };
    return [mapPaints(node, inked)];
  }

  async function within(node: Group, outer: Plate | undefined, alpha: number, scale: number): Promise<Nodes> {
    const { plate = outer, transform, clip, opacity = 1 } = node;
    const children = await all(node.children, plate, alpha * opacity, scale * (transform ? scaleOf(transform) : 1));
    if (plate) return [group(children, { transform, clip, overprint: node.plate && true })];
    // Inside a layer there would be no art to print over.
    if (node.children.every(isPlateAlone)) return [group(children, { transform, clip })];
    // Multiplying only stood in for overprint.
    const hasNoBlend = node.overprint || (node.blend === 'normal' && !holdsBlend(group(children)));
    return [{ ...node, children, ...(hasNoBlend && { blend: undefined }) }];
  }

  return async (nodes) => [
    ...(await all(sifted(nodes, false), undefined, 1, 1)),
    ...(await all(sifted(nodes, true), undefined, 1, 1)),
  ];
}
