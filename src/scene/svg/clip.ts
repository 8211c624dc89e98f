import { IDENTITY, type Matrix, multiply } from '../../core/geometry.ts';
import { joinPaths, transformPath } from '../../core/path.ts';
import { boundsOf } from '../bounds.ts';
import type { Clip, SceneNode } from '../nodes.ts';
import { checkAttributes } from './check-attributes.ts';
import { clockwise } from './clockwise.ts';
import { parseReference } from './parse-values.ts';
import { SHAPES } from './shapes.ts';
import { Styled } from './styled.ts';

/** The clip that an element's `clip-path` names. */
export function clipOf(styled: Styled, node: SceneNode): Clip | undefined {
  const id =
    styled.text('clip-path') === 'none'
      ? undefined
      : styled.read('clip-path', parseReference, 'write url(#id) of a <clipPath>');
  const element = id && styled.canvas.referenced(id, styled, 'clip-path');
  if (!element) return undefined;
  if (element.name !== 'clipPath')
    return styled.refuse('bad-attribute', 'clip-path', `"${id}" is not a <clipPath>`, 'put the shape in one');
  const clipPath = new Styled(element, styled.canvas, styled.canvas.root);
  checkAttributes(clipPath, ['clipPathUnits']);
  const units = clipPath.choice('clipPathUnits', ['userSpaceOnUse', 'objectBoundingBox']);
  const bounds = units === 'objectBoundingBox' ? boundsOf(unstroked(node)) : undefined;
  const space: Matrix = bounds ? [bounds.width, 0, 0, bounds.height, bounds.x, bounds.y] : IDENTITY;
  const parts = clipPath.children.flatMap(
    (child) => partOf(child, multiply(space, clipPath.matrix() ?? IDENTITY)) ?? [],
  );
  const [only, another] = parts;
  if (only && !another) return only;
  if (parts.some(({ path, evenOdd }) => evenOdd && path.steps.lastIndexOf('M') > 0)) {
    const message = 'clip-rule="evenodd" is not supported in a clip of several shapes';
    clipPath.refuse('unsupported-svg', undefined, message, 'join them into one path');
  }
  // Shapes that ran opposite ways would cancel where they overlap.
  return { path: joinPaths(parts.map(({ path }) => clockwise(path))) };
}

function unstroked(node: SceneNode): SceneNode {
  if (node.kind === 'group') return { ...node, children: node.children.map(unstroked) };
  if (node.kind === 'picture') return node;
  return node.kind === 'shape' ? { ...node, stroke: undefined } : { ...node, outline: undefined };
}

const isClipped = (styled: Styled | undefined) => (styled?.text('clip-path') ?? 'none') !== 'none';

function partOf(styled: Styled, outer: Matrix): Clip | undefined {
  if (!styled.isShown()) return undefined;
  const { name } = styled.element;
  const transform = multiply(outer, styled.transform() ?? IDENTITY);
  const shape = SHAPES.get(name);
  if (isClipped(styled) || isClipped(styled.parent)) {
    return styled.refuse(
      'unsupported-svg',
      undefined,
      'a clip cannot itself be clipped',
      'clip a group around the element instead',
    );
  }
  if (name === 'use' && styled.parent?.element.name !== 'use') {
    const target = styled.canvas.linked(styled);
    return target && partOf(new Styled(target, styled.canvas, styled), transform);
  }
  if (!shape)
    return styled.refuse('unsupported-svg', undefined, `<${name}> is not supported in a clip`, 'use shapes or paths');
  checkAttributes(styled, shape.attributes);
  const path = shape.outline(styled);
  const isMoved = transform.some((value, index) => value !== IDENTITY[index]);
  return (
    path && { path: isMoved ? transformPath(transform, path) : path, evenOdd: styled.text('clip-rule') === 'evenodd' }
  );
}
