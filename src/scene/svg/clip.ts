import { IDENTITY, type Matrix, multiply, translation } from '../../core/geometry.ts';
import { joinPaths, transformPath } from '../../core/path.ts';
import { boundsOf } from '../bounds.ts';
import { SHAPES } from '../elements/shapes.ts';
import type { Clip, SceneNode } from '../nodes.ts';
import { parseReference } from './parse-values.ts';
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
  const bounds = clipPath.text('clipPathUnits') === 'objectBoundingBox' ? boundsOf(node) : undefined;
  const space: Matrix = bounds ? [bounds.width, 0, 0, bounds.height, bounds.x, bounds.y] : IDENTITY;
  const parts = clipPath.children.flatMap(
    (child) => partOf(child, multiply(space, clipPath.matrix() ?? IDENTITY)) ?? [],
  );
  const [only, another] = parts;
  return only && !another ? only : { path: joinPaths(parts.map(({ path }) => path)) };
}

function partOf(styled: Styled, outer: Matrix): Clip | undefined {
  const { name } = styled.element;
  const transform = multiply(outer, styled.matrix() ?? IDENTITY);
  const shape = SHAPES.get(name);
  if (styled.own['clip-path'] || styled.parent?.own['clip-path']) {
    return styled.refuse(
      'unsupported-svg',
      undefined,
      'a clip cannot itself be clipped',
      'clip a group around the element instead',
    );
  }
  if (name === 'use' && styled.parent?.element.name !== 'use') {
    const target = styled.canvas.linked(styled);
    const moved = multiply(transform, translation(styled.length('x') ?? 0, styled.length('y') ?? 0));
    return target && partOf(new Styled(target, styled.canvas, styled), moved);
  }
  if (!shape)
    return styled.refuse('unsupported-svg', undefined, `<${name}> is not supported in a clip`, 'use shapes or paths');
  const path = shape.outline(styled);
  const isMoved = transform.some((value, index) => value !== IDENTITY[index]);
  return (
    path && { path: isMoved ? transformPath(transform, path) : path, evenOdd: styled.text('clip-rule') === 'evenodd' }
  );
}
