// What lies under and over the letters of a side. Geometry tells where that is one plain colour, and painting elsewhere.
import { remember } from '../../../base/collections.ts';
import { type Colour, WHITE } from '../../../base/colour.ts';
import {
  type Box,
  contains,
  grow,
  intersection,
  invert,
  type Path,
  rectangle,
  transformBox,
  union,
} from '../../../base/geometry.ts';
import { type Clip, filled, type SceneNode } from '../../../scene/nodes.ts';
import { encloses, flattened, type Point, type Segment } from '../../../scene/polygon.ts';
import { boxOfMark, type Mark } from '../../../scene/walk.ts';
import type { DrawnSide } from '../check.ts';
import { type Letter, type Lettering, pointsOf } from './letters.ts';
import { Grid, laidOn, type Sight, sceneOf } from './probes.ts';

const outlines = new WeakMap<Path, readonly Segment[]>();

const edgesOf = (path: Path) => remember(outlines, path, () => flattened(path, (isCurve) => (isCurve ? 12 : 1)));

export const isInside = ({ path, evenOdd }: Clip, point: Point): boolean => encloses(edgesOf(path), point, evenOdd);

type Coverage = 'none' | 'some' | 'all';

/** How much of a box an area covers. A box that its outline may cross, or come within `reach` of, has `some`. */
export function coverageOf(area: Clip, box: Box, reach = 0): Coverage {
  const { x, y, width, height } = grow(box, reach);
  const isCrossed = edgesOf(area.path).some(
    ([x1, y1, x2, y2]) =>
      Math.max(x1, x2) >= x && Math.min(x1, x2) <= x + width && Math.max(y1, y2) >= y && Math.min(y1, y2) <= y + height,
  );
  return isCrossed ? 'some' : isInside(area, [x, y]) ? 'all' : 'none';
}

function coverageBy(mark: Mark, box: Box): Coverage {
  const { node, toSide, clips } = mark;
  const local = transformBox(invert(toSide), box);
  let own: Coverage = node.kind === 'picture' && contains(node.shown, local) ? 'all' : 'some';
  if (node.kind === 'shape') own = coverageOf(node, local, (node.stroke?.width ?? 0) / 2);
  if (own === 'none' || (own === 'all' && node.kind === 'shape' && !node.fill)) return 'none';
  const all = [own, ...clips.map((clip) => coverageOf(clip, box))];
  return all.includes('none') ? 'none' : all.includes('some') ? 'some' : 'all';
}

/** Whether a mark prints in its own colours, with nothing done to a group that it is in. */
const isDirect = (mark: Mark | undefined): boolean =>
  !mark || (mark.opacity === 1 && !hasEffect(mark.node) && isDirect(mark.parent));

const hasEffect = (node: SceneNode) => node.kind === 'group' && (node.mask || node.blend);

const flatColourOf = ({ node }: Mark) =>
  (node.kind === 'shape' || node.kind === 'text') && node.fill?.kind === 'colour' ? node.fill : undefined;

interface Surroundings {
  /** From the bottom up, without what is hidden. */
  readonly below: readonly Mark[];
  readonly above: readonly Mark[];
  /** If all that is below is one colour. */
  readonly ground: Colour | undefined;
}

function surroundingsOf(
  { mark: text, box }: Lettering,
  marks: readonly Mark[],
  boxes: ReadonlyMap<Mark, Box | undefined>,
): Surroundings {
  const below: Mark[] = [];
  const above: Mark[] = [];
  let ground: Colour | undefined = WHITE;
  let isAbove = false;
  for (const mark of marks) {
    isAbove ||= mark === text;
    const bounds = boxes.get(mark);
    const coverage = bounds && intersection(bounds, box) ? coverageBy(mark, box) : 'none';
    if (coverage === 'none') continue;
    if (isAbove) {
      above.push(mark);
      continue;
    }
    const isWhole = coverage === 'all' && isDirect(mark);
    const colour = isWhole ? flatColourOf(mark) : undefined;
    const isSolid =
      colour?.alpha === 1 || (isWhole && mark.node.kind === 'picture' && !mark.node.source.header.hasAlpha);
    if (isSolid) below.length = 0;
    below.push(mark);
    ground = colour && (isSolid ? colour : ground && laidOn(ground, colour));
  }
  return { below, above, ground };
}

export interface Seen {
  /** Undefined where nothing could be seen. */
  sightsOf(letter: Letter): (Sight | undefined)[];
  /** What is drawn over the text. */
  readonly above: readonly Mark[];
}

/** `marks` are all that the side paints, in order. Of those, the `ignored` are left out of every text's surroundings. */
export async function look(
  side: DrawnSide,
  texts: readonly Lettering[],
  marks: readonly Mark[],
  ignored: ReadonlySet<Mark>,
): Promise<Map<Lettering, Seen>> {
  const boxes = new Map(marks.map((mark) => [mark, ignored.has(mark) ? undefined : boxOfMark(mark)]));
  const seen = new Map<Lettering, Seen>();
  const unclear: (Surroundings & { text: Lettering; colour: Colour | undefined })[] = [];
  for (const text of texts) {
    const around = surroundingsOf(text, marks, boxes);
    const { ground, above } = around;
    const colour = above.length === 0 && isDirect(text.mark) ? flatColourOf(text.mark) : undefined;
    const plain = colour && ground && [{ ink: laidOn(ground, colour), ground, shown: 1 }];
    if (plain) seen.set(text, { above, sightsOf: () => plain });
    else unclear.push({ ...around, text, colour });
  }
  const view = unclear.map(({ text }) => text.box).reduce(union, undefined);
  if (!view) return seen;

  const painted = new Map<Mark, SceneNode>(
    unclear.flatMap(({ below, above }) => [...below, ...above].map((mark) => [mark, mark.node])),
  );
  const grid = new Grid(
    view,
    [...painted.values()].some(({ kind }) => kind === 'picture'),
  );
  for (const { text, colour } of unclear) if (!colour) painted.set(text.mark, grid.probesFor(text));
  const paper = filled(rectangle(grow(grid.view, 1)), WHITE);
  const pixels = await side.rasterise([paper, ...sceneOf(marks, painted)], grid.view, grid.size);
  for (const { text, colour, above } of unclear)
    seen.set(text, {
      above,
      sightsOf: (letter) => pointsOf(letter).map((point) => grid.sight(pixels, point, text, colour)),
    });
  return seen;
}
