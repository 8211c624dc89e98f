import { groupBy, remember } from '../../base/collections.ts';
import { type Mm, rectangle, rounded, transformPath } from '../../base/geometry.ts';
import { listed } from '../../base/messages.ts';
import { coloursOf, type SceneNode } from '../../scene/nodes.ts';
import { holdsPicture } from '../../scene/pictures/placed.ts';
import { alone, boxOfMark, type Mark, marksIn, placeOfMark, wholeSide } from '../../scene/walk.ts';
import { BLEED_SLACK_MM, type Finding, millimetres, type PreflightSide, showsOnPaper } from './check.ts';
import { RAY_WIDTH_MM, type Ray, type Strip, stripsOf } from './strips.ts';

/** An outline that runs level with the trim for this long has stopped there, whatever the rest of it does. */
const LEVEL_MM = 8;

/** Finds art that touches the trim but ends before the bleed does, by painting a strip along each edge. */
export async function* shortBleed(side: PreflightSide): AsyncGenerator<Finding> {
  const { who, bleed = 0 } = side.needs;
  if (bleed <= BLEED_SLACK_MM) return;
  const short = new Map<SceneNode, { mark: Mark; edges: Map<string, Mm> }>();
  for (const strip of stripsOf(side, bleed - BLEED_SLACK_MM)) {
    for await (const [mark, reach] of shortMarks(side.scene, strip))
      remember(short, mark.node, () => ({ mark, edges: new Map<string, Mm>() })).edges.set(strip.name, reach);
  }
  for (const { mark, edges } of short.values()) {
    const reach = Math.min(...edges.values());
    const where = reach === 0 ? 'at' : `${millimetres(Math.abs(reach))} ${reach < 0 ? 'inside' : 'past'}`;
    const which = [listed([...edges.keys()], 'and'), edges.size > 1 ? 'edges' : 'edge'].join(' ').trim();
    yield {
      code: 'short-bleed',
      place: placeOfMark(mark),
      message: `this art stops short of the ${rounded(bleed, 3)} mm of bleed that ${who} needs, so a cut that drifts shows white`,
      hint: `it ends ${where} the ${which}; draw it ${Math.ceil(bleed)} mm past the edge, or keep it well inside`,
    };
  }
}

/** The marks that leave paper bare beyond them, each with how far it reaches. */
async function* shortMarks(scene: SceneNode, strip: Strip): AsyncGenerator<[Mark, Mm]> {
  const isInStrip = (mark: Mark) => {
    // A shadow fades away wherever it is cut.
    const box = mark.node.kind === 'picture' && mark.node.source.effect?.isShadow ? undefined : boxOfMark(mark);
    return box !== undefined && strip.mayMeet(box);
  };
  const marks = marksIn(wholeSide(scene), isInStrip);
  const groundAt = marks.findLastIndex((mark) => hides(mark, strip));
  const [ground, above] = [marks[groundAt], marks.slice(groundAt + 1)];
  // Most sides need no painting, because the strip is empty or has a coloured ground.
  if (above.length === 0 || (ground && [ground, ...above].every(isAllInk))) return;
  const together = await strip.rays((ground ? [ground, ...above] : above).map(alone));
  const bare = new Set(together.flatMap(({ touches, endsInInk }, index) => (touches && !endsInInk ? index : [])));
  // Text and symbols this near the cut are left to the check of the safe zone.
  const art = above.filter(({ node, role }) => role === 'art' || (role === undefined && node.kind !== 'text'));
  // Each icon or picture is judged as a whole.
  for (const whole of groupBy(art.filter(hasInk), (mark) => mark.owner ?? mark).values()) {
    if (bare.size === 0) return;
    const rays = await strip.rays(whole.map(alone));
    const shortRays = [...bare].filter((index) => rays[index]?.touches && !rays[index].isPaintedToEnd);
    const reach = shortReach(rays, shortRays, strip.precision);
    if (reach === undefined || !whole[0]) continue;
    // Only the lowest layer is reported, since extending it fills the bleed behind the others too.
    for (const index of shortRays) bare.delete(index);
    yield [whole[0], Math.abs(reach) <= strip.precision ? 0 : reach];
  }
}

/** How far short art reaches, or undefined if it only crosses the strip at a slant or in a curve, as it may. */
function shortReach(rays: readonly Ray[], shortRays: readonly number[], precision: Mm): Mm | undefined {
  const reaches = shortRays.flatMap((index) => rays[index]?.reach ?? []);
  if (reaches.length === 0) return undefined;
  if (!rays.some(({ isPaintedToEnd }) => isPaintedToEnd)) return Math.max(...reaches);
  const level = LEVEL_MM / RAY_WIDTH_MM;
  return reaches.find(
    (reach, index) =>
      Math.abs(reach - (reaches[index + level] ?? Infinity)) <= precision &&
      shortRays[index + level] === (shortRays[index] ?? 0) + level,
  );
}

const hasInk = ({ node }: Mark) => holdsPicture(node) || coloursOf(node).some(({ rgb }) => showsOnPaper(...rgb));

const isAllInk = ({ node }: Mark) => !holdsPicture(node) && coloursOf(node).every(({ rgb }) => showsOnPaper(...rgb));

/** Whether a mark is sure to hide everything under it in a strip. */
function hides({ node, toSide, clips, opacity }: Mark, strip: Strip): boolean {
  if (opacity < 1 || node.kind === 'group' || node.kind === 'text') return false;
  const isOpaque =
    node.kind === 'picture'
      ? !node.source.header.hasAlpha
      : node.fill && node.fill.kind !== 'pattern' && coloursOf(node).every(({ alpha }) => alpha === 1);
  const outline = transformPath(toSide, node.kind === 'picture' ? rectangle(node.shown) : node.path);
  return Boolean(isOpaque) && [outline, ...clips.map(({ path }) => path)].every(strip.isSurelyIn);
}
