import { sum } from '../../base/collections.ts';
import { WHITE } from '../../base/colour.ts';
import {
  type Box,
  IDENTITY,
  invert,
  joinPaths,
  type Matrix,
  multiply,
  type Path,
  pathBounds,
  subpathsOf,
  transformPath,
} from '../../base/geometry.ts';
import { LIMITS } from '../../base/limits.ts';
import { textPath } from '../../scene/glyphs.ts';
import { type Clip, type Group, group, type SceneNode } from '../../scene/nodes.ts';
import { flattened, reversed, spansAt } from '../../scene/polygon.ts';
import { marksIn, wholeSide } from '../../scene/walk.ts';
import { basicShapeOf, isBasicShape } from './basic-shapes.ts';
import { checkAttributes } from './check-attributes.ts';
import { definitionOf, drawOnce, isOfBox, objectBoxOf, spaceOf } from './definitions.ts';
import { StyledElement, tooManyElements } from './document.ts';
import { isHidden } from './paint.ts';
import { SHAPES } from './shapes.ts';

/** A clip, or the mask that stands in for one that is more than a path. */
type Cut = Pick<Group, 'clip' | 'mask'>;

/** One shape of a clip, and what clips that in turn. */
interface Part {
  readonly clip: Clip;
  readonly cuts: readonly Cut[];
}

/** All that an element's `clip-path` cuts it with. */
export function cutsOf(styled: StyledElement, node: SceneNode): Cut[] {
  if (!styled.document.isTemplate || !isBasicShape(styled.text('clip-path')))
    return cutsWithin(styled, () => {
      if (marksIn(wholeSide(node), () => true).some((mark) => mark.node.kind === 'text'))
        styled.noteDifference(
          'a clip in objectBoundingBox units spans the letters that show, where a browser takes their whole lines.',
        );
      return objectBoxOf(styled, node);
    });
  const path = basicShapeOf(styled, node);
  return path ? [{ clip: { path } }] : [];
}

function cutsWithin(styled: StyledElement, bounds: () => Box | undefined): Cut[] {
  const clipPath = definitionOf(styled, 'clip-path', 'clipPath');
  if (!clipPath) return [];
  checkAttributes(clipPath, ['clipPathUnits']);
  const space = spaceOf(isOfBox(clipPath, 'clipPathUnits', false) ? bounds() : undefined);
  const toUser = multiply(clipPath.matrix() ?? IDENTITY, space);
  return drawOnce(clipPath, () => [
    ...asCuts(
      clipPath.children.flatMap((child) => partsOf(child, toUser)),
      clipPath,
    ),
    ...(styled.document.isTemplate ? cutsWithin(clipPath, bounds) : []),
  ]);
}

function asCuts(parts: readonly Part[], clipPath: StyledElement): Cut[] {
  const [only, another] = parts;
  if (only && !another) return [{ clip: only.clip }, ...only.cuts];
  if (parts.every(({ cuts }) => cuts.length === 0)) {
    const clips = parts.map(({ clip }) => clip);
    // Shapes that ran opposite ways would cancel where they overlap.
    const path = joinPaths(clips.map(({ path }) => clockwise(path)));
    const clip = [{ path }, { path, evenOdd: true }].find((joined) => coversAlike(joined, clips));
    if (clip)
      return [
        { clip: clips.length > 0 && clips.every((each) => each.isLettering) ? { ...clip, isLettering: true } : clip },
      ];
  }
  if (clipPath.document.isTemplate) return [{ mask: parts.map(silhouetteOf) }];
  const message = 'shapes with holes cannot overlap others in a clip';
  return clipPath.report('unsupported-svg', undefined, message, 'join them into one path', 'a complex clip') ?? [];
}

const silhouetteOf = ({ clip, cuts }: Part): SceneNode =>
  cuts.reduce<SceneNode>((inner, cut) => group([inner], cut), { kind: 'shape', ...clip, fill: WHITE });

const SCAN_LINES = 97;

/** Whether one clip covers the same area as several together, compared along horizontal scan lines. */
function coversAlike(joined: Clip, parts: readonly Clip[]): boolean {
  const box = pathBounds(joined.path);
  if (!box) return true;
  const spansAlong = ({ path, evenOdd }: Clip) => {
    const edges = flattened(path, (isCurve) => (isCurve ? 8 : 1));
    return (y: number) => spansAt(edges, y, evenOdd);
  };
  const lengthOf = (spans: [number, number][]) => {
    let [length, end] = [0, -Infinity];
    for (const [from, to] of spans.sort((one, other) => one[0] - other[0])) {
      length += Math.max(0, to - Math.max(from, end));
      end = Math.max(end, to);
    }
    return length;
  };
  const [whole, each] = [spansAlong(joined), parts.map(spansAlong)];
  return Array.from({ length: SCAN_LINES }, (_, line) => box.y + (box.height * (line + 0.5)) / SCAN_LINES).every(
    (y) => Math.abs(lengthOf(whole(y)) - lengthOf(each.flatMap((spans) => spans(y)))) <= box.width / 1000,
  );
}

const isClipped = (styled: StyledElement | undefined) => (styled?.text('clip-path') ?? 'none') !== 'none';

/** The parts that a child of a clip adds, in the coordinates of what is clipped. */
function partsOf(styled: StyledElement, outer: Matrix): Part[] {
  if (!styled.isShown()) return [];
  // Clips of clips multiply just as `<use>` does.
  if (styled.document.openDefinitions.size > 1 && ++styled.document.elementCount > LIMITS.elements)
    throw tooManyElements(styled.element);
  if (!styled.document.isTemplate && (isClipped(styled) || isClipped(styled.parent))) {
    const hint = 'clip a group around the element instead';
    return styled.report('unsupported-svg', undefined, 'a clip cannot itself be clipped', hint, 'a complex clip') ?? [];
  }
  const transform = multiply(outer, styled.transform() ?? IDENTITY);
  const parts = ownPartsOf(styled, transform);
  const bounds = () => pathBounds(transformPath(invert(transform), joinPaths(parts.map(({ clip }) => clip.path))));
  const own = cutsWithin(styled, bounds).map(({ clip, mask }) => ({
    clip: clip && { ...clip, path: transformPath(transform, clip.path) },
    mask: mask && [group(mask, { transform })],
  }));
  return parts.map(({ clip, cuts }) => ({ clip, cuts: [...cuts, ...own] }));
}

function ownPartsOf(styled: StyledElement, transform: Matrix): Part[] {
  const { element, document } = styled;
  const { name } = element;
  if (name === 'use' && styled.parent?.element.name !== 'use') {
    const target = document.linked(styled);
    return target ? partsOf(new StyledElement(target, document, styled), transform) : [];
  }
  const evenOdd = SHAPES.has(name) && styled.text('clip-rule') === 'evenodd';
  const kind = document.isTemplate && /^text(box)?$/.test(name) ? document.elements.get(name) : SHAPES.get(name);
  if (!kind) {
    const hint = document.isTemplate ? 'use shapes, paths or text, or use a <mask>' : 'use shapes or paths';
    const fault = `<${name}> is not supported in a clip`;
    if (document.isTemplate && /^(g|switch|symbol|svg)$/.test(name))
      return styled.passOver('unsupported-svg', undefined, fault, hint) ?? [];
    return styled.report('unsupported-svg', undefined, fault, hint, 'a complex clip') ?? [];
  }
  checkAttributes(styled, kind.attributes);
  const path = 'outline' in kind ? !isHidden(styled) && kind.outline(styled) : lettersOf(kind.draw?.(styled));
  const isMoved = transform.some((value, index) => value !== IDENTITY[index]);
  const lettering = 'outline' in kind ? {} : { isLettering: true };
  return path
    ? [{ clip: { path: isMoved ? transformPath(transform, path) : path, evenOdd, ...lettering }, cuts: [] }]
    : [];
}

const lettersOf = (text: SceneNode | undefined): Path | undefined =>
  text &&
  joinPaths(
    marksIn(wholeSide(text), () => true).flatMap(({ node, toSide }) =>
      node.kind === 'text' || node.kind === 'shape'
        ? transformPath(toSide, node.kind === 'text' ? textPath(node.runs) : node.path)
        : [],
    ),
  );

/** The same outline, running clockwise on the whole. */
function clockwise(path: Path): Path {
  const loops = subpathsOf({ ...path, steps: path.steps.replaceAll('Z', '') });
  return sum(loops.map(signedArea)) >= 0
    ? path
    : joinPaths(loops.map(({ steps, points }) => reversed({ steps: `${steps}Z`, points })));
}

/** Only the sign of the area matters, so a curve's control points can stand for the curve. */
function signedArea({ points }: Path): number {
  const at = (index: number) => points[index % points.length] ?? 0;
  let area = 0;
  for (let index = 0; index < points.length; index += 2)
    area += at(index) * at(index + 3) - at(index + 2) * at(index + 1);
  return area;
}
