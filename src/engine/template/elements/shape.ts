import { pathBounds } from '../../base/geometry.ts';
import { group, type SceneNode, type Shape } from '../../scene/nodes.ts';
import type { StyledElement } from '../svg/document.ts';
import { fillOf, strokeOf, strokesFirst } from '../svg/paint.ts';
import { SHAPES } from '../svg/shapes.ts';

export const shapes = Array.from(
  SHAPES,
  ([name, { attributes }]) => [name, { attributes, isEmpty: true, draw: drawShape }] as const,
);

function drawShape(styled: StyledElement): SceneNode | undefined {
  const { name, origin } = styled.element;
  const path = styled.cached('outline', () => SHAPES.get(name)?.outline(styled));
  if (!path || path.steps.length < 2) return undefined;
  const bounds = () => pathBounds(path);
  const fill = name === 'line' ? undefined : fillOf(styled, bounds);
  const stroke = strokeOf(styled, bounds);
  const evenOdd = styled.choice('fill-rule', ['nonzero', 'evenodd']) === 'evenodd';
  if (fill && stroke && strokesFirst(styled)) {
    const under: Shape = { kind: 'shape', path, stroke, origin };
    return group([under, { kind: 'shape', path, evenOdd, fill, origin }], { origin });
  }
  return fill || stroke ? { kind: 'shape', path, evenOdd, fill, stroke, origin } : undefined;
}
