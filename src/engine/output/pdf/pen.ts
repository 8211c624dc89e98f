import { joinPaths, type Path, pathBounds, polyline, subpathsOf } from '../../base/path.ts';
import { sum } from '../../base/sum.ts';
import type { Stroke } from '../../scene/nodes.ts';
import { isDashed } from '../paint.ts';
import { precise } from '../precision.ts';
import type { Content } from './content.ts';

const CAPS = { butt: '0 J', round: '1 J', square: '2 J' };
const JOINS = { miter: '0 j', round: '1 j', bevel: '2 j' };

/** Sets all of a stroke but its paint. */
export function setPen(content: Content, stroke: Stroke): void {
  content.set('width', `${precise(stroke.width)} w`);
  content.set('cap', CAPS[stroke.cap]);
  content.set('join', JOINS[stroke.join]);
  if (stroke.join === 'miter') content.set('mitre', `${precise(Math.max(1, stroke.miterLimit))} M`);
  content.set('dash', isDashed(stroke) ? dashOperator(stroke) : '[]0 d');
}

/** The same for strokes that `setPen` writes alike. */
export const penKey = ({ width, cap, join, miterLimit, dash, dashOffset }: Stroke): string =>
  `${width} ${cap} ${join} ${miterLimit} ${dash} ${dashOffset}`;

function dashOperator({ dash, dashOffset }: Stroke): string {
  // Readers disagree about an odd list of lengths, and PDF has no negative offset.
  const lengths = dash.length % 2 ? [...dash, ...dash] : dash;
  const period = sum(lengths);
  return `[${lengths.map(precise).join(' ')}]${precise(((dashOffset % period) + period) % period)} d`;
}

/** A line of no length with square caps is a square in SVG, and nothing in PDF. The shortest that can be written is both. */
export function withSquareDots(path: Path, decimals: number): Path {
  const step = 10 ** -decimals;
  const parts = subpathsOf(path).map((part) => {
    const box = pathBounds(part);
    const isDot = box && part.steps !== 'M' && Math.max(box.width, box.height) < step;
    return isDot ? polyline([box.x, box.y, box.x + step, box.y]) : part;
  });
  return joinPaths(parts);
}
