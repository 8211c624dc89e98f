import { type Box, IDENTITY, type Matrix, type Mm, multiply, transformBox, translation } from '../base/geometry.ts';
import { rectangle } from '../base/path.ts';
import { group, type SceneNode } from '../scene/nodes.ts';
import { boundsOf } from '../scene/walk.ts';
import type { Drawing } from '../template/draw-template.ts';

/** A chart that fits once it is shrunk this far is better kept whole. */
const LEAST_WHOLE_SCALE = 0.75;
/** Rows that touch overlap by the width of their rules. */
const OVERLAP = 0.3;

function placed(node: SceneNode, toChart: Matrix): Box | undefined {
  const bounds = boundsOf(node);
  return bounds && transformBox(toChart, bounds);
}

/** What must not be cut through: whatever is small enough to go on one page, such as a row. A tall shape may be. */
function wholeParts(node: SceneNode, toChart: Matrix, tallest: Mm): Box[] {
  const box = placed(node, toChart);
  if (!box || (box.height > tallest && node.kind === 'shape')) return [];
  if (box.height <= tallest || node.kind !== 'group' || node.role === 'symbol') return [box];
  return node.children.flatMap((child) => wholeParts(child, multiply(toChart, node.transform ?? IDENTITY), tallest));
}

/** Leaves out what lies elsewhere, or its words would be found on every page. */
function between(node: SceneNode, toChart: Matrix, top: Mm, bottom: Mm): SceneNode[] {
  const box = placed(node, toChart);
  if (!box || box.y >= bottom - OVERLAP || (top > 0 && box.y + box.height <= top + OVERLAP)) return [];
  if (node.kind !== 'group' || (box.y >= top && box.y + box.height <= bottom)) return [node];
  const inner = multiply(toChart, node.transform ?? IDENTITY);
  return [{ ...node, children: node.children.flatMap((child) => between(child, inner, top, bottom)) }];
}

/** A chart in pieces no taller than `room`, cut between its rows. It stays whole if it nearly fits, or cannot be cut. */
export function splitChart(chart: Drawing, room: Mm): Drawing[] {
  if (chart.height * LEAST_WHOLE_SCALE <= room) return [chart];
  const gaps: Mm[] = [];
  let reached = 0;
  for (const { y, height } of wholeParts(chart.root, IDENTITY, room / 4).sort((a, b) => a.y - b.y)) {
    if (y >= reached - OVERLAP) gaps.push((y + reached) / 2);
    reached = Math.max(reached, y + height);
  }
  const pieces: Drawing[] = [];
  for (let top = 0; top < chart.height; ) {
    const bottom =
      top + room >= chart.height ? chart.height : gaps.findLast((y) => y > top + OVERLAP && y <= top + room);
    if (bottom === undefined) return [chart];
    const window = rectangle({
      x: -room,
      y: top - OVERLAP,
      width: chart.width + 2 * room,
      height: bottom - top + 2 * OVERLAP,
    });
    const root = group(between(chart.root, IDENTITY, top, bottom + (bottom === chart.height ? OVERLAP : 0)), {
      transform: translation(0, -top),
      clip: { path: window },
    });
    pieces.push({ root, width: chart.width, height: bottom - top });
    top = bottom;
  }
  return pieces;
}
