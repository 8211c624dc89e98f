import type { Box, Mm } from '../../base/geometry.ts';
import { group } from '../../scene/nodes.ts';
import { alone, type Mark } from '../../scene/walk.ts';
import type { Edge } from './edges.ts';
import { showsOnPaper } from './paper.ts';

/** Art that comes this near the trim was meant to run off it. */
const NEAR_MM = 0.5;
export const RAY_WIDTH_MM = 0.25;
const ROW_MM = 0.05;

/** The band along an edge, from just inside the trim to the end of the bleed, when that edge is turned to the top. */
export function stripOf({ length }: Edge, bleed: Mm): Box {
  const depth = Math.max(1, Math.round(bleed / ROW_MM)) * ROW_MM;
  return { x: 0, y: -depth, width: length, height: depth + NEAR_MM };
}

/** What lies on one line that runs out through the strip. */
export interface Ray {
  /** Whether there is ink at the trim, or just inside it. */
  readonly touches: boolean;
  /** Whether there is ink at the far end. */
  readonly endsInInk: boolean;
  /** How far past the trim anything is painted, even in white. */
  readonly reach: Mm;
  readonly isPaintedToEnd: boolean;
}

/** Paints some marks, so that pictures, gradients, strokes and clips count just as they print. */
export async function raysThrough(marks: readonly Mark[], edge: Edge, strip: Box): Promise<Ray[]> {
  const { rasterise } = await import('../../output/rasterise.ts');
  const [width, height] = [Math.ceil(strip.width / RAY_WIDTH_MM), Math.round(strip.height / ROW_MM)];
  const scene = group(marks.map(alone), { transform: edge.toTop });
  const { pixels, premultiplied } = await rasterise([scene], strip, { width, height });
  const trimRow = Math.round(-strip.y / ROW_MM);
  return Array.from({ length: width }, (_, column) => {
    const channel = (row: number, index: number) => pixels[(row * width + column) * 4 + index] ?? 0;
    const hasInk = (row: number) => {
      const alpha = channel(row, 3) / 255;
      const straight = (index: number) => channel(row, index) / (premultiplied ? alpha : 1);
      return alpha > 0 && showsOnPaper(straight(0), straight(1), straight(2), alpha);
    };
    let first = 0;
    while (first < height && channel(first, 3) === 0) first++;
    let touches = false;
    for (let row = trimRow; row < height && !touches; row++) touches = hasInk(row);
    return { touches, endsInInk: hasInk(0), reach: (trimRow - first) * ROW_MM, isPaintedToEnd: first === 0 };
  });
}
