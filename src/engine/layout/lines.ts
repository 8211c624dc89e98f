import type { Box } from '../base/geometry.ts';
import { joinPaths, polyline } from '../base/path.ts';
import type { SceneNode, Stroke } from '../scene/nodes.ts';

/** A line is a box with no width or no height. */
export function strokeLines(lines: readonly Box[], stroke: Stroke): SceneNode[] {
  const path = joinPaths(lines.map(({ x, y, width, height }) => polyline([x, y, x + width, y + height])));
  return lines.length > 0 ? [{ kind: 'shape', path, stroke }] : [];
}

/** With x and y exchanged, so that what is worked out for one direction serves the other. */
export const transpose = ({ x, y, width, height }: Box): Box => ({ x: y, y: x, width: height, height: width });
