// What lies under and over the letters of a side. Geometry tells where that is one plain colour, and painting elsewhere.
import { remember } from '../../../base/collections.ts';
import { BLACK, type Colour, mix, rgb, WHITE } from '../../../base/colour.ts';
import {
  type Box,
  clamp,
  contains,
  grow,
  intersection,
  invert,
  joinPaths,
  type Mm,
  type Path,
  rectangle,
  transformBox,
  transformPath,
  union,
} from '../../../base/geometry.ts';
import type { Pixels } from '../../../base/host.ts';
import { type Clip, filled, group, opaque, type Paint, type SceneNode } from '../../../scene/nodes.ts';
import { encloses, flattened, type Point, type Segment } from '../../../scene/polygon.ts';
import { boxOfMark, type Mark } from '../../../scene/walk.ts';
import type { DrawnSide } from '../check.ts';
import { type Letter, pointsOf, type TextMark } from './letters.ts';

/** How one point of a letter prints. */
export interface Sight {
  readonly ink: Colour;
  /** The colour that would be there without the letter. */
  readonly ground: Colour;
  /** How much of the letter shows through what is drawn over it, from 0 to 1. */
  readonly shown: number;
}

export interface Lettering {
  readonly mark: TextMark;
  readonly box: Box;
  readonly letters: readonly Letter[];
}

/** The colour that a translucent one gives on a ground. */
export const laidOn = (ground: Colour, colour: Colour, opacity = 1): Colour =>
  mix(opaque(ground), opaque(colour), colour.alpha * opacity);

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

  const hasPictures = unclear.some(({ below, above }) =>
    [...below, ...above].some(({ node }) => node.kind === 'picture'),
  );
  const grid = new Grid(view, hasPictures || view.width * view.height > SMALL_VIEW ? PIXEL : PIXEL / 2);
  const painted = new Map<Mark, SceneNode>();
  for (const { text, colour, below, above } of unclear) {
    for (const mark of [...below, ...above]) painted.set(mark, mark.node);
    if (!colour) painted.set(text.mark, grid.probesFor(text));
  }
  const nodes = sceneOf(marks.flatMap((mark) => (painted.has(mark) ? [{ mark, node: painted.get(mark) }] : [])));
  const pixels = await side.rasterise([filled(rectangle(grow(grid.view, 1)), WHITE), ...nodes], grid.view, grid.size);
  for (const { text, colour, above } of unclear)
    seen.set(text, {
      above,
      sightsOf: (letter) => pointsOf(letter).map((point) => grid.sight(pixels, point, text, colour)),
    });
  return seen;
}

/** A scene of some marks, each in the groups that it was in. */
function sceneOf(leaves: readonly { mark: Mark; node: SceneNode | undefined }[]): SceneNode[] {
  const roots: SceneNode[] = [];
  const lists = new Map<Mark, SceneNode[]>();
  const listOf = (parent: Mark | undefined): SceneNode[] =>
    parent?.node.kind !== 'group'
      ? roots
      : remember(lists, parent, () => {
          const children: SceneNode[] = [];
          if (parent.node.kind === 'group') listOf(parent.parent).push({ ...parent.node, children });
          return children;
        });
  for (const { mark, node } of leaves) if (node) listOf(mark.parent).push(node);
  return roots;
}

const PIXEL: Mm = 0.2;
/** In square millimetres. A smaller view is painted twice as finely, unless a picture would have to be decoded for it. */
const SMALL_VIEW = 1000;
const MOST_PIXELS = 1e6;

/** The pixels of a cell, across and down. */
const [GROUND, INK, DARK, LIGHT] = [
  [0, 0],
  [1, 1],
  [1, 0],
  [0, 1],
] as const;

/**
 * Letters are too fine to be read from a small picture, so each point of one is painted as a cell of four pixels: one left
 * empty, one in the text's paint, one black and one white. All pass through whatever is done to the text or drawn over it.
 */
class Grid {
  readonly view: Box;
  readonly size: { width: number; height: number };
  private readonly pixel: Mm;
  private readonly owners = new Map<number, Lettering>();

  constructor({ x, y, width, height }: Box, finest: Mm) {
    this.pixel = Math.max(finest, Math.sqrt((width * height) / MOST_PIXELS), Math.max(width, height) / 4000);
    const pixels = (length: Mm) => 2 * Math.floor(length / this.pixel / 2) + 2;
    this.size = { width: pixels(width), height: pixels(height) };
    this.view = { x, y, width: this.size.width * this.pixel, height: this.size.height * this.pixel };
  }

  /** The index of a cell's first pixel. */
  private cellAt([x, y]: Point): number {
    const { view, size, pixel } = this;
    const even = (length: Mm, count: number) => clamp(2 * Math.floor(length / pixel / 2), 0, count - 2);
    return even(y - view.y, size.height) * size.width + even(x - view.x, size.width);
  }

  /** What stands in for a text. */
  probesFor(text: Lettering): SceneNode {
    const { view, size, pixel } = this;
    const cells = new Set(text.letters.flatMap(pointsOf).map((point) => this.cellAt(point)));
    for (const cell of cells) this.owners.set(cell, text);
    const dots = ([across, down]: Point, paint: Paint) => {
      const squares = Array.from(cells, (cell) => {
        const [column, row] = [(cell % size.width) + across, Math.floor(cell / size.width) + down];
        return rectangle({ x: view.x + column * pixel, y: view.y + row * pixel, width: pixel, height: pixel });
      });
      return filled(transformPath(invert(text.mark.toSide), joinPaths(squares)), paint);
    };
    return group([dots(INK, text.mark.node.fill), dots(DARK, BLACK), dots(LIGHT, WHITE)]);
  }

  /** `colour` is that of a text which has no probes. */
  sight({ data }: Pixels, point: Point, text: Lettering, colour: Colour | undefined): Sight | undefined {
    const cell = this.cellAt(point);
    const at = ([across, down]: Point) => {
      const start = 4 * (cell + down * this.size.width + across);
      return rgb(data[start] ?? 0, data[start + 1] ?? 0, data[start + 2] ?? 0);
    };
    const ground = at(GROUND);
    if (colour) return { ink: laidOn(ground, colour), ground, shown: 1 };
    if (this.owners.get(cell) !== text) return undefined;
    const [dark, light] = [at(DARK).rgb, at(LIGHT).rgb];
    const range = Math.max(...light.map((level, channel) => Math.abs(level - (dark[channel] ?? 0))));
    return { ink: at(INK), ground, shown: range / 255 / text.mark.opacity };
  }
}
