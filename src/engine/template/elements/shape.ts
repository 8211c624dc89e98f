import { pathBounds } from '../../base/path.ts';
import { group, type SceneNode } from '../../scene/nodes.ts';
import { fillOf, strokeOf } from '../svg/paint.ts';
import { SHAPES } from '../svg/shapes.ts';
import type { Styled } from '../svg/styled.ts';

export function drawShape(styled: Styled): SceneNode | undefined {
  const { name, place } = styled.element;
  const path = styled.once('outline', () => SHAPES.get(name)?.outline(styled));
  if (!path || path.steps.length < 2) return undefined;
  const bounds = () => pathBounds(path);
  const fill = name === 'line' ? undefined : fillOf(styled, bounds);
  const stroke = strokeOf(styled, bounds);
  const evenOdd = styled.choice('fill-rule', ['nonzero', 'evenodd']) === 'evenodd';
  if (fill && stroke && /stroke/.test(styled.text('paint-order')?.split('fill')[0] ?? '')) {
    return group([
      { kind: 'shape', path, stroke, place },
      { kind: 'shape', path, evenOdd, fill, place },
    ]);
  }
  return fill || stroke ? { kind: 'shape', path, evenOdd, fill, stroke, place } : undefined;
}
