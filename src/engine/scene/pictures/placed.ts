import { IDENTITY, type Matrix, MM_PER_INCH, multiply } from '../../base/geometry.ts';
import type { Report } from '../../base/problems.ts';
import { innerScenesOf } from '../effects.ts';
import { group, type Picture, type SceneNode } from '../nodes.ts';
import { factOfGroups } from '../walk.ts';

/** What pictures are scaled down to. */
export const PRINT_DPI = 300;
/** Below this, a picture looks soft on a card in the hand. */
const LOWEST_DPI = 200;

const groupHoldsPicture = factOfGroups((children) => children.some(holdsPicture));

export const holdsPicture = (node: SceneNode): boolean =>
  (node.kind === 'group' ? groupHoldsPicture(node) : node.kind === 'picture') ||
  innerScenesOf(node).some(([nodes]) => nodes.some(holdsPicture));

/** Each picture in a scene, with the transform from its coordinates to the scene's. */
export function* picturesIn(nodes: readonly SceneNode[], toScene = IDENTITY): Generator<[Picture, Matrix]> {
  for (const node of nodes) {
    if (node.kind === 'picture') yield [node, toScene];
    else if (node.kind === 'group' && holdsPicture(node))
      yield* picturesIn(node.children, multiply(toScene, node.transform ?? IDENTITY));
    for (const [inner, transform] of innerScenesOf(node)) yield* picturesIn(inner, multiply(toScene, transform));
  }
}

/** A node without the pictures that its filters made, for measuring the element itself. */
export function withoutEffects(node: SceneNode): SceneNode {
  if (node.kind === 'picture') return node.source.effect ? group([]) : node;
  return node.kind === 'group' && holdsPicture(node) ? { ...node, children: node.children.map(withoutEffects) } : node;
}

/** How many of its own pixels a picture has to the inch, across and down, under a transform to millimetres. */
export function dpiOf({ source: { header }, box }: Picture, [a, b, c, d]: Matrix): [number, number] {
  return [
    (MM_PER_INCH * header.width) / (box.width * Math.hypot(a, b)),
    (MM_PER_INCH * header.height) / (box.height * Math.hypot(c, d)),
  ];
}

/** Warns of pictures with too few pixels for their size in a scene that is in millimetres. */
export function checkResolution(scene: SceneNode, report: Report): void {
  for (const [picture, toScene] of picturesIn([scene])) {
    const { name, header, effect } = picture.source;
    effect?.checkInside?.(toScene, report);
    if (effect?.softness) continue;
    const [across, down] = dpiOf(picture, toScene);
    const dpi = Math.round(Math.min(across, down));
    if (dpi >= LOWEST_DPI) continue;
    const needed = (pixels: number, now: number) => Math.round((pixels * PRINT_DPI) / now);
    report(
      'low-resolution',
      picture.place(),
      `${name} prints at ${dpi} dpi, and will look blurred`,
      `it has ${header.width} × ${header.height} pixels; at this size, ${PRINT_DPI} dpi takes ${needed(header.width, across)} × ${needed(header.height, down)}`,
    );
  }
}
