import { fromPoints, type Matrix, type Mm, pathBounds, rounded, toPoints } from '../../base/geometry.ts';
import type { Shape } from '../../scene/nodes.ts';
import { boxOfMark, marksIn, wholeSide } from '../../scene/walk.ts';
import type { Finding, PreflightSide } from './check.ts';

/** A filled shape that is this many times as long as it is thick is a line. */
const LINE_RATIO = 10;

/** Finds lines too thin to print. Art and icons are exempt: fine detail may fade, and users cannot redraw it. */
export function* hairlines({ scene, needs }: PreflightSide): Generator<Finding> {
  const { who, thinnestLinePoints: least } = needs;
  if (least === undefined) return;
  for (const mark of marksIn(wholeSide(scene), ({ role }) => role === undefined)) {
    const { node, toSide } = mark;
    if (node.kind !== 'shape') continue;
    const [stroke, bar] = [strokeWidth(node, toSide), barWidth(node, toSide)];
    const width = stroke === undefined || isStrokedInOwnColour(node) ? bar + (stroke ?? 0) : stroke;
    const points = rounded(toPoints(width), 3);
    if (!(points > 0 && points < least) || !boxOfMark(mark)) continue;
    yield {
      code: 'hairline',
      place: node.stroke?.place ?? node.origin?.place,
      message: `this line prints ${points} pt thick, and ${who} needs ${least} pt`,
      hint: `make it at least ${Math.ceil(100 * fromPoints(least)) / 100} mm thick as printed, or give it role="art" if it may fade`,
    };
  }
}

/** A stroke in the colour of its fill only fattens the shape. */
const isStrokedInOwnColour = ({ fill, stroke }: Shape) =>
  fill?.kind === 'colour' &&
  stroke?.paint.kind === 'colour' &&
  String([fill.rgb, fill.alpha]) === String([stroke.paint.rgb, stroke.paint.alpha]);

/** How much a transform thickens a line that runs in a direction. */
const thickening = ([a, b, c, d]: Matrix, x: number, y: number) =>
  (Math.abs(a * d - b * c) * Math.hypot(x, y)) / Math.hypot(a * x + c * y, b * x + d * y);

/** The printed width of a stroke where it is thinnest. */
function strokeWidth({ path: { points }, stroke }: Shape, toSide: Matrix): Mm | undefined {
  if (!stroke) return undefined;
  let least = Infinity;
  for (let at = 2; at < points.length; at += 2) {
    const [x, y] = [(points[at] ?? 0) - (points[at - 2] ?? 0), (points[at + 1] ?? 0) - (points[at - 1] ?? 0)];
    if (x !== 0 || y !== 0) least = Math.min(least, thickening(toSide, x, y));
  }
  return stroke.width * least;
}

/** The printed thickness of a filled shape, or Infinity if it is too thick to count as a line. */
function barWidth({ path }: Shape, toSide: Matrix): Mm {
  const { width = 0, height = 0 } = pathBounds(path) ?? {};
  const sides = [height * thickening(toSide, 1, 0), width * thickening(toSide, 0, 1)];
  return Math.max(...sides) > LINE_RATIO * Math.min(...sides) ? Math.min(...sides) : Infinity;
}
