import { type Box, grow, type Mm } from '../../base/geometry.ts';
import { solidStroke } from '../../scene/nodes.ts';
import { strokeLines, transpose } from '../lines.ts';
import type { Marks } from './crop-marks.ts';
import { type Axis, GUTTER } from './grid.ts';
import type { Lane } from './lanes.ts';

const DASHED = { ...solidStroke(0.15), dash: [2, 1.5] };
const CLEARANCE: Mm = 0.2;

/** The line that a gutterfold is folded on, and the lane beside it that says so. */
export function foldLine(axis: Axis, printable: Box): Marks & { readonly lane: Lane } {
  const level = axis === 'horizontal' ? (box: Box) => box : transpose;
  const area = level(printable);
  const line = { ...area, y: area.y + area.height / 2, height: 0 };
  const beside = { ...line, y: line.y - GUTTER + CLEARANCE, height: GUTTER - 2 * CLEARANCE };
  return {
    nodes: strokeLines([level(line)], DASHED),
    taken: [grow(level(line), CLEARANCE)],
    lane: { box: level(beside), turn: axis === 'horizontal' ? 0 : -90 },
  };
}
