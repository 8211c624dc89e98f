import { sum } from '../../base/collections.ts';
import {
  IDENTITY,
  joinPaths,
  type Matrix,
  multiply,
  type Path,
  pathBounds,
  subpathsOf,
  transformPath,
  union,
} from '../../base/geometry.ts';
import type { Clip, SceneNode } from '../../scene/nodes.ts';
import { flattened, reversed, spansAt } from '../../scene/polygon.ts';
import { boundsOf } from '../../scene/walk.ts';
import { checkAttributes } from './check-attributes.ts';
import { StyledElement } from './document.ts';
import { isHidden } from './paint.ts';
import { parseReference } from './properties.ts';
import { boxOfShapes, SHAPES } from './shapes.ts';

export function clipOf(styled: StyledElement, node: SceneNode): Clip | undefined {
  const id = isClipped(styled) && styled.read('clip-path', parseReference, 'write url(#id) of a <clipPath>');
  const element = id && styled.document.referenced(id, styled, 'clip-path');
  if (!element) return undefined;
  if (element.name !== 'clipPath')
    return styled.report('bad-attribute', 'clip-path', `"${id}" is not a <clipPath>`, 'put the shape in one');
  const clipPath = styled.document.definition(element, styled);
  checkAttributes(clipPath, ['clipPathUnits']);
  const units = clipPath.choice('clipPathUnits', ['userSpaceOnUse', 'objectBoundingBox']);
  const bounds = units === 'objectBoundingBox' ? union(boundsOf(unstroked(node)), boxOfShapes(styled)) : undefined;
  const space: Matrix = bounds ? [bounds.width, 0, 0, bounds.height, bounds.x, bounds.y] : IDENTITY;
  const toUser = multiply(clipPath.matrix() ?? IDENTITY, space);
  const parts = clipPath.children.flatMap((child) => clipOfChild(child, toUser) ?? []);
  const [only, another] = parts;
  if (only && !another) return only;
  // Shapes that ran opposite ways would cancel where they overlap.
  const path = joinPaths(parts.map(({ path }) => clockwise(path)));
  const joined = [{ path }, { path, evenOdd: true }].find((clip) => coversAlike(clip, parts));
  if (joined) return joined;
  const message = 'shapes with holes cannot overlap others in a clip';
  return clipPath.report('unsupported-svg', undefined, message, 'join them into one path', 'a complex clip');
}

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

function unstroked(node: SceneNode): SceneNode {
  if (node.kind === 'group') return { ...node, children: node.children.map(unstroked) };
  if (node.kind === 'picture') return node;
  return node.kind === 'shape' ? { ...node, stroke: undefined } : { ...node, outline: undefined };
}

const isClipped = (styled: StyledElement | undefined) => (styled?.text('clip-path') ?? 'none') !== 'none';

function clipOfChild(styled: StyledElement, outer: Matrix): Clip | undefined {
  if (!styled.isShown()) return undefined;
  const { name } = styled.element;
  const transform = multiply(outer, styled.transform() ?? IDENTITY);
  const shape = SHAPES.get(name);
  if (isClipped(styled) || isClipped(styled.parent)) {
    const hint = 'clip a group around the element instead';
    return styled.report('unsupported-svg', undefined, 'a clip cannot itself be clipped', hint, 'a complex clip');
  }
  if (name === 'use' && styled.parent?.element.name !== 'use') {
    const target = styled.document.linked(styled);
    return target && clipOfChild(new StyledElement(target, styled.document, styled), transform);
  }
  if (!shape) {
    const message = `<${name}> is not supported in a clip`;
    return styled.report('unsupported-svg', undefined, message, 'use shapes or paths', 'a complex clip');
  }
  checkAttributes(styled, shape.attributes);
  const path = isHidden(styled) ? undefined : shape.outline(styled);
  const isMoved = transform.some((value, index) => value !== IDENTITY[index]);
  return (
    path && { path: isMoved ? transformPath(transform, path) : path, evenOdd: styled.text('clip-rule') === 'evenodd' }
  );
}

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
