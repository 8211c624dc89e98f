import { groupBy, remember } from '../../base/collections.ts';
import {
  type Box,
  contains,
  intersection,
  invert,
  type Mm,
  type Path,
  pathBounds,
  rectangle,
  rounded,
  transformBox,
  transformPath,
} from '../../base/geometry.ts';
import { listed } from '../../base/messages.ts';
import { coloursOf, group, type SceneNode } from '../../scene/nodes.ts';
import { alone, boxOfMark, type Mark, marksIn, placeOfMark, wholeSide } from '../../scene/walk.ts';
import {
  BLEED_SLACK_MM,
  edgesOf,
  type Finding,
  millimetres,
  type PreflightSide,
  showsOnPaper,
  type TrimEdge,
} from './check.ts';

/** An outline that runs level with the trim for this long has stopped there, whatever the rest of it does. */
const LEVEL_MM = 8;

/** Finds art that touches the trim but ends before the bleed does, by painting a strip along each edge. */
export async function* shortBleed(side: PreflightSide): AsyncGenerator<Finding> {
  const { who, bleed = 0 } = side.needs;
  if (bleed <= BLEED_SLACK_MM) return;
  const short = new Map<SceneNode, { mark: Mark; edges: Map<string, Mm> }>();
  for (const edge of edgesOf(side.size)) {
    for await (const [mark, reach] of shortMarks(side, edge, stripOf(edge, bleed - BLEED_SLACK_MM)))
      remember(short, mark.node, () => ({ mark, edges: new Map<string, Mm>() })).edges.set(edge.name, reach);
  }
  for (const { mark, edges } of short.values()) {
    const reach = Math.min(...edges.values());
    const where = reach === 0 ? 'at' : `${millimetres(Math.abs(reach))} ${reach < 0 ? 'inside' : 'past'}`;
    yield {
      code: 'short-bleed',
      place: placeOfMark(mark),
      message: `this art stops short of the ${rounded(bleed, 3)} mm of bleed that ${who} needs, so a cut that drifts shows white`,
      hint: `it ends ${where} the ${listed([...edges.keys()], 'and')} ${edges.size > 1 ? 'edges' : 'edge'}; draw it ${Math.ceil(bleed)} mm past the edge, or keep it well inside`,
    };
  }
}

/** The marks that leave paper bare beyond them, each with how far it reaches. */
async function* shortMarks(side: PreflightSide, edge: TrimEdge, strip: Box): AsyncGenerator<[Mark, Mm]> {
  const area = transformBox(invert(edge.toTop), strip);
  const isInStrip = (mark: Mark) => {
    const box = boxOfMark(mark);
    return Boolean(box && intersection(box, area));
  };
  const marks = marksIn(wholeSide(side.scene), isInStrip);
  const groundAt = marks.findLastIndex((mark) => hides(mark, area));
  const [ground, above] = [marks[groundAt], marks.slice(groundAt + 1)];
  // Most sides need no painting, because the strip is empty or has a coloured ground.
  if (above.length === 0 || (ground && [ground, ...above].every(isAllInk))) return;
  const together = await raysThrough(ground ? [ground, ...above] : above, edge, strip, side);
  const bare = new Set(together.flatMap(({ touches, endsInInk }, index) => (touches && !endsInInk ? index : [])));
  // Text and symbols this near the cut are left to the check of the safe zone.
  const art = above.filter(({ node, role }) => role === 'art' || (role === undefined && node.kind !== 'text'));
  // Each icon or picture is judged as a whole.
  for (const whole of groupBy(art.filter(hasInk), (mark) => mark.owner ?? mark).values()) {
    if (bare.size === 0) return;
    const rays = await raysThrough(whole, edge, strip, side);
    const shortRays = [...bare].filter((index) => rays[index]?.touches && !rays[index].isPaintedToEnd);
    const reach = shortReach(rays, shortRays);
    if (reach === undefined || !whole[0]) continue;
    // Only the lowest layer is reported, since extending it fills the bleed behind the others too.
    for (const index of shortRays) bare.delete(index);
    yield [whole[0], reach];
  }
}

/** How far short art reaches, or undefined if it only crosses the strip at a slant or in a curve, as it may. */
function shortReach(rays: readonly Ray[], shortRays: readonly number[]): Mm | undefined {
  const reaches = shortRays.flatMap((index) => rays[index]?.reach ?? []);
  if (reaches.length === 0) return undefined;
  if (!rays.some(({ isPaintedToEnd }) => isPaintedToEnd)) return Math.max(...reaches);
  const level = LEVEL_MM / RAY_WIDTH_MM;
  return reaches.find(
    (reach, index) => reach === reaches[index + level] && shortRays[index + level] === (shortRays[index] ?? 0) + level,
  );
}

const hasInk = ({ node }: Mark) => node.kind === 'picture' || coloursOf(node).some(({ rgb }) => showsOnPaper(...rgb));

const isAllInk = ({ node }: Mark) =>
  node.kind !== 'picture' && coloursOf(node).every(({ rgb }) => showsOnPaper(...rgb));

/** Whether a mark is sure to hide everything under it in an area. */
function hides({ node, toSide, clips, opacity }: Mark, area: Box): boolean {
  if (opacity < 1 || node.kind === 'group' || node.kind === 'text') return false;
  const isOpaque =
    node.kind === 'picture'
      ? !node.source.header.hasAlpha
      : node.fill && coloursOf(node).every(({ alpha }) => alpha === 1);
  const outline = transformPath(toSide, node.kind === 'picture' ? rectangle(node.shown) : node.path);
  return (
    Boolean(isOpaque) && [outline, ...clips.map(({ path }) => path)].every((path) => isRectangleAround(path, area))
  );
}

function isRectangleAround(path: Path, area: Box): boolean {
  const box = path.steps === 'MLLLZ' ? pathBounds(path) : undefined;
  const [x1, y1, x2, y2, x3, y3, x4, y4] = path.points;
  const isUpright =
    (y1 === y2 && x2 === x3 && y3 === y4 && x4 === x1) || (x1 === x2 && y2 === y3 && x3 === x4 && y4 === y1);
  return box !== undefined && isUpright && contains(box, area);
}

/** Art that comes this near the trim was meant to run off it. */
const NEAR_MM = 0.5;
const RAY_WIDTH_MM = 0.25;
const ROW_MM = 0.05;

/** The band along an edge, from just inside the trim to the end of the bleed, when that edge is turned to the top. */
function stripOf({ length }: TrimEdge, bleed: Mm): Box {
  const depth = Math.max(1, Math.round(bleed / ROW_MM)) * ROW_MM;
  return { x: 0, y: -depth, width: length, height: depth + NEAR_MM };
}

/** What lies on one line that runs out through the strip. */
interface Ray {
  /** Whether there is ink at the trim, or just inside it. */
  readonly touches: boolean;
  /** Whether there is ink at the far end. */
  readonly endsInInk: boolean;
  /** How far past the trim anything is painted, even in white. */
  readonly reach: Mm;
  readonly isPaintedToEnd: boolean;
}

/** Paints some marks, so that pictures, gradients, strokes and clips count just as they print. */
async function raysThrough(marks: readonly Mark[], edge: TrimEdge, strip: Box, side: PreflightSide): Promise<Ray[]> {
  const [width, height] = [Math.ceil(strip.width / RAY_WIDTH_MM), Math.round(strip.height / ROW_MM)];
  const scene = group(marks.map(alone), { transform: edge.toTop });
  const { data: pixels, isPremultiplied } = await side.rasterise([scene], strip, { width, height });
  const trimRow = Math.round(-strip.y / ROW_MM);
  return Array.from({ length: width }, (_, column) => {
    const channel = (row: number, index: number) => pixels[(row * width + column) * 4 + index] ?? 0;
    const hasInk = (row: number) => {
      const alpha = channel(row, 3) / 255;
      const straight = (index: number) => channel(row, index) / (isPremultiplied ? alpha : 1);
      return alpha > 0 && showsOnPaper(straight(0), straight(1), straight(2), alpha);
    };
    let first = 0;
    while (first < height && channel(first, 3) === 0) first++;
    let touches = false;
    for (let row = trimRow; row < height && !touches; row++) touches = hasInk(row);
    return { touches, endsInInk: hasInk(0), reach: (trimRow - first) * ROW_MM, isPaintedToEnd: first === 0 };
  });
}
